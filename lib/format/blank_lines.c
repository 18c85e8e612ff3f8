#include "format/blank_lines.h"

#include "format/lines.h"

#include "model/comments.h"

/* Siblings count for more here than the same key elsewhere. */
enum { SIBLING_POINTS = 6, SHAPE_POINTS = 2, COMMENT_POINTS = 3, MOST_BLANK_LINES = 2 };

static size_t count_above(struct str text, size_t top)
{
	size_t count = 0;

	for (size_t at = skip_blank_lines_back(text, top); at < top && count < MOST_BLANK_LINES;
	     at = line_next(text, at))
		count++;
	return count;
}

/* TOML's sections are set off by rules of their own. */
static bool is_header(const struct source *source, uint32_t value)
{
	return str_at(source->text, source->spans.at[value].entry) == '[' &&
	       !(source->items.at[value].flags & ITEM_FLOW);
}

static struct vote vote_on_gap(const struct neighbour *neighbour, const void *context)
{
	const struct source *source = neighbour->source;
	const struct node *node = context;
	size_t start = source->spans.at[neighbour->item].entry;
	bool is_filled = source_first_value(source, neighbour->item) != NO_ITEM;
	size_t top;

	if (!neighbour->same_depth || !(neighbour->same_key || neighbour->same_parent_key) ||
	    source->items.at[neighbour->parent].type != node->parent->type ||
	    neighbour->item == source_first_value(source, neighbour->parent) ||
	    !line_starts_at(source->text, start) || is_header(source, neighbour->item))
		return ABSTAIN;
	top = comments_above(source, start, SIZE_MAX);
	return (struct vote){(int)count_above(source->text, top),
			     neighbour->is_sibling * SIBLING_POINTS +
				     (is_filled == (node_first(node) != NULL)) * SHAPE_POINTS +
				     ((top < line_start(source->text, start)) ==
				      (node_comment_of(node, TYPE_ABOVE).len > 0)) *
					     COMMENT_POINTS};
}

size_t blank_lines_above(struct neighbours *neighbours, const struct node *node)
{
	int choice = neighbours_poll(neighbours, node, ALL_VALUES, vote_on_gap, node).choice;

	return choice == NO_CHOICE ? 0 : (size_t)choice;
}

void blank_lines_add(struct buf *out, size_t count, struct str newline)
{
	while (count--)
		buf_add(out, newline);
}

struct opening blank_lines_open(struct neighbours *neighbours, const struct node *first,
				size_t previous, size_t next)
{
	const struct source *source = neighbours->source;
	size_t gap;

	if (next == NO_ENTRY)
		return (struct opening){previous, .above = blank_lines_above(neighbours, first)};
	if (previous == NO_ENTRY)
		return (struct opening){next, .below = blank_lines_above(neighbours, first)};
	gap = count_above(source->text, next);
	if (gap == 0 || comments_between(source, previous, next))
		return (struct opening){next, .below = gap};
	/* In place of entries that go, the new ones get the same blank lines around them. */
	if (skip_blank_lines(source->text, previous) < next
		    ? skip_blank_lines(source->text, previous) > previous
		    : blank_lines_above(neighbours, first))
		return (struct opening){next, .below = gap};
	return (struct opening){previous};
}

void blank_lines_remove_entry(struct line_remover *remover, size_t top, size_t bottom,
			      bool has_previous, bool has_next)
{
	size_t above = skip_blank_lines_back(remover->text, top);

	remover->follows_blank = above < top || (top == remover->end && remover->follows_blank);
	if (!has_next && (has_previous || (remover->end && above <= remover->end)))
		top = above > remover->end ? above : remover->end;
	else if (has_next && (!has_previous || remover->follows_blank))
		bottom = skip_blank_lines(remover->text, bottom);
	text_edits_replace(remover->edits, top, bottom, STR_NONE);
	remover->end = bottom;
}
