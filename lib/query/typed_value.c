#include "query/typed_value.h"

#include "format/toml/word.h"
#include "model/scalar.h"

static enum type type_of_text(struct str text, const struct node *old)
{
	if (old && (old->type == TYPE_STR || (text.len && str_equal(text, node_value(old))) ||
		    (old->type == TYPE_DATE && toml_is_date(text))))
		return old->type;
	return text.len && scalar_is_unambiguous(text) ? scalar_plain_type(text) : TYPE_STR;
}

struct node *typed_value(struct arena *arena, struct str text, struct value_site site,
			 struct error *error)
{
	const struct node *old = site.old;
	struct node *value = node_new(arena, STR_NONE, 0);

	(void)error;
	node_set(arena, value, type_of_text(text, old),
		 old && !node_is_collection(old) ? node_tag(old) : STR_NONE, text);
	return value;
}
