#include "spec/param.h"

#include "base/mem.h"
#include "base/utf8.h"
#include "cmd/diag.h"
#include "model/scalar.h"

const char *const param_type_names[] = {"str", "int", "float", "boolean", "list", NULL};
const char *const bound_names[] = {"min", "max", "above", "below", NULL};

static const enum type row_types[] = {TYPE_STR, TYPE_INT, TYPE_FLOAT, TYPE_BOOL, TYPE_SEQ};

struct reader {
	const struct param *param;
	enum reading reading;
	struct arena *arena;
	struct buf *problem;
};

#define PROBLEM(reader, ...) (buf_printf((reader)->problem, __VA_ARGS__), false)

static bool refuse_type(const struct reader *reader, enum param_type wanted,
			const struct node *node)
{
	buf_printf(reader->problem, "expected %s, got ", param_type_names[wanted]);
	if (node_is_collection(node))
		return PROBLEM(reader, "%s", node->type == TYPE_MAP ? "a mapping" : "a list");
	if (node->type == TYPE_NULL)
		return PROBLEM(reader, "no value");
	if (reader->reading == READ_CONFIG)
		buf_printf(reader->problem, "the %s ", type_name(node->type).ptr);
	return PROBLEM(reader, "'%.*s'%s", STR_ARG(node->value),
		       wanted == PARAM_STR ? "; put it in quotes" : "");
}

static bool has_type(const struct reader *reader, enum param_type wanted, const struct node *node)
{
	if (node_is_collection(node) || (node->type == TYPE_NULL && node->value.len == 0))
		return false;
	return reader->reading != READ_CONFIG || node->type == TYPE_BARE ||
	       node->type == row_types[wanted] ||
	       (wanted == PARAM_STR && node->type == TYPE_DATE) ||
	       (wanted == PARAM_FLOAT && node->type == TYPE_INT);
}

static void spell_canonically(struct node *node, struct arena *arena)
{
	struct buf text = {0};
	struct datum datum;

	if (node->type == TYPE_BOOL && datum_of_node(&datum, node))
		buf_add_cstr(&text, datum.integer ? "true" : "false");
	else if (node->type == TYPE_INT && datum_of_node(&datum, node))
		buf_printf(&text, "%lld", (long long)datum.integer);
	for (size_t i = 0; node->type == TYPE_FLOAT && i < node->value.len; i++)
		buf_add_repeated(&text, node->value.ptr[i], node->value.ptr[i] != '_');
	if (text.len)
		node->value = arena_copy(arena, buf_str(&text));
	buf_free(&text);
}

void param_respell(struct node *node, struct arena *arena)
{
	if (node->type != TYPE_STR && scalar_plain_type(node->value) != node->type)
		spell_canonically(node, arena);
}

static bool give_type(const struct reader *reader, enum param_type wanted, struct node *node)
{
	enum type type = row_types[wanted];
	struct datum datum;

	if (!has_type(reader, wanted, node))
		return refuse_type(reader, wanted, node);
	if (type == TYPE_FLOAT && node->type != TYPE_FLOAT &&
	    datum_read(&datum, TYPE_INT, node->value))
		type = TYPE_INT;
	if (!datum_read(&datum, type, node->value)) {
		if (scalar_core_type(node->value) == TYPE_INT && type == TYPE_INT)
			return PROBLEM(reader, "%.*s does not fit 64 bits", STR_ARG(node->value));
		return refuse_type(reader, wanted, node);
	}
	node->type = (uint8_t)type;
	if (reader->reading != READ_SPEC)
		(reader->reading == READ_TYPED ? spell_canonically : param_respell)(node,
										    reader->arena);
	return true;
}

/* NaN has no order, and so is in no range. */
static bool check_bounds(const struct reader *reader, const struct node *node)
{
	static const char *const phrases[] = {"at least", "at most", "above", "below"};

	for (int bound = 0; bound < BOUND_COUNT; bound++) {
		const struct node *limit = reader->param->bounds[bound];
		int beyond = bound == BOUND_MIN || bound == BOUND_ABOVE ? 1 : -1;
		int order = DATUM_UNORDERED;
		struct datum value;
		struct datum edge;

		if (!limit)
			continue;
		if (datum_of_node(&value, node) && datum_of_node(&edge, limit))
			datum_order(value, edge, &order);
		if (order != beyond && !(order == 0 && bound <= BOUND_MAX))
			return PROBLEM(reader, "%.*s is out of range: it must be %s %.*s",
				       STR_ARG(node->value), phrases[bound], STR_ARG(limit->value));
	}
	return true;
}

static bool check_pattern(const struct reader *reader, const struct node *node)
{
	struct error error = {0};
	enum regex_result result = regex_search(reader->param->match, node->value, &error);

	if (result == REGEX_TROUBLE)
		diag_die_of(&error);
	return result == REGEX_MATCH ||
	       PROBLEM(reader, "'%.*s' does not match %.*s", STR_ARG(node->value),
		       STR_ARG(reader->param->pattern));
}

static bool read_scalar(const struct reader *reader, enum param_type type, struct node *node)
{
	return (type == PARAM_ANY || give_type(reader, type, node)) && check_bounds(reader, node) &&
	       (!reader->param->match || check_pattern(reader, node));
}

bool param_read_item(const struct param *param, struct node *item, struct arena *arena,
		     struct buf *problem)
{
	return read_scalar(&(struct reader){param, READ_CONFIG, arena, problem}, param->items,
			   item);
}

const struct node *param_read(const struct param *param, struct node *value, enum reading reading,
			      struct arena *arena, struct buf *problem)
{
	struct reader reader = {param, reading, arena, problem};

	if (param->type != PARAM_LIST)
		return read_scalar(&reader, param->type, value) ? NULL : value;
	if (value->type != TYPE_SEQ) {
		refuse_type(&reader, PARAM_LIST, value);
		return value;
	}
	FOR_CHILDREN (item, value)
		if (!read_scalar(&reader, param->items, item))
			return item;
	return NULL;
}

struct node *param_parse(const struct param *param, struct str text, struct arena *arena)
{
	struct node *value = node_new(arena, STR_NONE, 0);

	value->type = param->type == PARAM_LIST ? TYPE_SEQ : TYPE_STR;
	value->value = param->type == PARAM_LIST ? STR_NONE : text;
	for (bool more = param->type == PARAM_LIST && text.len; more;) {
		struct node *item = node_new(arena, STR_NONE, 0);

		more = str_has(text, ',');
		item->type = TYPE_STR;
		item->value = str_trim(str_cut(&text, ','));
		node_append(arena, value, item);
	}
	return value;
}

void param_add_text(struct buf *out, const struct node *value)
{
	if (!node_is_collection(value))
		buf_add(out, value->value);
	FOR_CHILDREN (item, value) {
		param_add_text(out, item);
		buf_add_repeated(out, ',', item->next != NULL);
	}
}
