#include "model/form.h"

#include "base/nearest.h"

bool form_expect(const struct form *form, const struct node *node, enum type kind, const char *what)
{
	return !node || node->type == kind || node->type == TYPE_NULL ||
	       FORM_FAIL(form, node, "%s must be a %s", what,
			 kind == TYPE_MAP ? "mapping" : "list");
}

bool form_expect_keys(const struct form *form, const struct node *node, const char *const *keys,
		      const char *what)
{
	if (!form_expect(form, node, TYPE_MAP, what))
		return false;
	FOR_CHILDREN (child, node) {
		struct nearest nearest = {.word = child->key};

		if (str_lookup(child->key, keys) >= 0)
			continue;
		for (const char *const *key = keys; *key; key++)
			nearest_offer(&nearest, str_from(*key));
		error_format(form->error, form->file, child->line, "unknown key '%.*s' in %s",
			     STR_ARG(child->key), what);
		nearest_add_hint(&nearest, &form->error->message);
		return false;
	}
	return true;
}

bool form_choose(const struct form *form, const struct node *node, const char *const *words,
		 int *choice)
{
	if (!node)
		return true;
	*choice = str_lookup(node->value, words);
	if (*choice >= 0)
		return true;
	error_format(form->error, form->file, node->line, "%.*s is '%.*s', and must be one of",
		     STR_ARG(node->key), STR_ARG(node->value));
	for (const char *const *word = words; *word; word++)
		buf_printf(&form->error->message, "%s %s", word == words ? "" : ",", *word);
	return false;
}
