#include "base/utf8.h"
#include "expr/expr.h"

/* Bytes shown on each side of a fault. */
enum { CARET_REACH = 60 };

#define SPELLING(text) \
	{ \
		text, sizeof(text) - 1 \
	}

/* All have one size in memory, because a copy of a fixed size needs no call. */
static const struct {
	char text[sizeof(" is not ")];
	uint8_t length;
} spellings[] = {
	[OP_NONE] = SPELLING(""),           [OP_IF] = SPELLING(" if "),
	[OP_ELSE] = SPELLING(" else "),     [OP_OR] = SPELLING(" or "),
	[OP_AND] = SPELLING(" and "),       [OP_EQUAL] = SPELLING(" == "),
	[OP_UNEQUAL] = SPELLING(" != "),    [OP_LESS] = SPELLING(" < "),
	[OP_AT_MOST] = SPELLING(" <= "),    [OP_GREATER] = SPELLING(" > "),
	[OP_AT_LEAST] = SPELLING(" >= "),   [OP_IN] = SPELLING(" in "),
	[OP_NOT_IN] = SPELLING(" not in "), [OP_IS] = SPELLING(" is "),
	[OP_IS_NOT] = SPELLING(" is not "), [OP_ADD] = SPELLING(" + "),
	[OP_SUBTRACT] = SPELLING(" - "),    [OP_MULTIPLY] = SPELLING(" * "),
	[OP_DIVIDE] = SPELLING(" / "),      [OP_FLOOR_DIVIDE] = SPELLING(" // "),
	[OP_MODULO] = SPELLING(" % "),      [OP_POWER] = SPELLING(" ** "),
	[OP_BIT_OR] = SPELLING(" | "),      [OP_BIT_AND] = SPELLING(" & "),
	[OP_COMMA] = SPELLING(", "),
};

static bool rounds(const struct expr *product)
{
	for (const struct expr *factor = product->first; factor; factor = factor->next)
		if (factor->op == OP_FLOOR_DIVIDE || factor->op == OP_MODULO)
			return true;
	return false;
}

/* An operand of the same level as the chain that it stands in. */
static bool must_stay_grouped(const struct printer *printer, const struct expr *operand)
{
	switch (operand->kind) {
	case EXPR_CONDITIONAL:
		return operand->next != NULL;
	case EXPR_COMPARISON:
		return true;
	case EXPR_POWER:
		return operand->op == OP_NONE;
	default:
		if (operand->op == OP_MULTIPLY)
			return printer->keep_order || rounds(operand);
		if (operand->op == OP_ADD || operand->op == OP_AND || operand->op == OP_OR)
			return printer->keep_order;
		return operand->op != OP_NONE;
	}
}

static bool needs_parentheses(const struct printer *printer, const struct expr *parent,
			      const struct expr *operand)
{
	if (operand->kind > EXPR_POWER || parent->kind == EXPR_CALL || parent->kind == EXPR_LIST)
		return false;
	if (operand->kind == parent->kind)
		return must_stay_grouped(printer, operand);
	/* An exponent may start with a sign, although a sign binds less tightly than **. */
	return operand->kind < (operand->op == OP_POWER ? EXPR_SIGN : parent->kind);
}

static inline void add_operator(struct buf *out, enum expr_op op)
{
	memcpy(buf_reserve(out, sizeof(spellings[op].text)), spellings[op].text,
	       sizeof(spellings[op].text));
	out->len += spellings[op].length;
}

static void print_operands(struct printer *printer, const struct expr *parent)
{
	for (const struct expr *operand = parent->first; operand; operand = operand->next) {
		bool enclosed = needs_parentheses(printer, parent, operand);

		add_operator(printer->out, operand->op);
		if (enclosed)
			buf_add_char(printer->out, '(');
		else if (operand->kind == EXPR_PRODUCT && parent->kind == EXPR_PRODUCT)
			printer->regrouped = true;
		if (operand->first || operand->kind == EXPR_CALL || operand->kind == EXPR_LIST)
			expr_print(printer, operand);
		else
			buf_add(printer->out, operand->text);
		if (enclosed)
			buf_add_char(printer->out, ')');
	}
}

void expr_print(struct printer *printer, const struct expr *expr)
{
	bool is_call = expr->kind == EXPR_CALL;

	if (expr != printer->unnamed)
		buf_add(printer->out, expr->text);
	if (is_call || expr->kind == EXPR_NOT)
		buf_add_char(printer->out, is_call ? '(' : ' ');
	if (expr->first)
		print_operands(printer, expr);
	if (is_call || expr->kind == EXPR_LIST)
		buf_add_char(printer->out, is_call ? ')' : ']');
}

void expr_add_caret(struct buf *out, struct str text, struct expr_fault fault)
{
	size_t from =
		fault.at > CARET_REACH ? utf8_character_start(text, fault.at - CARET_REACH) : 0;
	size_t to = text.len - fault.at > CARET_REACH
			    ? utf8_next_character(text, fault.at + CARET_REACH)
			    : text.len;
	size_t start = out->len;
	size_t column;

	buf_add_cstr(out, from ? "    ..." : "    ");
	utf8_add_printable(out, (struct str){text.ptr + from, fault.at - from});
	column = utf8_count_characters(str_skip(buf_str(out), start));
	utf8_add_printable(out, (struct str){text.ptr + fault.at, to - fault.at});
	buf_add_cstr(out, to < text.len ? "...\n" : "\n");
	buf_add_repeated(out, ' ', column);
	buf_add(out, STR("^\n"));
}
