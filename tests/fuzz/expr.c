/* Normalizing twice equals once, and keeps the value. */
#include "fuzz.h"
#include "metrics/equation.h"
#include "metrics/equation_normalize.h"

/*
 * Values are integers modulo a prime, in which + - * / obey the laws that normalizing uses, with
 * no rounding. Aggregates are linear. Everything else scrambles its operands, in order.
 */
#define PRIME 2147483647ULL

static uint64_t scramble(uint64_t state, uint64_t more)
{
	return (state * state % PRIME * 48271 + more + 1) % PRIME;
}

static uint64_t inverse(uint64_t base)
{
	uint64_t result = 1;

	for (uint64_t exponent = PRIME - 2; exponent; exponent /= 2, base = base * base % PRIME)
		result = exponent % 2 ? result * base % PRIME : result;
	return result;
}

static uint64_t combine(uint64_t left, enum expr_op op, uint64_t right)
{
	switch (op) {
	case OP_ADD:
		return (left + right) % PRIME;
	case OP_SUBTRACT:
		return (left + PRIME - right) % PRIME;
	case OP_MULTIPLY:
		return left * right % PRIME;
	case OP_DIVIDE:
		return left * inverse(right) % PRIME;
	case OP_AND:
		return left % 2 ? right : left;
	case OP_OR:
		return left % 2 ? left : right;
	default:
		return scramble(scramble(left, op), right);
	}
}

static uint64_t value_of(const struct expr *expr);

static uint64_t choose(const struct expr *branch)
{
	while (branch->next && value_of(branch->next) % 2 == 0)
		branch = branch->next->next;
	return value_of(branch);
}

static uint64_t value_of(const struct expr *expr)
{
	uint64_t own = 0;
	uint64_t value;

	for (size_t i = 0; i < expr->text.len; i++)
		own = scramble(own, (unsigned char)expr->text.ptr[i]);
	if (!expr->first)
		return scramble(own, expr->kind);
	if (expr->kind == EXPR_CONDITIONAL)
		return choose(expr->first);
	value = value_of(expr->first);
	for (const struct expr *next = expr->first->next; next; next = next->next)
		value = combine(value, next->op, value_of(next));
	if (equation_is_aggregate(expr))
		return own * value % PRIME;
	return expr->text.len ? scramble(value, own) : value;
}

static void check(struct str input, bool keep_order)
{
	struct normalizer once = {.keep_order = keep_order};
	struct normalizer twice = {.keep_order = keep_order};
	struct arena arena = {0};

	if (normalize(&once, input)) {
		REQUIRE(normalize(&twice, buf_str(&once.text)));
		REQUIRE(str_equal(buf_str(&once.text), buf_str(&twice.text)));
		REQUIRE(value_of(expr_parse(&arena, input, &once.fault)) == value_of(twice.tree));
	} else {
		expr_add_caret(&twice.text, input, once.fault);
	}
	normalizer_free(&once);
	normalizer_free(&twice);
	arena_free(&arena);
}

void fuzz_expr(struct str input)
{
	check(input, false);
	check(input, true);
}
