#include "metrics/known_names.h"

#include "base/nearest_word.h"
#include "format/load_tree.h"
#include "metrics/panel.h"
#include "model/expect_shape.h"
#include "query/match_path.h"

/* One of a counter's lists of architectures. */
struct counter_definition {
	const struct node *architectures;
	const struct counter_definition *next;
};

struct listed_name {
	struct str name;
	const struct counter_definition *definitions; /* of a counter */
};

/* An entry of `blocks` or `variable_counters`. */
struct mapped_name {
	struct str name;
	const struct node *value;
};

static struct str without_dollar(struct str name)
{
	return str_skip(name, str_starts(name, STR("$")));
}

static struct listed_name *add_name(struct known_names *known_names, struct name_set *set,
				    struct str name)
{
	struct listed_name *known = table_find(&set->by_name, name);

	if (known)
		return known;
	known = ARENA_NEW(&known_names->arena, struct listed_name);
	known->name = arena_copy(&known_names->arena, name);
	table_add(&set->by_name, &known_names->arena, known);
	if (str_has(name, '*'))
		VEC_PUSH(set->globs, known->name.ptr);
	else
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
		add_name(known_names, set, without_dollar(name));
	}
	return true;
}

static bool is_list_of_names(const struct node *list)
{
	FOR_CHILDREN (item, list)
		if (!node_has_text(item))
			return false;
	return list->type == TYPE_SEQ;
}

static bool add_mapping(struct known_names *known_names, struct table *table,
			const struct shape_check *shape, const struct node *root, const char *key)
{
	const struct node *mapping = node_get(root, key);
	bool wants_lists = table == &known_names->variable_counters;

	if (!expect_type(shape, mapping, TYPE_MAP, key))
		return false;
	FOR_CHILDREN (entry, mapping) {
		struct mapped_name *mapped =
			table_intern(table, &known_names->arena, without_dollar(node_key(entry)),
				     sizeof(*mapped));

		if (wants_lists ? !is_list_of_names(entry) : !node_has_text(entry))
			return SHAPE_FAIL(shape, entry, "each value of %s must be a %s", key,
					  wants_lists ? "list of names" : "name");
		mapped->value = entry;
	}
	return true;
}

bool known_names_load(struct known_names *known_names, const char *file, struct error *error)
{
	static const char *const keys[] = {
		[NAMES_VARIABLES] = "variables",
		[NAMES_DISPATCH_COLUMNS] = "dispatch_columns",
		[NAMES_TEXT_COLUMNS] = "text_columns",
		[NAMES_FUNCTIONS] = "functions",
		[NAMES_EMPIRICAL_PEAKS] = "empirical_peaks",
		[NAMES_TIMESTAMPS] = "timestamps",
		[NAMES_CLOCKS_AND_BANDWIDTHS] = "clocks_and_bandwidths",
		[NAMES_RATE_UNITS] = "rate_units",
		[NAMES_BYTE_UNITS] = "byte_units",
		[NAMES_REQUEST_COUNTERS] = "request_counters",
		[NAMES_BYTE_COUNTERS] = "byte_counters",
		[NAMES_LEVEL_COUNTERS] = "level_counters",
		[NAMES_PANELS_WITH_EXTRA_UNIT] = "panels_with_extra_unit",
		"blocks",
		"variable_counters",
		NULL,
	};
	struct shape_check shape = {str_from(file), error};
	struct tree tree;
	bool ok = load_file(&tree, &known_names->arena, file, error) &&
		  expect_keys(&shape, tree.root, keys, "a file of names");

	for (size_t i = 0; ok && i < NAME_KIND_COUNT; i++)
		ok = add_names(known_names, &known_names->lists[i], &shape, tree.root, keys[i]);
	return ok && add_mapping(known_names, &known_names->blocks, &shape, tree.root, "blocks") &&
	       add_mapping(known_names, &known_names->variable_counters, &shape, tree.root,
			   "variable_counters");
}

static bool add_counter(struct known_names *known_names, const struct shape_check *shape,
			const struct node *counter)
{
	const struct node *definitions = node_get(counter, "definitions");
	struct str name = node_get_text(counter, "name");
	struct listed_name *known;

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
		FOR_CHILDREN (listed, definition->architectures)
			add_name(known_names, &known_names->architectures, node_value(listed));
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

bool known_names_has(const struct known_names *known_names, enum name_kind kind, struct str name)
{
	const struct name_set *set = &known_names->lists[kind];

	name = without_dollar(name);
	if (table_find(&set->by_name, name))
		return true;
	for (size_t i = 0; i < set->globs.count; i++)
		if (match_glob(str_from(set->globs.at[i]), name))
			return true;
	return false;
}

bool known_names_is_counter(const struct known_names *known_names, struct str name)
{
	return name.len && name.ptr[0] != '$' &&
	       !known_names_has(known_names, NAMES_DISPATCH_COLUMNS, name);
}

bool known_names_has_architecture(const struct known_names *known_names, struct str architecture)
{
	const arg_list *listed = &known_names->architectures.names;

	for (size_t i = 0; i < listed->count; i++)
		if (panel_architecture_covers(architecture, str_from(listed->at[i])))
			return true;
	return false;
}

struct str known_names_block(const struct known_names *known_names, struct str counter)
{
	struct str prefix = str_cut(&counter, '_');
	const struct mapped_name *mapped = table_find(&known_names->blocks, prefix);

	return mapped ? node_value(mapped->value) : prefix;
}

const struct node *known_names_counters_of(const struct known_names *known_names,
					   struct str variable)
{
	const struct mapped_name *mapped =
		table_find(&known_names->variable_counters, without_dollar(variable));

	return mapped ? mapped->value : NULL;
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

void known_names_check_variable(const struct known_names *known_names, struct str name,
				struct findings *findings, uint32_t line)
{
	struct str nearest;
	struct buf *text;

	if (known_names_has(known_names, NAMES_VARIABLES, name))
		return;
	text = findings_begin(findings);
	buf_printf(text, "unknown variable %.*s", STR_ARG(name));
	nearest = nearest_variable(&known_names->lists[NAMES_VARIABLES], without_dollar(name));
	if (nearest.len)
		buf_printf(text, "; the nearest is '$%.*s'", STR_ARG(nearest));
	findings_end(findings, LINT_VARIABLE, line);
}

static bool is_defined_for(const struct listed_name *counter, struct str architecture)
{
	for (const struct counter_definition *each = counter->definitions; each; each = each->next)
		FOR_CHILDREN (listed, each->architectures)
			if (panel_architecture_covers(architecture, node_value(listed)))
				return true;
	return false;
}

void known_names_check_counter(const struct known_names *known_names, struct str architecture,
			       struct str name, struct findings *findings, uint32_t line)
{
	const struct listed_name *counter = table_find(&known_names->counters.by_name, name);
	struct nearest nearest = {.word = name};
	struct buf *text;

	if ((counter && is_defined_for(counter, architecture)) ||
	    known_names_has(known_names, NAMES_DISPATCH_COLUMNS, name))
		return;
	text = findings_begin(findings);
	if (counter) {
		buf_printf(text, "%.*s has no counter %.*s", STR_ARG(architecture), STR_ARG(name));
	} else {
		buf_printf(text, "unknown counter %.*s", STR_ARG(name));
		offer_names(&nearest, &known_names->lists[NAMES_DISPATCH_COLUMNS]);
		offer_names(&nearest, &known_names->counters);
		nearest_add_hint(&nearest, text);
	}
	findings_end(findings, LINT_COUNTER, line);
}

static void free_set(struct name_set *set)
{
	free(set->names.at);
	free(set->globs.at);
}

void known_names_free(struct known_names *known_names)
{
	for (size_t i = 0; i < NAME_KIND_COUNT; i++)
		free_set(&known_names->lists[i]);
	free_set(&known_names->counters);
	free_set(&known_names->architectures);
	arena_free(&known_names->arena);
}
