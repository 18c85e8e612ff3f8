#include "spec/options.h"

#include "base/mem.h"

/* From the closest to the loosest. A looser one is tried only if no closer one finds an option. */
enum likeness { SAME_TEXT, SAME_VALUE, SAME_LETTERS };

static bool scalars_alike(const struct node *option, const struct node *value,
			  enum likeness likeness)
{
	struct datum a;
	struct datum b;

	if (node_is_collection(option) || node_is_collection(value))
		return node_equal(option, value);
	if (likeness == SAME_LETTERS)
		return str_equal_folded(option->value, value->value);
	return str_equal(option->value, value->value) ||
	       (likeness == SAME_VALUE && datum_of_node(&a, option) && datum_of_node(&b, value) &&
		datum_equal(a, b));
}

static size_t count_alike(const struct node *list, const struct node *item, enum likeness likeness)
{
	size_t count = 0;

	FOR_CHILDREN (other, list)
		count += scalars_alike(other, item, likeness);
	return count;
}

/* Lists are alike in any order. */
static bool alike(const struct node *option, const struct node *value, enum likeness likeness)
{
	if (option->type != TYPE_SEQ || value->type != TYPE_SEQ)
		return scalars_alike(option, value, likeness);
	if (option->count != value->count)
		return false;
	FOR_CHILDREN (item, option)
		if (count_alike(option, item, likeness) != count_alike(value, item, likeness))
			return false;
	return true;
}

static const struct node *find_option(const struct param *param, const struct node *value,
				      enum reading reading)
{
	const struct node *found = NULL;

	for (int likeness = SAME_TEXT; likeness <= SAME_VALUE; likeness++)
		FOR_CHILDREN (option, param->options)
			if (alike(option, value, (enum likeness)likeness))
				return option;
	FOR_CHILDREN (option, reading == READ_TYPED ? param->options : NULL) {
		if (!alike(option, value, SAME_LETTERS))
			continue;
		if (found)
			return NULL;
		found = option;
	}
	return found;
}

static bool take_option(const struct param *param, struct node *value, enum reading reading)
{
	const struct node *option = find_option(param, value, reading);

	if (option && reading == READ_TYPED) {
		value->value = option->value;
		value->first = option->first;
	}
	return option != NULL;
}

/* A list's options are whole lists, or the items that it may be made of. */
static bool is_allowed(const struct param *param, struct node *value, enum reading reading)
{
	bool offers_items = false;

	if (take_option(param, value, reading))
		return true;
	FOR_CHILDREN (option, param->options)
		offers_items |= option->type != TYPE_SEQ;
	if (value->type != TYPE_SEQ || !offers_items)
		return false;
	FOR_CHILDREN (item, value)
		if (item->type == TYPE_SEQ || !take_option(param, item, reading))
			return false;
	return true;
}

void param_add_options(struct buf *out, const struct param *param)
{
	FOR_CHILDREN (option, param->options) {
		param_add_text(out, option);
		if (option->next)
			buf_add_cstr(out, param->type == PARAM_LIST ? " | " : ", ");
	}
}

const struct node *param_check(const struct param *param, struct node *value, enum reading reading,
			       struct arena *arena, struct buf *problem)
{
	const struct node *fault;

	if (param->options && reading == READ_TYPED && is_allowed(param, value, reading))
		return NULL;
	fault = param_read(param, value, reading, arena, problem);
	if (!param->options || (!fault && is_allowed(param, value, reading)))
		return fault;
	if (!fault) {
		buf_add_char(problem, '\'');
		param_add_text(problem, value);
		buf_add_cstr(problem, "' is not allowed");
	}
	buf_add_cstr(problem, "; the options are: ");
	param_add_options(problem, param);
	return fault ? fault : value;
}
