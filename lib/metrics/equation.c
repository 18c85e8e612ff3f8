#include "metrics/equation.h"

#include <math.h>

#include "base/utf8.h"
#include "model/number.h"
#include "row/path.h"

enum { EXCERPT_BYTES = 24 };

static const char *const usual_keys[] = {
	"avg",
	"min",
	"max",
	"value",
	"peak",
	"pop",
	"expr",
	"std dev",
	"formula",
	"peak_empirical",
	"read req",
	"write req",
	"atomic req",
	"ea read stall - pcie",
	"ea read stall - if",
	"ea read stall - hbm",
	"ea write stall - pcie",
	"ea write stall - if",
	"ea write stall - hbm",
	"ea write stall - starve",
};

static uint64_t length_bit(struct str key)
{
	return (uint64_t)1 << key.len % 64;
}

static void add_key(struct equation_scope *scope, const char *key)
{
	struct buf segment = {0};
	struct str unmarked;

	segment_encode(&segment, str_from(key), false);
	unmarked = arena_copy(&scope->arena, segment_unmarked(buf_str(&segment)));
	VEC_PUSH(scope->keys, unmarked);
	scope->key_lengths |= length_bit(unmarked);
	buf_free(&segment);
}

void equation_scope_start(struct equation_scope *scope, arg_list keys, selector_list under)
{
	*scope = (struct equation_scope){.under = under};
	for (size_t i = 0; i < COUNT_OF(usual_keys); i++)
		add_key(scope, usual_keys[i]);
	for (size_t i = 0; i < keys.count; i++)
		add_key(scope, keys.at[i]);
}

void equation_scope_free(struct equation_scope *scope)
{
	free(scope->keys.at);
	selectors_free(&scope->under);
	arena_free(&scope->arena);
}

bool equation_scope_has_key(const struct equation_scope *scope, struct str segment)
{
	struct str key = segment_unmarked(segment);

	if (!(scope->key_lengths & length_bit(key)))
		return false;
	for (size_t i = 0; i < scope->keys.count; i++)
		if (str_equal(key, scope->keys.at[i]))
			return true;
	return false;
}

/* Looks for the h, which is far rarer in a path than the slash. */
static bool is_under_header(struct str path)
{
	const struct str header = STR("/header/");

	for (const char *h; (h = memchr(path.ptr + 1, 'h', path.len - 1));) {
		path = str_between(h - 1, path.ptr + path.len);
		if (str_starts(path, header))
			return true;
		path = str_skip(path, 1);
	}
	return false;
}

static bool is_in_place(const struct equation_scope *scope, struct str path)
{
	return scope->under.count ? match_path(&scope->under, path)
				  : str_starts(path, STR("/Panel Config/"));
}

bool equation_scope_holds(const struct equation_scope *scope, const struct row *row)
{
	return row->type == TYPE_STR && row->tag.len == 0 &&
	       equation_scope_has_key(scope, path_last(row->path)) && !is_under_header(row->path) &&
	       is_in_place(scope, row->path) && !equation_is_literal(str_trim(row->value));
}

bool equation_is_literal(struct str text)
{
	static const char *const literals[] = {
		"N/A", "None", "null", "true", "false", "Peak (Empirical)", NULL};

	return text.len == 0 || text.ptr[0] == '"' || text.ptr[0] == '\'' ||
	       str_lookup(text, literals) >= 0;
}

/* Anywhere but after `in`, brackets are far more likely a subscript that has lost its counter. */
static const struct expr *find_stray_list(const struct expr *expr)
{
	const struct expr *found = NULL;

	if (expr->kind == EXPR_LIST && expr->op != OP_IN && expr->op != OP_NOT_IN)
		return expr;
	for (const struct expr *operand = expr->first; operand && !found; operand = operand->next)
		found = find_stray_list(operand);
	return found;
}

struct expr *equation_parse(struct arena *arena, struct str text, struct expr_fault *fault)
{
	struct expr *tree = expr_parse(arena, text, fault);
	const struct expr *list = tree && str_has(text, '[') ? find_stray_list(tree) : NULL;

	if (!list)
		return tree;
	*fault = (struct expr_fault){(size_t)(list->text.ptr - text.ptr), "expected a value"};
	return NULL;
}

bool equation_is_aggregate(const struct expr *expr)
{
	static const char *const names[] = {"AVG", "MIN", "MAX", "SUM", NULL};

	return expr->kind == EXPR_CALL && expr->first && expr->first == expr->last &&
	       str_lookup(expr->text, names) >= 0;
}

bool equation_is_constant(struct str name)
{
	static const char *const constants[] = {"None", "True", "False", NULL};

	return str_lookup(name, constants) >= 0;
}

struct str equation_name(const struct expr *expr)
{
	if (expr->kind == EXPR_SUBSCRIPT)
		expr = expr->first;
	return expr->kind == EXPR_NAME && !equation_is_constant(expr->text) ? expr->text : STR_NONE;
}

bool equation_is_zero(const struct expr *expr)
{
	while (expr->kind == EXPR_SIGN && !str_is(expr->text, "~"))
		expr = expr->first;
	return expr->kind == EXPR_NUMBER && equation_number(expr) == 0;
}

double equation_number(const struct expr *number)
{
	bool has_radix = char_in(str_at(number->text, 1), "xXoObB");
	struct number read;

	if (number_read(&read, has_radix ? TYPE_INT : TYPE_FLOAT, number->text, YAML_1_2) !=
	    NUMBER_READ)
		return NAN;
	return number_to_double(&read);
}

struct name_lister {
	struct arena *arena;
	struct table seen;
	void (*handle)(void *context, struct str name);
	void *context;
};

static void list_names(struct name_lister *lister, struct expr *expr)
{
	if (expr->kind == EXPR_NAME && !equation_is_constant(expr->text) &&
	    !table_add(&lister->seen, lister->arena, &expr->text))
		lister->handle(lister->context, expr->text);
	for (struct expr *operand = expr->first; operand; operand = operand->next)
		list_names(lister, operand);
}

void equation_each_name(struct expr *tree, struct arena *scratch,
			void (*handle)(void *context, struct str name), void *context)
{
	list_names(&(struct name_lister){scratch, .handle = handle, .context = context}, tree);
}

struct str equation_excerpt(struct str text, size_t at)
{
	while (at && (char_is_alnum(text.ptr[at - 1]) || char_in(text.ptr[at - 1], "_$[.") ||
		      text.ptr[at - 1] & 0x80))
		at--;
	text = str_skip(text, at);
	if (text.len > EXCERPT_BYTES)
		text.len = utf8_character_start(text, EXCERPT_BYTES);
	return str_trim(text);
}
