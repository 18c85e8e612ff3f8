#include "edit/place_comment_lines.h"

#include "format/lines.h"
#include "model/comment_lines.h"
#include "model/comments.h"

/* In the order in which they stand in the text. */
static const enum type line_types[] = {TYPE_DETACHED, TYPE_ABOVE, TYPE_BELOW};

struct request {
	uint32_t owner;
	uint32_t rank; /* in line_types */
	const struct node *node;
	struct str text;
	bool keeps_above;
};

typedef VEC(struct request) request_list;

struct line_writer {
	const struct source *source;
	struct str mark, newline;
	const char *separator;
	struct comment_lines place;
	bool is_root;
	size_t written; /* where the latest edit ends; SIZE_MAX before the first */
	struct buf text;
};

/* The length of the block comment that starts the text, if it ends a line; else 0. */
static size_t block_length(const struct line_writer *writer, struct str text)
{
	size_t start = skip_blanks(text, 0);

	if (!str_is(writer->mark, "//") || !str_starts(str_skip(text, start), STR("/*")))
		return 0;
	for (size_t at = start + 2; at + 1 < text.len; at++)
		if (str_starts(str_skip(text, at), STR("*/")))
			return skip_blanks(text, at + 2) == line_end(text, at) ? line_end(text, at)
									       : 0;
	return 0;
}

/* Takes a block comment off the text, if that starts with one. */
static bool add_block(struct line_writer *writer, struct str *rest, struct str margin)
{
	size_t length = block_length(writer, *rest);

	if (length == 0)
		return false;
	buf_add(&writer->text, margin);
	lines_add_reindented(&writer->text, (struct str){rest->ptr, length}, 0, margin,
			     writer->newline);
	buf_add(&writer->text, writer->newline);
	*rest = str_skip(*rest, line_next(*rest, length));
	return true;
}

static void add_line(struct line_writer *writer, struct str margin, struct str line)
{
	buf_add(&writer->text, margin);
	if (!str_starts(line, writer->mark)) {
		buf_add(&writer->text, writer->mark);
		buf_add(&writer->text, line.len ? STR(" ") : STR_NONE);
	}
	buf_add(&writer->text, line);
	buf_add(&writer->text, writer->newline);
}

static void add_above(struct line_writer *writer, struct str rest)
{
	while (rest.len)
		if (char_is_blank(rest.ptr[0]) || !add_block(writer, &rest, writer->place.margin))
			add_line(writer, writer->place.margin, str_cut_line(&rest));
}

static bool keeps_blank_lines(const struct source *source, uint32_t block)
{
	size_t body = source->spans.at[block].body;

	return str_at(source->text, body + 1) == '+' ||
	       (char_is_digit(str_at(source->text, body + 1)) &&
		str_at(source->text, body + 2) == '+');
}

/* The first lines after a block scalar must not become a part of it. */
static void end_block_scalar(struct line_writer *writer, struct str *rest)
{
	const struct source *source = writer->source;
	uint32_t block = writer->place.after_block;
	size_t column = line_column(source->text, source->spans.at[block].entry);

	for (size_t end = skip_blank_lines(*rest, 0), at = 0; at < end; at = line_next(*rest, at))
		buf_add(&writer->text,
			keeps_blank_lines(source, block) ? STR_NONE : writer->newline);
	*rest = str_skip(*rest, skip_blank_lines(*rest, 0));
	if (skip_blanks(*rest, 0) > column)
		*rest = str_skip(*rest, skip_blanks(*rest, 0) - column);
}

/* Another format's marker gives way to this one's. */
static struct str without_foreign_mark(const struct line_writer *writer, struct str line)
{
	struct str foreign = str_is(writer->mark, "#") ? STR("//") : STR("#");

	if (!str_starts(line, foreign))
		return line;
	return str_skip(line, foreign.len + (str_at(line, foreign.len) == ' '));
}

static void add_as_written(struct line_writer *writer, struct str rest)
{
	if (writer->place.after_block != NO_ITEM)
		end_block_scalar(writer, &rest);
	while (rest.len) {
		struct str line;
		struct str margin;

		if (add_block(writer, &rest, STR_NONE))
			continue;
		line = str_cut_line(&rest);
		margin = (struct str){line.ptr, skip_blanks(line, 0)};
		if (margin.len < line.len) {
			add_line(writer, margin,
				 without_foreign_mark(writer, str_skip(line, margin.len)));
		} else {
			buf_add(&writer->text, line);
			buf_add(&writer->text, writer->newline);
		}
	}
}

/* Of the blank lines around comments that go, those on one side stay. */
static void narrow_to_removal(struct line_writer *writer)
{
	const struct source *source = writer->source;
	struct comment_lines *place = &writer->place;
	size_t first = skip_blank_lines(source->text, place->start);
	size_t last = comments_from(source, place->end) - 1;

	if (first > place->start)
		place->start = first;
	else if (place->start > comments_text_start(source))
		place->end = line_next(source->text, source->comments.at[last].end);
}

/* Whether new lines would run on from a comment that is not the entry's, such as a license. */
static bool would_join_comment(const struct line_writer *writer)
{
	const struct source *source = writer->source;
	const struct comment_lines *place = &writer->place;
	size_t index = comments_from(source, place->start);
	const struct comment *last = index ? &source->comments.at[index - 1] : NULL;

	return place->start == place->end && place->start != writer->written && last &&
	       line_next(source->text, last->end) == place->start &&
	       line_starts_at(source->text, last->start) &&
	       last->start - last->line_start == place->margin.len;
}

static void write_above(struct line_writer *writer, struct str text)
{
	struct comment_lines *place = &writer->place;
	size_t after_blanks = skip_blank_lines(writer->source->text, place->end);

	add_above(writer, text);
	if (would_join_comment(writer)) {
		bool is_there = str_ends((struct str){writer->source->text.ptr, place->start},
					 buf_str(&writer->text));

		writer->text.len = 0;
		if (is_there)
			return;
		buf_add(&writer->text, writer->newline);
		add_above(writer, text);
	}
	if (place->is_header && text.len == 0)
		place->end = after_blanks;
	else if (place->is_header && place->start == place->end && after_blanks == place->end)
		buf_add(&writer->text, writer->newline);
}

/*
 * Only a separator parts lines before a file's first entry from its header. In a format without
 * one they join the header, unless that has them already.
 */
static void write_detached(struct line_writer *writer, struct str text)
{
	const struct comment_lines *place = &writer->place;
	struct str before = {writer->source->text.ptr, place->start};
	bool follows_header = place->is_header && !writer->is_root;

	if (follows_header && writer->separator && str_trim(text).len) {
		buf_add_cstr(&writer->text, writer->separator);
		buf_add(&writer->text, writer->newline);
	}
	add_as_written(writer, text);
	if (follows_header && str_ends(str_trim(before), str_trim(buf_str(&writer->text))))
		writer->text.len = 0;
}

/* Sets the writer's text, and its place to what that replaces. False if nothing changes. */
static bool write_lines(struct line_writer *writer, enum type type, struct str text)
{
	struct str file = writer->source->text;
	struct comment_lines *place = &writer->place;
	bool is_exact = str_equal(text, COMMENT_REMOVE_LINES);

	text = is_exact ? STR_NONE : text;
	writer->text.len = 0;
	writer->newline = line_break(file, place->end);
	if (text.len == 0 && !is_exact &&
	    !comments_between(writer->source, place->start, place->end))
		return false;
	if (type == TYPE_ABOVE)
		write_above(writer, text);
	else if (text.len)
		write_detached(writer, text);
	else if (type == TYPE_DETACHED && !is_exact)
		narrow_to_removal(writer);
	/* The file's last line may lack its break, and then goes on lacking it. */
	if (writer->text.len && place->start < place->end &&
	    line_start(file, place->end) < place->end)
		writer->text.len -= writer->newline.len;
	return !str_equal(buf_str(&writer->text), str_slice(file, place->start, place->end));
}

static bool has_comment(const struct request *request)
{
	return str_trim(request->text).len > 0;
}

/* Of those for one place, one with a comment comes first. */
static int compare_requests(const void *left, const void *right)
{
	const struct request *a = left;
	const struct request *b = right;

	if (a->owner != b->owner)
		return a->owner < b->owner ? -1 : 1;
	if (a->rank != b->rank)
		return a->rank < b->rank ? -1 : 1;
	if (has_comment(a) != has_comment(b))
		return has_comment(a) ? -1 : 1;
	return str_compare(b->text, a->text);
}

/* An entry that shares its line can be given lines above it, but has none to lose. */
static void add_requests(request_list *requests, const struct source *source,
			 struct annotation annotation)
{
	for (uint32_t rank = 0; rank < COUNT_OF(line_types); rank++) {
		struct request request = {annotation.item, rank, annotation.node,
					  node_comment_of(annotation.node, line_types[rank]),
					  annotation.keeps_above};

		if (request.text.len == 0)
			continue;
		if (str_equal(request.text, COMMENT_REMOVE))
			request.text = STR_NONE;
		else if (line_types[rank] != TYPE_BELOW && has_comment(&request))
			request.owner = comment_lines_owner(source, annotation.item);
		VEC_PUSH(*requests, request);
	}
}

/* Takes a last line such as "]  # text" off the text, and returns what follows its bracket. */
static struct str cut_closing_comment(struct str *text)
{
	struct str whole = str_trim(*text);
	size_t start =
		whole.len ? line_start(*text, (size_t)(whole.ptr - text->ptr) + whole.len) : 0;

	if (!char_in(str_at(*text, start), "]}"))
		return STR_NONE;
	whole = str_between(text->ptr + start + 1, whole.ptr + whole.len);
	*text = start ? (struct str){text->ptr, start} : COMMENT_REMOVE_LINES;
	return whole;
}

static void place_after_bracket(struct line_writer *writer, struct str wanted, size_t offset,
				struct text_edits *edits)
{
	struct str file = writer->source->text;
	size_t start = writer->place.bracket_end;
	struct str old = str_slice(file, start, line_end(file, start));
	struct str gap = {wanted.ptr, skip_blanks(wanted, 0)};

	writer->text.len = 0;
	writer->newline = STR_NONE;
	if (wanted.len)
		add_line(writer, gap.len ? gap : STR(" "),
			 without_foreign_mark(writer, str_skip(wanted, gap.len)));
	if (!str_equal(str_trim(old), str_trim(wanted)) &&
	    !str_equal(str_trim(old), str_trim(buf_str(&writer->text))))
		text_edits_replace(edits, offset + start, offset + start + old.len,
				   buf_str(&writer->text));
}

static const char *place(struct line_writer *writer, const struct request *request, size_t offset,
			 struct text_edits *edits)
{
	enum type type = line_types[request->rank];
	struct str text = request->text;

	if (request->owner == NO_ITEM ||
	    !comment_lines_find(writer->source, request->owner, type, &writer->place))
		return !has_comment(request) ? NULL
		       : type == TYPE_BELOW
			       ? "only a document, or a bracket that starts a line, has lines below"
			       : "it does not start a line, so no comment can stand above it";
	if (type == TYPE_ABOVE && request->keeps_above)
		writer->place.start = writer->place.end;
	writer->is_root = !request->node->parent;
	if (writer->place.bracket_end)
		place_after_bracket(writer, cut_closing_comment(&text), offset, edits);
	if (!write_lines(writer, type, text))
		return NULL;
	text_edits_replace_lines(edits, offset + writer->place.start, offset + writer->place.end,
				 buf_str(&writer->text), writer->newline);
	writer->written = writer->place.end;
	return NULL;
}

bool place_comment_lines(const struct reparse *reparse, const annotation_list *list, size_t offset,
			 struct text_edits *edits)
{
	struct line_writer writer = {reparse->source, str_from(reparse->format->comment_mark),
				     .separator = reparse->format->separator, .written = SIZE_MAX};
	request_list requests = {0};
	bool ok = true;

	for (size_t i = 0; i < list->count; i++)
		add_requests(&requests, reparse->source, list->at[i]);
	if (requests.count)
		qsort(requests.at, requests.count, sizeof(struct request), compare_requests);
	for (size_t i = 0; i < requests.count && ok; i++) {
		const struct request *request = &requests.at[i];
		const char *obstacle = NULL;

		if (i == 0 || request->owner != request[-1].owner ||
		    request->rank != request[-1].rank)
			obstacle = place(&writer, request, offset, edits);
		else if (has_comment(request) && !str_equal(request->text, request[-1].text))
			obstacle = "an entry on the same line gets other comment lines";
		ok = !obstacle ||
		     intent_refuse(request->node, reparse->name, obstacle, reparse->error);
	}
	free(requests.at);
	buf_free(&writer.text);
	return ok;
}
