#include "schema/defaults.h"

#include "base/limits.h"
#include "model/tree_stamps.h"
#include "row/path.h"
#include "schema/references.h"
#include "schema/validate.h"

/* Defaults within defaults can double at every level. */
#define LIMIT_NESTED_DEFAULTS 100000

/* How many references in a row are followed in search of a default. */
enum { MOST_HOPS = 16 };

static bool is_new(const struct node *node)
{
	return node->line == 0 && node->stamp && node->parent;
}

struct node *defaults_add(struct tree *tree, struct arena *arena, struct node *parent,
			  struct str key, const struct node *value)
{
	struct buf segment = {0};
	struct node *child;
	uint32_t stamp;

	buf_add(&segment, segment_is_index(key) ? STR("~:") : STR_NONE);
	buf_add(&segment, key);
	stamp = is_new(parent) ? parent->stamp
			       : stamp_for_addition(tree, parent, buf_str(&segment));
	if (parent->type == TYPE_NULL)
		node_set(arena, parent, TYPE_MAP, node_tag(parent), STR_NONE);
	child = node_ensure(arena, parent, buf_str(&segment));
	if (value)
		node_copy_into(arena, child, value);
	stamp_tree_as_new(child, stamp);
	buf_free(&segment);
	return child;
}

struct filler {
	struct registry *registry;
	struct tree *tree;
	struct arena *arena;
	struct error *error;
	struct table copies; /* by the address of the node that was added */
	size_t nested_count;
};

struct default_copy {
	struct str address;
	const struct node *original;
};

static struct schema_result apply_afresh(struct filler *filler, const struct schema *schema,
					 const struct node *node, unsigned wants)
{
	return schema_evaluate(&(struct schema_run){filler->registry, filler->arena, filler->error},
			       schema, node, wants);
}

/*
 * The target of the schema's $ref. A file that cannot be found is no error here: the config lacks
 * this key, so validating it does not need that file.
 */
static const struct schema *referenced_by(struct filler *filler, const struct schema *schema)
{
	struct reference *reference = schema->reference;

	if (!reference || reference->is_lost)
		return NULL;
	if (!resolve_reference(filler->registry, schema->resource, reference, filler->error) &&
	    reference->is_lost)
		error_free(filler->error);
	return reference->target;
}

/*
 * Looks through $ref, and through an allOf with one member, which is how drafts before 2019-09 had
 * to put other keywords beside a $ref.
 */
static const struct node *default_of(struct filler *filler, const struct schema *schema)
{
	for (int hops = 0; schema && !schema->fallback && hops < MOST_HOPS; hops++)
		schema = schema->all_of.count == 1 ? schema->all_of.at[0]
						   : referenced_by(filler, schema);
	return schema ? schema->fallback : NULL;
}

static size_t height_of(const struct node *node)
{
	size_t highest = 0;

	FOR_CHILDREN (child, node) {
		size_t height = height_of(child) + 1;

		highest = height > highest ? height : highest;
	}
	return highest;
}

static bool has_room(const struct node *parent, const struct node *value)
{
	size_t depth = height_of(value);

	for (; parent; parent = parent->parent)
		depth++;
	return depth <= LIMIT_DEPTH;
}

/* A default does not go into a copy of itself: with a recursive schema that would never end. */
static bool is_within_copy(const struct filler *filler, const struct node *node,
			   const struct node *original)
{
	for (; node; node = node->parent) {
		const struct default_copy *copy = table_find_address(&filler->copies, node);

		if (copy && copy->original == original)
			return true;
	}
	return false;
}

static void fill(struct filler *filler, const struct schema *schema, struct node *node);

static void fill_key(struct filler *filler, struct node *parent, const struct note *lack)
{
	const struct node *value = default_of(filler, lack->schema);
	struct default_copy *copy;
	struct node *added;

	if (!value || node_find_unmarked(parent, lack->text) || !has_room(parent, value) ||
	    is_within_copy(filler, parent, value) ||
	    apply_afresh(filler, lack->schema, value, WANT_VERDICT).failed)
		return;
	if (is_new(parent) && ++filler->nested_count > LIMIT_NESTED_DEFAULTS) {
		error_format(filler->error, lack->schema->resource->file->name, value->line,
			     "past the limit of %d defaults within defaults",
			     LIMIT_NESTED_DEFAULTS);
		return;
	}
	added = defaults_add(filler->tree, filler->arena, parent, lack->text, value);
	if (!node_is_collection(added))
		return;
	copy = table_intern_address(&filler->copies, filler->arena, added, sizeof(*copy));
	copy->original = value;
	fill(filler, lack->schema, added);
}

/* An empty file gets the defaults that {} would, but stays as it is if there are none. */
static void fill_some(struct filler *filler, const struct schema *schema, struct node *node,
		      unsigned wants)
{
	bool is_empty_file = node->type == TYPE_NULL && node_value(node).len == 0;
	struct node *seen = is_empty_file ? node_new(filler->arena, STR_NONE, 0) : node;
	note_list lacks;

	if (is_empty_file)
		node_set(filler->arena, seen, TYPE_MAP, STR_NONE, STR_NONE);
	lacks = notes_list(filler->arena, apply_afresh(filler, schema, seen, wants).defaults);
	for (size_t i = 0; i < lacks.count && !error_is_set(filler->error); i++)
		fill_key(filler, is_empty_file ? node : (struct node *)lacks.at[i]->node,
			 lacks.at[i]);
	free(lacks.at);
}

/* Conditional branches get their defaults second, as the other defaults may decide which apply. */
static void fill(struct filler *filler, const struct schema *schema, struct node *node)
{
	fill_some(filler, schema, node, WANT_FAULTS | WANT_DEFAULTS);
	fill_some(filler, schema, node, WANT_FAULTS | WANT_DEFAULTS | WANT_BRANCH_DEFAULTS);
}

bool defaults_fill(struct registry *registry, const struct schema *schema, struct tree *tree,
		   struct arena *arena, struct error *error)
{
	struct filler filler = {registry, tree, arena, error};

	fill(&filler, schema, tree->root);
	return !error_is_set(error);
}
