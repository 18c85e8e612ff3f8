#include "metrics/equation_normalize.h"

#include "metrics/equation.h"

/*
 * A pass takes one constant out of each aggregate, which fixes the order of the constants in the
 * result. After this many passes, each takes all that it can, so that the time stays linear.
 */
enum { SINGLE_STEP_PASSES = 32 };

struct factor_pass {
	struct arena *arena;
	bool greedy;
	bool factored;
	bool saw_product; /* as an aggregate's argument */
};

static void set_only_operand(struct expr *parent, struct expr *operand)
{
	parent->first = parent->last = NULL;
	expr_append(parent, OP_NONE, operand);
}

/* Takes c out of AGGREGATE(c * x) or AGGREGATE(... * c), or returns NULL. */
static struct expr *take_constant(struct expr *call)
{
	struct expr *product = call->first;
	struct expr *last = product->last;
	struct expr *before;

	if (product->kind != EXPR_PRODUCT || last->op != OP_MULTIPLY)
		return NULL;
	before = last->previous;
	if (!before->previous && before->kind == EXPR_NUMBER) {
		set_only_operand(call, last);
		return before;
	}
	if (last->kind != EXPR_NUMBER)
		return NULL;
	product->last = before;
	before->next = NULL;
	if (!before->previous)
		set_only_operand(call, before);
	return last;
}

/* The node becomes the product, so that it keeps its place among its parent's operands. */
static void factor_aggregate(struct factor_pass *pass, struct expr *node)
{
	struct expr *constant = take_constant(node);
	struct expr *call;

	if (!constant)
		return;
	call = expr_new(pass->arena, EXPR_CALL, node->text);
	set_only_operand(call, node->first);
	node->kind = EXPR_PRODUCT;
	node->text = STR_NONE;
	set_only_operand(node, constant);
	while (pass->greedy && (constant = take_constant(call)))
		expr_append(node, OP_MULTIPLY, constant);
	expr_append(node, OP_MULTIPLY, call);
	pass->factored = true;
}

static void factor(struct factor_pass *pass, struct expr *expr)
{
	/* 2 * SUM(x)[0] is not SUM(2 * x)[0] for everything that takes a subscript. */
	if (expr->kind == EXPR_SUBSCRIPT)
		return;
	for (struct expr *operand = expr->first; operand; operand = operand->next)
		if (operand->first)
			factor(pass, operand);
	if (expr->first && expr->first->kind == EXPR_PRODUCT && equation_is_aggregate(expr)) {
		pass->saw_product = true;
		factor_aggregate(pass, expr);
	}
}

bool normalize(struct normalizer *normalizer, struct str equation)
{
	for (size_t passes = 0;; passes++) {
		struct factor_pass pass = {&normalizer->arena, passes >= SINGLE_STEP_PASSES, false,
					   false};
		struct printer printer = {&normalizer->text, normalizer->keep_order, false, NULL};
		struct buf swapped;

		arena_reset(&normalizer->arena);
		normalizer->tree = equation_parse(&normalizer->arena, equation, &normalizer->fault);
		if (!normalizer->tree) {
			/*
			 * A later pass reads our own output, so its offset means nothing to the
			 * user.
			 */
			if (passes)
				normalizer->fault.at = 0;
			return false;
		}
		factor(&pass, normalizer->tree);
		normalizer->text.len = 0;
		expr_print(&printer, normalizer->tree);
		if (!pass.factored && !(pass.saw_product && printer.regrouped))
			return true;
		swapped = normalizer->earlier;
		normalizer->earlier = normalizer->text;
		normalizer->text = swapped;
		equation = buf_str(&normalizer->earlier);
	}
}

void normalizer_free(struct normalizer *normalizer)
{
	buf_free(&normalizer->text);
	buf_free(&normalizer->earlier);
	arena_free(&normalizer->arena);
}
