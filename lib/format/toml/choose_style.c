#include "format/toml/choose_style.h"

#include "format/bracket_style.h"
#include "format/toml/layout.h"
#include "format/toml/lexer.h"
#include "format/toml/read.h"
#include "row/path.h"

enum { ESCAPE_POINTS = 8, SHAPE_POINTS = 3, COUNT_POINTS = 4 };

/* Two tables are compared by this many of their keys. */
enum { COMPARED_KEYS = 4 };

/* So many of a table's values tell what kind of table it is. */
enum { MOST_SAMPLED = 8 };

static struct str written(const struct source *source, uint32_t item)
{
	struct span span = source->spans.at[item];

	return str_slice(source->text, span.start, span.end);
}

static bool needs_escapes(struct str text)
{
	return str_has(text, '"') || str_has(text, '\\');
}

/* The choice is whether the quotes are single. Those that the text has dictated show no habit. */
static struct vote vote_by_text(const struct source *source, uint32_t item, struct str wanted)
{
	struct str text = source_text(source, &source->items.at[item]);

	if (!toml_is_quote(str_at(written(source, item), 0)) || str_has(text, '\'') ||
	    (needs_escapes(text) && !needs_escapes(wanted)))
		return ABSTAIN;
	return (struct vote){written(source, item).ptr[0] == '\'',
			     needs_escapes(text) * ESCAPE_POINTS};
}

static struct vote vote_on_quotes(const struct neighbour *neighbour, const void *context)
{
	if (toml_is_multiline(written(neighbour->source, neighbour->item)))
		return ABSTAIN;
	return vote_by_text(neighbour->source, neighbour->item, *(const struct str *)context);
}

struct str toml_choose_quotes(struct neighbours *neighbours, const struct node *node)
{
	struct str text = node_value(node);

	return neighbours_poll(neighbours, node, VALUES_OF_SAME_TYPE, vote_on_quotes, &text)
				       .choice == true
		       ? STR("'")
		       : STR_NONE;
}

static struct vote vote_on_triple_quotes(const struct neighbour *neighbour, const void *context)
{
	struct str text = written(neighbour->source, neighbour->item);

	(void)context;
	return toml_is_multiline(text) ? (struct vote){text.ptr[0] == '\''} : ABSTAIN;
}

struct str toml_choose_triple_quotes(struct neighbours *neighbours, const struct node *node)
{
	return neighbours_poll(neighbours, node, VALUES_OF_SAME_TYPE, vote_on_triple_quotes, NULL)
				       .choice == true
		       ? STR("'''\n")
		       : STR("\"\"\"\n");
}

bool toml_can_be_bare(struct str key)
{
	for (size_t i = 0; i < key.len; i++)
		if (!toml_is_bare_key_char(key.ptr[i]))
			return false;
	return key.len > 0;
}

enum key_choice { KEY_DOUBLE, KEY_SINGLE, KEY_BARE };

/* Keys that need quotes follow other quoted keys, and failing those, the strings. */
static struct vote vote_on_needed_quotes(const struct neighbour *neighbour, const void *context)
{
	const struct source *source = neighbour->source;
	struct vote vote = ABSTAIN;

	if (source->items.at[neighbour->parent].type == TYPE_MAP)
		vote = vote_by_text(source, neighbour->item - 1, *(const struct str *)context);
	if (needs_escapes(*(const struct str *)context))
		return vote.likeness ? vote : ABSTAIN;
	if (vote.choice != NO_CHOICE)
		return (struct vote){vote.choice, ESCAPE_POINTS};
	return source->items.at[neighbour->item].type == TYPE_STR
		       ? vote_on_quotes(neighbour, context)
		       : ABSTAIN;
}

static struct vote vote_on_needless_quotes(const struct neighbour *neighbour, const void *context)
{
	const struct source *source = neighbour->source;
	uint32_t key = neighbour->item - 1;
	char first;

	(void)context;
	if (!neighbour->same_parent_key || source->items.at[neighbour->parent].type != TYPE_MAP ||
	    !toml_can_be_bare(source_text(source, &source->items.at[key])))
		return ABSTAIN;
	first = str_at(written(source, key), 0);
	return (struct vote){first == '"' ? KEY_DOUBLE : first == '\'' ? KEY_SINGLE : KEY_BARE};
}

struct str toml_choose_key_quotes(struct neighbours *neighbours, const struct node *node)
{
	struct str key = segment_unmarked(node_key(node));
	voter *vote = toml_can_be_bare(key) ? vote_on_needless_quotes : vote_on_needed_quotes;
	int choice = neighbours_poll(neighbours, node, ALL_VALUES, vote, &key).choice;

	if (choice == NO_CHOICE && neighbours && needs_escapes(key))
		choice = KEY_SINGLE;
	return choice == KEY_SINGLE ? STR("'") : choice == KEY_DOUBLE ? STR("\"") : STR_NONE;
}

struct form_question {
	const struct node *node;
	size_t width; /* of the table, or of an array's widest */
};

/* Of two arrays, the first tables are compared. */
static bool shares_key(const struct source *source, uint32_t item, const struct node *node)
{
	size_t compared = 0;

	if (node->type == TYPE_SEQ)
		return shares_key(source, source_first_value(source, item), node_first(node));
	FOR_VALUES (value, source, item) {
		const struct node *child = node_first(node);

		for (size_t i = 0; child && i < COMPARED_KEYS; i++, child = node_next(child))
			if (str_equal(source_text(source, &source->items.at[value - 1]),
				      node_key(child)))
				return true;
		if (++compared == COMPARED_KEYS)
			break;
	}
	return false;
}

/* Headers are the rule, so a table without one must be a near relative or hold the same keys. */
static bool suggests_pair(const struct neighbour *neighbour, const struct form_question *question)
{
	const struct source *source = neighbour->source;
	uint32_t first = source_first_value(source, neighbour->item);
	const struct node *child = node_first(question->node);
	bool is_nested = first != NO_ITEM && item_is_collection(&source->items.at[first]);

	if (question->width > WIDEST_LINE && toml_form_of(source, neighbour->item) == TOML_INLINE)
		return false;
	if (neighbour->same_key || shares_key(source, neighbour->item, question->node))
		return true;
	if (toml_form_of(source, neighbour->item) == TOML_DOTTED)
		return neighbour->same_parent_key;
	return neighbour->same_parent_key && (is_nested || !child || !node_is_collection(child)) &&
	       (question->width <= TOML_WIDE_LINE ||
		question->width <= 2 * written(source, neighbour->item).len);
}

static struct vote vote_on_form(const struct neighbour *neighbour, const void *context)
{
	const struct form_question *question = context;
	const struct source *source = neighbour->source;
	const struct node *child = node_first(question->node);
	enum toml_form form = toml_form_of(source, neighbour->item);
	uint32_t first = source_first_value(source, neighbour->item);
	bool holds_table = first != NO_ITEM && source->items.at[first].type == TYPE_MAP;
	unsigned likeness = 0;

	if (source->items.at[neighbour->parent].type != TYPE_MAP ||
	    (!neighbour->is_sibling && source->items.at[neighbour->parent].flags & ITEM_FLOW) ||
	    (question->node->type == TYPE_SEQ && !holds_table) ||
	    !(neighbour->same_depth || neighbour->same_key ||
	      shares_key(source, neighbour->item, question->node)))
		return ABSTAIN;
	if (child) {
		bool holds_one = first == NO_ITEM ||
				 source_next_value(source, neighbour->item, first) == NO_ITEM;

		likeness += holds_table == (child->type == TYPE_MAP) ? SHAPE_POINTS : 0;
		likeness += holds_one == !node_next(child) ? COUNT_POINTS : 0;
	}
	if (form != TOML_INLINE && form != TOML_DOTTED)
		return (struct vote){TOML_STYLE_HEADERS, likeness};
	if (!suggests_pair(neighbour, question))
		return ABSTAIN;
	return (struct vote){form == TOML_DOTTED ? TOML_STYLE_DOTTED : TOML_STYLE_INLINE, likeness};
}

static size_t widest_table(const struct node *node)
{
	size_t widest = 0;

	if (node->type == TYPE_MAP)
		return bracket_width(node);
	FOR_CHILDREN (item, node) {
		size_t width = bracket_width(item);

		widest = width > widest ? width : widest;
	}
	return widest;
}

/*
 * A table such as [tool.ruff] gets its subtables as further headers. One that maps names to
 * strings, such as a table of dependencies, gets them inline.
 */
static bool holds_nested_settings(const struct source *source, const struct node *table)
{
	size_t seen = 0;

	if (!table->parent || table->parent->type != TYPE_MAP || !table->parent->parent ||
	    !toml_was(source, table, TOML_HEADED))
		return false;
	FOR_VALUES (value, source, intent_of(table)->item) {
		if (source->items.at[value].type != TYPE_STR)
			return true;
		if (++seen == MOST_SAMPLED)
			break;
	}
	return false;
}

static struct outcome poll_on_form(struct neighbours *neighbours, const struct node *node)
{
	struct outcome outcome =
		neighbours_poll(neighbours, node, VALUES_OF_SAME_TYPE, vote_on_form,
				&(struct form_question){node, widest_table(node)});

	if (outcome.choice == NO_CHOICE && node->type == TYPE_MAP &&
	    holds_nested_settings(neighbours->source, node->parent))
		outcome.choice = TOML_STYLE_HEADERS;
	return outcome;
}

enum toml_table_style toml_choose_table_style(struct neighbours *neighbours,
					      const struct node *node)
{
	int choice = neighbours ? neighbours_poll_once(neighbours, node, poll_on_form) : NO_CHOICE;

	return choice == NO_CHOICE ? TOML_STYLE_NONE : (enum toml_table_style)choice;
}
