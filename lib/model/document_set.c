#include "model/document_set.h"

#include "row/path.h"

static struct position position_of(const struct tree *tree)
{
	return (struct position){tree->doc, tree->new_doc};
}

struct numbered_tree {
	struct str position;
	struct tree *tree;
};

static struct numbered_tree *entry_for(struct document_set *documents, struct document_file *file,
				       struct position position)
{
	return table_intern(&file->by_number, &documents->arena,
			    (struct str){(const char *)&position, sizeof(position)},
			    sizeof(struct numbered_tree));
}

static struct tree *add_tree(struct document_set *documents, struct document_file *file,
			     struct position position)
{
	struct tree *tree = arena_alloc(&documents->arena, sizeof(*tree));

	*tree = (struct tree){file->name, position.index, position.rank};
	if (file->docs.count == 0)
		VEC_PUSH(documents->files, file);
	VEC_PUSH(file->docs, tree);
	return tree;
}

static struct tree *tree_for(struct document_set *documents, const struct row *row)
{
	struct document_file *file =
		table_intern(&documents->by_name, &documents->arena, row->file, sizeof(*file));
	struct position position = {row->doc, row->new_doc};
	struct numbered_tree *entry;

	if (file->docs.count == 0 ||
	    (file->by_number.count == 0 &&
	     position_compare(position_of(file->docs.at[file->docs.count - 1]), position) < 0))
		return add_tree(documents, file, position);
	for (size_t i = file->by_number.count; i < file->docs.count; i++)
		entry_for(documents, file, position_of(file->docs.at[i]))->tree = file->docs.at[i];
	entry = entry_for(documents, file, position);
	if (!entry->tree)
		entry->tree = add_tree(documents, file, position);
	return entry->tree;
}

static void keep_comment(struct document_set *documents, const struct row *row)
{
	struct arena *arena = &documents->arena;

	VEC_PUSH(documents->comments, (struct row){arena_copy(arena, row->file), row->doc,
						   .path = arena_copy(arena, row->path),
						   .value = arena_copy(arena, str_trim(row->value)),
						   .new_doc = row->new_doc});
}

void document_set_put(void *context, const struct row *row)
{
	struct document_set *documents = context;

	if (row->type == TYPE_COMMENT)
		keep_comment(documents, row);
	if (error_is_set(&documents->error) || !type_is_data(row->type))
		return;
	if (!documents->latest_tree || !tree_has_place_of(documents->latest_tree, row))
		documents->latest_tree = tree_for(documents, row);
	documents->unflattener.arena = &documents->arena;
	unflatten_row(&documents->unflattener, documents->latest_tree, row, &documents->error);
}

static int compare_docs(const void *left, const void *right)
{
	return position_compare(position_of(*(struct tree *const *)left),
				position_of(*(struct tree *const *)right));
}

static void attach_comment(struct document_set *documents, const struct row *row)
{
	const struct document_file *file = table_find(&documents->by_name, row->file);
	const struct tree *wanted = &(struct tree){.doc = row->doc, .new_doc = row->new_doc};
	struct tree **tree = file ? bsearch(&wanted, file->docs.at, file->docs.count, sizeof(*tree),
					    compare_docs)
				  : NULL;
	struct node *node = tree ? node_at((*tree)->root, row->path) : NULL;

	if (node)
		node_set_comment(&documents->arena, node, row->value);
}

bool document_set_finish(struct document_set *documents)
{
	for (size_t i = 0; i < documents->files.count; i++) {
		struct document_file *file = documents->files.at[i];

		if (file->by_number.count)
			qsort(file->docs.at, file->docs.count, sizeof(struct tree *), compare_docs);
		for (size_t k = 0; k < file->docs.count; k++)
			unflatten_finish(&documents->unflattener, file->docs.at[k]);
	}
	for (size_t i = 0; i < documents->comments.count; i++)
		attach_comment(documents, &documents->comments.at[i]);
	return !error_is_set(&documents->error);
}

void document_set_free(struct document_set *documents)
{
	for (size_t i = 0; i < documents->files.count; i++)
		free(documents->files.at[i]->docs.at);
	free(documents->files.at);
	unflatten_free(&documents->unflattener);
	free(documents->comments.at);
	error_free(&documents->error);
	arena_free(&documents->arena);
}
