#include "schema/validate.h"

#include "model/outline_tree.h"
#include "schema/assertions.h"
#include "schema/error_messages.h"
#include "schema/parallel_children.h"
#include "schema/references.h"

/* Schemas within schemas, references included. A worker thread's stack must hold them. */
#define LIMIT_SCHEMA_DEPTH 1500

/*
 * With shared references, the work can double at each level of a schema. Caching results stops
 * that, and caching only those that took this many steps saves memory.
 */
enum { STEPS_WORTH_CACHING = 64 };

enum { FEW_BRANCHES = 8, FAULTS_AT_ONCE = 100000, FAULTS_PER_FAILURE = 2 * FEW_BRANCHES };

static struct schema_result evaluate(const struct evaluation *outer, const struct schema *schema,
				     const struct node *node, unsigned wants, unsigned kinds);

/* Most schemas ask only for a type, and most values have it. */
static inline struct schema_result apply(const struct evaluation *outer,
					 const struct schema *schema, const struct node *node,
					 unsigned wants)
{
	unsigned kinds = kinds_of_node(node, outer->run->registry->version);

	if (node_is_placeholder(node) && !schema->is_false)
		return (struct schema_result){node, .is_assumed = schema->free_kinds != KIND_ANY};
	outer->run->steps++;
	if (kinds & schema->free_kinds)
		return (struct schema_result){node};
	return evaluate(outer, schema, node, wants, kinds);
}

static struct arena *arena_of(const struct evaluation *eval)
{
	return eval->run->arena;
}

/* Without other wants a result has no notes, and this is all of adding it. */
static inline void add_verdict(struct evaluation *eval, const struct schema_result *other)
{
	eval->result.failed |= other->failed;
	eval->result.is_assumed |= other->is_assumed;
}

static inline void add_part(struct evaluation *eval, struct schema_result part)
{
	if (eval->wants == WANT_VERDICT)
		add_verdict(eval, &part);
	else
		result_add_part(&eval->result, arena_of(eval), &part);
}

static void apply_in_place(struct evaluation *eval, const struct schema *schema)
{
	if (schema && evaluation_goes_on(eval))
		add_part(eval, apply(eval, schema, eval->node, eval->wants));
}

enum verdict { VERDICT_FAILS, VERDICT_PASSES, VERDICT_ASSUMED };

static enum verdict verdict_of(struct schema_result result)
{
	return result.failed ? VERDICT_FAILS : result.is_assumed ? VERDICT_ASSUMED : VERDICT_PASSES;
}

/*
 * Applies a branch that is allowed to fail. Its evaluated keys and defaults count only if it
 * passes.
 */
static enum verdict try_in_place(struct evaluation *eval, const struct schema *schema)
{
	struct schema_result part =
		apply(eval, schema, eval->node, eval->wants & ~(unsigned)WANT_FAULTS);

	if (!part.failed)
		add_part(eval, part);
	return verdict_of(part);
}

struct cached_result {
	struct str key;
	struct schema_result result;
};

static struct schema_result apply_remembering(struct evaluation *eval, const struct schema *schema)
{
	struct schema_run *run = eval->run;
	uintptr_t key[] = {(uintptr_t)schema, (uintptr_t)eval->node, (uintptr_t)eval->scope,
			   eval->wants};
	struct cached_result *entry = table_find(&run->cache, STR_OF_BYTES(key));
	size_t steps = run->steps;
	struct schema_result result;

	if (entry)
		return entry->result;
	result = apply(eval, schema, eval->node, eval->wants);
	if (run->steps - steps >= STEPS_WORTH_CACHING) {
		entry = table_intern(&run->cache, run->arena, STR_OF_BYTES(key), sizeof(*entry));
		entry->result = result;
	}
	return result;
}

static void apply_reference(struct evaluation *eval, struct reference *reference)
{
	struct schema_run *run = eval->run;
	struct resource *resource = eval->schema->resource;

	if (!reference || !evaluation_goes_on(eval))
		return;
	if (run->depth > LIMIT_SCHEMA_DEPTH)
		error_format(run->error, resource->file->name, reference->line,
			     "the reference '%.*s' leads on without end, or past the limit of %d "
			     "schemas within one another",
			     STR_ARG(reference->text), LIMIT_SCHEMA_DEPTH);
	else if (resolve_reference(run->registry, resource, reference, run->error))
		add_part(eval, apply_remembering(eval, evaluation_target(eval, reference)));
}

/*
 * Finding the nearest branch notes the faults of all, and the notes stay. With many wrong values
 * and many branches, only the first values and then a few more get that effort.
 */
static bool can_afford_nearest(struct schema_run *run, struct schema_list branches)
{
	run->faults_earned += FAULTS_PER_FAILURE;
	return branches.count <= FEW_BRANCHES ||
	       run->faults_noted < FAULTS_AT_ONCE + run->faults_earned;
}

static void fail_with_nearest(struct evaluation *eval, struct schema_list branches)
{
	struct schema_result *results;

	eval->result.failed = true;
	if (!evaluation_goes_on(eval))
		return;
	if (!can_afford_nearest(eval->run, branches)) {
		assertions_fail_branches(eval, branches);
		return;
	}
	results = mem_resize(NULL, branches.count, sizeof(*results));
	for (size_t i = 0; i < branches.count; i++)
		results[i] = apply(eval, branches.at[i], eval->node, eval->wants);
	add_part(eval, result_of_nearest(arena_of(eval), results, branches.count));
	free(results);
}

/* Every branch that passes evaluates keys, but only the first gives its defaults. */
static void apply_any_of(struct evaluation *eval, struct schema_list branches)
{
	unsigned wants = eval->wants;
	bool passed = false;

	if (branches.count == 0 || !evaluation_goes_on(eval))
		return;
	for (size_t i = 0; i < branches.count && (!passed || wants & WANT_EVALUATED); i++) {
		passed |= try_in_place(eval, branches.at[i]) != VERDICT_FAILS;
		eval->wants = passed ? wants & ~(unsigned)WANT_DEFAULTS : wants;
	}
	eval->wants = wants;
	if (!passed)
		fail_with_nearest(eval, branches);
}

/* In {"required": ["k"], "properties": {"k": ...}}, a const, enum or contains picks a value. */
static struct unwanted_pass explain_pass(const struct evaluation *eval, const struct schema *schema)
{
	bool names_key =
		eval->kinds & KIND_OBJECT && schema->required && schema->required->count == 1;
	const struct node *value =
		names_key ? node_find_unmarked(eval->node, schema->required->at[0].key) : NULL;
	const struct property *property = value ? properties_find(schema->properties, value) : NULL;
	const struct schema *contains = property ? property->schema->contains : NULL;

	FOR_CHILDREN (item, contains && value->type == TYPE_SEQ ? value : NULL)
		if (node_has_text(item) && !apply(eval, contains, item, WANT_VERDICT).failed)
			return (struct unwanted_pass){schema, item};
	return (struct unwanted_pass){schema, property && schema_choices(property->schema) &&
							      node_has_text(value)
						      ? value
						      : NULL};
}

static void apply_one_of(struct evaluation *eval, struct schema_list branches)
{
	const struct schema *passed[2];
	size_t count = 0;
	bool may_pass = false;

	if (branches.count == 0 || !evaluation_goes_on(eval))
		return;
	for (size_t i = 0; i < branches.count && count < COUNT_OF(passed); i++) {
		enum verdict verdict = try_in_place(eval, branches.at[i]);

		may_pass |= verdict != VERDICT_FAILS;
		if (verdict == VERDICT_PASSES)
			passed[count++] = branches.at[i];
	}
	if (!may_pass)
		fail_with_nearest(eval, branches);
	else if (count > 1)
		assertions_fail_ambiguous(eval, explain_pass(eval, passed[0]),
					  explain_pass(eval, passed[1]));
}

static void apply_opposite(struct evaluation *eval, const struct schema *opposite)
{
	enum verdict verdict = verdict_of(apply(eval, opposite, eval->node, WANT_VERDICT));

	eval->result.is_assumed |= verdict == VERDICT_ASSUMED;
	if (verdict == VERDICT_PASSES)
		assertions_fail_opposite(eval, explain_pass(eval, opposite));
}

/* If the condition depends on a placeholder, either branch will do. */
static void apply_condition(struct evaluation *eval)
{
	const struct schema *then = eval->schema->then;
	const struct schema *otherwise = eval->schema->otherwise;
	enum verdict verdict = try_in_place(eval, eval->schema->condition);
	bool fits_then;

	if (verdict != VERDICT_ASSUMED) {
		apply_in_place(eval, verdict == VERDICT_PASSES ? then : otherwise);
		return;
	}
	fits_then = !then || try_in_place(eval, then) != VERDICT_FAILS;
	if (otherwise && try_in_place(eval, otherwise) == VERDICT_FAILS && !fits_then)
		apply_in_place(eval, then);
}

static void apply_dependencies(struct evaluation *eval, struct property_set *dependencies)
{
	FOR_CHILDREN (child, dependencies && eval->kinds & KIND_OBJECT ? eval->node : NULL) {
		const struct property *property = properties_find(dependencies, child);

		apply_in_place(eval, property ? property->schema : NULL);
	}
}

static void apply_branches(struct evaluation *eval)
{
	const struct schema *schema = eval->schema;
	unsigned wants = eval->wants;

	if (!(wants & WANT_BRANCH_DEFAULTS))
		eval->wants &= ~(unsigned)WANT_DEFAULTS;
	apply_any_of(eval, schema->any_of);
	apply_one_of(eval, schema->one_of);
	if (schema->condition && evaluation_goes_on(eval))
		apply_condition(eval);
	apply_dependencies(eval, schema->dependent_keys);
	apply_dependencies(eval, schema->dependent_schemas);
	eval->wants = wants;
}

static void apply_logic(struct evaluation *eval)
{
	const struct schema *schema = eval->schema;

	apply_reference(eval, schema->reference);
	apply_reference(eval, schema->dynamic_reference);
	for (size_t i = 0; i < schema->all_of.count; i++)
		apply_in_place(eval, schema->all_of.at[i]);
	apply_branches(eval);
	if (schema->opposite && evaluation_goes_on(eval))
		apply_opposite(eval, schema->opposite);
}

static void add_note(struct evaluation *eval, struct note **notes, struct note note)
{
	*notes = notes_join(arena_of(eval), *notes, note_keep(arena_of(eval), note));
}

static void note_evaluated(struct evaluation *eval, const struct node *child)
{
	if (eval->wants & WANT_EVALUATED)
		add_note(eval, &eval->result.evaluated, (struct note){NOTE_EVALUATED, child});
}

static void apply_to_child(struct evaluation *eval, const struct schema *schema,
			   const struct node *child, bool is_named)
{
	struct schema_result result =
		apply(eval, schema, child, eval->wants & ~(unsigned)WANT_EVALUATED);

	if (eval->wants == WANT_VERDICT)
		add_verdict(eval, &result);
	else
		result_add_child(&eval->result, arena_of(eval), &result, is_named);
	note_evaluated(eval, child);
}

/* Applies additionalProperties or its like to a child that no other keyword covers. */
static void apply_to_other(struct evaluation *eval, const struct schema *schema,
			   const struct node *child)
{
	if (!schema->is_false) {
		apply_to_child(eval, schema, child, false);
		return;
	}
	if (eval->kinds & KIND_OBJECT)
		evaluation_add_fault(eval, (struct note){NOTE_UNKNOWN_KEY, child});
	else
		evaluation_fail(eval, child, "the list may not have this item");
	note_evaluated(eval, child);
}

static inline void apply_from(struct evaluation *eval, const struct node *child,
			      child_applier *each)
{
	if (eval->run->threads > 1 && eval->wants == WANT_VERDICT &&
	    node_count(eval->node) > CHILDREN_PER_TASK)
		parallel_children_apply(eval, child, each);
	else
		for (; child && evaluation_goes_on(eval); child = node_next(child))
			each(eval, child);
}

static void apply_to_other_item(struct evaluation *eval, const struct node *item)
{
	apply_to_other(eval, eval->schema->other_items, item);
}

static void apply_contains(struct evaluation *eval)
{
	size_t counts[VERDICT_ASSUMED + 1] = {0};

	FOR_CHILDREN (item, eval->node) {
		enum verdict verdict =
			verdict_of(apply(eval, eval->schema->contains, item, WANT_VERDICT));

		counts[verdict]++;
		if (verdict != VERDICT_FAILS && eval->schema->contains_evaluates)
			note_evaluated(eval, item);
	}
	assertions_check_matches(eval, counts[VERDICT_PASSES], counts[VERDICT_ASSUMED]);
}

static void apply_to_items(struct evaluation *eval)
{
	const struct schema *schema = eval->schema;
	const struct node *item = node_first(eval->node);

	for (size_t i = 0; item && i < schema->first_items.count && evaluation_goes_on(eval); i++) {
		apply_to_child(eval, schema->first_items.at[i], item, false);
		item = node_next(item);
	}
	if (schema->other_items)
		apply_from(eval, item, apply_to_other_item);
	if (schema->contains && evaluation_goes_on(eval))
		apply_contains(eval);
}

static void apply_to_key(struct evaluation *eval, const struct node *child)
{
	struct arena *arena = arena_of(eval);
	struct node *key = node_new(arena, STR_NONE, child->line);
	struct schema_result result;

	node_set(arena, key, TYPE_STR, STR_NONE, node_key_text(arena, child));
	result = apply(eval, eval->schema->key_names, key, eval->wants & WANT_FAULTS);
	if (result.failed)
		evaluation_add_fault(eval,
				     (struct note){NOTE_BAD_KEY, child, .left = result.faults});
}

/* Returns whether a pattern matched. */
static bool apply_key_patterns(struct evaluation *eval, const struct node *child)
{
	const struct property_set *patterns = eval->schema->key_patterns;
	struct str key = node_key_text(arena_of(eval), child);
	bool matched = false;

	for (size_t i = 0; i < patterns->count && evaluation_goes_on(eval); i++) {
		if (!evaluation_matches(eval, patterns->at[i].pattern, key))
			continue;
		matched = true;
		apply_to_child(eval, patterns->at[i].schema, child, false);
	}
	return matched;
}

static void apply_to_entry(struct evaluation *eval, const struct node *child)
{
	const struct schema *schema = eval->schema;
	const struct property *property = properties_find(schema->properties, child);
	bool matched;

	if (schema->key_names)
		apply_to_key(eval, child);
	if (property)
		apply_to_child(eval, property->schema, child, true);
	matched = schema->key_patterns && apply_key_patterns(eval, child);
	if (!property && !matched && schema->other_keys)
		apply_to_other(eval, schema->other_keys, child);
}

static bool may_have_default(const struct schema *schema)
{
	return schema->fallback || schema->reference || schema->all_of.count == 1;
}

static void note_defaults(struct evaluation *eval, const struct property_set *properties)
{
	for (const struct property *at = properties->at; at < properties->at + properties->count;
	     at++)
		if (may_have_default(at->schema) && !node_find_unmarked(eval->node, at->key))
			add_note(eval, &eval->result.defaults,
				 (struct note){NOTE_DEFAULT, eval->node, at->schema,
					       .text = at->key});
}

static void apply_to_entries(struct evaluation *eval)
{
	const struct schema *schema = eval->schema;

	if (!schema->properties && !schema->key_patterns && !schema->other_keys &&
	    !schema->key_names)
		return;
	apply_from(eval, node_first(eval->node), apply_to_entry);
	if (eval->wants & WANT_DEFAULTS && schema->properties)
		note_defaults(eval, schema->properties);
}

static void apply_to_unevaluated(struct evaluation *eval, const struct schema *schema)
{
	note_list notes = notes_list(arena_of(eval), eval->result.evaluated);
	struct arena scratch = {0};
	struct table evaluated = {0};

	for (size_t i = 0; i < notes.count; i++)
		table_intern_address(&evaluated, &scratch, notes.at[i]->node, sizeof(struct str));
	FOR_CHILDREN (child, eval->node)
		if (evaluation_goes_on(eval) && !table_find_address(&evaluated, child))
			apply_to_other(eval, schema, child);
	arena_free(&scratch);
	free(notes.at);
}

static void apply_keywords(struct evaluation *eval)
{
	const struct schema *unevaluated = NULL;

	if (eval->kinds & (KIND_ARRAY | KIND_OBJECT))
		unevaluated = eval->kinds & KIND_ARRAY ? eval->schema->unevaluated_items
						       : eval->schema->unevaluated_keys;
	eval->wants |= unevaluated ? WANT_EVALUATED : 0;
	evaluation_enter_scope(eval);
	if (eval->kinds & KIND_ARRAY)
		apply_to_items(eval);
	if (eval->kinds & KIND_OBJECT)
		apply_to_entries(eval);
	if (!eval->schema->lacks_logic)
		apply_logic(eval);
	if (unevaluated && evaluation_goes_on(eval) && !eval->result.is_wrong_kind)
		apply_to_unevaluated(eval, unevaluated);
}

/* Of an outline: a collection without its children, or one that is compared as a whole. */
static bool needs_expanding(const struct schema *schema, const struct node *node)
{
	return node_is_collection(node) &&
	       (!node_first(node) || schema->has_unique_items || schema_choices(schema));
}

/* The copy gets a run of its own, since a run knows nodes by their addresses. */
static struct schema_result apply_expanded(const struct evaluation *outer,
					   const struct schema *schema, const struct node *node,
					   unsigned wants)
{
	struct schema_run *run = outer->run;
	struct arena before = *run->arena;
	struct schema_run inner = {run->registry, run->arena, run->error, .depth = run->depth};
	struct schema_result result =
		apply(&(struct evaluation){&inner, .scope = outer->scope}, schema,
		      outline_expand(run->outlined, node, run->arena), WANT_VERDICT);

	/* What the copy has evaluated cannot be told of the outline's nodes. */
	if (wants & WANT_EVALUATED)
		error_format(run->error, STR_NONE, 0, "an outline has no verdict");
	run->steps += inner.steps;
	arena_rewind(run->arena, &before);
	return (struct schema_result){node, result.failed, result.is_assumed};
}

static struct schema_result evaluate(const struct evaluation *outer, const struct schema *schema,
				     const struct node *node, unsigned wants, unsigned kinds)
{
	struct schema_run *run = outer->run;
	struct evaluation eval = {run, schema, node, outer->scope, wants, kinds, {node}};

	if (run->outlined && needs_expanding(schema, node))
		return apply_expanded(outer, schema, node, wants);
	run->depth++;
	if (evaluation_goes_on(&eval) && assertions_check(&eval) &&
	    (eval.kinds & (KIND_ARRAY | KIND_OBJECT) || !schema->lacks_logic) &&
	    evaluation_goes_on(&eval))
		apply_keywords(&eval);
	run->depth--;
	return eval.result;
}

struct schema_result schema_evaluate(struct schema_run *run, const struct schema *schema,
				     const struct node *node, unsigned wants)
{
	return apply(&(struct evaluation){.run = run}, schema, node, wants);
}

/* Most values are valid, and the verdict alone takes far less work than the faults. */
bool schema_validate(struct registry *registry, const struct schema *schema,
		     const struct node *node, struct problems *problems, struct error *error)
{
	struct schema_run run = {registry, problems->arena, error};
	struct schema_result result = schema_evaluate(&run, schema, node, WANT_VERDICT);

	if (result.failed)
		result = schema_evaluate(&run, schema, node, WANT_FAULTS);
	if (result.failed && !error_is_set(error))
		error_messages_add(problems, result.faults, registry);
	return !error_is_set(error);
}

/* Trouble is left for schema_validate to find again and report. */
bool schema_accepts_large(struct registry *registry, const struct schema *schema,
			  const struct source *source, uint32_t doc)
{
	struct arena arena = {0};
	struct error error = {0};
	struct schema_run run = {registry, &arena, &error, .outlined = source,
				 .threads = source->threads};
	const struct node *root = outline_of_document(source, doc, &arena);
	bool passes = root && !schema_evaluate(&run, schema, root, WANT_VERDICT).failed &&
		      !error_is_set(&error);

	error_free(&error);
	arena_free(&arena);
	return passes;
}
