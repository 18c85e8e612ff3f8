#include "schema/evaluation.h"

#include "regex/ecma_dialect.h"

/* Results are cached for each scope, and n resources can make more than 2^n scopes. */
#define LIMIT_DYNAMIC_SCOPES 10000

void evaluation_add_fault(struct evaluation *eval, struct note fault)
{
	eval->result.failed = true;
	fault.node = fault.node ? fault.node : eval->node;
	fault.schema = eval->schema;
	if (!(eval->wants & WANT_FAULTS))
		return;
	eval->run->faults_noted++;
	result_add_fault(&eval->result, eval->run->arena, fault);
}

void evaluation_fail(struct evaluation *eval, const struct node *node, const char *format, ...)
{
	struct note fault = {NOTE_WORDED, node};
	struct buf text = {0};
	va_list args;

	if (eval->wants & WANT_FAULTS) {
		va_start(args, format);
		buf_vprintf(&text, format, args);
		va_end(args);
		fault.text = arena_take(eval->run->arena, &text);
	}
	evaluation_add_fault(eval, fault);
}

bool evaluation_matches(struct evaluation *eval, struct text_pattern *pattern, struct str text)
{
	struct schema_run *run = eval->run;

	if (!pattern->regex &&
	    !registry_compile_pattern(run->registry, pattern,
				      run->registry->dialect ? run->registry->dialect
							     : &ecma_dialect,
				      eval->schema->resource->file->name, run->error))
		return false;
	return regex_search(pattern->regex, text, run->error) == REGEX_MATCH;
}

struct scope_entry {
	struct str key;
	struct dynamic_scope scope;
};

/* Equal scopes are the same object, so that their addresses can be compared. */
void evaluation_enter_scope(struct evaluation *eval)
{
	struct schema_run *run = eval->run;
	struct dynamic_scope inner = {eval->schema->resource, eval->scope};
	struct scope_entry *kept;

	if (!inner.resource || inner.resource->dynamic_anchors.count == 0)
		return;
	for (const struct dynamic_scope *scope = eval->scope; scope; scope = scope->outer)
		if (scope->resource == inner.resource)
			return;
	kept = table_intern(&run->scopes, run->arena, STR_OF_BYTES(inner), sizeof(*kept));
	kept->scope = inner;
	eval->scope = &kept->scope;
	if (run->scopes.count > LIMIT_DYNAMIC_SCOPES)
		error_format(run->error, inner.resource->file->name, eval->schema->line,
			     "dynamic anchors combine in more ways than the limit of %d",
			     LIMIT_DYNAMIC_SCOPES);
}

const struct schema *evaluation_target(const struct evaluation *eval,
				       const struct reference *reference)
{
	const struct schema *target = reference->target;
	struct str name = reference->text;

	if (!reference->is_dynamic)
		return target;
	str_cut(&name, '#');
	if (registry_named(&target->resource->dynamic_anchors, name) != target)
		return target;
	for (const struct dynamic_scope *scope = eval->scope; scope; scope = scope->outer) {
		const struct schema *outer =
			registry_named(&scope->resource->dynamic_anchors, name);

		target = outer ? outer : target;
	}
	return target;
}
