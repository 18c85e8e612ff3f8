#include "format/yaml/choose_style.h"

#include "format/bracket_style.h"
#include "format/intended_tree.h"
#include "format/lines.h"
#include "format/yaml/quote.h"
#include "model/scalar.h"

enum { SIGN_POINTS = 3, CONTEXT_POINTS = 2 };

struct yaml_question {
	const struct node *node;
	size_t width; /* of its line, if it gets only one */
	bool in_flow, needs_quotes;
};

static const struct item *item_of(const struct neighbour *neighbour)
{
	return &neighbour->source->items.at[neighbour->item];
}

static bool is_in_flow(const struct neighbour *neighbour)
{
	return neighbour->source->items.at[neighbour->parent].flags & ITEM_FLOW;
}

static bool is_relative(const struct neighbour *neighbour)
{
	return neighbour->same_key || neighbour->same_parent_key;
}

/* Authors quote globs, templates and versions needlessly, but not the words beside them. */
static unsigned likeness_of(struct str a, struct str b)
{
	unsigned likeness = str_has(a, ' ') == str_has(b, ' ');

	for (const char *sign = "*{:"; *sign; sign++)
		likeness += str_has(a, *sign) == str_has(b, *sign) ? SIGN_POINTS : 0;
	return likeness;
}

/* Quotes that were needed show which kind the author likes, but not that others get them too. */
static struct vote vote_on_quotes(const struct neighbour *neighbour, const void *context)
{
	const struct yaml_question *question = context;
	const struct item *item = item_of(neighbour);
	struct str text = source_text(neighbour->source, item);
	struct str wanted = node_value(question->node);
	unsigned likeness = (is_in_flow(neighbour) == question->in_flow) * CONTEXT_POINTS +
			    likeness_of(text, wanted);
	bool is_same_kind = neighbour->same_key && char_is_digit(str_at(text, 0)) &&
			    char_is_digit(str_at(wanted, 0));

	if (item->style >= STYLE_LITERAL)
		return ABSTAIN;
	if (item->style == STYLE_PLAIN)
		return question->needs_quotes ? ABSTAIN : (struct vote){STYLE_PLAIN, likeness};
	if (question->needs_quotes)
		return str_has(text, '\'') || str_has(text, '"') || str_has(text, '\n')
			       ? ABSTAIN
			       : (struct vote){item->style, likeness};
	if (!quote_allows_plain(text, is_in_flow(neighbour)) ||
	    (!is_same_kind && !scalar_is_surely_string(text)))
		return ABSTAIN;
	return (struct vote){item->style, likeness};
}

enum style yaml_choose_quotes(struct neighbours *neighbours, const struct node *node, bool in_flow)
{
	struct str text = node_value(node);
	struct yaml_question question = {node, .in_flow = in_flow};
	int choice;

	if (!neighbours || node->type != TYPE_STR)
		return STYLE_PLAIN;
	question.needs_quotes =
		!quote_allows_plain(text, in_flow) || !scalar_is_surely_string(text);
	choice = neighbours_poll(neighbours, node, VALUES_OF_SAME_TYPE, vote_on_quotes, &question)
			 .choice;
	/* Where the usual quotes would take escapes, people use the other kind. */
	if (choice == NO_CHOICE || (choice == STYLE_SINGLE && str_has(text, '\'')) ||
	    (choice == STYLE_DOUBLE && question.needs_quotes &&
	     (str_has(text, '"') || str_has(text, '\\'))))
		return STYLE_PLAIN;
	return (enum style)choice;
}

enum text_choice { TEXT_ON_ONE_LINE, TEXT_WRAPPED, TEXT_LITERAL, TEXT_FOLDED };

/* The lines of a scalar's own text, without the header of a block. */
static struct span text_span(const struct source *source, uint32_t item)
{
	struct span span = source->spans.at[item];

	if (source->items.at[item].style >= STYLE_LITERAL)
		span.body =
			(uint32_t)line_next((struct str){source->text.ptr, span.end}, span.body);
	while (span.end > span.body && char_is_space(source->text.ptr[span.end - 1]))
		span.end--;
	return span;
}

static bool has_several_lines(const struct source *source, struct span span)
{
	return line_end((struct str){source->text.ptr, span.end}, span.body) < span.end;
}

static bool has_inner_newline(struct str text)
{
	return str_has(str_trim(text), '\n');
}

static struct vote vote_on_text(const struct neighbour *neighbour, const void *context)
{
	const struct yaml_question *question = context;
	const struct source *source = neighbour->source;
	const struct item *item = item_of(neighbour);
	struct str text = source_text(source, item);
	struct str wanted = node_value(question->node);
	struct span span = text_span(source, neighbour->item);
	int block = item->style == STYLE_FOLDED ? TEXT_FOLDED : TEXT_LITERAL;
	bool is_long = question->width > USUAL_WIDTH;

	if (is_in_flow(neighbour) || has_inner_newline(text) != has_inner_newline(wanted))
		return ABSTAIN;
	if (str_has(wanted, '\n'))
		return item->style >= STYLE_LITERAL &&
				       (neighbour->same_key || !has_inner_newline(text))
			       ? (struct vote){block}
			       : ABSTAIN;
	if (item->style >= STYLE_LITERAL)
		return (neighbour->same_key && !str_has(text, '\n')) ||
				       (is_long && block == TEXT_FOLDED && is_relative(neighbour))
			       ? (struct vote){block}
			       : ABSTAIN;
	if (has_several_lines(source, span))
		return is_long || neighbour->same_key ? (struct vote){TEXT_WRAPPED} : ABSTAIN;
	/* A short line does not show what its author does with a long one. */
	return !is_long || (str_has(text, ' ') && line_column(source->text, span.end) > USUAL_WIDTH)
		       ? (struct vote){TEXT_ON_ONE_LINE}
		       : ABSTAIN;
}

/* The usual width if that explains the model's line breaks, else that of its longest line. */
static size_t width_like(const struct source *source, struct span span)
{
	struct str text = {source->text.ptr, span.end};
	size_t widest = lines_widest(text, span.body, span.end);

	if (widest > USUAL_WIDTH)
		return has_several_lines(source, span) ? widest : 0;
	for (size_t at = span.body, next; (next = line_next(text, at)) < span.end; at = next) {
		struct str rest = str_slice(text, skip_blanks(text, next), line_end(text, next));
		size_t width = line_column(text, line_end(text, at));

		if (width && rest.len && width + 1 + str_cut(&rest, ' ').len <= USUAL_WIDTH)
			return widest;
	}
	return USUAL_WIDTH;
}

struct text_style yaml_choose_text_style(struct neighbours *neighbours, const struct node *node,
					 size_t column)
{
	struct str text = node_value(node);
	struct text_style style = {str_has(text, '\n') ? STYLE_LITERAL : STYLE_PLAIN};
	struct outcome outcome;
	struct span span;

	if (node->type != TYPE_STR || !str_has(text, ' '))
		return style;
	outcome = neighbours_poll(neighbours, node, VALUES_OF_SAME_TYPE, vote_on_text,
				  &(struct yaml_question){node, column + text.len});
	if (outcome.choice == NO_CHOICE || outcome.choice == TEXT_ON_ONE_LINE)
		return style;
	if (outcome.choice == TEXT_LITERAL)
		return (struct text_style){STYLE_LITERAL};
	span = text_span(neighbours->source, outcome.model);
	style.width = width_like(neighbours->source, span);
	style.style = outcome.choice == TEXT_FOLDED ? STYLE_FOLDED : STYLE_PLAIN;
	style.starts_below = outcome.choice == TEXT_WRAPPED && column + text.len > style.width &&
			     line_starts_at(neighbours->source->text, span.start);
	return style;
}

static bool holds_collections(const struct source *source, uint32_t item)
{
	return item_is_collection(&source->items.at[source_first_value(source, item)]);
}

static struct vote vote_on_flow(const struct neighbour *neighbour, const void *context)
{
	const struct yaml_question *question = context;
	const struct item *item = item_of(neighbour);
	bool is_alike;

	if (item->size == 0 || is_in_flow(neighbour))
		return ABSTAIN;
	is_alike = holds_collections(neighbour->source, neighbour->item) ==
		   node_is_collection(node_first(question->node));
	if (!(item->flags & ITEM_FLOW))
		return is_alike || item->type == TYPE_MAP ? (struct vote){false} : ABSTAIN;
	/* Braces are rare, so only a sibling or the item that is copied speaks for them. */
	if (item->type == TYPE_MAP && !neighbour->is_sibling &&
	    !(neighbour->same_key && intent_has(question->node->parent, INTENT_ADDED)))
		return ABSTAIN;
	return is_alike && bracket_allows_width(neighbour, question->width) ? (struct vote){true}
									    : ABSTAIN;
}

static bool has_text_of_lines(const struct node *node)
{
	FOR_CHILDREN (child, node)
		if (has_text_of_lines(child))
			return true;
	return str_has(node_value(node), '\n') ||
	       (node->type == TYPE_NULL && node_value(node).len == 0);
}

bool yaml_chooses_flow(struct neighbours *neighbours, const struct node *node, size_t column)
{
	return neighbours && node->parent &&
	       neighbours_poll(neighbours, node, VALUES_OF_SAME_TYPE, vote_on_flow,
			       &(struct yaml_question){node, column + bracket_width(node)})
			       .choice == true &&
	       !has_text_of_lines(node);
}

static struct vote vote_on_step(const struct neighbour *neighbour, const void *context)
{
	const struct source *source = neighbour->source;
	struct span span = source->spans.at[neighbour->item];
	size_t step;

	(void)context;
	if (item_of(neighbour)->flags & ITEM_FLOW ||
	    source->items.at[neighbour->parent].type != TYPE_MAP)
		return ABSTAIN;
	step = line_column(source->text, span.body) - line_column(source->text, span.entry);
	return step < MOST_CHOICES ? (struct vote){(int)step} : ABSTAIN;
}

size_t yaml_choose_sequence_step(struct neighbours *neighbours, const struct node *node,
				 size_t otherwise)
{
	int choice =
		neighbours_poll(neighbours, node, VALUES_OF_SAME_TYPE, vote_on_step, NULL).choice;

	return choice == NO_CHOICE ? otherwise : (size_t)choice;
}
