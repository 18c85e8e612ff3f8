#include "edit/assemble.h"

#include "format/lines.h"
#include "format/yaml/emit.h"
#include "model/comments.h"

struct assembly {
	struct draft *draft;
	const struct source *source;
	struct splicing splicing;
	struct str newline;
	struct buf lines; /* the documents that arrive at the next place */
	struct buf cut;
	bool is_at_start; /* no document comes before the next place */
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

static bool has_separator(const struct assembly *assembly, size_t doc)
{
	struct str text = str_skip(assembly->source->text, assembly->source->docs.at[doc].start);
	struct str separator = str_from(assembly->draft->format->separator);

	return str_starts(text, STR("%")) ||
	       (str_starts(text, separator) &&
		(text.len == separator.len || space_length(text, separator.len)));
}

static void add_separator(struct assembly *assembly)
{
	buf_add_cstr(&assembly->lines, assembly->draft->format->separator);
	buf_add(&assembly->lines, assembly->newline);
}

/* A file's first document has a separator only if it had one before. */
static void separate(struct assembly *assembly, bool has_own)
{
	bool is_wanted = !assembly->is_at_start ||
			 (assembly->source->docs.count && has_separator(assembly, 0));

	assembly->is_at_start = false;
	if (is_wanted && !has_own)
		add_separator(assembly);
}

static size_t doc_of(const struct node *root)
{
	return draft_node_of(root)->extra->position.index;
}

static bool splice(struct assembly *assembly, const struct node *root)
{
	return !intent_has(root, INTENT_DIRTY) ||
	       assembly->draft->format->splice(&assembly->splicing, intent_of(root));
}

static bool add_new(struct assembly *assembly, struct node *root)
{
	const struct draft *draft = assembly->draft;
	struct spelling spelling = {draft->name, 2, draft->creates ? NULL : assembly->source};

	if (draft->creates && assembly->lines.len == 0 && draft->options->comment &&
	    !draft->format->comments_are_foreign)
		emit_comment(&assembly->lines, str_from(draft->options->comment));
	if (draft->format->separator)
		separate(assembly, false);
	return draft->format->spell(&assembly->lines, &(struct tree){draft->name, .root = root},
				    &spelling, draft->error);
}

static bool add_moved(struct assembly *assembly, const struct node *root)
{
	const struct source *source = assembly->source;
	struct text_edits *edits = assembly->splicing.edits;
	size_t made = edits->list.count;
	size_t doc = doc_of(root);

	if (!splice(assembly, root))
		return false;
	text_edits_take(edits, made, source->text, top_of(source, doc), bottom_of(source, doc),
			&assembly->cut);
	if (assembly->draft->format->separator)
		separate(assembly, has_separator(assembly, doc));
	buf_add(&assembly->lines, buf_str(&assembly->cut));
	if (line_start(buf_str(&assembly->cut), assembly->cut.len) != assembly->cut.len)
		buf_add(&assembly->lines, assembly->newline);
	return true;
}

static void put_lines(struct assembly *assembly, size_t at)
{
	text_edits_replace_lines(assembly->splicing.edits, at, at, buf_str(&assembly->lines),
				 assembly->newline);
	assembly->lines.len = 0;
}

static bool keep(struct assembly *assembly, const struct node *root)
{
	size_t doc = doc_of(root);

	if (assembly->lines.len && assembly->draft->format->separator &&
	    !has_separator(assembly, doc))
		add_separator(assembly);
	if (assembly->lines.len)
		put_lines(assembly, top_of(assembly->source, doc));
	assembly->is_at_start = false;
	return splice(assembly, root);
}

/* The null of a file without text is written only if it changes, or has others beside it. */
static bool assemble(struct assembly *assembly, const struct document_range *range,
		     struct node *root)
{
	if (intent_of(root)->item == NO_ITEM)
		return !(intent_has(root, INTENT_DIRTY) || range->roots.count > 1) ||
		       add_new(assembly, root);
	return intent_has(root, INTENT_MOVED) ? add_moved(assembly, root) : keep(assembly, root);
}

static void prepare_last_document(const struct assembly *assembly,
				  const struct document_range *range)
{
	size_t count = assembly->source->docs.count;
	const struct node *last =
		count && range->last == count ? assembly->draft->roots[count - 1] : NULL;

	if (last && !intent_has(last, INTENT_REMOVED) &&
	    (intent_has(last, INTENT_MOVED) || last != range->roots.at[range->roots.count - 1]))
		splicing_prepare_end(&assembly->splicing, intent_of(last)->item);
}

bool assemble_stretch(struct draft *draft, const struct document_range *range,
		      struct text_edits *edits)
{
	const struct source *source = draft->source;
	struct assembly assembly = {
		draft,
		source,
		{draft->name, source, draft->nodes_by_item, edits, draft->arena, draft->error},
		.is_at_start = range->first == 0};
	bool ok = true;

	assembly.newline = line_break(source->text, range->start);
	prepare_last_document(&assembly, range);
	for (size_t i = 0; i < range->roots.count && ok; i++)
		ok = assemble(&assembly, range, range->roots.at[i]);
	put_lines(&assembly, source->text.len);
	for (size_t doc = range->first; doc < range->last && doc < source->docs.count; doc++)
		if (intent_has(draft->roots[doc], INTENT_REMOVED | INTENT_MOVED))
			text_edits_replace(edits, top_of(source, doc), bottom_of(source, doc),
					   STR_NONE);
	buf_free(&assembly.lines);
	buf_free(&assembly.cut);
	return ok;
}
