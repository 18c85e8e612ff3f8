#include "model/forest.h"

#include "row/path.h"

static struct position position_of(const struct tree *tree)
{
	return (struct position){tree->doc, tree->new_doc};
}

struct numbered_tree {
	struct str position;
	struct tree *tree;
};

static struct numbered_tree *entry_for(struct forest *forest, struct forest_file *file,
				       struct position position)
{
	return table_intern(&file->by_number, &forest->arena,
			    (struct str){(const char *)&position, sizeof(position)},
			    sizeof(struct numbered_tree));
}

static struct tree *add_tree(struct forest *forest, struct forest_file *file,
			     struct position position)
{
	struct tree *tree = arena_alloc(&forest->arena, sizeof(*tree));

	*tree = (struct tree){file->name, position.index, position.rank};
	if (file->docs.count == 0)
		VEC_PUSH(forest->files, file);
	VEC_PUSH(file->docs, tree);
	return tree;
}

static struct tree *tree_for(struct forest *forest, const struct row *row)
{
	struct forest_file *file =
		table_intern(&forest->by_name, &forest->arena, row->file, sizeof(*file));
	struct position position = {row->doc, row->new_doc};
	struct numbered_tree *entry;

	if (file->docs.count == 0 ||
	    (file->by_number.count == 0 &&
	     position_compare(position_of(file->docs.at[file->docs.count - 1]), position) < 0))
		return add_tree(forest, file, position);
	for (size_t i = file->by_number.count; i < file->docs.count; i++)
		entry_for(forest, file, position_of(file->docs.at[i]))->tree = file->docs.at[i];
	entry = entry_for(forest, file, position);
	if (!entry->tree)
		entry->tree = add_tree(forest, file, position);
	return entry->tree;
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
	forest->gatherer.arena = &forest->arena;
	gather_row(&forest->gatherer, forest->latest_tree, row, &forest->error);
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

		if (file->by_number.count)
			qsort(file->docs.at, file->docs.count, sizeof(struct tree *), compare_docs);
		for (size_t k = 0; k < file->docs.count; k++)
			gather_finish(&forest->gatherer, file->docs.at[k]);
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
	gather_free(&forest->gatherer);
	free(forest->comments.at);
	error_free(&forest->error);
	arena_free(&forest->arena);
}
