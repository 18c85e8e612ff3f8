#include "edit/splice.h"

#include "edit/settle.h"
#include "edit/verify.h"
#include "format/blank_lines.h"
#include "format/lines.h"
#include "format/neighbours.h"
#include "model/comments.h"

struct stream_splicer {
	struct draft *draft;
	const struct source *source;
	struct splicing splicing;
	struct str newline;
	struct buf lines; /* the documents that arrive at the next place */
	struct buf cut;
	const struct node *previous; /* the root of the document before the next place */
	bool is_at_start;            /* no document comes before the next place */
};

static size_t top_of(const struct source *source, size_t doc)
{
	return doc < source->docs.count ? comments_above(source, source->docs.at[doc].start, 0)
					: source->text.len;
}

/* After its last line or its end marker, and the comments below it that are indented. */
static size_t bottom_of(const struct source *source, size_t doc)
{
	const struct source_doc *bounds = &source->docs.at[doc];
	size_t end = source->spans.at[bounds->root].end;
	size_t limit = top_of(source, doc + 1);
	struct str text = source->text;

	if (bounds->end >= end + 3 && str_starts(str_skip(text, bounds->end - 3), STR("...")))
		end = bounds->end;
	if (line_start(text, end) != end || end == bounds->start)
		end = line_next(text, end);
	while (char_is_blank(str_at(text, end)) && str_at(text, skip_blanks(text, end)) == '#')
		end = line_next(text, end);
	return end < limit ? end : limit;
}

bool splice_has_separator(const struct format *format, const struct source *source, size_t doc)
{
	struct str separator = format->separator ? str_from(format->separator) : STR_NONE;
	struct str text;

	if (separator.len == 0 || doc >= source->docs.count)
		return false;
	text = str_skip(source->text, source->docs.at[doc].start);
	return str_starts(text, STR("%")) ||
	       (str_starts(text, separator) &&
		(text.len == separator.len || space_length(text, separator.len)));
}

static bool has_separator(const struct stream_splicer *splicer, size_t doc)
{
	return splice_has_separator(splicer->draft->format, splicer->source, doc);
}

static void add_separator(struct stream_splicer *splicer)
{
	buf_add_cstr(&splicer->lines, splicer->draft->format->separator);
	buf_add(&splicer->lines, splicer->newline);
}

/* A file's first document has a separator only if it had one before. */
static void separate(struct stream_splicer *splicer, bool has_own)
{
	bool is_wanted = !splicer->is_at_start || has_separator(splicer, 0);

	splicer->is_at_start = false;
	if (is_wanted && !has_own)
		add_separator(splicer);
}

static size_t doc_of(const struct node *root)
{
	return draft_node_of(root)->extra->position.index;
}

static bool splice_inside(struct stream_splicer *splicer, const struct node *root)
{
	return !intent_has(root, INTENT_DIRTY) ||
	       splicer->draft->format->splice(&splicer->splicing, intent_of(root));
}

/* Not after another, and not after a block scalar that would keep it as a part of its value. */
static bool may_add_blank_line(const struct stream_splicer *splicer)
{
	const struct source *source = splicer->source;
	struct str text = splicer->lines.len ? buf_str(&splicer->lines) : source->text;
	const struct node *last = splicer->previous;
	size_t start;

	while (node_first(last))
		last = node_last(last);
	if (!last || skip_blank_lines_back(text, text.len) < text.len ||
	    str_ends(node_value(last), STR("\n\n")))
		return false;
	if (intent_of(last)->item == NO_ITEM || !str_ends(node_value(last), STR("\n")))
		return true;
	start = source->spans.at[intent_of(last)->item].body;
	return !str_has(str_slice(source->text, start, line_end(source->text, start)), '+');
}

/* A new document at the end gets the blank lines that stand around the last separator. */
static void separate_new(struct stream_splicer *splicer, const struct node *root)
{
	const struct source *source = splicer->source;
	size_t count = source->docs.count;
	bool has_model = count > 1 && doc_of(root) >= count && has_separator(splicer, count - 1);
	size_t top = has_model ? top_of(source, count - 1) : 0;
	size_t below = has_model ? line_next(source->text, source->docs.at[count - 1].start) : 0;

	if (skip_blank_lines_back(source->text, top) < top && may_add_blank_line(splicer))
		buf_add(&splicer->lines, splicer->newline);
	separate(splicer, false);
	if (has_model && skip_blank_lines(source->text, below) > below)
		buf_add(&splicer->lines, splicer->newline);
}

static bool add_new(struct stream_splicer *splicer, struct node *root)
{
	const struct draft *draft = splicer->draft;
	struct emit_target target = {draft->name, 2, draft->creates ? NULL : splicer->source,
				     splicer->splicing.neighbours};

	if (draft->creates && splicer->lines.len == 0 && draft->options->heading)
		format_add_comment(draft->format, &splicer->lines,
				   str_from(draft->options->heading));
	if (draft->format->separator)
		separate_new(splicer, root);
	return draft->format->emit(&splicer->lines, &(struct tree){draft->name, .root = root},
				   &target, draft->error);
}

static bool add_moved(struct stream_splicer *splicer, const struct node *root)
{
	const struct source *source = splicer->source;
	struct text_edits *edits = splicer->splicing.edits;
	size_t made = edits->list.count;
	size_t doc = doc_of(root);

	if (!splice_inside(splicer, root))
		return false;
	text_edits_take(edits, made, source->text, top_of(source, doc), bottom_of(source, doc),
			&splicer->cut);
	if (splicer->draft->format->separator)
		separate(splicer, has_separator(splicer, doc));
	buf_add(&splicer->lines, buf_str(&splicer->cut));
	if (line_start(buf_str(&splicer->cut), splicer->cut.len) != splicer->cut.len)
		buf_add(&splicer->lines, splicer->newline);
	return true;
}

static void put_lines(struct stream_splicer *splicer, size_t at)
{
	text_edits_replace_lines(splicer->splicing.edits, at, at, buf_str(&splicer->lines),
				 splicer->newline);
	splicer->lines.len = 0;
}

static bool keep(struct stream_splicer *splicer, const struct node *root)
{
	size_t doc = doc_of(root);

	if (splicer->lines.len && splicer->draft->format->separator && !has_separator(splicer, doc))
		add_separator(splicer);
	if (splicer->lines.len)
		put_lines(splicer, top_of(splicer->source, doc));
	splicer->is_at_start = false;
	return splice_inside(splicer, root);
}

/* The null of a file without text is written only if it changes, or has others beside it. */
static bool splice_document(struct stream_splicer *splicer, const struct document_range *range,
			    struct node *root)
{
	if (intent_of(root)->item == NO_ITEM)
		return !(intent_has(root, INTENT_DIRTY) || range->roots.count > 1) ||
		       add_new(splicer, root);
	return intent_has(root, INTENT_MOVED) ? add_moved(splicer, root) : keep(splicer, root);
}

static void prepare_last_document(const struct stream_splicer *splicer,
				  const struct document_range *range)
{
	size_t count = splicer->source->docs.count;
	const struct node *last =
		count && range->last == count ? splicer->draft->roots[count - 1] : NULL;

	if (last && !intent_has(last, INTENT_REMOVED) &&
	    (intent_has(last, INTENT_MOVED) || last != range->roots.at[range->roots.count - 1]))
		splicing_prepare_end(&splicer->splicing, intent_of(last)->item);
}

static bool leaves_its_place(const struct draft *draft, size_t doc)
{
	return intent_has(draft->roots[doc], INTENT_REMOVED | INTENT_MOVED);
}

/* The blank lines after a document that is edited are left to its own splicer. */
static void remove_documents(const struct stream_splicer *splicer,
			     const struct document_range *range)
{
	const struct draft *draft = splicer->draft;
	const struct source *source = splicer->source;
	struct line_remover remover = {source->text, splicer->splicing.edits};
	size_t last = range->last < source->docs.count ? range->last : source->docs.count;
	size_t end = last; /* after the last that stays */
	bool has_previous = range->first > 0;

	while (end > range->first && leaves_its_place(draft, end - 1))
		end--;
	for (size_t doc = range->first; doc < last; doc++) {
		if (!leaves_its_place(draft, doc)) {
			has_previous = true;
			continue;
		}
		if (doc > range->first && !leaves_its_place(draft, doc - 1))
			remover.end = intent_has(draft->roots[doc - 1], INTENT_DIRTY)
					      ? top_of(source, doc)
					      : bottom_of(source, doc - 1);
		blank_lines_remove_entry(&remover, top_of(source, doc), bottom_of(source, doc),
					 has_previous, doc < end || last < source->docs.count);
	}
}

static bool splice_range(struct draft *draft, const struct document_range *range,
			 struct text_edits *edits, struct neighbours *neighbours)
{
	const struct source *source = draft->source;
	struct stream_splicer splicer = {draft,
					 source,
					 {draft->name, source, draft->nodes_by_item, edits,
					  draft->arena, draft->error, neighbours},
					 .is_at_start = range->first == 0};
	bool ok = true;

	splicer.newline = line_break(source->text, range->start);
	prepare_last_document(&splicer, range);
	for (size_t i = 0; i < range->roots.count && ok; i++) {
		ok = splice_document(&splicer, range, range->roots.at[i]);
		splicer.previous = range->roots.at[i];
	}
	put_lines(&splicer, source->text.len);
	remove_documents(&splicer, range);
	buf_free(&splicer.lines);
	buf_free(&splicer.cut);
	return ok;
}

static bool splice_ranges(struct draft *draft, struct text_edits *edits)
{
	struct neighbours neighbours = {draft->source};
	bool ok = true;

	for (size_t i = 0; i < draft->ranges.count && ok; i++)
		ok = splice_range(draft, &draft->ranges.at[i], edits, &neighbours);
	neighbours_free(&neighbours);
	return ok;
}

/* What follows a front matter stays as it is, and must still follow it. */
static bool add_text_after_front(const struct draft *draft, struct str old_text, struct buf *text)
{
	size_t front = text->len;

	if (!draft->format->front)
		return true;
	buf_add(text, str_skip(old_text, draft->source->text.len));
	return draft->format->front(buf_str(text)).len == front ||
	       FAIL(draft->error, draft->name, 0, "%s",
		    draft->source->text.len ? "the front matter would not end where it should"
					    : "the file has no front matter");
}

bool splice_draft(struct draft *draft, struct str old_text, struct spliced_text *result)
{
	text_edits_clear(&result->edits);
	if (!draft_settle(draft))
		return false;
	if (draft->ranges.count == 0)
		return true;
	if (!splice_ranges(draft, &result->edits))
		return false;
	result->parsed.threads = draft->source->threads;
	return verify_edits(draft, &result->edits, &result->text, &result->parsed) &&
	       add_text_after_front(draft, old_text, &result->text);
}

void spliced_text_free(struct spliced_text *result)
{
	text_edits_free(&result->edits);
	buf_free(&result->text);
	source_free(&result->parsed);
}
