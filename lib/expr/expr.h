/*
 * Expressions with Python's operators and precedence, and $variables. Operators of one level form
 * one flat chain, so a long equation is a wide tree and never a deep one.
 */
#ifndef CONFTSV_EXPR_EXPR_H
#define CONFTSV_EXPR_EXPR_H

#include "base/arena.h"
#include "base/buf.h"

/* Up to EXPR_POWER, in order of how tightly they bind. */
enum expr_kind {
	EXPR_CONDITIONAL, /* value, condition, value, condition, ..., value */
	EXPR_OR,
	EXPR_AND,
	EXPR_NOT,
	EXPR_COMPARISON,
	EXPR_BIT_OR,
	EXPR_BIT_AND,
	EXPR_SUM,
	EXPR_PRODUCT,
	EXPR_SIGN,  /* text: +, - or ~ */
	EXPR_POWER, /* base, exponent */
	EXPR_NAME,
	EXPR_NUMBER,
	EXPR_STRING,    /* text: with its quotes */
	EXPR_LIST,      /* text: the [; operands: the items, if any */
	EXPR_CALL,      /* text: the function */
	EXPR_SUBSCRIPT, /* the subject, then each [...] as an EXPR_INDEX */
	EXPR_INDEX,     /* text: as written, with its brackets */
};

enum expr_op {
	OP_NONE,
	OP_IF,
	OP_ELSE,
	OP_OR,
	OP_AND,
	OP_EQUAL,
	OP_UNEQUAL,
	OP_LESS,
	OP_AT_MOST,
	OP_GREATER,
	OP_AT_LEAST,
	OP_IN,
	OP_NOT_IN,
	OP_IS,
	OP_IS_NOT,
	OP_BIT_OR,
	OP_BIT_AND,
	OP_ADD,
	OP_SUBTRACT,
	OP_MULTIPLY,
	OP_DIVIDE,
	OP_FLOOR_DIVIDE,
	OP_MODULO,
	OP_POWER,
	OP_COMMA,
};

struct expr {
	struct str text;
	struct expr *first, *last; /* operands */
	struct expr *previous, *next;
	enum expr_kind kind;
	enum expr_op op; /* what joins it to the operand before it */
};

struct expr_fault {
	size_t at;
	const char *reason;
};

/* parse.c: the tree points into the text. NULL, with the fault set, if it is malformed. */
struct expr *expr_parse(struct arena *arena, struct str text, struct expr_fault *fault);

struct expr *expr_new(struct arena *arena, enum expr_kind kind, struct str text);
void expr_append(struct expr *parent, enum expr_op op, struct expr *operand);

/* print.c */
struct printer {
	struct buf *out;
	bool keep_order; /* keep the parentheses of a right operand: a * (b / c) */
	bool regrouped;  /* set if a product was printed that reads back in another grouping */
	const struct expr *unnamed; /* a call whose function is left out */
};

/* With single spaces around operators, and the fewest parentheses that keep the value. */
void expr_print(struct printer *printer, const struct expr *expr);

/* Adds two lines: the text around the fault, and a caret under it. */
void expr_add_caret(struct buf *out, struct str text, struct expr_fault fault);

#endif
