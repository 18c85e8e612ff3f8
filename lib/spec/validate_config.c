#include "spec/validate_config.h"

#include "base/nearest_word.h"
#include "row/path.h"
#include "schema/defaults.h"
#include "schema/validate.h"
#include "spec/coerce.h"

static unsigned declared_kinds(struct level_reach reach)
{
	unsigned kinds = 0;

	FOR_LEVELS (level, reach)
		kinds |= level->declared_kinds;
	return kinds;
}

static bool has_children(struct level_reach reach)
{
	FOR_LEVELS (level, reach)
		if (level_has_children(level))
			return true;
	return false;
}

/* A null stands for an empty mapping, unless a type makes it a value of its own. */
static bool holds_keys(const struct node *node, struct level_reach reach)
{
	return node->type == TYPE_MAP ||
	       (node->type == TYPE_NULL && !(declared_kinds(reach) & KIND_NULL));
}

static void fill_keys(struct tree *tree, struct arena *arena, struct node *node,
		      const struct name_level *level)
{
	for (size_t i = 0; i < level->needed.count; i++) {
		const struct name_level *needed = level->needed.at[i];
		struct node *added;

		if (!needed->leads_to_default || node_find_unmarked(node, needed->key))
			continue;
		added = defaults_add(tree, arena, node, needed->key, needed->fallback);
		if (!needed->fallback)
			node_set(arena, added, TYPE_MAP, STR_NONE, STR_NONE);
	}
}

/* Defaults fill only mappings. A new list item would be appended, and so might miss its index. */
static void fill(struct tree *tree, struct arena *arena, struct node *node,
		 struct level_reach reach)
{
	if (!has_children(reach) || node_is_placeholder(node))
		return;
	if (holds_keys(node, reach))
		FOR_LEVELS (level, reach)
			fill_keys(tree, arena, node, level);
	FOR_CHILDREN (child, node)
		fill(tree, arena, child, reach_of_child(reach, node_key(child)));
}

void spec_fill_defaults(struct spec *spec, struct tree *tree, struct arena *arena)
{
	level_list stack = {0};

	fill(tree, arena, tree->root, reach_of_root(&stack, &spec->root));
	free(stack.at);
}

struct conformer {
	struct spec *spec;
	struct problems *problems;
	struct error *error;
	struct buf below;
};

static void check_value(struct conformer *conformer, struct node *node,
			const struct name_level *level)
{
	struct spec *spec = conformer->spec;
	struct coercion coercion = {ORIGIN_CONFIG, spec->version, conformer->problems};

	for (size_t i = 0; i < level->params.count; i++) {
		const struct schema *schema = &level->params.at[i]->schema;

		if (coerce_value(&coercion, schema, node))
			schema_validate(&spec->registry, schema, node, conformer->problems,
					conformer->error);
	}
}

static void report_missing(struct conformer *conformer, const struct node *parent,
			   const struct name_level *level)
{
	size_t length = conformer->below.len;

	path_push(&conformer->below, level->key);
	for (size_t i = 0; i < level->params.count; i++)
		if (level->params.at[i]->required)
			problems_add_missing(conformer->problems, parent,
					     buf_str(&conformer->below));
	for (size_t i = 0; i < level->needed.count; i++)
		report_missing(conformer, parent, level->needed.at[i]);
	conformer->below.len = length;
}

static void find_missing(struct conformer *conformer, const struct node *node,
			 struct level_reach reach)
{
	FOR_LEVELS (level, reach)
		for (size_t i = 0; i < level->needed.count; i++)
			if (!node_find_unmarked(node, level->needed.at[i]->key))
				report_missing(conformer, node, level->needed.at[i]);
}

static void report_unknown(struct problems *problems, const struct node *child,
			   struct level_reach siblings)
{
	struct nearest nearest = {.word = segment_unmarked(node_key(child))};

	FOR_LEVELS (level, siblings)
		if (problems_afford_hint(problems, level->literals.count))
			for (size_t i = 0; i < level->literals.count; i++)
				nearest_offer(&nearest, level->literals.at[i]->key);
	problems_add_unknown(problems, child, nearest.best);
}

static bool can_hold_children(const struct node *node, struct level_reach reach)
{
	if (node->type != TYPE_SEQ)
		return holds_keys(node, reach);
	FOR_LEVELS (level, reach)
		if (level->wants_mapping)
			return false;
	return true;
}

struct ranked_key {
	uint32_t rank, arrival;
	struct node *node;
};

static int compare_ranks(const void *left, const void *right)
{
	const struct ranked_key *a = left;
	const struct ranked_key *b = right;

	if (a->rank != b->rank)
		return a->rank < b->rank ? -1 : 1;
	return (a->arrival > b->arrival) - (a->arrival < b->arrival);
}

/* Keys that no argument names come last. */
static uint32_t rank_of(struct level_reach reach)
{
	uint32_t rank = UINT32_MAX;

	FOR_LEVELS (level, reach)
		rank = level->rank < rank ? level->rank : rank;
	return rank;
}

static void order_keys(struct arena *arena, struct node *mapping, struct level_reach reach)
{
	struct ranked_key *keys = mem_resize(NULL, node_count(mapping), sizeof(*keys));
	struct node **ordered = mem_resize(NULL, node_count(mapping), sizeof(*ordered));
	uint32_t count = 0;

	FOR_CHILDREN (child, mapping) {
		keys[count] = (struct ranked_key){rank_of(reach_of_child(reach, node_key(child))),
						  count, child};
		count++;
	}
	qsort(keys, count, sizeof(*keys), compare_ranks);
	for (uint32_t i = 0; i < count; i++)
		ordered[i] = keys[i].node;
	node_set_children(arena, mapping, ordered, count);
	free(keys);
	free(ordered);
}

static void check(struct conformer *conformer, struct node *node, struct level_reach reach,
		  bool is_open);

static void check_children(struct conformer *conformer, struct node *node, struct level_reach reach,
			   bool is_open)
{
	find_missing(conformer, node, reach);
	FOR_CHILDREN (child, node) {
		struct level_reach below = reach_of_child(reach, node_key(child));

		if (below.start < below.end)
			check(conformer, child, below, is_open);
		else if (!is_open)
			report_unknown(conformer->problems, child, reach);
	}
	if (node->type == TYPE_MAP && node_count(node) > 1)
		order_keys(conformer->problems->arena, node, reach);
}

/* Below the type map or any, a config may have keys that no argument names. */
static void check(struct conformer *conformer, struct node *node, struct level_reach reach,
		  bool is_open)
{
	unsigned kinds = declared_kinds(reach);

	if (node_is_placeholder(node))
		return;
	FOR_LEVELS (level, reach)
		check_value(conformer, node, level);
	if (!has_children(reach) && (node->parent || !node_is_collection(node)))
		return;
	if (can_hold_children(node, reach)) {
		check_children(conformer, node, reach, is_open || kinds & KIND_OBJECT);
	} else if (!(kinds & (KIND_OBJECT | KIND_NULL))) {
		buf_add_cstr(&conformer->problems->text, "expected a mapping");
		problems_add(conformer->problems, node);
	}
}

bool spec_validate_config(struct spec *spec, struct tree *tree, bool allow_unknown,
			  struct problems *problems, struct error *error)
{
	struct conformer conformer = {spec, problems, error};
	level_list stack = {0};

	problems_before_respelling(problems, tree->root);
	spec_fill_defaults(spec, tree, problems->arena);
	if (spec->version != YAML_UNSTATED)
		coerce_bare_values(problems->arena, tree->root, spec->version);
	check(&conformer, tree->root, reach_of_root(&stack, &spec->root), allow_unknown);
	checks_run(&spec->checks, tree->root, spec->version, problems);
	free(stack.at);
	buf_free(&conformer.below);
	return !error_is_set(error);
}
