#include "spec/checks.h"

#include "base/nearest_word.h"
#include "expr/evaluate.h"
#include "format/format.h"
#include "spec/param.h"

void checks_allow_name(struct checks *checks, struct arena *arena, struct str argument)
{
	struct buf dotted = {0};

	VEC_PUSH(checks->arguments, argument);
	for (argument = str_skip(argument, str_starts(argument, STR("/"))); argument.len;) {
		buf_add(&dotted, str_cut(&argument, '/'));
		table_add_key(&checks->names, arena, buf_str(&dotted));
		buf_add_char(&dotted, '.');
	}
	buf_free(&dotted);
}

static bool refuse_name(const struct checks *checks, const struct shape_check *shape,
			const struct node *place, struct str name)
{
	struct nearest nearest = {.word = name};

	for (size_t i = 0; i < checks->arguments.count; i++)
		nearest_offer(&nearest, checks->arguments.at[i]);
	error_format(shape->error, shape->file, place->line,
		     "the check uses '%.*s', which is no argument", STR_ARG(name));
	nearest_add_hint(&nearest, &shape->error->message);
	if (str_has(nearest.best, '/'))
		buf_add_cstr(&shape->error->message, ", written with a dot for each slash");
	return false;
}

static bool is_argument(const struct expr *expr)
{
	return expr->kind == EXPR_NAME && !evaluate_is_constant(expr->text);
}

static bool can_evaluate(const struct checks *checks, const struct shape_check *shape,
			 const struct node *place, const struct expr *expr)
{
	if (evaluate_is_bitwise(expr))
		return SHAPE_FAIL(shape, place, "a check has no &, | or ~; write and, or and not");
	if (expr->kind == EXPR_CALL && !evaluate_knows_call(expr))
		return SHAPE_FAIL(shape, place,
				  "the check calls %.*s; there are len(x), min(...) and max(...)",
				  STR_ARG(expr->text));
	if (is_argument(expr) && !table_find(&checks->names, expr->text))
		return refuse_name(checks, shape, place, expr->text);
	for (const struct expr *operand = expr->first; operand; operand = operand->next)
		if (!can_evaluate(checks, shape, place, operand))
			return false;
	return true;
}

static bool read_check(struct checks *checks, struct arena *arena, const struct shape_check *shape,
		       const struct node *entry)
{
	static const char *const keys[] = {"assert", "message", NULL};
	const struct node *assertion = spec_field(entry, "assert");
	const struct node *message = spec_field(entry, "message");
	struct expr_fault fault;
	struct check check;

	if (!expect_keys(shape, entry, keys, "a check") || !spec_expect_text(shape, assertion) ||
	    !spec_expect_text(shape, message))
		return false;
	if (!assertion)
		return SHAPE_FAIL(shape, entry, "the check needs assert");
	check.text = str_trim(node_value(assertion));
	check.message = message ? str_trim(node_value(message)) : STR("a check failed");
	check.line = assertion->line;
	check.assertion = expr_parse(arena, check.text, &fault);
	if (!check.assertion)
		return SHAPE_FAIL(shape, assertion, "malformed check: %s, after '%.*s'",
				  fault.reason, STR_ARG(((struct str){check.text.ptr, fault.at})));
	VEC_PUSH(checks->list, check);
	return can_evaluate(checks, shape, assertion, check.assertion);
}

bool checks_read(struct checks *checks, struct arena *arena, const struct shape_check *shape,
		 const struct node *list)
{
	checks->file = shape->file;
	if (!expect_type(shape, list, TYPE_SEQ, "checks"))
		return false;
	FOR_CHILDREN (entry, list)
		if (!read_check(checks, arena, shape, entry))
			return false;
	return true;
}

/* One check on one document. */
struct check_run {
	const struct node *root;
	struct problems *problems;
	const struct table *invalid; /* the addresses of values with a problem at or below them */
	bool uses_invalid, lacks_value, mentions_none;
	bool lacks_truth; /* a missing value is an operand of and, or or not */
	struct table described;
	const struct node *first_given;
};

static void survey(struct check_run *run, const struct expr *expr, bool is_truth)
{
	if (is_argument(expr)) {
		const struct node *node = evaluate_look_up(run->root, expr->text);

		run->uses_invalid |= table_find_address(run->invalid, node) != NULL;
		run->uses_invalid |= node && node_is_placeholder(node);
		run->lacks_value |= !node;
		run->lacks_truth |= !node && is_truth;
	} else if (expr->kind == EXPR_NAME) {
		run->mentions_none |= char_lower(expr->text.ptr[0]) == 'n';
	}
	for (const struct expr *operand = expr->first; operand; operand = operand->next)
		survey(run, operand,
		       expr->kind == EXPR_AND || expr->kind == EXPR_OR || expr->kind == EXPR_NOT);
}

static void describe_value(struct check_run *run, struct str name)
{
	const struct node *node = evaluate_look_up(run->root, name);
	struct buf *text = &run->problems->text;

	buf_printf(text, "%s %.*s = ", run->described.count == 1 ? " with" : ",", STR_ARG(name));
	if (!node || node->type == TYPE_NULL)
		buf_add_cstr(text, "None");
	else if (node_is_collection(node))
		buf_printf(text, "%zu item%s", node_count(node), node_count(node) == 1 ? "" : "s");
	else
		format_show_inline(text, node);
	if (node && node->line == 0)
		buf_add_cstr(text, " (default)");
	else if (!run->first_given)
		run->first_given = node;
}

static void describe_values(struct check_run *run, const struct expr *expr)
{
	if (is_argument(expr) &&
	    !table_add(&run->described, run->problems->arena, (void *)&expr->text))
		describe_value(run, expr->text);
	for (const struct expr *operand = expr->first; operand; operand = operand->next)
		describe_values(run, operand);
}

static void run_check(struct check_run run, const struct check *check, struct str file,
		      enum yaml_version version)
{
	struct evaluator evaluator = {run.root, run.problems->arena, version};
	struct buf *text = &run.problems->text;
	struct expr_value result;
	bool has_result;

	survey(&run, check->assertion, false);
	if (run.uses_invalid || (run.lacks_value && !run.mentions_none && !run.lacks_truth))
		return;
	evaluator.missing_is_none = run.mentions_none;
	has_result = evaluate(&evaluator, check->assertion, &result);
	if (has_result ? expr_value_is_true(result) : run.lacks_value)
		return;
	if (has_result)
		buf_add(text, check->message);
	else
		buf_printf(text, "cannot evaluate a check: %s", evaluator.fault);
	buf_printf(text, ": %.*s (%.*s:%u)", STR_ARG(check->text), STR_ARG(file), check->line);
	describe_values(&run, check->assertion);
	problems_add_placeless(run.problems, run.first_given ? run.first_given : run.root);
}

void checks_run(const struct checks *checks, const struct node *root, enum yaml_version version,
		struct problems *problems)
{
	struct table invalid = {0};

	for (size_t i = 0; checks->list.count && i < problems->list.count; i++)
		for (const struct node *node = problems->list.at[i].invalid; node;
		     node = node->parent)
			table_intern_address(&invalid, problems->arena, node, sizeof(struct str));
	for (size_t i = 0; i < checks->list.count; i++)
		run_check((struct check_run){root, problems, &invalid}, &checks->list.at[i],
			  checks->file, version);
}

void checks_free(struct checks *checks)
{
	free(checks->list.at);
	free(checks->arguments.at);
}
