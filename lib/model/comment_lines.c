#include "model/comment_lines.h"

#include "model/comments.h"

/* A comment that opens a document and holds one of these is not about the first entry. */
static const char *const header_words[] = {
	"#!/",       "#cloud-config", "#:schema",   "yaml-language-server:",
	"SPDX-",     "Copyright",     "-*- ",       "vim:",
	"yamllint ", "Licensed ",     "@generated", "DO NOT EDIT",
};

static size_t next_line(const struct source *source, size_t at)
{
	at = comments_line_end(source, at);
	at += str_at(source->text, at) == '\r';
	return at + (str_at(source->text, at) == '\n');
}

static size_t skip_space_back(const struct source *source, size_t floor, size_t at)
{
	while (at > floor && char_is_space(source->text.ptr[at - 1]))
		at--;
	return at;
}

/* The comment with lines of its own that only white space parts from `at`, or NULL. */
static const struct comment *comment_before(const struct source *source, size_t floor, size_t at)
{
	size_t index = comments_from(source, at);
	const struct comment *comment = index ? &source->comments.at[index - 1] : NULL;

	return comment && comment->start >= floor &&
			       skip_space_back(source, floor, at) <= comment->end &&
			       comments_margin_start(source, comment->start) != SIZE_MAX
		       ? comment
		       : NULL;
}

/* All comment lines and blank lines that end at `end`. `last` is the last value before them. */
static struct comment_lines gap_before(const struct source *source, size_t end, uint32_t last)
{
	bool is_block = last < source->items.count &&
			!(source->items.at[last].flags & ITEM_ALIAS) &&
			source->items.at[last].style >= STYLE_LITERAL &&
			source->spans.at[last].end <= end &&
			char_in(source->text.ptr[source->spans.at[last].body], "|>");
	size_t floor = is_block ? source->spans.at[last].end : comments_text_start(source);
	size_t start = end;

	for (const struct comment *comment; (comment = comment_before(source, floor, start));)
		start = comment->line_start;
	start = skip_space_back(source, floor, start);
	is_block &= start == floor;
	if (start > comments_text_start(source))
		start = next_line(source, start);
	return (struct comment_lines){start < end ? start : end, end, STR_NONE,
				      is_block ? last : NO_ITEM};
}

/* The start of the comment lines in this column that end the gap. */
static size_t last_paragraph(const struct source *source, size_t start, size_t end, size_t column)
{
	const struct comment *comment;

	while ((comment = comment_before(source, start, end)) &&
	       comment->start - comment->line_start == column &&
	       next_line(source, comment->end) == end)
		end = comment->line_start;
	return end;
}

static bool is_header(const struct source *source, size_t start, size_t end)
{
	if (!comments_open_document(source, start))
		return false;
	for (size_t i = 0; i < COUNT_OF(header_words); i++)
		if (str_contains(str_slice(source->text, start, end), str_from(header_words[i])))
			return true;
	return false;
}

/* Where the lines above an entry start, within the gap before it. */
static size_t own_start(const struct source *source, const struct comment_lines *gap)
{
	size_t start = last_paragraph(source, gap->start, gap->end, gap->margin.len);

	return start < gap->end && is_header(source, start, gap->end) ? gap->end : start;
}

static bool gap_above(const struct source *source, size_t at, uint32_t last,
		      struct comment_lines *gap)
{
	size_t line = comments_margin_start(source, at);

	if (line == SIZE_MAX)
		return false;
	*gap = gap_before(source, line, last);
	gap->margin = str_slice(source->text, line, at);
	return true;
}

static bool find_for_entry(const struct source *source, uint32_t value, enum type type,
			   struct comment_lines *lines)
{
	size_t entry = source->spans.at[value].entry;
	bool has_key = source->spans.at[value - 1].start >= entry && value > 1;
	size_t own;

	if (source_starts_with_child(source, value) ||
	    !gap_above(source, entry, value - 1 - has_key, lines))
		return false;
	own = own_start(source, lines);
	lines->is_header = type == TYPE_DETACHED && lines->start == comments_text_start(source);
	if (type == TYPE_ABOVE || lines->is_header)
		lines->start = own;
	if (type == TYPE_DETACHED)
		lines->end = own;
	return true;
}

static bool has_own_line(const struct source *source, const struct source_doc *doc, size_t at)
{
	const struct item *root = &source->items.at[doc->root];
	struct str rest = str_skip(source->text, at);

	return !item_is_collection(root) || root->flags & ITEM_FLOW || str_starts(rest, STR("%")) ||
	       (str_starts(rest, STR("---")) && (rest.len == 3 || char_is_space(rest.ptr[3])));
}

static bool find_for_root(const struct source *source, const struct source_doc *doc, enum type type,
			  struct comment_lines *lines)
{
	size_t at = comments_skip(source, doc->start);
	bool touches_entry = false;
	size_t own;

	if (!gap_above(source, at, doc->root - 1, lines))
		return false;
	if (!has_own_line(source, doc, at)) {
		const struct comment *last;

		if (lines->start != comments_text_start(source))
			return false;
		lines->end = at < source->text.len ? own_start(source, lines) : lines->end;
		last = comment_before(source, lines->start, lines->end);
		touches_entry = last && next_line(source, last->end) == lines->end;
		lines->end = last ? next_line(source, last->end) : lines->start;
		lines->is_header = at < source->text.len;
	}
	own = touches_entry ? lines->end
			    : last_paragraph(source, lines->start, lines->end, lines->margin.len);
	if (type == TYPE_ABOVE || doc != source->docs.at)
		lines->start = own;
	if (type == TYPE_DETACHED)
		lines->end = own;
	return true;
}

static size_t end_of_bracket(const struct source *source, size_t end)
{
	const struct comment *comment;
	size_t rest;

	end += str_at(source->text, end) == ',';
	comment = comments_ending_line(source, end - 1);
	rest = comment ? comment->start : comments_line_end(source, end);
	return str_trim(str_slice(source->text, end, rest)).len ? 0 : end;
}

static bool find_below(const struct source *source, const struct source_doc *doc, uint32_t value,
		       struct comment_lines *lines)
{
	const struct item *item = &source->items.at[value];
	size_t end = source->spans.at[value].end;
	struct comment_lines next = {source->text.len};

	if (item_is_collection(item) && item->flags & ITEM_FLOW &&
	    char_in(str_at(source->text, end - 1), "]}") &&
	    gap_above(source, end - 1, NO_ITEM, lines)) {
		lines->bracket_end = end_of_bracket(source, end);
		return true;
	}
	if (!doc || (doc + 1 < source->docs.at + source->docs.count &&
		     !find_for_root(source, doc + 1, TYPE_ABOVE, &next)))
		return false;
	*lines = gap_before(source, next.start, source_next(source, value) - 1);
	/* Without any data, all of the text is the header. */
	if (lines->start == comments_text_start(source))
		lines->start = lines->end;
	return true;
}

bool comment_lines_find(const struct source *source, uint32_t value, enum type type,
			struct comment_lines *lines)
{
	const struct source_doc *doc = source_document_of_root(source, value);

	if (type == TYPE_BELOW)
		return find_below(source, doc, value, lines);
	return doc ? find_for_root(source, doc, type, lines)
		   : find_for_entry(source, value, type, lines);
}

uint32_t comment_lines_owner(const struct source *source, uint32_t value)
{
	if (source_document_of_root(source, value))
		return value;
	while (comments_margin_start(source, source->spans.at[value].entry) == SIZE_MAX) {
		uint32_t parent = value - 1 - (source_first_value(source, value - 1) != value);

		if (parent == NO_ITEM || source_first_value(source, parent) != value ||
		    source->items.at[parent].flags & ITEM_FLOW ||
		    source_document_of_root(source, parent))
			return NO_ITEM;
		value = parent;
	}
	while (source_starts_with_child(source, value))
		value = source_first_value(source, value);
	return value;
}

/* An empty line at either end of the text would be taken for none. */
static struct str without_marker(struct str line, bool is_inner)
{
	struct str mark = {line.ptr, line.ptr[0] == '#' ? 1 : 2};
	struct str text = str_skip(line, mark.len);

	if (text.len == 0)
		return is_inner ? text : line;
	if (text.ptr[0] != ' ' || str_trim(text).len == 0)
		return line;
	text = str_skip(text, 1);
	return str_starts(text, mark) || (mark.len == 2 && str_starts(text, STR("/*"))) ? line
											: text;
}

static void add_lines(struct buf *out, const struct source *source, size_t at, size_t end,
		      struct str margin)
{
	for (; at < end; at = next_line(source, at)) {
		struct str line = str_slice(source->text, at, comments_line_end(source, at));

		buf_add(out, str_skip(line, str_common_prefix(line, margin)));
		buf_add_char(out, '\n');
	}
}

static void add_above(struct buf *out, const struct source *source,
		      const struct comment_lines *lines)
{
	size_t first = comments_from(source, lines->start);
	size_t end = comments_from(source, lines->end);

	for (size_t i = first; i < end; i++) {
		const struct comment *comment = &source->comments.at[i];
		struct str written = str_slice(source->text, comment->start, comment->end);

		if (str_starts(written, STR("/*"))) {
			add_lines(out, source, comment->line_start, comment->end, lines->margin);
			continue;
		}
		buf_add(out, without_marker(written, i > first && i + 1 < end));
		buf_add_char(out, '\n');
	}
	out->len--;
}

static bool has_closing_comment(const struct source *source, const struct comment_lines *lines)
{
	return lines->bracket_end && comments_ending_line(source, lines->bracket_end - 1);
}

static void add_as_written(struct buf *out, const struct source *source,
			   const struct comment_lines *lines)
{
	add_lines(out, source, lines->start, lines->end, STR_NONE);
	if (!has_closing_comment(source, lines))
		return;
	buf_add_char(out, source->text.ptr[lines->end + lines->margin.len]);
	add_lines(out, source, lines->bracket_end, lines->bracket_end + 1, STR_NONE);
}

void comment_lines_read(struct buf *out, const struct source *source, uint32_t value,
			enum type type)
{
	struct comment_lines lines;

	if (type == TYPE_COMMENT) {
		if (source->items.at[value].flags & ITEM_COMMENTED)
			buf_add(out, comments_text_of_entry(source, value));
		return;
	}
	if (source->comments.count == 0 || !comment_lines_find(source, value, type, &lines) ||
	    !(comments_between(source, lines.start, lines.end) ||
	      has_closing_comment(source, &lines)))
		return;
	if (type == TYPE_ABOVE)
		add_above(out, source, &lines);
	else
		add_as_written(out, source, &lines);
}

void comment_lines_read_spacing(struct buf *out, const struct source *source, uint32_t value,
				enum type type)
{
	struct comment_lines lines;

	if (!type_holds_spacing(type))
		comment_lines_read(out, source, value, type);
	else if (comment_lines_find(source, value, type, &lines))
		add_as_written(out, source, &lines);
}

static void mark_owned(const struct source *source, uint32_t value, bool *is_owned)
{
	const struct comment *ending = comments_ending_line(source, source->spans.at[value].entry);
	bool has_keys = source->items.at[value].type == TYPE_MAP;
	struct comment_lines lines;

	if (source->items.at[value].flags & ITEM_COMMENTED)
		is_owned[ending - source->comments.at] = true;
	for (enum type type = TYPE_ABOVE; type <= TYPE_BELOW; type++) {
		if (!comment_lines_find(source, value, type, &lines))
			continue;
		lines.end = has_closing_comment(source, &lines)
				    ? comments_line_end(source, lines.bracket_end)
				    : lines.end;
		for (size_t i = comments_from(source, lines.start);
		     i < comments_from(source, lines.end); i++)
			is_owned[i] = true;
	}
	FOR_VALUES (child, source, value)
		if (!has_keys || !source_is_merge_key(source, child - 1))
			mark_owned(source, child, is_owned);
}

void comment_lines_visit_unowned(const struct source *source,
				 void (*visit)(void *context, struct str text), void *context)
{
	bool *is_owned = mem_zeroed(source->comments.count, sizeof(bool));

	for (size_t doc = 0; source->comments.count && doc < source->docs.count; doc++)
		mark_owned(source, source->docs.at[doc].root, is_owned);
	for (size_t i = 0; i < source->comments.count; i++)
		if (!is_owned[i])
			visit(context, comment_text(source, &source->comments.at[i]));
	free(is_owned);
}

struct str comment_trim(enum type type, struct str text)
{
	if (type == TYPE_COMMENT || (type == TYPE_ABOVE && str_trim(text).len == 0))
		return str_trim(text);
	while (type == TYPE_ABOVE && char_in(text.ptr[text.len - 1], "\r\n"))
		text.len--;
	return text;
}
