#include "schema/evaluation.h"

#include "regex/ecma_dialect.h"

/* Outcomes are remembered for each scope, and n resources can make more than 2^n scopes. */
#define LIMIT_DYNAMIC_SCOPES 10000

void visit_note_fault(struct visit *visit, struct note fault)
{
	visit->outcome.failed = true;
	fault.node = fault.node ? fault.node : visit->node;
	fault.schema = visit->schema;
	if (visit->wants & WANT_FAULTS)
		outcome_add_fault(&visit->outcome, visit->run->arena, fault);
}

void visit_fail(struct visit *visit, const struct node *node, const char *format, ...)
{
	struct note fault = {NOTE_WORDED, node};
	struct buf text = {0};
	va_list args;

	if (visit->wants & WANT_FAULTS) {
		va_start(args, format);
		buf_vprintf(&text, format, args);
		va_end(args);
		fault.text = arena_copy(visit->run->arena, buf_str(&text));
		buf_free(&text);
	}
	visit_note_fault(visit, fault);
}

bool visit_matches(struct visit *visit, struct text_pattern *pattern, struct str text)
{
	struct schema_run *run = visit->run;

	if (!pattern->regex &&
	    !registry_compile_pattern(run->registry, pattern, &ecma_dialect,
				      visit->schema->resource->file->name, run->error))
		return false;
	return regex_search(pattern->regex, text, run->error) == REGEX_MATCH;
}

struct scope_entry {
	struct str key;
	struct dynamic_scope scope;
};

/* Equal scopes are the same object, so that their addresses can be compared. */
void visit_enter_scope(struct visit *visit)
{
	struct schema_run *run = visit->run;
	struct dynamic_scope inner = {visit->schema->resource, visit->scope};
	struct scope_entry *kept;

	if (!inner.resource || inner.resource->dynamic_anchors.count == 0)
		return;
	for (const struct dynamic_scope *scope = visit->scope; scope; scope = scope->outer)
		if (scope->resource == inner.resource)
			return;
	kept = table_intern(&run->scopes, run->arena, STR_OF_BYTES(inner), sizeof(*kept));
	kept->scope = inner;
	visit->scope = &kept->scope;
	if (run->scopes.count > LIMIT_DYNAMIC_SCOPES)
		error_format(run->error, inner.resource->file->name, visit->schema->line,
			     "dynamic anchors combine in more ways than the limit of %d",
			     LIMIT_DYNAMIC_SCOPES);
}

const struct schema *visit_target(const struct visit *visit, const struct reference *reference)
{
	const struct schema *target = reference->target;
	struct str name = reference->text;

	if (!reference->is_dynamic)
		return target;
	str_cut(&name, '#');
	if (registry_named(&target->resource->dynamic_anchors, name) != target)
		return target;
	for (const struct dynamic_scope *scope = visit->scope; scope; scope = scope->outer) {
		const struct schema *outer =
			registry_named(&scope->resource->dynamic_anchors, name);

		target = outer ? outer : target;
	}
	return target;
}
