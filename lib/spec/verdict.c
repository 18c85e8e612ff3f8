#include "spec/verdict.h"

#include "cmd/diag.h"
#include "cmd/output.h"
#include "expr/evaluate.h"
#include "format/yaml/emit.h"
#include "row/path.h"

struct buf *verdict_begin(struct verdict *verdict, const struct node *node, struct str below)
{
	struct buf *text = &verdict->text;

	text->len = 0;
	node_add_path(text, node);
	buf_add(text, below);
	buf_add_cstr(text, text->len ? ": " : "the document: ");
	return text;
}

void verdict_keep(struct verdict *verdict, const struct node *node)
{
	while (node->line == 0 && node->parent)
		node = node->parent;
	VEC_PUSH(verdict->problems,
		 (struct problem){node->line ? node->line : 1,
				  arena_copy(verdict->arena, buf_str(&verdict->text)),
				  verdict->problems.count});
}

/* The values that a check uses. */
struct involved {
	struct verdict *verdict;
	struct table names;
	const struct node *first_given;
	bool describes;
	bool lacks_value, mentions_none;
};

static void describe(struct involved *involved, struct str name, const struct node *node)
{
	struct buf *text = &involved->verdict->text;

	buf_printf(text, "%s %.*s = ", involved->names.count == 1 ? " with" : ",", STR_ARG(name));
	if (!node) {
		buf_add_cstr(text, "None");
		return;
	}
	if (node_is_collection(node))
		buf_printf(text, "%u item%s", node->count, node->count == 1 ? "" : "s");
	else
		emit_flow(text, node, &MANNER_DEFAULT);
	if (node->line == 0)
		buf_add_cstr(text, " (default)");
	else if (!involved->first_given)
		involved->first_given = node;
}

static bool visit_names(struct involved *involved, const struct expr *expr)
{
	if (expr->kind == EXPR_NAME && !evaluate_is_constant(expr->text)) {
		const struct node *node =
			evaluate_look_up(involved->verdict->tree->root, expr->text);

		if (involved->describes &&
		    !table_add(&involved->names, involved->verdict->arena, (void *)&expr->text))
			describe(involved, expr->text, node);
		involved->lacks_value |= !node;
		return !node || !(node->flags & NODE_INVALID);
	}
	involved->mentions_none |= expr->kind == EXPR_NAME && char_lower(expr->text.ptr[0]) == 'n';
	for (const struct expr *operand = expr->first; operand; operand = operand->next)
		if (!visit_names(involved, operand))
			return false;
	return true;
}

void verdict_run_check(struct verdict *verdict, const struct spec *spec, const struct check *check)
{
	struct evaluator evaluator = {verdict->tree->root, verdict->arena, NULL};
	struct involved involved = {.verdict = verdict};
	struct datum result;

	if (!visit_names(&involved, check->assertion) ||
	    (involved.lacks_value && !involved.mentions_none))
		return;
	if (evaluate(&evaluator, check->assertion, &result) ? datum_is_true(result)
							    : involved.lacks_value)
		return;
	verdict->text.len = 0;
	if (evaluator.fault)
		buf_printf(&verdict->text, "cannot evaluate a check: %s", evaluator.fault);
	else
		buf_add(&verdict->text, check->message);
	buf_printf(&verdict->text, ": %.*s (%.*s:%u)", STR_ARG(check->text), STR_ARG(spec->file),
		   check->line);
	involved.describes = true;
	visit_names(&involved, check->assertion);
	verdict_keep(verdict, involved.first_given ? involved.first_given : verdict->tree->root);
}

static int compare_problems(const void *left, const void *right)
{
	const struct problem *a = left;
	const struct problem *b = right;

	if (a->line != b->line)
		return a->line < b->line ? -1 : 1;
	return a->arrival < b->arrival ? -1 : 1;
}

void verdict_report(struct verdict *verdict)
{
	const struct tree *tree = verdict->tree;
	struct problem *problems = verdict->problems.at;

	qsort(problems, verdict->problems.count, sizeof(*problems), compare_problems);
	for (size_t i = 0; i < verdict->problems.count; i++)
		diag_note(tree->file, problems[i].line, "%s", problems[i].text.ptr);
	if (diag_has_relay())
		row_write_error(tree->file, tree->doc, problems[0].line, problems[0].text);
	verdict->problems.count = 0;
	diag_raise(STATUS_FINDINGS);
}
