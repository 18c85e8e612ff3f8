#include "model/document_set.h"

#include "base/moves.h"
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

void document_set_put(void *context, const struct row *row)
{
	struct document_set *documents = context;

	if (error_is_set(&documents->error))
		return;
	if (!documents->latest_tree || !tree_has_place_of(documents->latest_tree, row))
		documents->latest_tree = tree_for(documents, row);
	documents->unflattener.arena = &documents->arena;
	result_tree_put(&documents->unflattener, documents->latest_tree, row, &documents->error);
}

void document_set_add(struct document_set *documents, const struct tree *tree)
{
	tree_for(documents, &(struct row){.file = tree->file, .doc = tree->doc})->root = tree->root;
}

static int compare_docs(const void *left, const void *right)
{
	return position_compare(position_of(*(struct tree *const *)left),
				position_of(*(struct tree *const *)right));
}

/* One file's documents while they are put in order. */
struct document_order {
	struct document_file *file;
	uint32_t *before; /* as for moves_resolve; NULL while nothing moves */
	uint32_t current;
};

static void note_move(void *context, const struct row *row)
{
	struct document_order *order = context;
	const struct document_file *file = order->file;
	struct position position;
	struct tree **successor = file->docs.at + file->docs.count;

	if (row->type != TYPE_BEFORE || !str_equal(row->path, PATH_ROOT))
		return;
	if (position_parse(row->value, &position))
		successor = bsearch(&(struct tree *){&(struct tree){.doc = position.index,
								    .new_doc = position.rank}},
				    file->docs.at, file->docs.count, sizeof(struct tree *),
				    compare_docs);
	if (!order->before) {
		order->before = mem_zeroed(file->docs.count, sizeof(*order->before));
		memset(order->before, UINT8_MAX, file->docs.count * sizeof(*order->before));
	}
	if (successor)
		order->before[order->current] = (uint32_t)(successor - file->docs.at);
}

static bool move_documents(struct document_order *order, struct error *error)
{
	struct document_file *file = order->file;
	struct document_file moved = {0};

	if (moves_resolve(order->before, (uint32_t)file->docs.count) != MOVE_NONE)
		return FAIL(error, file->name, 0, MOVES_CIRCLE_MESSAGE);
	for (size_t i = 0; i < file->docs.count; i++)
		VEC_PUSH(moved.docs, file->docs.at[order->before[i]]);
	free(file->docs.at);
	file->docs = moved.docs;
	return true;
}

/* Documents are numbered anew only if rows have removed, added or moved one. */
static void drop_removed(struct document_file *file, bool renumbers)
{
	size_t kept = 0;

	for (size_t i = 0; i < file->docs.count; i++) {
		struct tree *tree = file->docs.at[i];

		renumbers |= tree->new_doc || (tree->is_result && !tree->root);
		if (tree->root)
			file->docs.at[kept++] = tree;
	}
	file->docs.count = kept;
	file->is_renumbered = renumbers;
	for (size_t i = 0; renumbers && i < kept; i++) {
		file->docs.at[i]->doc = (uint32_t)i;
		file->docs.at[i]->new_doc = 0;
	}
}

static bool finish_file(struct document_set *documents, struct document_file *file)
{
	struct document_order order = {file};
	bool ok = true;

	if (file->by_number.count)
		qsort(file->docs.at, file->docs.count, sizeof(struct tree *), compare_docs);
	for (; ok && order.current < file->docs.count; order.current++)
		ok = result_tree_finish(&documents->unflattener, file->docs.at[order.current],
					false, note_move, &order, &documents->error);
	ok = ok && (!order.before || move_documents(&order, &documents->error));
	drop_removed(file, order.before != NULL);
	free(order.before);
	return ok;
}

bool document_set_finish(struct document_set *documents)
{
	size_t kept = 0;

	for (size_t i = 0; i < documents->files.count; i++) {
		struct document_file *file = documents->files.at[i];

		if (!error_is_set(&documents->error))
			finish_file(documents, file);
		if (file->docs.count || file->is_renumbered) {
			documents->files.at[kept++] = file;
		} else {
			free(file->docs.at);
			file->docs.at = NULL;
		}
	}
	documents->files.count = kept;
	return !error_is_set(&documents->error);
}

void document_set_free(struct document_set *documents)
{
	for (size_t i = 0; i < documents->files.count; i++)
		free(documents->files.at[i]->docs.at);
	free(documents->files.at);
	unflatten_free(&documents->unflattener);
	error_free(&documents->error);
	arena_free(&documents->arena);
}

static bool has_comments(const struct node *node)
{
	FOR_CHILDREN (child, node)
		if (has_comments(child))
			return true;
	return node_has_comment_text(node);
}

bool document_file_has_comments(const struct document_file *file)
{
	for (size_t i = 0; i < file->docs.count; i++)
		if (has_comments(file->docs.at[i]->root))
			return true;
	return false;
}
