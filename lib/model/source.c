#include "model/source.h"

void source_clear(struct source *source)
{
	source->items.count = source->spans.count = source->comments.count = 0;
	source->docs.count = source->extensions.count = source->pool.len = 0;
	source->alias_rows = source->alias_bytes = 0;
	source->has_aliases = source->scattered = source->has_crlf = false;
	source->layout = NULL;
	arena_reset(&source->arena);
	buf_reserve(&source->pool, 1);
}

void source_note_extension(struct source *source, enum extension_kind kind, uint32_t line)
{
	size_t count = source->extensions.count;

	if (count == 0 || source->extensions.at[count - 1].line != line ||
	    source->extensions.at[count - 1].kind != kind)
		VEC_PUSH(source->extensions, (struct extension){line, kind});
}

static void append_items(struct source *source, const struct source *part, uint32_t offset,
			 uint32_t lines)
{
	uint32_t first = (uint32_t)source->items.count;
	uint32_t pool = (uint32_t)source->pool.len;
	const struct item *from = part->items.at;
	size_t count = part->items.count;
	struct item *to = VEC_RESERVE(source->items, count);

	for (size_t i = 0; i < count; i++) {
		to[first + i] = from[i];
		to[first + i].line = from[i].line + lines;
		to[first + i].text = from[i].text + (from[i].is_verbatim          ? offset
						     : from[i].flags & ITEM_ALIAS ? first
										  : pool);
	}
	source->items.count += count;
	buf_add(&source->pool, buf_str(&part->pool));
}

static void append_spans(struct source *source, const struct source *part, uint32_t offset)
{
	const struct span *from = part->spans.at;
	size_t first = source->spans.count;
	size_t count = part->spans.count;
	struct span *to = VEC_RESERVE(source->spans, count);

	for (size_t i = 0; i < count; i++)
		to[first + i] = (struct span){from[i].entry + offset, from[i].start + offset,
					      from[i].body + offset, from[i].end + offset};
	source->spans.count += count;
}

void source_append(struct source *source, const struct source *part, uint32_t offset,
		   uint32_t lines)
{
	for (size_t i = 0; i < part->docs.count; i++) {
		struct source_doc doc = part->docs.at[i];

		VEC_PUSH(source->docs, (struct source_doc){doc.root + (uint32_t)source->items.count,
							   doc.start + offset, doc.end + offset});
	}
	for (size_t i = 0; i < part->comments.count; i++) {
		struct comment comment = part->comments.at[i];

		VEC_PUSH(source->comments,
			 (struct comment){comment.line_start + offset, comment.start + offset,
					  comment.end + offset});
	}
	append_spans(source, part, offset);
	for (size_t i = 0; i < part->extensions.count; i++)
		source_note_extension(source, part->extensions.at[i].kind,
				      part->extensions.at[i].line + lines);
	append_items(source, part, offset, lines);
	source->has_aliases |= part->has_aliases;
	source->alias_rows += part->alias_rows;
	source->alias_bytes += part->alias_bytes;
}

size_t source_document_of(const struct source *source, uint32_t item)
{
	size_t low = 0;

	for (size_t high = source->docs.count; high - low > 1;) {
		size_t middle = low + (high - low) / 2;

		if (source->docs.at[middle].root <= item)
			low = middle;
		else
			high = middle;
	}
	return low;
}

const struct source_doc *source_document_of_root(const struct source *source, uint32_t item)
{
	size_t doc = source_document_of(source, item);

	return doc < source->docs.count && source->docs.at[doc].root == item ? &source->docs.at[doc]
									     : NULL;
}

bool source_items_equal(const struct source *source, uint32_t index, const struct source *other,
			uint32_t other_index)
{
	const struct item *end = source->items.at + source_next(source, index);
	const struct item *b = other->items.at + other_index;

	for (const struct item *a = source->items.at + index; a < end; a++, b++) {
		if (a->type != b->type || a->size != b->size || a->flags & ITEM_ALIAS ||
		    (a->flags ^ b->flags) & ~ITEM_COMMENTED ||
		    (!type_is_collection(a->type) &&
		     !str_equal(source_text(source, a), source_text(other, b))) ||
		    (a->flags & ITEM_TAGGED &&
		     !str_equal(source_tag(source, a), source_tag(other, b))))
			return false;
	}
	return true;
}

void source_free(struct source *source)
{
	free(source->items.at);
	free(source->spans.at);
	free(source->comments.at);
	free(source->docs.at);
	free(source->extensions.at);
	buf_free(&source->pool);
	arena_free(&source->arena);
	*source = (struct source){.wants_spans = source->wants_spans, .threads = source->threads};
}
