#include "doc/gather.h"

#include "row/path.h"
#include "row/read.h"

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
	bool is_item = segment_is_index(segment) ||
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

static bool belongs_to(const struct tree *tree, const struct row *row)
{
	return tree->doc == row->doc && str_equal(tree->file, row->file);
}

/* A document's number as a table key. */
static struct str number_key(const uint32_t *doc)
{
	return (struct str){(const char *)doc, sizeof(*doc)};
}

struct numbered_tree {
	struct str number;
	struct tree tree;
};

static struct tree *tree_for(struct forest *forest, const struct row *row)
{
	struct forest_file *file =
		table_intern(&forest->by_name, &forest->arena, row->file, sizeof(*file));
	struct numbered_tree *entry = table_intern(&file->by_number, &forest->arena,
						   number_key(&row->doc), sizeof(*entry));

	if (file->docs.count == 0)
		VEC_PUSH(forest->files, file);
	if (!entry->tree.root) {
		entry->tree = (struct tree){.file = file->name, .doc = row->doc};
		VEC_PUSH(file->docs, &entry->tree);
	}
	return &entry->tree;
}

void forest_put(void *context, const struct row *row)
{
	struct forest *forest = context;
	struct error error = {0};

	if (forest->failed || row->type == TYPE_DEL)
		return;
	if (!forest->latest_tree || !belongs_to(forest->latest_tree, row))
		forest->latest_tree = tree_for(forest, row);
	if (!tree_put(forest->latest_tree, &forest->arena, row, &error)) {
		forest->failed = true;
		diag_report(&error);
	}
}

static int compare_docs(const void *left, const void *right)
{
	const struct tree *a = *(struct tree *const *)left;
	const struct tree *b = *(struct tree *const *)right;

	return (a->doc > b->doc) - (a->doc < b->doc);
}

void forest_finish(struct forest *forest)
{
	for (size_t i = 0; i < forest->files.count; i++) {
		struct forest_file *file = forest->files.at[i];

		qsort(file->docs.at, file->docs.count, sizeof(struct tree *), compare_docs);
		for (size_t k = 0; k < file->docs.count; k++)
			node_sort(file->docs.at[k]->root);
	}
}

void forest_free(struct forest *forest)
{
	for (size_t i = 0; i < forest->files.count; i++)
		free(forest->files.at[i]->docs.at);
	free(forest->files.at);
	arena_free(&forest->arena);
}

struct document_reader {
	const struct document_handler *handler;
	struct arena arena;
	struct tree tree;
	struct arena names;
	struct table seen;
	struct buf name;
	bool failed;
};

static void end_document(struct document_reader *reader)
{
	if (reader->tree.root && !reader->failed) {
		node_sort(reader->tree.root);
		reader->handler->document(reader->handler->context, &reader->tree, &reader->arena);
	}
	arena_reset(&reader->arena);
}

static bool begin_document(struct document_reader *reader, const struct row *row,
			   struct error *error)
{
	size_t known = reader->seen.count;

	end_document(reader);
	reader->tree = (struct tree){arena_copy(&reader->arena, row->file), row->doc, NULL};
	buf_set(&reader->name, number_key(&row->doc));
	buf_add(&reader->name, row->file);
	table_intern(&reader->seen, &reader->names, buf_str(&reader->name), sizeof(struct str));
	return reader->seen.count > known ||
	       FAIL(error, row->file, row->line,
		    "document %u comes back after other rows; "
		    "keep each document's rows together (sort -s -t TAB -k1,2)",
		    row->doc);
}

static bool take_row(struct document_reader *reader, const struct row *row, struct error *error)
{
	if (!(reader->tree.root && belongs_to(&reader->tree, row)) &&
	    !begin_document(reader, row, error))
		return false;
	return tree_put(&reader->tree, &reader->arena, row, error) != NULL;
}

static void read_document_row(void *context, const struct row *row)
{
	struct document_reader *reader = context;
	struct error error = {0};

	if (reader->failed)
		return;
	if (row->type == TYPE_DEL) {
		if (reader->handler->del_row)
			reader->handler->del_row(reader->handler->context, row);
	} else if (!take_row(reader, row, &error)) {
		reader->failed = true;
		diag_report(&error);
	}
}

size_t documents_read(arg_list operands, const struct document_handler *handler)
{
	struct document_reader reader = {.handler = handler};
	size_t count = rows_read(operands, read_document_row, &reader);

	end_document(&reader);
	arena_free(&reader.arena);
	arena_free(&reader.names);
	buf_free(&reader.name);
	return count;
}
