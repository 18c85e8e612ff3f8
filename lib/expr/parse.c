#include "base/limits.h"
#include "expr/lex.h"

struct expr_parser {
	struct arena *arena;
	struct str text;
	struct token token;
	size_t depth;
	struct expr_fault *fault;
};

struct expr *expr_new(struct arena *arena, enum expr_kind kind, struct str text)
{
	struct expr *expr = arena_alloc(arena, sizeof(*expr));

	*expr = (struct expr){.text = text, .kind = kind};
	return expr;
}

void expr_append(struct expr *parent, enum expr_op op, struct expr *operand)
{
	operand->op = op;
	operand->previous = parent->last;
	operand->next = NULL;
	*(parent->last ? &parent->last->next : &parent->first) = operand;
	parent->last = operand;
}

static void advance(struct expr_parser *parser)
{
	lex_next(&parser->token, parser->text.ptr + parser->text.len);
}

static struct expr *refuse(struct expr_parser *parser, const char *reason)
{
	parser->fault->at = (size_t)(parser->token.text.ptr - parser->text.ptr);
	parser->fault->reason = parser->token.kind == TOKEN_BAD ? parser->token.fault : reason;
	return NULL;
}

/* The chain that an operator continues; EXPR_NAME for those that continue none. */
static inline enum expr_kind level_of(enum expr_op op)
{
	static const uint8_t levels[] = {
		[OP_NONE] = EXPR_NAME,
		[OP_ELSE] = EXPR_NAME,
		[OP_COMMA] = EXPR_NAME,
		[OP_IF] = EXPR_CONDITIONAL,
		[OP_OR] = EXPR_OR,
		[OP_AND] = EXPR_AND,
		[OP_EQUAL] = EXPR_COMPARISON,
		[OP_UNEQUAL] = EXPR_COMPARISON,
		[OP_LESS] = EXPR_COMPARISON,
		[OP_AT_MOST] = EXPR_COMPARISON,
		[OP_GREATER] = EXPR_COMPARISON,
		[OP_AT_LEAST] = EXPR_COMPARISON,
		[OP_IN] = EXPR_COMPARISON,
		[OP_NOT_IN] = EXPR_COMPARISON,
		[OP_IS] = EXPR_COMPARISON,
		[OP_IS_NOT] = EXPR_COMPARISON,
		[OP_BIT_OR] = EXPR_BIT_OR,
		[OP_BIT_AND] = EXPR_BIT_AND,
		[OP_ADD] = EXPR_SUM,
		[OP_SUBTRACT] = EXPR_SUM,
		[OP_MULTIPLY] = EXPR_PRODUCT,
		[OP_DIVIDE] = EXPR_PRODUCT,
		[OP_FLOOR_DIVIDE] = EXPR_PRODUCT,
		[OP_MODULO] = EXPR_PRODUCT,
		[OP_POWER] = EXPR_POWER,
	};

	return levels[op];
}

static struct expr *parse_from(struct expr_parser *parser, enum expr_kind loosest);

/* Every recursion that the text can repeat goes through here. */
static struct expr *parse_nested(struct expr_parser *parser, enum expr_kind loosest)
{
	struct expr *expr;

	if (parser->depth == LIMIT_DEPTH)
		return refuse(parser, LIMIT_DEPTH_MESSAGE);
	parser->depth++;
	advance(parser);
	expr = parse_from(parser, loosest);
	parser->depth--;
	return expr;
}

static struct expr *close_parenthesis(struct expr_parser *parser, struct expr *expr)
{
	if (!expr)
		return NULL;
	if (parser->token.kind != TOKEN_CLOSE)
		return refuse(parser, "expected an operator or )");
	advance(parser);
	return expr;
}

/* Moves on to the next token only if it is of this kind. */
static bool advance_to(struct expr_parser *parser, enum token_kind kind)
{
	struct token ahead = parser->token;

	lex_next(&ahead, parser->text.ptr + parser->text.len);
	if (ahead.kind == kind)
		parser->token = ahead;
	return ahead.kind == kind;
}

static struct expr *parse_arguments(struct expr_parser *parser, struct expr *call)
{
	call->kind = EXPR_CALL;
	if (advance_to(parser, TOKEN_CLOSE))
		return close_parenthesis(parser, call);
	do {
		struct expr *argument = parse_nested(parser, EXPR_CONDITIONAL);

		if (!argument)
			return NULL;
		expr_append(call, call->first ? OP_COMMA : OP_NONE, argument);
	} while (parser->token.op == OP_COMMA);
	return close_parenthesis(parser, call);
}

/* The lexer takes [...] for a subscript, as one token. Here it is a list, so look inside it. */
static struct expr *parse_list(struct expr_parser *parser)
{
	struct expr *list;

	parser->token.text.len = 1;
	list = expr_new(parser->arena, EXPR_LIST, parser->token.text);
	while (!advance_to(parser, TOKEN_CLOSE_LIST)) {
		struct expr *item = parse_nested(parser, EXPR_CONDITIONAL);

		if (!item)
			return NULL;
		expr_append(list, list->first ? OP_COMMA : OP_NONE, item);
		if (parser->token.op != OP_COMMA)
			break;
	}
	if (parser->token.kind != TOKEN_CLOSE_LIST)
		return refuse(parser, "expected a comma or ]");
	advance(parser);
	return list;
}

static struct expr *take_atom(struct expr_parser *parser, enum expr_kind kind)
{
	struct expr *atom = expr_new(parser->arena, kind, parser->token.text);

	advance(parser);
	return atom;
}

static struct expr *parse_primary(struct expr_parser *parser)
{
	struct expr *name;

	switch (parser->token.kind) {
	case TOKEN_OPEN:
		return close_parenthesis(parser, parse_nested(parser, EXPR_CONDITIONAL));
	case TOKEN_INDEX:
		return parse_list(parser);
	case TOKEN_NUMBER:
		return take_atom(parser, EXPR_NUMBER);
	case TOKEN_STRING:
		return take_atom(parser, EXPR_STRING);
	case TOKEN_NAME:
		name = take_atom(parser, EXPR_NAME);
		if (parser->token.kind == TOKEN_OPEN && name->text.ptr[0] != '$')
			return parse_arguments(parser, name);
		return name;
	default:
		return refuse(parser, "expected a value");
	}
}

/* A chain that starts with `first`. Left-to-right operators carry on one in parentheses. */
static struct expr *begin_chain(struct expr_parser *parser, enum expr_kind kind, struct expr *first)
{
	struct expr *chain;

	if (first->kind == kind && kind != EXPR_CONDITIONAL && kind != EXPR_COMPARISON &&
	    kind != EXPR_POWER)
		return first;
	chain = expr_new(parser->arena, kind, STR_NONE);
	expr_append(chain, OP_NONE, first);
	return chain;
}

static struct expr *parse_prefixed(struct expr_parser *parser, enum expr_kind kind)
{
	struct expr *prefix = expr_new(parser->arena, kind, parser->token.text);
	struct expr *operand = parse_nested(parser, kind);

	if (!operand)
		return NULL;
	expr_append(prefix, OP_NONE, operand);
	return prefix;
}

static struct expr *parse_operand(struct expr_parser *parser, enum expr_kind loosest)
{
	struct expr *operand;

	if (parser->token.kind == TOKEN_NOT && loosest <= EXPR_NOT)
		return parse_prefixed(parser, EXPR_NOT);
	if (level_of(parser->token.op) == EXPR_SUM || parser->token.kind == TOKEN_INVERT)
		return parse_prefixed(parser, EXPR_SIGN);
	operand = parse_primary(parser);
	while (operand && parser->token.kind == TOKEN_INDEX) {
		operand = begin_chain(parser, EXPR_SUBSCRIPT, operand);
		expr_append(operand, OP_NONE, take_atom(parser, EXPR_INDEX));
	}
	return operand;
}

static bool extend_chain(struct expr_parser *parser, struct expr *chain)
{
	enum expr_op op = parser->token.op;
	struct expr *operand;

	if (op == OP_POWER) {
		operand = parse_nested(parser, EXPR_SIGN);
	} else {
		advance(parser);
		operand = parse_from(parser, chain->kind + 1);
	}
	if (!operand)
		return false;
	expr_append(chain, op, operand);
	if (op != OP_IF)
		return true;
	return parser->token.op == OP_ELSE ? extend_chain(parser, chain)
					   : refuse(parser, "expected else") != NULL;
}

static struct expr *parse_from(struct expr_parser *parser, enum expr_kind loosest)
{
	struct expr *expr = parse_operand(parser, loosest);
	enum expr_kind level;

	while (expr && (level = level_of(parser->token.op)) >= loosest && level != EXPR_NAME) {
		expr = begin_chain(parser, level, expr);
		while (level_of(parser->token.op) == level)
			if (!extend_chain(parser, expr))
				return NULL;
	}
	return expr;
}

struct expr *expr_parse(struct arena *arena, struct str text, struct expr_fault *fault)
{
	struct expr_parser parser = {arena, text, .token.text = {text.ptr, 0}, .fault = fault};
	struct expr *expr;

	advance(&parser);
	expr = parse_from(&parser, EXPR_CONDITIONAL);
	if (expr && parser.token.kind != TOKEN_END)
		return refuse(&parser, parser.token.kind == TOKEN_CLOSE ? "this ) has no ("
									: "expected an operator");
	return expr;
}
