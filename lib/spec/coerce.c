#include "spec/coerce.h"

#include "expr/value.h"
#include "model/number.h"

static void retype(struct arena *arena, struct node *node, enum type type, struct str text)
{
	if (type != node->type || !str_equal(text, node_value(node)))
		node_set(arena, node, type, node_tag(node), text);
}

static bool is_number(enum type type, struct str text)
{
	struct number number;

	return number_read(&number, type, text, YAML_1_2) != NUMBER_NONE;
}

static enum type type_for_text(const struct node *node, unsigned kinds)
{
	struct str text = node_value(node);

	if (kinds & kinds_of_node(node, YAML_1_2))
		return scalar_type_under(node->type, text, YAML_1_2);
	if (kinds & (KIND_INTEGER | KIND_NUMBER) && is_number(TYPE_INT, text))
		return TYPE_INT;
	if (kinds & KIND_NUMBER && is_number(TYPE_FLOAT, text))
		return TYPE_FLOAT;
	if (kinds & KIND_BOOLEAN && scalar_is_boolean_word(text))
		return TYPE_BOOL;
	return kinds & KIND_STRING && text.len ? TYPE_STR : node->type;
}

void coerce_text(struct arena *arena, struct node *node, unsigned kinds)
{
	if (!node_is_collection(node))
		retype(arena, node, type_for_text(node, kinds), node_value(node));
}

/* `plainest` also turns 0x10 into 16 and True into true, which a shell or Make can use. */
static void respell(struct arena *arena, struct node *node, enum yaml_version version,
		    bool plainest)
{
	struct str text = node_value(node);
	struct buf spelling = {0};
	struct number number;

	if (!plainest && scalar_plain_type(text) == node->type)
		return;
	if (node->type == TYPE_BOOL)
		buf_add_cstr(&spelling, scalar_is_true(text) ? "true" : "false");
	else if (number_read(&number, node->type, text, version) != NUMBER_READ)
		return;
	else if (!plainest || !number_add_json(&spelling, &number))
		number_add_yaml(&spelling, &number);
	retype(arena, node, node->type, buf_str(&spelling));
	buf_free(&spelling);
}

void coerce_bare_values(struct arena *arena, struct node *node, enum yaml_version version)
{
	if (node->type == TYPE_BARE) {
		retype(arena, node, scalar_type_under(TYPE_BARE, node_value(node), version),
		       node_value(node));
		respell(arena, node, version, false);
	}
	FOR_CHILDREN (child, node)
		coerce_bare_values(arena, child, version);
}

static bool check_integer(const struct coercion *coercion, const struct node *node, unsigned kinds)
{
	struct buf *text = &coercion->problems->text;
	struct number number;
	enum number_reading reading =
		number_read(&number, TYPE_INT, node_value(node), coercion->version);
	int64_t integer;

	if (reading == NUMBER_AMBIGUOUS) {
		buf_add_cstr(text, node->line ? "" : "the default ");
		number_add_problem(text, reading, node_value(node));
		buf_add_cstr(text, "; choose with --yaml 1.1 or --yaml 1.2");
	} else if (reading != NUMBER_READ ||
		   (!(kinds & KIND_NUMBER) && !number_to_int64(&number, &integer))) {
		buf_printf(text, "%.*s does not fit 64 bits", STR_ARG(node_value(node)));
	} else {
		return true;
	}
	problems_add(coercion->problems, node);
	return false;
}

/*
 * What a user types gets the type that it would have unquoted in a file, if the parameter allows.
 */
static void guess_type(struct arena *arena, struct node *node, unsigned kinds)
{
	struct str text = node_value(node);

	if (text.len || !(kinds & KIND_STRING))
		retype(arena, node, scalar_core_type(text), text);
	if (kinds & kinds_of_node(node, YAML_1_2))
		return;
	if (kinds & KIND_BOOLEAN && (str_is(text, "0") || str_is(text, "1")))
		retype(arena, node, TYPE_BOOL, str_is(text, "1") ? STR("true") : STR("false"));
	else
		retype(arena, node, TYPE_STR, text);
}

static bool type_scalar(const struct coercion *coercion, struct node *node, unsigned kinds)
{
	struct arena *arena = coercion->problems->arena;
	/* A float from a file keeps its spelling, or tsvpatch would rewrite it for no reason. */
	bool keeps_text =
		coercion->origin == ORIGIN_SPEC ||
		(coercion->origin == ORIGIN_CONFIG && node->type == TYPE_FLOAT && node->line);

	if (coercion->origin == ORIGIN_USER)
		guess_type(arena, node, kinds);
	if (kinds == KIND_ANY)
		return true;
	if (coercion->origin != ORIGIN_CONFIG || node->type == TYPE_BARE)
		coerce_text(arena, node, kinds);
	if (!(kinds & kinds_of_node(node, YAML_1_2) & (KIND_TEXT & ~KIND_STRING)))
		return true;
	if (node->type == TYPE_INT && !check_integer(coercion, node, kinds))
		return false;
	if (!keeps_text)
		respell(arena, node, coercion->version, coercion->origin == ORIGIN_USER);
	return true;
}

bool coerce_value(const struct coercion *coercion, const struct schema *schema, struct node *value)
{
	if (!node_is_collection(value))
		return type_scalar(coercion, value, schema->kinds);
	FOR_CHILDREN (item, value->type == TYPE_SEQ && schema->other_items ? value : NULL)
		coerce_value(coercion, schema->other_items, item);
	return true;
}

struct node *coerce_parse(struct arena *arena, const struct schema *schema, struct str text)
{
	bool is_list = schema->kinds & KIND_ARRAY && schema->kinds != KIND_ANY &&
		       (str_has(text, ',') || !(schema->kinds & KIND_TEXT));
	struct node *value = node_new(arena, STR_NONE, 0);

	node_set(arena, value, is_list ? TYPE_SEQ : TYPE_STR, STR_NONE, is_list ? STR_NONE : text);
	for (bool more = is_list && text.len; more;) {
		more = str_has(text, ',');
		expr_value_append(
			(struct expr_value){TYPE_STR, .text = str_trim(str_cut(&text, ','))}, arena,
			value);
	}
	return value;
}
