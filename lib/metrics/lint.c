#include "metrics/lint.h"

#include "base/utf8.h"
#include "cmd/out.h"
#include "metrics/normalize.h"
#include "row/path.h"

/* Two generations of this size bound the memory. A metric's rows are never that far apart. */
enum { GENERATION_BYTES = 2 << 20 };

enum { EXCERPT_BYTES = 24 };

static const char *const keys[] = {"avg", "min", "max", NULL};
static const char *const aggregates[] = {"AVG", "MIN", "MAX", NULL};

struct metric {
	struct str key; /* document and path */
	struct str body;
	uint32_t line;
	int statistic; /* index in keys */
	bool reported;
};

static void report(struct linter *linter, const struct row *row, const char *format, ...)
	PRINTF(3, 4);

static void report(struct linter *linter, const struct row *row, const char *format, ...)
{
	va_list args;

	buf_set(&linter->message, row->path);
	buf_add(&linter->message, STR(": "));
	va_start(args, format);
	buf_vprintf(&linter->message, format, args);
	va_end(args);
	if (linter->findings && str_equal(buf_str(&linter->message), buf_str(&linter->reported)))
		return;
	buf_set(&linter->reported, buf_str(&linter->message));
	out_report(row->file, row->line, buf_str(&linter->message));
	linter->findings++;
	diag_raise(STATUS_FINDINGS);
}

static bool is_known_function(const struct linter *linter, struct str name)
{
	static const char *const known[] = {"AVG",      "MIN",    "MAX",    "SUM",
					    "STD",      "MEDIAN", "ROUND",  "TO_INT",
					    "QUANTILE", "MOD",    "CONCAT", NULL};

	for (size_t i = 0; i < linter->functions.count; i++)
		if (str_is(name, linter->functions.at[i]))
			return true;
	return str_lookup(name, known) >= 0;
}

static bool is_zero(const struct expr *expr)
{
	struct str digits;

	while (expr->kind == EXPR_SIGN && !str_is(expr->text, "~"))
		expr = expr->first;
	if (expr->kind != EXPR_NUMBER)
		return false;
	digits = expr->text;
	if (char_in(str_at(digits, 1), "xXoObB"))
		digits = str_skip(digits, 2);
	else
		for (size_t at = 0; at < digits.len; at++)
			digits.len = char_lower(digits.ptr[at]) == 'e' ? at : digits.len;
	return str_count(digits, '0') + str_count(digits, '.') + str_count(digits, '_') ==
	       digits.len;
}

static void check_parts(struct linter *linter, const struct row *row, const struct expr *expr)
{
	if (expr->kind == EXPR_CALL && !is_known_function(linter, expr->text))
		report(linter, row, "unknown function %.*s", STR_ARG(expr->text));
	if (expr->op >= OP_DIVIDE && expr->op <= OP_MODULO && is_zero(expr))
		report(linter, row, "division by zero");
	for (const struct expr *operand = expr->first; operand; operand = operand->next)
		check_parts(linter, row, operand);
}

/*
 * The aggregate that gives the equation its meaning: the only one, under constant factors or
 * ROUND. A ratio such as MAX(a) / MIN(b) has none, and may well be meant.
 */
static size_t find_outer(const struct expr *expr, const struct expr **outer)
{
	size_t count = 0;

	if (expr_is_aggregate(expr)) {
		*outer = expr;
		return expr->op == OP_DIVIDE || expr->op == OP_SUBTRACT ? 2 : 1;
	}
	for (const struct expr *operand = expr->first; operand; operand = operand->next)
		if (operand->op != OP_IF)
			count += find_outer(operand, outer);
	return count;
}

static struct metric *find_metric(struct linter *linter, const struct row *row)
{
	struct metric *metric;

	buf_set(&linter->key, (struct str){(const char *)&row->doc, sizeof(row->doc)});
	buf_add(&linter->key, row->file);
	buf_add_char(&linter->key, '\0');
	buf_add(&linter->key, path_parent(row->path));
	metric = table_find(&linter->recent.metrics, buf_str(&linter->key));
	return metric ? metric : table_find(&linter->older.metrics, buf_str(&linter->key));
}

static void remember_metric(struct linter *linter, const struct row *row, int statistic)
{
	struct generation *recent = &linter->recent;
	struct metric *metric;

	if (recent->bytes > GENERATION_BYTES) {
		arena_free(&linter->older.arena);
		linter->older = *recent;
		*recent = (struct generation){0};
	}
	metric = table_intern(&recent->metrics, &recent->arena, buf_str(&linter->key),
			      sizeof(*metric));
	metric->body = arena_copy(&recent->arena, buf_str(&linter->body));
	metric->line = row->line;
	metric->statistic = statistic;
	recent->bytes += sizeof(*metric) * 2 + linter->key.len + linter->body.len;
}

/* The body from a little before the byte at `at`, and not much further. */
static struct str excerpt(struct str body, size_t at)
{
	while (at && (char_is_alnum(body.ptr[at - 1]) || char_in(body.ptr[at - 1], "_$[.") ||
		      body.ptr[at - 1] & 0x80))
		at--;
	body = str_skip(body, at);
	if (body.len > EXCERPT_BYTES)
		body.len = utf8_character_start(body, EXCERPT_BYTES);
	return str_trim(body);
}

/* Constant factors come first, so that MAX(a) * 100 has the body of 100 * MIN(a). */
static void print_body(struct linter *linter, const struct expr *tree, const struct expr *outer)
{
	struct printer printer = {.out = &linter->body, .unnamed = outer};
	bool is_scaled = tree->kind == EXPR_PRODUCT && tree->first == outer;

	for (const struct expr *factor = tree->first; is_scaled && (factor = factor->next);)
		is_scaled = factor->op == OP_MULTIPLY && factor->kind == EXPR_NUMBER;
	linter->body.len = 0;
	for (const struct expr *factor = tree->last; is_scaled && factor != outer;
	     factor = factor->previous) {
		buf_add(&linter->body, factor->text);
		buf_add(&linter->body, STR(" * "));
	}
	expr_print(&printer, is_scaled ? outer : tree);
}

static void report_other_body(struct linter *linter, const struct row *row, int statistic,
			      const struct metric *first)
{
	struct str body = buf_str(&linter->body);
	size_t same = 0;

	while (same < body.len && body.ptr[same] == str_at(first->body, same))
		same++;
	report(linter, row, "the body differs: %s has '%.*s' where %s on line %u has '%.*s'",
	       keys[statistic], STR_ARG(excerpt(body, same)), keys[first->statistic], first->line,
	       STR_ARG(excerpt(first->body, same)));
}

static void check_statistic(struct linter *linter, const struct row *row, const struct expr *tree,
			    int statistic)
{
	const struct expr *outer = NULL;

	struct metric *metric;

	if (find_outer(tree, &outer) != 1 || !outer)
		return;
	if (str_lookup(outer->text, aggregates) != statistic)
		report(linter, row, "%s is computed with %.*s, not %s", keys[statistic],
		       STR_ARG(outer->text), aggregates[statistic]);
	print_body(linter, tree, outer);
	metric = find_metric(linter, row);
	if (!metric) {
		remember_metric(linter, row, statistic);
	} else if (!metric->reported && !str_equal(metric->body, buf_str(&linter->body))) {
		metric->reported = true;
		report_other_body(linter, row, statistic, metric);
	}
}

size_t lint_equation(struct linter *linter, const struct row *row, const struct expr *tree)
{
	int statistic = str_lookup(path_last(row->path), keys);

	linter->findings = 0;
	check_parts(linter, row, tree);
	if (statistic >= 0)
		check_statistic(linter, row, tree, statistic);
	return linter->findings;
}

void linter_free(struct linter *linter)
{
	arena_free(&linter->recent.arena);
	arena_free(&linter->older.arena);
	buf_free(&linter->key);
	buf_free(&linter->body);
	buf_free(&linter->message);
	buf_free(&linter->reported);
}
