#include "expr/evaluate.h"

#include "base/utf8.h"
#include "row/path.h"

static const char *const constants[] = {"False", "True", "false", "true", "None", "null", NULL};

static const char no_value[] = "a name has no value";

static bool refuse(struct evaluator *evaluator, const char *fault)
{
	evaluator->fault = fault;
	return false;
}

/* Records a fault, as the functions of value.h return it. True if there is none. */
static bool succeeds(struct evaluator *evaluator, const char *fault)
{
	return !fault || refuse(evaluator, fault);
}

/* For all but `and`, `or` and `not`: it fails on a missing value. */
static bool evaluate_operand(struct evaluator *evaluator, const struct expr *expr,
			     struct expr_value *result);

static struct expr_value boolean(bool truth)
{
	return (struct expr_value){.type = TYPE_BOOL, .integer = truth};
}

bool evaluate_is_constant(struct str name)
{
	return str_lookup(name, constants) >= 0;
}

bool evaluate_is_bitwise(const struct expr *expr)
{
	return expr->kind == EXPR_BIT_OR || expr->kind == EXPR_BIT_AND ||
	       (expr->kind == EXPR_SIGN && str_is(expr->text, "~"));
}

bool evaluate_knows_call(const struct expr *call)
{
	if (str_is(call->text, "len"))
		return call->first && call->first == call->last;
	return call->first && (str_is(call->text, "min") || str_is(call->text, "max"));
}

const struct node *evaluate_look_up(const struct node *root, struct str name)
{
	const struct node *node = node_find(root, name);

	if (node)
		return node;
	for (node = root; node && name.len;)
		node = node_find(node, str_cut(&name, '.'));
	return node;
}

static bool read_node(struct evaluator *evaluator, const struct node *node,
		      struct expr_value *result)
{
	if (!node)
		return refuse(evaluator, "there is no such key or item");
	return succeeds(evaluator, expr_value_of_node(result, node, evaluator->version));
}

static bool read_name(struct evaluator *evaluator, struct str name, struct expr_value *result)
{
	int constant = str_lookup(name, constants);
	const struct node *node = constant < 0 ? evaluate_look_up(evaluator->root, name) : NULL;

	if (node)
		return read_node(evaluator, node, result);
	*result = constant < 0 || char_lower(name.ptr[0]) == 'n'
			  ? (struct expr_value){.type = TYPE_NULL, .is_missing = constant < 0}
			  : boolean(constant % 2);
	return true;
}

static bool read_number(struct evaluator *evaluator, struct str text, struct expr_value *result)
{
	bool is_real = char_lower(str_at(text, 1)) != 'x' &&
		       (str_has(text, '.') || str_has(text, 'e') || str_has(text, 'E'));

	return succeeds(evaluator,
			expr_value_read(result, is_real ? TYPE_FLOAT : TYPE_INT, text, YAML_1_2));
}

static bool read_string(struct evaluator *evaluator, struct str quoted, struct expr_value *result)
{
	static const char letters[] = "\\'\"ntr";
	char *text = arena_alloc(evaluator->arena, quoted.len);
	size_t length = 0;

	for (size_t at = 1; at + 1 < quoted.len; at++) {
		char c = quoted.ptr[at];

		if (c == '\\' && !char_in(quoted.ptr[at + 1], letters))
			return refuse(evaluator, "a string has an unknown escape");
		if (c == '\\')
			c = "\\'\"\n\t\r"[strchr(letters, quoted.ptr[++at]) - letters];
		text[length++] = c;
	}
	*result = (struct expr_value){TYPE_STR, .text = {text, length}};
	return true;
}

static bool read_list(struct evaluator *evaluator, const struct expr *literal,
		      struct expr_value *result)
{
	struct node *list = node_new(evaluator->arena, STR_NONE, 0);

	node_set(evaluator->arena, list, TYPE_SEQ, STR_NONE, STR_NONE);
	for (const struct expr *item = literal->first; item; item = item->next) {
		if (!evaluate_operand(evaluator, item, result))
			return false;
		expr_value_append(*result, evaluator->arena, list);
	}
	return read_node(evaluator, list, result);
}

static const struct node *child_for(const struct node *parent, struct expr_value key)
{
	struct buf segment = {0};
	const struct node *child;

	if (key.type == TYPE_INT && parent->type == TYPE_SEQ)
		buf_add_number(&segment,
			       (uint64_t)key.integer + (key.integer < 0 ? node_count(parent) : 0));
	else
		segment_encode(&segment, key.text, key.type != TYPE_STR);
	child = node_find(parent, buf_str(&segment));
	buf_free(&segment);
	return child;
}

static bool is_literal_key(const struct expr *key)
{
	if (key && key->kind == EXPR_SIGN)
		key = key->first;
	return key && (key->kind == EXPR_NUMBER || key->kind == EXPR_STRING);
}

static bool subscript(struct evaluator *evaluator, const struct expr *index,
		      struct expr_value *result)
{
	struct str inside = {index->text.ptr + 1, index->text.len - 2};
	struct expr_fault ignored;
	const struct expr *expr = expr_parse(evaluator->arena, inside, &ignored);
	struct expr_value key;

	if (!type_is_collection(result->type) || !is_literal_key(expr))
		return refuse(evaluator,
			      "[...] takes a number or a string, after a list or a mapping");
	return evaluate_operand(evaluator, expr, &key) &&
	       read_node(evaluator, child_for(result->node, key), result);
}

static bool contains(struct evaluator *evaluator, struct expr_value whole, struct expr_value part,
		     bool *found)
{
	struct expr_value item;

	if (whole.type == TYPE_STR && part.type == TYPE_STR)
		*found = str_contains(whole.text, part.text);
	else if (!type_is_collection(whole.type))
		return refuse(evaluator, "in needs a list, a mapping or two strings");
	else
		*found = whole.type == TYPE_MAP && child_for(whole.node, part);
	FOR_CHILDREN (child, whole.type == TYPE_SEQ ? whole.node : NULL)
		*found |=
			!expr_value_of_node(&item, child, YAML_1_2) && expr_value_equal(item, part);
	return true;
}

static bool holds(struct evaluator *evaluator, struct expr_value a, enum expr_op op,
		  struct expr_value b, bool *truth)
{
	int order = 0;

	if (op == OP_IN || op == OP_NOT_IN) {
		if (!contains(evaluator, b, a, truth))
			return false;
		*truth ^= op == OP_NOT_IN;
	} else if (op == OP_IS || op == OP_IS_NOT) {
		*truth = (a.type == b.type && expr_value_equal(a, b)) == (op == OP_IS);
	} else if (op == OP_EQUAL || op == OP_UNEQUAL) {
		*truth = expr_value_equal(a, b) == (op == OP_EQUAL);
	} else if (!expr_value_order(a, b, &order)) {
		return refuse(evaluator, "only two numbers or two strings have an order");
	} else {
		*truth = order == (op == OP_LESS || op == OP_AT_MOST ? -1 : 1) ||
			 (order == 0 && (op == OP_AT_MOST || op == OP_AT_LEAST));
	}
	return true;
}

static bool compare(struct evaluator *evaluator, const struct expr *chain,
		    struct expr_value *result)
{
	bool truth = true;
	struct expr_value left;
	struct expr_value right;

	if (!evaluate_operand(evaluator, chain->first, &left))
		return false;
	for (const struct expr *next = chain->first->next; truth && next;
	     next = next->next, left = right)
		if (!evaluate_operand(evaluator, next, &right) ||
		    !holds(evaluator, left, next->op, right, &truth))
			return false;
	*result = boolean(truth);
	return true;
}

static bool calculate(struct evaluator *evaluator, struct expr_value *left, enum expr_op op,
		      struct expr_value right)
{
	char *joined;

	if (op != OP_ADD || left->type != TYPE_STR || right.type != TYPE_STR)
		return succeeds(evaluator, expr_value_calculate(left, op, right));
	joined = arena_alloc(evaluator->arena, left->text.len + right.text.len);
	memcpy(joined, left->text.ptr, left->text.len);
	memcpy(joined + left->text.len, right.text.ptr, right.text.len);
	left->text = (struct str){joined, left->text.len + right.text.len};
	return true;
}

/* Evaluates a chain of operators from left to right. */
static bool fold(struct evaluator *evaluator, const struct expr *chain, struct expr_value *result)
{
	bool ok = evaluate_operand(evaluator, chain->first, result);
	struct expr_value right;

	for (const struct expr *next = chain->first->next; ok && next; next = next->next) {
		if (chain->kind == EXPR_SUBSCRIPT)
			ok = subscript(evaluator, next, result);
		else
			ok = evaluate_operand(evaluator, next, &right) &&
			     calculate(evaluator, result, next->op, right);
	}
	return ok;
}

/* `and` and `or` give the first operand that decides, or else the last. */
static bool join_logically(struct evaluator *evaluator, const struct expr *chain,
			   struct expr_value *result)
{
	bool is_certain = true;

	for (const struct expr *operand = chain->first; operand; operand = operand->next) {
		if (!evaluate(evaluator, operand, result)) {
			if (evaluator->fault != no_value)
				return false;
			is_certain = false;
		} else if (expr_value_is_true(*result) == (chain->kind == EXPR_OR)) {
			return true;
		}
	}
	return is_certain || refuse(evaluator, no_value);
}

static bool negate(struct evaluator *evaluator, const struct expr *operand,
		   struct expr_value *result)
{
	if (!evaluate(evaluator, operand, result))
		return false;
	*result = boolean(!expr_value_is_true(*result));
	return true;
}

static bool choose_branch(struct evaluator *evaluator, const struct expr *branch,
			  struct expr_value *result)
{
	for (; branch->next; branch = branch->next->next) {
		if (!evaluate_operand(evaluator, branch->next, result))
			return false;
		if (expr_value_is_true(*result))
			break;
	}
	return evaluate_operand(evaluator, branch, result);
}

static bool keep_extreme(struct evaluator *evaluator, enum expr_op beats,
			 struct expr_value candidate, struct expr_value *best)
{
	bool wins = false;

	if (!holds(evaluator, candidate, beats, *best, &wins))
		return false;
	*best = wins ? candidate : *best;
	return true;
}

static bool extreme(struct evaluator *evaluator, const struct expr *call, struct expr_value *best)
{
	enum expr_op beats = str_is(call->text, "min") ? OP_LESS : OP_GREATER;
	const struct node *list = best->type == TYPE_SEQ && !call->first->next ? best->node : NULL;
	struct expr_value candidate;

	if (!call->first->next && !node_first(list))
		return refuse(evaluator,
			      "min and max need several values, or a list that has some");
	if (list && !read_node(evaluator, node_first(list), best))
		return false;
	FOR_CHILDREN (item, list)
		if (!read_node(evaluator, item, &candidate) ||
		    !keep_extreme(evaluator, beats, candidate, best))
			return false;
	for (const struct expr *next = call->first->next; next; next = next->next)
		if (!evaluate_operand(evaluator, next, &candidate) ||
		    !keep_extreme(evaluator, beats, candidate, best))
			return false;
	return true;
}

static bool length(struct evaluator *evaluator, struct expr_value *value)
{
	if (value->type != TYPE_STR && !type_is_collection(value->type))
		return refuse(evaluator, "len needs a string, a list or a mapping");
	value->integer = value->type == TYPE_STR ? (int64_t)utf8_count_characters(value->text)
						 : (int64_t)node_count(value->node);
	value->type = TYPE_INT;
	return true;
}

static bool call_function(struct evaluator *evaluator, const struct expr *expr,
			  struct expr_value *result)
{
	if (!evaluate_knows_call(expr))
		return refuse(evaluator, "an unknown function");
	if (!evaluate_operand(evaluator, expr->first, result))
		return false;
	return str_is(expr->text, "len") ? length(evaluator, result)
					 : extreme(evaluator, expr, result);
}

static bool apply_sign(struct evaluator *evaluator, const struct expr *expr,
		       struct expr_value *result)
{
	struct expr_value sign = {TYPE_INT, .integer = str_is(expr->text, "-") ? -1 : 1};

	return evaluate_operand(evaluator, expr->first, result) &&
	       calculate(evaluator, result, OP_MULTIPLY, sign);
}

bool evaluate(struct evaluator *evaluator, const struct expr *expr, struct expr_value *result)
{
	if (evaluate_is_bitwise(expr))
		return refuse(evaluator, "a bitwise operator");
	switch (expr->kind) {
	case EXPR_NAME:
		return read_name(evaluator, expr->text, result);
	case EXPR_NUMBER:
		return read_number(evaluator, expr->text, result);
	case EXPR_STRING:
		return read_string(evaluator, expr->text, result);
	case EXPR_LIST:
		return read_list(evaluator, expr, result);
	case EXPR_CONDITIONAL:
		return choose_branch(evaluator, expr->first, result);
	case EXPR_COMPARISON:
		return compare(evaluator, expr, result);
	case EXPR_AND:
	case EXPR_OR:
		return join_logically(evaluator, expr, result);
	case EXPR_NOT:
		return negate(evaluator, expr->first, result);
	case EXPR_SIGN:
		return apply_sign(evaluator, expr, result);
	case EXPR_CALL:
		return call_function(evaluator, expr, result);
	default:
		return fold(evaluator, expr, result);
	}
}

static bool evaluate_operand(struct evaluator *evaluator, const struct expr *expr,
			     struct expr_value *result)
{
	return evaluate(evaluator, expr, result) &&
	       (!result->is_missing || evaluator->missing_is_none || refuse(evaluator, no_value));
}
