#include "model/gather.h"

#include "row/path.h"

bool tree_refuse_contradiction(const struct node *node, const struct row *row, struct error *error)
{
	struct buf path = {0};

	node_add_path(&path, node);
	error_format(error, row->file, row->line, "%.*s: rows disagree: another makes %.*s ",
		     STR_ARG(row->path), STR_ARG(path_of(&path)));
	if (node_is_collection(node))
		buf_printf(&error->message, "a %s%.*s", type_name(node->type).ptr,
			   STR_ARG(node->tag));
	else
		buf_printf(&error->message, "the %s%.*s '%.*s'", type_name(node->type).ptr,
			   STR_ARG(node->tag), STR_ARG(node->value));
	buf_free(&path);
	return false;
}

static bool is_undecided(const struct node *node)
{
	if (node->flags & NODE_STATED)
		return false;
	return node->count == 0 || (node->count == 1 && str_equal(node->first->key, PATH_APPEND));
}

/* Makes the node the kind of collection that can hold the segment, if nothing speaks against it. */
static bool can_hold(struct node *node, struct str segment)
{
	bool is_item = segment_is_item(segment) ||
		       (node->type == TYPE_SEQ && str_equal(segment, PATH_APPEND));
	enum type needed = is_item ? TYPE_SEQ : TYPE_MAP;

	if (node->type != needed && is_undecided(node))
		node->type = (uint8_t)needed;
	return node->type == needed;
}

static struct node *descend(struct arena *arena, struct node *parent, struct str segment,
			    const struct row *row, bool is_last)
{
	bool is_sequence = parent->type == TYPE_SEQ;
	bool appends = is_sequence && is_last && str_equal(segment, PATH_APPEND);
	struct node *child = appends ? NULL : node_find(parent, segment);

	if (child)
		return child;
	child = node_new(arena, segment, row->line);
	(is_sequence ? node_append_item : node_append)(arena, parent, child);
	return child;
}

static bool state(struct arena *arena, struct node *node, const struct row *row)
{
	if (node->flags & NODE_STATED)
		return node_says(node, row) || (node->type == TYPE_NULL && row->type == TYPE_NULL);
	if (node->count && node->type != row->type &&
	    !(row->type == TYPE_SEQ && is_undecided(node)))
		return false;
	node_assign(arena, node, row);
	node->line = row->line;
	node->flags |= NODE_STATED;
	return true;
}

struct node *tree_put(struct tree *tree, struct arena *arena, const struct row *row,
		      struct error *error)
{
	struct str rest = row->path;
	struct str segment;
	struct node *node;

	if (!tree->root)
		tree->root = node_new(arena, STR_NONE, row->line);
	for (node = tree->root; path_next(&rest, &segment);) {
		segment = segment_canonical(segment);
		if (!can_hold(node, segment)) {
			tree_refuse_contradiction(node, row, error);
			return NULL;
		}
		node = descend(arena, node, segment, row, rest.len == 0);
	}
	return state(arena, node, row) || tree_refuse_contradiction(node, row, error) ? node : NULL;
}

void tree_finish(struct tree *tree)
{
	node_sort(tree->root);
}

static struct position position_of(const struct tree *tree)
{
	return (struct position){tree->doc, tree->new_doc};
}

struct numbered_tree {
	struct str number;
	struct tree tree;
};

static struct tree *tree_for(struct forest *forest, const struct row *row)
{
	struct forest_file *file =
		table_intern(&forest->by_name, &forest->arena, row->file, sizeof(*file));
	struct numbered_tree *entry =
		table_intern(&file->by_number, &forest->arena,
			     (struct str){(const char *)(uint32_t[]){row->doc, row->new_doc},
					  2 * sizeof(uint32_t)},
			     sizeof(*entry));

	if (file->docs.count == 0)
		VEC_PUSH(forest->files, file);
	if (!entry->tree.root) {
		entry->tree =
			(struct tree){.file = file->name, .doc = row->doc, .new_doc = row->new_doc};
		VEC_PUSH(file->docs, &entry->tree);
	}
	return &entry->tree;
}

static void keep_comment(struct forest *forest, const struct row *row)
{
	struct arena *arena = &forest->arena;

	VEC_PUSH(forest->comments, (struct row){arena_copy(arena, row->file), row->doc,
						.path = arena_copy(arena, row->path),
						.value = arena_copy(arena, str_trim(row->value)),
						.new_doc = row->new_doc});
}

void forest_put(void *context, const struct row *row)
{
	struct forest *forest = context;

	if (row->type == TYPE_COMMENT)
		keep_comment(forest, row);
	if (error_is_set(&forest->error) || !type_is_data(row->type))
		return;
	if (!forest->latest_tree || !tree_has_place_of(forest->latest_tree, row))
		forest->latest_tree = tree_for(forest, row);
	tree_put(forest->latest_tree, &forest->arena, row, &forest->error);
}

static int compare_docs(const void *left, const void *right)
{
	return position_compare(position_of(*(struct tree *const *)left),
				position_of(*(struct tree *const *)right));
}

static void attach_comment(struct forest *forest, const struct row *row)
{
	const struct forest_file *file = table_find(&forest->by_name, row->file);
	const struct tree *wanted = &(struct tree){.doc = row->doc, .new_doc = row->new_doc};
	struct tree **tree = file ? bsearch(&wanted, file->docs.at, file->docs.count, sizeof(*tree),
					    compare_docs)
				  : NULL;
	struct node *node = tree ? node_at((*tree)->root, row->path) : NULL;

	if (node)
		node_set_comment(&forest->arena, node, row->value);
}

bool forest_finish(struct forest *forest)
{
	for (size_t i = 0; i < forest->files.count; i++) {
		struct forest_file *file = forest->files.at[i];

		qsort(file->docs.at, file->docs.count, sizeof(struct tree *), compare_docs);
		for (size_t k = 0; k < file->docs.count; k++)
			node_sort(file->docs.at[k]->root);
	}
	for (size_t i = 0; i < forest->comments.count; i++)
		attach_comment(forest, &forest->comments.at[i]);
	return !error_is_set(&forest->error);
}

void forest_free(struct forest *forest)
{
	for (size_t i = 0; i < forest->files.count; i++)
		free(forest->files.at[i]->docs.at);
	free(forest->files.at);
	free(forest->comments.at);
	error_free(&forest->error);
	arena_free(&forest->arena);
}
