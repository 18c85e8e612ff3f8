#include "base/edits.h"

#include "base/utf8.h"

void edits_replace_lines(struct edits *edits, size_t start, size_t end, struct str lines,
			 struct str newline)
{
	if (start == end && lines.len == 0)
		return;
	VEC_PUSH(edits->list, (struct edit){start, end, edits->pool.len, lines.len,
					    .newline = lines.len ? newline : STR_NONE});
	buf_add(&edits->pool, lines);
}

void edits_replace(struct edits *edits, size_t start, size_t end, struct str text)
{
	edits_replace_lines(edits, start, end, text, STR_NONE);
}

static int compare_sizes(size_t a, size_t b)
{
	return (a > b) - (a < b);
}

static int compare_edits(const void *left, const void *right)
{
	const struct edit *a = left;
	const struct edit *b = right;

	if (a->start != b->start)
		return compare_sizes(a->start, b->start);
	return a->end != b->end ? compare_sizes(a->end, b->end) : compare_sizes(a->text, b->text);
}

static bool ends_mid_line(struct str text)
{
	return text.len && !char_in(text.ptr[text.len - 1], "\r\n") && !str_equal(text, UTF8_BOM);
}

bool edits_apply(struct edits *edits, struct str old_text, struct buf *new_text)
{
	size_t copied = 0;

	if (edits->list.count)
		qsort(edits->list.at, edits->list.count, sizeof(struct edit), compare_edits);
	new_text->len = 0;
	buf_reserve(new_text, old_text.len + edits->pool.len);
	for (size_t i = 0; i < edits->list.count; i++) {
		struct edit *edit = &edits->list.at[i];

		if (edit->start < copied || edit->end < edit->start)
			return false;
		buf_add(new_text, (struct str){old_text.ptr + copied, edit->start - copied});
		edit->new_start = new_text->len;
		if (ends_mid_line(buf_str(new_text)))
			buf_add(new_text, edit->newline);
		buf_add(new_text,
			(struct str){buf_str(&edits->pool).ptr + edit->text, edit->length});
		edit->new_end = new_text->len;
		copied = edit->end;
	}
	buf_add(new_text, str_skip(old_text, copied));
	return true;
}

void edits_clear(struct edits *edits)
{
	edits->list.count = edits->pool.len = 0;
}

void edits_free(struct edits *edits)
{
	free(edits->list.at);
	buf_free(&edits->pool);
}
