#include "format/bracket_style.h"

#include "format/lines.h"
#include "format/origin.h"
#include "model/comments.h"

enum { CONTENT_POINTS = 3, COUNT_POINTS = 1 };

static size_t add_width(const struct node *node, size_t width)
{
	if (!node_is_collection(node))
		return width + node_value(node).len + (node->type == TYPE_STR ? strlen("''") : 0);
	if (str_trim(node_comment_of(node, TYPE_BELOW)).len)
		return WIDEST_LINE + 1;
	width += strlen("[]");
	FOR_CHILDREN (child, node) {
		if (width > WIDEST_LINE || node_has_comment_text(child) ||
		    origin_has_comments(child))
			return WIDEST_LINE + 1;
		width += node->type == TYPE_MAP ? node_key(child).len + strlen(" = ") : 0;
		width = add_width(child, width) + (node_next(child) ? strlen(", ") : 0);
	}
	return width;
}

size_t bracket_width(const struct node *node)
{
	return add_width(node, 0);
}

static bool is_in_brackets(const struct source *source, uint32_t item)
{
	struct span span = source->spans.at[item];

	return source->items.at[item].flags & ITEM_FLOW && source->items.at[item].size &&
	       char_in(str_at(source->text, span.body), "[{");
}

static bool is_on_one_line(const struct source *source, uint32_t item)
{
	struct span span = source->spans.at[item];

	return span.end - span.body <= WIDEST_LINE &&
	       line_end((struct str){source->text.ptr, span.end}, span.body) == span.end;
}

/* A file on one line must not make every look at a line's width as slow as the file is long. */
static size_t column_of(struct str text, size_t at)
{
	size_t skipped = at > WIDEST_LINE ? at - WIDEST_LINE : 0;

	return at - skipped - line_start(str_skip(text, skipped), at - skipped);
}

bool bracket_allows_width(const struct neighbour *neighbour, size_t width)
{
	const struct source *source = neighbour->source;
	size_t own;

	if (width > WIDEST_LINE || !is_on_one_line(source, neighbour->item))
		return false;
	own = column_of(source->text, source->spans.at[neighbour->item].end);
	/* Records that stand one to a line are a table, however long the next one is. */
	if (source->items.at[neighbour->item].type == TYPE_MAP && neighbour->same_key)
		return true;
	return width <= (own > USUAL_WIDTH ? own + own / 4 : USUAL_WIDTH);
}

struct bracket_question {
	const struct node *node;
	size_t width; /* of its line, if it gets only one */
	bool is_nested;
};

/* The file up to the value's end, or to a part of it that is enough to judge by. */
static struct str sample_of(const struct source *source, uint32_t item)
{
	struct span span = source->spans.at[item];

	return (struct str){source->text.ptr, span.end - span.body > WIDEST_LINE
						      ? span.body + WIDEST_LINE
						      : span.end};
}

/* Whether an old value that has several lines would have been too long for one. */
static bool needs_its_lines(const struct source *source, uint32_t item)
{
	struct span span = source->spans.at[item];
	size_t width = column_of(source->text, span.body);
	struct str text = sample_of(source, item);

	for (size_t at = span.body; at < text.len && width <= USUAL_WIDTH;) {
		size_t end = line_end(text, at);

		width += (end < span.end ? end + 1 : span.end) - at;
		at = skip_blanks(text, line_next(text, end));
	}
	return width > USUAL_WIDTH || comments_between(source, span.body, span.end);
}

static bool starts_line(const struct source *source, uint32_t value)
{
	return line_starts_at(source->text, source->spans.at[value].entry);
}

static struct vote vote_on_lines(const struct neighbour *neighbour, const void *context)
{
	const struct bracket_question *question = context;
	const struct source *source = neighbour->source;
	const struct node *child = node_first(question->node);
	uint32_t first = source_first_value(source, neighbour->item);
	uint32_t second;
	unsigned likeness;

	if (!is_in_brackets(source, neighbour->item) ||
	    starts_line(source, neighbour->item) == question->is_nested)
		return ABSTAIN;
	second = source_next_value(source, neighbour->item, first);
	likeness = (item_is_collection(&source->items.at[first]) == node_is_collection(child)) *
			   CONTENT_POINTS +
		   ((second == NO_ITEM) == !node_next(child)) * COUNT_POINTS;
	if (bracket_allows_width(neighbour, question->width))
		return (struct vote){BRACKETS_ON_ONE_LINE, likeness};
	if (!starts_line(source, first))
		return ABSTAIN;
	if (second != NO_ITEM && !starts_line(source, second))
		return question->width > USUAL_WIDTH && !node_is_collection(child)
			       ? (struct vote){BRACKETS_FILLED, likeness}
			       : ABSTAIN;
	if (question->width <= USUAL_WIDTH && question->node->type == TYPE_SEQ &&
	    needs_its_lines(source, neighbour->item))
		return neighbour->same_key ? (struct vote){BRACKETS_LINE_EACH} : ABSTAIN;
	return (struct vote){BRACKETS_LINE_EACH, likeness};
}

static struct bracket_style style_like(const struct source *source, struct outcome outcome)
{
	struct span span = source->spans.at[outcome.model];
	size_t first = source->spans.at[source_first_value(source, outcome.model)].entry;
	struct str outer = line_margin(source->text, span.body);
	struct str inner = line_margin(source->text, first);
	struct bracket_style style = {outcome.choice};
	size_t end = span.end - 1;

	/* Back over white space and comments, to the last item or its comma. */
	for (size_t index = comments_from(source, end);; end = source->comments.at[--index].start) {
		while (char_is_space(source->text.ptr[end - 1]))
			end--;
		if (index == 0 || source->comments.at[index - 1].end < end)
			break;
	}
	style.unit = str_starts(inner, outer) ? str_skip(inner, outer.len) : inner;
	style.last_comma = source->text.ptr[end - 1] == ',';

	if (outcome.choice == BRACKETS_FILLED)
		style.width =
			lines_widest(source->text, first, sample_of(source, outcome.model).len);
	return style;
}

struct bracket_style bracket_style_of(struct neighbours *neighbours, const struct node *node,
				      size_t column, bool is_nested)
{
	struct outcome outcome = {NO_CHOICE};

	if (neighbours && node_first(node))
		outcome = neighbours_poll(
			neighbours, node, VALUES_OF_SAME_TYPE, vote_on_lines,
			&(struct bracket_question){node, column + bracket_width(node), is_nested});
	if (outcome.choice == NO_CHOICE)
		return (struct bracket_style){BRACKETS_UNDECIDED};
	if (outcome.choice == BRACKETS_ON_ONE_LINE)
		return (struct bracket_style){BRACKETS_ON_ONE_LINE};
	return style_like(neighbours->source, outcome);
}

static struct vote vote_on_padding(const struct neighbour *neighbour, const void *context)
{
	const struct source *source = neighbour->source;

	(void)context;
	if (!is_in_brackets(source, neighbour->item) ||
	    starts_line(source, source_first_value(source, neighbour->item)))
		return ABSTAIN;
	return (struct vote){source->text.ptr[source->spans.at[neighbour->item].body + 1] == ' '};
}

bool bracket_is_padded(struct neighbours *neighbours, const struct node *node, bool otherwise)
{
	int choice;

	if (!node_first(node))
		return false;
	choice = neighbours_poll(neighbours, node, VALUES_OF_SAME_TYPE, vote_on_padding, NULL)
			 .choice;
	return choice == NO_CHOICE ? otherwise : choice;
}

bool bracket_breaks_before(const struct bracket_style *style, const struct buf *out,
			   const struct node *child)
{
	return style->lines != BRACKETS_FILLED || child == node_first(child->parent) ||
	       node_has_comment_text(child) || origin_has_comments(child) ||
	       column_of(buf_str(out), out->len) + bracket_width(child) + strlen(" ,") >
		       style->width;
}
