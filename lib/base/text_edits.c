#include "base/text_edits.h"

#include "base/utf8.h"

void text_edits_replace_lines(struct text_edits *edits, size_t start, size_t end, struct str lines,
			      struct str newline)
{
	if (start == end && lines.len == 0)
		return;
	VEC_PUSH(edits->list, (struct text_edit){start, end, edits->pool.len, lines.len,
						 .newline = lines.len ? newline : STR_NONE});
	buf_add(&edits->pool, lines);
}

void text_edits_replace(struct text_edits *edits, size_t start, size_t end, struct str text)
{
	text_edits_replace_lines(edits, start, end, text, STR_NONE);
}

static int compare_sizes(size_t a, size_t b)
{
	return (a > b) - (a < b);
}

static int compare_edits(const void *left, const void *right)
{
	const struct text_edit *a = left;
	const struct text_edit *b = right;

	if (a->start != b->start)
		return compare_sizes(a->start, b->start);
	return a->end != b->end ? compare_sizes(a->end, b->end) : compare_sizes(a->text, b->text);
}

static bool ends_mid_line(struct str text)
{
	return text.len && !char_in(text.ptr[text.len - 1], "\r\n") && !str_equal(text, UTF8_BOM);
}

/* Applies the edits from number `first` on to the text from `copied` to its end. */
static bool apply_from(struct text_edits *edits, size_t first, struct str old_text, size_t copied,
		       struct buf *new_text)
{
	if (edits->list.count > first)
		qsort(edits->list.at + first, edits->list.count - first, sizeof(struct text_edit),
		      compare_edits);
	new_text->len = 0;
	for (size_t i = first; i < edits->list.count; i++) {
		struct text_edit *edit = &edits->list.at[i];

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

bool text_edits_apply(struct text_edits *edits, struct str old_text, struct buf *new_text)
{
	new_text->len = 0;
	buf_reserve(new_text, old_text.len + edits->pool.len);
	return apply_from(edits, 0, old_text, 0, new_text) && !edits->overlapped;
}

size_t text_edits_take(struct text_edits *edits, size_t made, struct str old_text, size_t start,
		       size_t end, struct buf *text)
{
	for (size_t i = made; i < edits->list.count; i++)
		end = edits->list.at[i].end > end ? edits->list.at[i].end : end;
	edits->overlapped |= !apply_from(edits, made, (struct str){old_text.ptr, end}, start, text);
	edits->list.count = made;
	return end;
}

size_t text_edits_map(const struct text_edits *edits, size_t at, bool after_insertions)
{
	const struct text_edit *last;
	size_t low = 0;

	for (size_t high = edits->list.count; low < high;) {
		size_t middle = low + (high - low) / 2;
		const struct text_edit *edit = &edits->list.at[middle];

		if (edit->start < at || (after_insertions && edit->end == at))
			low = middle + 1;
		else
			high = middle;
	}
	if (low == 0)
		return at;
	last = &edits->list.at[low - 1];
	return last->new_end + (at > last->end ? at - last->end : 0);
}

/*
 * Composing takes three texts: the old one, the middle one after the first edits, and the new one
 * after the later edits. This walks along the middle one.
 */
struct edit_walk {
	const struct text_edit *first, *first_end, *later, *later_end;
	/* What must be added to an offset in the middle text; they wrap around when negative. */
	size_t to_old, to_new;
};

/* Takes the edits of both lists that touch one another, from `start` on, as one. */
static struct text_edit take_cluster(struct edit_walk *walk, size_t start)
{
	struct text_edit cluster = {.start = start + walk->to_old,
				    .new_start = start + walk->to_new};
	size_t end = start;

	for (;;) {
		if (walk->first != walk->first_end && walk->first->new_start <= end) {
			end = walk->first->new_end > end ? walk->first->new_end : end;
			walk->to_old = walk->first->end - walk->first->new_end;
			walk->first++;
		} else if (walk->later != walk->later_end && walk->later->start <= end) {
			end = walk->later->end > end ? walk->later->end : end;
			walk->to_new = walk->later->new_end - walk->later->end;
			walk->later++;
		} else {
			break;
		}
	}
	cluster.end = end + walk->to_old;
	cluster.new_end = end + walk->to_new;
	return cluster;
}

void text_edits_compose(struct text_edits *edits, const struct text_edits *later)
{
	struct edit_walk walk = {.later = later->list.at,
				 .later_end = later->list.at + later->list.count};
	struct text_edits all = {0};

	if (edits->list.count) {
		walk.first = edits->list.at;
		walk.first_end = walk.first + edits->list.count;
	}
	while (walk.first != walk.first_end || walk.later != walk.later_end) {
		size_t in_first = walk.first != walk.first_end ? walk.first->new_start : SIZE_MAX;
		size_t in_later = walk.later != walk.later_end ? walk.later->start : SIZE_MAX;

		VEC_PUSH(all.list, take_cluster(&walk, in_first < in_later ? in_first : in_later));
	}
	text_edits_free(edits);
	*edits = all;
}

void text_edits_clear(struct text_edits *edits)
{
	edits->list.count = edits->pool.len = 0;
	edits->overlapped = false;
}

void text_edits_free(struct text_edits *edits)
{
	free(edits->list.at);
	buf_free(&edits->pool);
}
