#include "expr/evaluate.h"

#include "base/utf8.h"
#include "row/path.h"

static const char *const constants[] = {"False", "True", "false", "true", "None", "null", NULL};

static bool refuse(struct evaluator *evaluator, const char *fault)
{
	evaluator->fault = fault;
	return false;
}

static struct datum boolean(bool truth)
{
	return (struct datum){.type = TYPE_BOOL, .integer = truth};
}

bool evaluate_is_constant(struct str name)
{
	return str_lookup(name, constants) >= 0;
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

static bool read_node(struct evaluator *evaluator, const struct node *node, struct datum *result)
{
	if (!node)
		return refuse(evaluator, "there is no such key or item");
	return datum_of_node(result, node) || refuse(evaluator, "a number does not fit 64 bits");
}

static bool read_name(struct evaluator *evaluator, struct str name, struct datum *result)
{
	int constant = str_lookup(name, constants);
	const struct node *node = constant < 0 ? evaluate_look_up(evaluator->root, name) : NULL;

	if (node)
		return read_node(evaluator, node, result);
	*result = constant < 0 || char_lower(name.ptr[0]) == 'n' ? (struct datum){.type = TYPE_NULL}
								 : boolean(constant % 2);
	return true;
}

static bool read_number(struct evaluator *evaluator, struct str text, struct datum *result)
{
	bool is_real = char_lower(str_at(text, 1)) != 'x' &&
		       (str_has(text, '.') || str_has(text, 'e') || str_has(text, 'E'));

	return datum_read(result, is_real ? TYPE_FLOAT : TYPE_INT, text) ||
	       refuse(evaluator, "a number does not fit 64 bits");
}

static bool read_string(struct evaluator *evaluator, struct str quoted, struct datum *result)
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
	return datum_read(result, TYPE_STR, (struct str){text, length});
}

static const struct node *child_for(const struct node *parent, struct datum key)
{
	struct buf segment = {0};
	const struct node *child;

	if (key.type == TYPE_INT && parent->type == TYPE_SEQ)
		buf_add_number(&segment,
			       (uint64_t)key.integer + (key.integer < 0 ? parent->count : 0));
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

static bool subscript(struct evaluator *evaluator, const struct expr *index, struct datum *result)
{
	struct str inside = {index->text.ptr + 1, index->text.len - 2};
	struct expr_fault ignored;
	const struct expr *expr = expr_parse(evaluator->arena, inside, &ignored);
	struct datum key;

	if (!type_is_collection(result->type) || !is_literal_key(expr))
		return refuse(evaluator,
			      "[...] takes a number or a string, after a list or a mapping");
	return evaluate(evaluator, expr, &key) &&
	       read_node(evaluator, child_for(result->node, key), result);
}

static bool contains(struct evaluator *evaluator, struct datum whole, struct datum part,
		     bool *found)
{
	struct datum item;

	if (whole.type == TYPE_STR && part.type == TYPE_STR)
		*found = str_contains(whole.text, part.text);
	else if (!type_is_collection(whole.type))
		return refuse(evaluator, "in needs a list, a mapping or two strings");
	else
		*found = whole.type == TYPE_MAP && child_for(whole.node, part);
	FOR_CHILDREN (child, whole.type == TYPE_SEQ ? whole.node : NULL)
		*found |= datum_of_node(&item, child) && datum_equal(item, part);
	return true;
}

static bool holds(struct evaluator *evaluator, struct datum a, enum expr_op op, struct datum b,
		  bool *truth)
{
	int order = 0;

	if (op == OP_IN || op == OP_NOT_IN) {
		if (!contains(evaluator, b, a, truth))
			return false;
		*truth ^= op == OP_NOT_IN;
	} else if (op == OP_IS || op == OP_IS_NOT) {
		*truth = (a.type == b.type && datum_equal(a, b)) == (op == OP_IS);
	} else if (op == OP_EQUAL || op == OP_UNEQUAL) {
		*truth = datum_equal(a, b) == (op == OP_EQUAL);
	} else if (!datum_order(a, b, &order)) {
		return refuse(evaluator, "only two numbers or two strings have an order");
	} else {
		*truth = order == (op == OP_LESS || op == OP_AT_MOST ? -1 : 1) ||
			 (order == 0 && (op == OP_AT_MOST || op == OP_AT_LEAST));
	}
	return true;
}

static bool compare(struct evaluator *evaluator, const struct expr *chain, struct datum *result)
{
	bool truth = true;
	struct datum left;
	struct datum right;

	if (!evaluate(evaluator, chain->first, &left))
		return false;
	for (const struct expr *next = chain->first->next; truth && next;
	     next = next->next, left = right)
		if (!evaluate(evaluator, next, &right) ||
		    !holds(evaluator, left, next->op, right, &truth))
			return false;
	*result = boolean(truth);
	return true;
}

static bool calculate(struct evaluator *evaluator, struct datum *left, enum expr_op op,
		      struct datum right)
{
	char *joined;

	if (op != OP_ADD || left->type != TYPE_STR || right.type != TYPE_STR) {
		evaluator->fault = datum_calculate(left, op, right);
		return evaluator->fault == NULL;
	}
	joined = arena_alloc(evaluator->arena, left->text.len + right.text.len);
	memcpy(joined, left->text.ptr, left->text.len);
	memcpy(joined + left->text.len, right.text.ptr, right.text.len);
	left->text = (struct str){joined, left->text.len + right.text.len};
	return true;
}

/* Everything that works from left to right on a running result. */
static bool fold(struct evaluator *evaluator, const struct expr *chain, struct datum *result)
{
	bool ok = evaluate(evaluator, chain->first, result);
	struct datum right;

	for (const struct expr *next = chain->first->next; ok && next; next = next->next) {
		if (chain->kind == EXPR_SUBSCRIPT)
			ok = subscript(evaluator, next, result);
		else if (chain->kind != EXPR_AND && chain->kind != EXPR_OR)
			ok = evaluate(evaluator, next, &right) &&
			     calculate(evaluator, result, next->op, right);
		else if (datum_is_true(*result) == (chain->kind == EXPR_AND))
			ok = evaluate(evaluator, next, result);
	}
	return ok;
}

static bool choose_branch(struct evaluator *evaluator, const struct expr *branch,
			  struct datum *result)
{
	for (; branch->next; branch = branch->next->next) {
		if (!evaluate(evaluator, branch->next, result))
			return false;
		if (datum_is_true(*result))
			break;
	}
	return evaluate(evaluator, branch, result);
}

static bool keep_extreme(struct evaluator *evaluator, enum expr_op beats, struct datum candidate,
			 struct datum *best)
{
	bool wins = false;

	if (!holds(evaluator, candidate, beats, *best, &wins))
		return false;
	*best = wins ? candidate : *best;
	return true;
}

static bool extreme(struct evaluator *evaluator, const struct expr *call, struct datum *best)
{
	enum expr_op beats = str_is(call->text, "min") ? OP_LESS : OP_GREATER;
	const struct node *list = best->type == TYPE_SEQ && !call->first->next ? best->node : NULL;
	struct datum candidate;

	if (!call->first->next && !node_first(list))
		return refuse(evaluator,
			      "min and max need several values, or a list that has some");
	if (list && !read_node(evaluator, list->first, best))
		return false;
	FOR_CHILDREN (item, list)
		if (!read_node(evaluator, item, &candidate) ||
		    !keep_extreme(evaluator, beats, candidate, best))
			return false;
	for (const struct expr *next = call->first->next; next; next = next->next)
		if (!evaluate(evaluator, next, &candidate) ||
		    !keep_extreme(evaluator, beats, candidate, best))
			return false;
	return true;
}

static bool length(struct evaluator *evaluator, struct datum *datum)
{
	if (datum->type != TYPE_STR && !type_is_collection(datum->type))
		return refuse(evaluator, "len needs a string, a list or a mapping");
	datum->integer = datum->type == TYPE_STR ? (int64_t)utf8_count_characters(datum->text)
						 : datum->node->count;
	datum->type = TYPE_INT;
	return true;
}

static bool apply(struct evaluator *evaluator, const struct expr *expr, struct datum *result)
{
	if (expr->kind == EXPR_CALL && !evaluate_knows_call(expr))
		return refuse(evaluator, "an unknown function");
	if (str_is(expr->text, "~"))
		return refuse(evaluator, "write not for ~");
	if (!evaluate(evaluator, expr->first, result))
		return false;
	if (expr->kind == EXPR_CALL)
		return str_is(expr->text, "len") ? length(evaluator, result)
						 : extreme(evaluator, expr, result);
	if (expr->kind == EXPR_SIGN)
		return calculate(
			evaluator, result, OP_MULTIPLY,
			(struct datum){TYPE_INT, .integer = str_is(expr->text, "-") ? -1 : 1});
	*result = boolean(!datum_is_true(*result));
	return true;
}

bool evaluate(struct evaluator *evaluator, const struct expr *expr, struct datum *result)
{
	switch (expr->kind) {
	case EXPR_NAME:
		return read_name(evaluator, expr->text, result);
	case EXPR_NUMBER:
		return read_number(evaluator, expr->text, result);
	case EXPR_STRING:
		return read_string(evaluator, expr->text, result);
	case EXPR_CONDITIONAL:
		return choose_branch(evaluator, expr->first, result);
	case EXPR_COMPARISON:
		return compare(evaluator, expr, result);
	case EXPR_BIT_OR:
	case EXPR_BIT_AND:
		return refuse(evaluator, "write and for &, and or for |");
	case EXPR_LIST:
		return refuse(evaluator, "a list cannot stand here");
	case EXPR_NOT:
	case EXPR_SIGN:
	case EXPR_CALL:
		return apply(evaluator, expr, result);
	default:
		return fold(evaluator, expr, result);
	}
}
