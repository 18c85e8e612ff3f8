#include "metrics/known_names.h"

#include "base/nearest_word.h"
#include "format/load_tree.h"
#include "metrics/panel.h"
#include "model/expect_shape.h"

/* One of a counter's lists of architectures. */
struct counter_definition {
	const struct node *architectures;
	const struct counter_definition *next;
};

struct vocabulary_entry {
	struct str name;
	const struct counter_definition *definitions; /* of a counter */
};

static struct vocabulary_entry *add_name(struct known_names *known_names, struct name_set *set,
					 struct str name)
{
	struct vocabulary_entry *known = table_find(&set->by_name, name);

	if (known)
		return known;
	known = ARENA_NEW(&known_names->arena, struct vocabulary_entry);
	known->name = arena_copy(&known_names->arena, name);
	table_add(&set->by_name, &known_names->arena, known);
	VEC_PUSH(set->names, known->name.ptr);
	return known;
}

static bool add_names(struct known_names *known_names, struct name_set *set,
		      const struct shape_check *shape, const struct node *root, const char *key)
{
	const struct node *list = node_get(root, key);

	if (!expect_type(shape, list, TYPE_SEQ, key))
		return false;
	FOR_CHILDREN (item, list) {
		struct str name = node_value(item);

		if (!node_has_text(item))
			return SHAPE_FAIL(shape, item, "each item of %s must be a name", key);
		add_name(known_names, set, str_skip(name, str_starts(name, STR("$"))));
	}
	return true;
}

bool known_names_load(struct known_names *known_names, const char *file, struct error *error)
{
	static const char *const keys[] = {"variables", "dispatch_columns", "text_columns",
					   "functions", NULL};
	struct name_set *const sets[] = {&known_names->variables, &known_names->dispatch_columns,
					 &known_names->text_columns, &known_names->functions};
	struct shape_check shape = {str_from(file), error};
	struct tree tree;
	bool ok = load_file(&tree, &known_names->arena, file, error) &&
		  expect_keys(&shape, tree.root, keys, "a file of names");

	for (size_t i = 0; ok && keys[i]; i++)
		ok = add_names(known_names, sets[i], &shape, tree.root, keys[i]);
	return ok;
}

static bool add_counter(struct known_names *known_names, const struct shape_check *shape,
			const struct node *counter)
{
	const struct node *definitions = node_get(counter, "definitions");
	struct str name = panel_text(counter, "name");
	struct vocabulary_entry *known;

	if (name.len == 0)
		return SHAPE_FAIL(shape, counter, "a counter must be a mapping with a name");
	if (!expect_type(shape, definitions, TYPE_SEQ, "definitions"))
		return false;
	known = add_name(known_names, &known_names->counters, name);
	FOR_CHILDREN (each, definitions) {
		struct counter_definition *definition =
			ARENA_NEW(&known_names->arena, struct counter_definition);

		*definition = (struct counter_definition){node_get(each, "architectures"),
							  known->definitions};
		known->definitions = definition;
		if (!expect_type(shape, definition->architectures, TYPE_SEQ, "architectures"))
			return false;
	}
	return true;
}

bool known_names_load_counters(struct known_names *known_names, const char *file,
			       struct error *error)
{
	struct shape_check shape = {str_from(file), error};
	const struct node *counters;
	struct tree tree;

	if (!load_file(&tree, &known_names->arena, file, error))
		return false;
	counters = node_get(node_get(tree.root, "rocprofiler-sdk"), "counters");
	if (!counters || counters->type != TYPE_SEQ)
		return FAIL(error, shape.file, 0,
			    "expected a list of counters at /rocprofiler-sdk/counters");
	FOR_CHILDREN (counter, counters)
		if (!add_counter(known_names, &shape, counter))
			return false;
	known_names->knows_counters = true;
	return true;
}

bool vocabulary_is_text_column(const struct known_names *known_names, struct str key)
{
	return table_find(&known_names->text_columns.by_name, key) != NULL;
}

static void offer_names(struct nearest *nearest, const struct name_set *set)
{
	for (size_t i = 0; i < set->names.count; i++)
		nearest_offer(nearest, str_from(set->names.at[i]));
}

/* Failing a similar spelling, a longer name may be meant: $max_sclk for $sclk. */
static struct str nearest_variable(const struct name_set *variables, struct str name)
{
	struct nearest nearest = {.word = name};

	offer_names(&nearest, variables);
	for (size_t i = 0; i < variables->names.count && nearest.best.len == 0; i++)
		if (str_contains(str_from(variables->names.at[i]), name))
			nearest.best = str_from(variables->names.at[i]);
	return nearest.best;
}

static void check_variable(const struct known_names *known_names, struct str name,
			   struct findings *findings, uint32_t line)
{
	struct str nearest;
	struct buf *text;

	if (table_find(&known_names->variables.by_name, name))
		return;
	text = findings_begin(findings);
	buf_printf(text, "unknown variable $%.*s", STR_ARG(name));
	nearest = nearest_variable(&known_names->variables, name);
	if (nearest.len)
		buf_printf(text, "; the nearest is '$%.*s'", STR_ARG(nearest));
	findings_end(findings, LINT_VARIABLE, line);
}

static bool is_defined_for(const struct vocabulary_entry *counter, struct str architecture)
{
	for (const struct counter_definition *each = counter->definitions; each; each = each->next)
		FOR_CHILDREN (listed, each->architectures)
			if (str_equal(node_value(listed), architecture))
				return true;
	return false;
}

static void check_counter(const struct known_names *known_names, struct str architecture,
			  struct str name, struct findings *findings, uint32_t line)
{
	const struct vocabulary_entry *counter = table_find(&known_names->counters.by_name, name);
	struct nearest nearest = {.word = name};
	struct buf *text;

	if ((counter && is_defined_for(counter, architecture)) ||
	    table_find(&known_names->dispatch_columns.by_name, name))
		return;
	text = findings_begin(findings);
	if (counter) {
		buf_printf(text, "%.*s has no counter %.*s", STR_ARG(architecture), STR_ARG(name));
	} else {
		buf_printf(text, "unknown counter %.*s", STR_ARG(name));
		offer_names(&nearest, &known_names->dispatch_columns);
		offer_names(&nearest, &known_names->counters);
		nearest_add_hint(&nearest, text);
	}
	findings_end(findings, LINT_COUNTER, line);
}

void known_names_check(const struct known_names *known_names, struct str architecture,
		       struct str name, struct findings *findings, uint32_t line)
{
	if (str_starts(name, STR("$")))
		check_variable(known_names, str_skip(name, 1), findings, line);
	else if (known_names->knows_counters)
		check_counter(known_names, architecture, name, findings, line);
}

void known_names_free(struct known_names *known_names)
{
	free(known_names->variables.names.at);
	free(known_names->dispatch_columns.names.at);
	free(known_names->text_columns.names.at);
	free(known_names->functions.names.at);
	free(known_names->counters.names.at);
	arena_free(&known_names->arena);
}
