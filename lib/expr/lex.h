/* An expression's tokens. */
#ifndef CONFTSV_EXPR_LEX_H
#define CONFTSV_EXPR_LEX_H

#include "expr/expr.h"

enum token_kind {
	TOKEN_END,
	TOKEN_BAD,
	TOKEN_NAME,
	TOKEN_NUMBER,
	TOKEN_STRING,
	TOKEN_INDEX, /* a [ and everything through its ] */
	TOKEN_OPEN,
	TOKEN_CLOSE,
	TOKEN_CLOSE_LIST,
	TOKEN_NOT,
	TOKEN_INVERT,
	TOKEN_OPERATOR,
};

struct token {
	enum token_kind kind;
	enum expr_op op; /* OP_NONE unless it is an operator */
	struct str text;
	const char *fault; /* of TOKEN_BAD */
};

/* Replaces the token with the one after it. `end` is the end of the whole text. */
void lex_next(struct token *token, const char *end);

#endif
