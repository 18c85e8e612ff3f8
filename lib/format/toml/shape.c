#include "format/toml/shape.h"

#include "format/toml/spell.h"

static enum toml_habit habit_of(const struct source *source, uint32_t table)
{
	size_t counts[TOML_REPEATED + 1] = {0};
	size_t headed;

	FOR_VALUES (value, source, table)
		if (source->items.at[value].type == TYPE_MAP ||
		    toml_form_of(source, value) == TOML_REPEATED)
			counts[toml_form_of(source, value)]++;
	headed = counts[TOML_HEADED] + counts[TOML_IMPLIED] + counts[TOML_REPEATED];
	if (headed >= counts[TOML_INLINE] && headed >= counts[TOML_DOTTED])
		return headed ? TOML_HABIT_HEADERS : TOML_HABIT_NONE;
	return counts[TOML_DOTTED] > counts[TOML_INLINE] ? TOML_HABIT_DOTTED : TOML_HABIT_INLINE;
}

struct toml_shaper toml_shaper_of(const struct source *source, const struct node *table,
				  bool allows_headers)
{
	struct toml_shaper shaper = {source, allows_headers, TOML_HABIT_HEADERS};

	/* A new table is taken apart only if it is dotted. Any other is spelled as a whole. */
	if (intent_has(table, INTENT_ADDED))
		shaper.habit = TOML_HABIT_DOTTED;
	else if (table->parent && table->type == TYPE_MAP)
		shaper.habit = habit_of(source, intent_of(table)->item);
	return shaper;
}

bool toml_keeps_form(const struct source *source, const struct node *node)
{
	if (intent_has(node, INTENT_ADDED) || toml_was(source, node, TOML_INLINE))
		return false;
	if (toml_was(source, node, TOML_REPEATED))
		return node->type == TYPE_SEQ && toml_can_have_header(node);
	return node->type == TYPE_MAP && (node_count(node) || !toml_was(source, node, TOML_DOTTED));
}

/* A comment after the header needs a line that starts the table, which an inline table has. */
bool toml_can_fold(const struct source *source, const struct node *node)
{
	return node->type == TYPE_MAP && node_count(node) && toml_keeps_form(source, node) &&
	       !(source->items.at[intent_of(node)->item].flags & ITEM_COMMENTED);
}

bool toml_has_pairs(const struct source *source, const struct node *table, bool allows_headers)
{
	struct toml_shaper shaper = toml_shaper_of(source, table, allows_headers);

	FOR_CHILDREN (child, table)
		if (toml_shape_of(&shaper, child) != TOML_AS_SECTIONS)
			return true;
	return false;
}

static enum toml_shape shape_of_new(const struct toml_shaper *shaper, const struct node *child)
{
	if (shaper->habit == TOML_HABIT_DOTTED && child->type == TYPE_MAP && node_count(child))
		return TOML_AS_DOTTED;
	if (!shaper->allows_headers || !toml_can_have_header(child))
		return TOML_AS_PAIR;
	if (shaper->habit == TOML_HABIT_HEADERS ||
	    (shaper->habit == TOML_HABIT_NONE && !toml_fits_line(child)))
		return TOML_AS_SECTIONS;
	return TOML_AS_PAIR;
}

enum toml_shape toml_shape_of(const struct toml_shaper *shaper, const struct node *child)
{
	const struct source *source = shaper->source;
	bool is_dotted = toml_was(source, child, TOML_DOTTED);

	if (intent_has(child, INTENT_ADDED))
		return shape_of_new(shaper, child);
	if (toml_was(source, child, TOML_INLINE))
		return TOML_AS_PAIR;
	if (!shaper->allows_headers && !toml_can_fold(source, child))
		return TOML_AS_PAIR;
	if (!toml_keeps_form(source, child))
		return !is_dotted && toml_can_have_header(child) ? TOML_AS_SECTIONS : TOML_AS_PAIR;
	return is_dotted && toml_has_pairs(source, child, shaper->allows_headers)
		       ? TOML_AS_DOTTED
		       : TOML_AS_SECTIONS;
}
