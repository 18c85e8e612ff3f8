#include "diff/criteria.h"

#include "base/hash.h"
#include "model/number.h"
#include "row/path.h"

void criteria_free(struct criteria *criteria)
{
	item_key_free(&criteria->key);
	buf_free(&criteria->spelled[0]);
	buf_free(&criteria->spelled[1]);
}

/* One spelling for all that a number can become on its way to another format. 1.10 stays 1.10. */
static struct str spell_number(struct buf *out, const struct number *number, struct str text)
{
	out->len = 0;
	if (number->kind != NUMBER_FINITE)
		number_add_toml(out, number);
	else if (number->is_float && (str_has(text, 'e') || str_has(text, 'E')))
		number_add_yaml(out, number);
	else
		number_add_json(out, number);
	return buf_str(out);
}

/* As JSON would hold it. JSON has the fewest types, so every format can say that much. */
static struct plain_scalar common_form(struct buf *out, enum type type, struct str text)
{
	enum type settled = scalar_settled_type(type, text);
	struct number number;

	if (settled == TYPE_DATE)
		return (struct plain_scalar){TYPE_STR, text};
	if (settled == TYPE_BOOL)
		return (struct plain_scalar){TYPE_BOOL,
					     scalar_is_true(text) ? STR("true") : STR("false")};
	if (settled != TYPE_INT && settled != TYPE_FLOAT)
		return (struct plain_scalar){settled, text};
	if (number_read(&number, type, text, YAML_UNSTATED) != NUMBER_READ)
		return (struct plain_scalar){type, text};
	return (struct plain_scalar){settled, spell_number(out, &number, text)};
}

struct plain_scalar criteria_scalar(struct criteria *criteria, const struct node *node)
{
	if (!node_has_text(node))
		return (struct plain_scalar){node->type, STR_NONE};
	if (criteria->across_formats)
		return common_form(&criteria->spelled[0], node->type, node_value(node));
	return (struct plain_scalar){node->type, node_value(node)};
}

struct str criteria_segment(const struct criteria *criteria, const struct node *child)
{
	return criteria->across_formats ? segment_unmarked(node_key(child)) : node_key(child);
}

bool criteria_equal_itself(struct criteria *criteria, const struct node *a, const struct node *b)
{
	struct plain_scalar left;
	struct plain_scalar right;

	if (node_equal_itself(a, b))
		return true;
	if (!criteria->across_formats || !str_equal(node_tag(a), node_tag(b)))
		return false;
	left = common_form(&criteria->spelled[0], a->type, node_value(a));
	right = common_form(&criteria->spelled[1], b->type, node_value(b));
	return left.type == right.type && str_equal(left.text, right.text);
}

uint64_t criteria_hash_content(struct criteria *criteria, const struct node *node)
{
	struct plain_scalar own = criteria_scalar(criteria, node);
	uint64_t state = hash_text(hash_number(1, own.type), own.text);

	if (node_tag(node).len)
		state = hash_text(state, node_tag(node));
	FOR_CHILDREN (child, node) {
		uint64_t below = criteria_hash_content(criteria, child);

		if (node->type == TYPE_SEQ)
			state = hash_number(state, below);
		else
			state += hash_finish(hash_text(below, criteria_segment(criteria, child)));
	}
	return hash_finish(state) | 1;
}

uint64_t criteria_hash_key(struct criteria *criteria, struct node *item)
{
	uint64_t state = 0;

	for (size_t i = 0; i < criteria->key.fields.count; i++) {
		const struct node *field = key_field_find(&criteria->key.fields.at[i], item);

		if (field)
			state = hash_finish(hash_text(hash_number(state, i + 1),
						      criteria_scalar(criteria, field).text)) |
				1;
	}
	return state;
}

static const struct node *scalar_field(const struct node *item, const char *key)
{
	const struct node *field = item && item->type == TYPE_MAP ? node_get(item, key) : NULL;

	return node_has_text(field) ? field : NULL;
}

const struct node *item_name(const struct node *item)
{
	const struct node *name = scalar_field(item, "name");

	if (name || item->type != TYPE_MAP)
		return name;
	return scalar_field(node_get(item, "metadata"), "name");
}

const struct node *item_kind(const struct node *item)
{
	return scalar_field(item, "kind");
}

uint64_t criteria_hash_name(struct criteria *criteria, const struct node *item)
{
	const struct node *name = item_name(item);
	const struct node *kind = name ? item_kind(item) : NULL;

	if (!name)
		return 0;
	return hash_text(criteria_hash_content(criteria, name),
			 kind ? node_value(kind) : STR_NONE) |
	       1;
}
