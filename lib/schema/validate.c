#include "schema/validate.h"

#include "schema/assertions.h"
#include "schema/error_messages.h"
#include "schema/references.h"

/* Schemas within schemas, references included. A worker thread's stack must hold them. */
#define LIMIT_SCHEMA_DEPTH 1500

/* Remembering only the outcomes that took some work saves memory, and still stops any doubling. */
enum { STEPS_WORTH_REMEMBERING = 64 };

static struct outcome apply(const struct visit *outer, const struct schema *schema,
			    const struct node *node, unsigned wants);

static struct arena *arena_of(const struct visit *visit)
{
	return visit->run->arena;
}

static void add_part(struct visit *visit, struct outcome part)
{
	outcome_add_part(&visit->outcome, arena_of(visit), &part);
}

static void apply_in_place(struct visit *visit, const struct schema *schema)
{
	if (schema && visit_goes_on(visit))
		add_part(visit, apply(visit, schema, visit->node, visit->wants));
}

/* For a schema that the value need not pass. If it does, what the schema noted counts. */
static bool try_in_place(struct visit *visit, const struct schema *schema)
{
	struct outcome part =
		apply(visit, schema, visit->node, visit->wants & ~(unsigned)WANT_FAULTS);

	if (!part.failed)
		add_part(visit, part);
	return !part.failed;
}

struct remembered_outcome {
	struct str key;
	struct outcome outcome;
};

static struct outcome apply_remembering(struct visit *visit, const struct schema *schema)
{
	struct schema_run *run = visit->run;
	uintptr_t key[] = {(uintptr_t)schema, (uintptr_t)visit->node, (uintptr_t)visit->scope,
			   visit->wants};
	struct remembered_outcome *entry = table_find(&run->remembered, STR_OF_BYTES(key));
	size_t steps = run->steps;
	struct outcome outcome;

	if (entry)
		return entry->outcome;
	outcome = apply(visit, schema, visit->node, visit->wants);
	if (run->steps - steps >= STEPS_WORTH_REMEMBERING) {
		entry = table_intern(&run->remembered, run->arena, STR_OF_BYTES(key),
				     sizeof(*entry));
		entry->outcome = outcome;
	}
	return outcome;
}

static void apply_reference(struct visit *visit, struct reference *reference)
{
	struct schema_run *run = visit->run;
	struct resource *resource = visit->schema->resource;

	if (!reference || !visit_goes_on(visit))
		return;
	if (run->depth > LIMIT_SCHEMA_DEPTH)
		error_format(run->error, resource->file->name, reference->line,
			     "the reference '%.*s' leads on without end, or past the limit of %d "
			     "schemas within one another",
			     STR_ARG(reference->text), LIMIT_SCHEMA_DEPTH);
	else if (resolve_reference(run->registry, resource, reference, run->error))
		add_part(visit, apply_remembering(visit, visit_target(visit, reference)));
}

static void fail_with_nearest(struct visit *visit, struct schema_list branches)
{
	struct outcome *outcomes;

	visit->outcome.failed = true;
	if (!visit_goes_on(visit))
		return;
	outcomes = mem_resize(NULL, branches.count, sizeof(*outcomes));
	for (size_t i = 0; i < branches.count; i++)
		outcomes[i] = apply(visit, branches.at[i], visit->node, visit->wants);
	add_part(visit, outcome_of_nearest(arena_of(visit), outcomes, branches.count));
	free(outcomes);
}

/* Every branch that passes evaluates keys, but only the first gives its defaults. */
static void apply_any_of(struct visit *visit, struct schema_list branches)
{
	unsigned wants = visit->wants;
	bool passed = false;

	if (branches.count == 0 || !visit_goes_on(visit))
		return;
	for (size_t i = 0; i < branches.count && (!passed || wants & WANT_EVALUATED); i++) {
		passed |= try_in_place(visit, branches.at[i]);
		visit->wants = passed ? wants & ~(unsigned)WANT_DEFAULTS : wants;
	}
	visit->wants = wants;
	if (!passed)
		fail_with_nearest(visit, branches);
}

static void apply_one_of(struct visit *visit, struct schema_list branches)
{
	size_t passed[2];
	size_t count = 0;

	if (branches.count == 0 || !visit_goes_on(visit))
		return;
	for (size_t i = 0; i < branches.count && count < COUNT_OF(passed); i++)
		if (try_in_place(visit, branches.at[i]))
			passed[count++] = i;
	if (count == 0)
		fail_with_nearest(visit, branches);
	else if (count > 1)
		assertions_fail_ambiguous(visit, branches.at[passed[0]], branches.at[passed[1]]);
}

static void apply_dependencies(struct visit *visit, struct property_set *dependencies)
{
	FOR_CHILDREN (child, dependencies && visit->kinds & KIND_OBJECT ? visit->node : NULL) {
		const struct property *property =
			properties_find(dependencies, &visit->run->registry->arena, child);

		apply_in_place(visit, property ? property->schema : NULL);
	}
}

static void apply_branches(struct visit *visit)
{
	const struct schema *schema = visit->schema;
	unsigned wants = visit->wants;

	if (!(wants & WANT_BRANCH_DEFAULTS))
		visit->wants &= ~(unsigned)WANT_DEFAULTS;
	apply_any_of(visit, schema->any_of);
	apply_one_of(visit, schema->one_of);
	if (schema->condition && visit_goes_on(visit))
		apply_in_place(visit, try_in_place(visit, schema->condition) ? schema->then
									     : schema->otherwise);
	apply_dependencies(visit, schema->dependent_keys);
	apply_dependencies(visit, schema->dependent_schemas);
	visit->wants = wants;
}

static void apply_logic(struct visit *visit)
{
	const struct schema *schema = visit->schema;

	apply_reference(visit, schema->reference);
	apply_reference(visit, schema->dynamic_reference);
	for (size_t i = 0; i < schema->all_of.count; i++)
		apply_in_place(visit, schema->all_of.at[i]);
	apply_branches(visit);
	if (schema->opposite && visit_goes_on(visit) &&
	    !apply(visit, schema->opposite, visit->node, WANT_VERDICT).failed)
		assertions_fail_opposite(visit);
}

static void add_note(struct visit *visit, struct note **notes, struct note note)
{
	*notes = notes_join(arena_of(visit), *notes, note_keep(arena_of(visit), note));
}

static void note_evaluated(struct visit *visit, const struct node *child)
{
	if (visit->wants & WANT_EVALUATED)
		add_note(visit, &visit->outcome.evaluated, (struct note){NOTE_EVALUATED, child});
}

static void apply_to_child(struct visit *visit, const struct schema *schema,
			   const struct node *child, bool is_named)
{
	struct outcome outcome =
		apply(visit, schema, child, visit->wants & ~(unsigned)WANT_EVALUATED);

	outcome_add_child(&visit->outcome, arena_of(visit), &outcome, is_named);
	note_evaluated(visit, child);
}

/* For a child that nothing else in the schema speaks of. */
static void apply_to_other(struct visit *visit, const struct schema *schema,
			   const struct node *child)
{
	if (!schema->is_false) {
		apply_to_child(visit, schema, child, false);
		return;
	}
	if (visit->kinds & KIND_OBJECT)
		visit_note_fault(visit, (struct note){NOTE_UNKNOWN_KEY, child});
	else
		visit_fail(visit, child, "the list may not have this item");
	note_evaluated(visit, child);
}

static void apply_contains(struct visit *visit)
{
	size_t matches = 0;

	FOR_CHILDREN (item, visit->node) {
		if (apply(visit, visit->schema->contains, item, WANT_VERDICT).failed)
			continue;
		matches++;
		if (visit->schema->contains_evaluates)
			note_evaluated(visit, item);
	}
	assertions_check_matches(visit, matches);
}

static void apply_to_items(struct visit *visit)
{
	const struct schema *schema = visit->schema;
	const struct node *item = node_first(visit->node);

	for (size_t i = 0; item && i < schema->first_items.count && visit_goes_on(visit); i++) {
		apply_to_child(visit, schema->first_items.at[i], item, false);
		item = node_next(item);
	}
	for (; item && schema->other_items && visit_goes_on(visit); item = node_next(item))
		apply_to_other(visit, schema->other_items, item);
	if (schema->contains && visit_goes_on(visit))
		apply_contains(visit);
}

static void apply_to_key(struct visit *visit, const struct node *child)
{
	struct arena *arena = arena_of(visit);
	struct node *key = node_new(arena, STR_NONE, child->line);
	struct outcome outcome;

	node_set(arena, key, TYPE_STR, STR_NONE, node_key_text(arena, child));
	outcome = apply(visit, visit->schema->key_names, key, visit->wants & WANT_FAULTS);
	if (outcome.failed)
		visit_note_fault(visit, (struct note){NOTE_BAD_KEY, child, .left = outcome.faults});
}

/* Returns whether a pattern matched. */
static bool apply_key_patterns(struct visit *visit, const struct node *child)
{
	const struct property_set *patterns = visit->schema->key_patterns;
	struct str key = node_key_text(arena_of(visit), child);
	bool matched = false;

	for (size_t i = 0; i < patterns->count && visit_goes_on(visit); i++) {
		if (!visit_matches(visit, patterns->at[i].pattern, key))
			continue;
		matched = true;
		apply_to_child(visit, patterns->at[i].schema, child, false);
	}
	return matched;
}

static void apply_to_entry(struct visit *visit, const struct node *child)
{
	const struct schema *schema = visit->schema;
	const struct property *property =
		properties_find(schema->properties, &visit->run->registry->arena, child);
	bool matched;

	if (schema->key_names)
		apply_to_key(visit, child);
	if (property)
		apply_to_child(visit, property->schema, child, true);
	matched = schema->key_patterns && apply_key_patterns(visit, child);
	if (!property && !matched && schema->other_keys)
		apply_to_other(visit, schema->other_keys, child);
}

static bool may_have_default(const struct schema *schema)
{
	return schema->fallback || schema->reference || schema->all_of.count == 1;
}

static void note_defaults(struct visit *visit, const struct property_set *properties)
{
	for (const struct property *at = properties->at; at < properties->at + properties->count;
	     at++)
		if (may_have_default(at->schema) && !node_find_unmarked(visit->node, at->key))
			add_note(visit, &visit->outcome.defaults,
				 (struct note){NOTE_DEFAULT, visit->node, at->schema,
					       .text = at->key});
}

static void apply_to_entries(struct visit *visit)
{
	const struct schema *schema = visit->schema;

	if (!schema->properties && !schema->key_patterns && !schema->other_keys &&
	    !schema->key_names)
		return;
	for (const struct node *child = node_first(visit->node); child && visit_goes_on(visit);
	     child = node_next(child))
		apply_to_entry(visit, child);
	if (visit->wants & WANT_DEFAULTS && schema->properties)
		note_defaults(visit, schema->properties);
}

static void apply_to_unevaluated(struct visit *visit, const struct schema *schema)
{
	note_list notes = notes_list(arena_of(visit), visit->outcome.evaluated);
	struct arena scratch = {0};
	struct table evaluated = {0};

	for (size_t i = 0; i < notes.count; i++)
		table_intern(&evaluated, &scratch, STR_OF_BYTES(notes.at[i]->node),
			     sizeof(struct str));
	FOR_CHILDREN (child, visit->node)
		if (visit_goes_on(visit) && !table_find(&evaluated, STR_OF_BYTES(child)))
			apply_to_other(visit, schema, child);
	arena_free(&scratch);
	free(notes.at);
}

static void apply_keywords(struct visit *visit)
{
	const struct schema *unevaluated = NULL;

	if (visit->kinds & (KIND_ARRAY | KIND_OBJECT))
		unevaluated = visit->kinds & KIND_ARRAY ? visit->schema->unevaluated_items
							: visit->schema->unevaluated_keys;
	visit->wants |= unevaluated ? WANT_EVALUATED : 0;
	visit_enter_scope(visit);
	if (visit->kinds & KIND_ARRAY)
		apply_to_items(visit);
	if (visit->kinds & KIND_OBJECT)
		apply_to_entries(visit);
	apply_logic(visit);
	if (unevaluated && visit_goes_on(visit) && !visit->outcome.is_wrong_kind)
		apply_to_unevaluated(visit, unevaluated);
}

static struct outcome apply(const struct visit *outer, const struct schema *schema,
			    const struct node *node, unsigned wants)
{
	struct schema_run *run = outer->run;
	struct visit visit = {run, schema, node, outer->scope, wants, outer->kinds, {node}};

	if (node != outer->node)
		visit.kinds = kinds_of_node(node, run->registry->version);
	run->steps++;
	run->depth++;
	if (visit_goes_on(&visit) && assertions_check(&visit) && visit_goes_on(&visit))
		apply_keywords(&visit);
	run->depth--;
	return visit.outcome;
}

struct outcome schema_evaluate(struct schema_run *run, const struct schema *schema,
			       const struct node *node, unsigned wants)
{
	return apply(&(struct visit){.run = run}, schema, node, wants);
}

/* Most values are valid, and the verdict alone takes far less work than the faults. */
bool schema_validate(struct registry *registry, const struct schema *schema,
		     const struct node *node, struct problems *problems, struct error *error)
{
	struct schema_run run = {registry, problems->arena, error};
	struct outcome outcome = schema_evaluate(&run, schema, node, WANT_VERDICT);

	if (outcome.failed)
		outcome = schema_evaluate(&run, schema, node, WANT_FAULTS);
	if (outcome.failed && !error_is_set(error))
		error_messages_add(problems, outcome.faults, registry->version);
	return !error_is_set(error);
}
