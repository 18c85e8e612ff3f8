#include "metrics/counter_budget.h"

#include "format/load_tree.h"
#include "metrics/metric_check.h"
#include "metrics/panel.h"
#include "model/expect_shape.h"

struct block_use {
	struct str name;
	size_t count;
	struct buf counters; /* their names, for the message */
};

static bool add_architecture(struct counter_limits *limits, const struct shape_check *shape,
			     const struct node *architecture)
{
	const struct node *blocks = node_get(architecture, "perfmon_config");
	uint32_t limit;

	if (!expect_type(shape, blocks, TYPE_MAP, "perfmon_config"))
		return false;
	FOR_CHILDREN (block, blocks)
		if (!str_to_u32(node_value(block), &limit))
			return SHAPE_FAIL(shape, block, "a block's limit must be a whole number");
	if (node_first(blocks) && node_get_text(architecture, "gpu_arch").len)
		VEC_PUSH(limits->architectures, architecture);
	return true;
}

bool counter_limits_load(struct counter_limits *limits, const char *file, struct error *error)
{
	struct shape_check shape = {str_from(file), error};
	struct tree tree;

	if (!load_file(&tree, &limits->arena, file, error))
		return false;
	FOR_CHILDREN (series, node_get(tree.root, "mi_gpu_spec"))
		FOR_CHILDREN (architecture, node_get(series, "gpu_archs"))
			if (!add_architecture(limits, &shape, architecture))
				return false;
	return limits->architectures.count ||
	       FAIL(error, shape.file, 0,
		    "expected a gpu_arch and a perfmon_config at /mi_gpu_spec/*/gpu_archs/*");
}

static bool is_about(const struct node *entry, struct str architecture)
{
	struct str listed = node_get_text(entry, "gpu_arch");

	return panel_architecture_covers(architecture, listed) ||
	       panel_architecture_covers(listed, architecture);
}

bool counter_limits_cover(const struct counter_limits *limits, struct str architecture)
{
	for (size_t i = 0; i < limits->architectures.count; i++)
		if (is_about(limits->architectures.at[i], architecture))
			return true;
	return false;
}

void counter_limits_free(struct counter_limits *limits)
{
	free(limits->architectures.at);
	arena_free(&limits->arena);
}

static uint32_t limit_of(const struct counter_budget *budget, struct str block)
{
	uint32_t lowest = UINT32_MAX;

	for (size_t i = 0; i < budget->limits->architectures.count; i++) {
		const struct node *entry = budget->limits->architectures.at[i];
		const struct node *written = node_find(node_get(entry, "perfmon_config"), block);
		uint32_t limit;

		if (written && is_about(entry, budget->architecture) &&
		    str_to_u32(node_value(written), &limit) && limit < lowest)
			lowest = limit;
	}
	return lowest;
}

static void add_counter(struct counter_budget *budget, struct str name)
{
	struct block_use *block;

	if (known_names_has(budget->known_names, NAMES_LEVEL_COUNTERS, name) ||
	    !table_add_key(&budget->counters, &budget->arena, name))
		return;
	block = table_intern(&budget->blocks, &budget->arena,
			     known_names_block(budget->known_names, name), sizeof(*block));
	if (block->count++ == 0)
		VEC_PUSH(budget->in_order, block);
	else
		buf_add(&block->counters, STR(", "));
	buf_add(&block->counters, name);
}

static void add_name(void *context, struct str name)
{
	struct counter_budget *budget = context;

	if (known_names_is_counter(budget->known_names, name))
		add_counter(budget, name);
	else
		FOR_CHILDREN (counter, known_names_counters_of(budget->known_names, name))
			add_counter(budget, node_value(counter));
}

void counter_budget_add(struct counter_budget *budget, const struct node *metric)
{
	struct arena scratch = {0};

	FOR_CHILDREN (column, metric) {
		struct str equation = metric_equation(budget->known_names, column);
		struct expr_fault fault;
		struct expr *tree =
			equation.len ? equation_parse(&scratch, equation, &fault) : NULL;

		if (tree)
			equation_each_name(tree, &scratch, add_name, budget);
	}
	arena_free(&scratch);
}

void counter_budget_finish(struct counter_budget *budget, struct findings *findings, uint32_t line)
{
	for (size_t i = 0; i < budget->in_order.count; i++) {
		struct block_use *block = budget->in_order.at[i];
		uint32_t limit = limit_of(budget, block->name);

		if (block->count > limit)
			findings_add(
				findings, LINT_BUDGET, line,
				"the set needs %zu counters of %.*s, but a pass holds %u: %.*s",
				block->count, STR_ARG(block->name), limit,
				STR_ARG(buf_str(&block->counters)));
		buf_free(&block->counters);
	}
	free(budget->in_order.at);
	arena_free(&budget->arena);
	*budget =
		(struct counter_budget){budget->known_names, budget->limits, budget->architecture};
}
