#include "model/expect_shape.h"

#include "base/nearest_word.h"

bool expect_type(const struct shape_check *shape, const struct node *node, enum type kind,
		 const char *what)
{
	return !node || node->type == kind || node->type == TYPE_NULL ||
	       SHAPE_FAIL(shape, node, "%s must be a %s", what,
			  kind == TYPE_MAP ? "mapping" : "list");
}

bool expect_keys(const struct shape_check *shape, const struct node *node, const char *const *keys,
		 const char *what)
{
	if (!expect_type(shape, node, TYPE_MAP, what))
		return false;
	FOR_CHILDREN (child, node) {
		struct nearest nearest = {.word = node_key(child)};

		if (str_lookup(node_key(child), keys) >= 0)
			continue;
		for (const char *const *key = keys; *key; key++)
			nearest_offer(&nearest, str_from(*key));
		error_format(shape->error, shape->file, child->line, "unknown key '%.*s' in %s",
			     STR_ARG(node_key(child)), what);
		nearest_add_hint(&nearest, &shape->error->message);
		return false;
	}
	return true;
}

static bool choose(const struct shape_check *shape, struct str name, const struct node *node,
		   const char *const *words, int *choice)
{
	*choice = str_lookup(node->type == TYPE_NULL ? STR("null") : node_value(node), words);
	if (*choice >= 0)
		return true;
	error_format(shape->error, shape->file, node->line, "%.*s is '%.*s', and must be one of",
		     STR_ARG(name), STR_ARG(node_value(node)));
	for (const char *const *word = words; *word; word++)
		buf_printf(&shape->error->message, "%s %s", word == words ? "" : ",", *word);
	return false;
}

bool expect_word(const struct shape_check *shape, const struct node *node, const char *const *words,
		 int *choice)
{
	return !node || choose(shape, node_key(node), node, words, choice);
}

bool expect_words(const struct shape_check *shape, const struct node *node,
		  const char *const *words, unsigned *chosen)
{
	bool is_list = node && node->type == TYPE_SEQ && node_first(node);
	int choice;

	if (node)
		*chosen = 0;
	for (const struct node *word = is_list ? node_first(node) : node; word;
	     word = is_list ? node_next(word) : NULL) {
		if (!choose(shape, node_key(node), word, words, &choice))
			return false;
		*chosen |= 1U << choice;
	}
	return true;
}
