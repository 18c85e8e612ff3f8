/* YAML to rows. */
#include "cmd/reader.h"
#include "model/expand.h"
#include "row/path.h"
#include "row/stamp.h"

struct flattener {
	const struct source *source;
	row_handler *handle;
	void *context;
	struct row row;
	struct buf path;
	size_t rows, depth;
	uint32_t stamp_context;
};

static void hand_over(struct flattener *flattener, const struct item *item)
{
	struct row *row = &flattener->row;

	row->line = item->line;
	row->path = path_of(&flattener->path);
	row->type = item->type;
	row->tag = source_tag(flattener->source, item);
	row->value = source_text(flattener->source, item);
	row->stamp = stamp_of_row(row, flattener->stamp_context);
	flattener->rows++;
	flattener->handle(flattener->context, row);
}

static void flatten_child(void *context, const struct child *child);

static void flatten_children(struct flattener *flattener, uint32_t index)
{
	const struct source *source = flattener->source;
	uint32_t context = flattener->stamp_context;

	if (source->items.at[index].type == TYPE_SEQ) {
		size_t length = 0;

		for (uint32_t at = index + 1; at < source_next(source, index);
		     at = source_next(source, at))
			length++;
		flattener->stamp_context =
			stamp_context_of_items(context, flattener->depth, length);
	}
	flattener->depth++;
	expand_children(source, index, flatten_child, flattener);
	flattener->depth--;
	flattener->stamp_context = context;
}

static void flatten(struct flattener *flattener, uint32_t index)
{
	const struct item *item = &flattener->source->items.at[index];
	size_t rows_before = flattener->rows;

	if (item->flags & ITEM_TAGGED)
		hand_over(flattener, item);
	if (item_is_collection(item))
		flatten_children(flattener, index);
	if (flattener->rows == rows_before)
		hand_over(flattener, item);
}

static void flatten_child(void *context, const struct child *child)
{
	struct flattener *flattener = context;
	size_t parent_length = flattener->path.len;

	buf_add_char(&flattener->path, '/');
	expand_add_segment(&flattener->path, flattener->source, child);
	flatten(flattener, source_resolve(flattener->source, child->value));
	flattener->path.len = parent_length;
}

static void expand_rows(const struct source *source, struct str name, row_handler *handle,
			void *context)
{
	struct flattener flattener = {source, handle, context, .row = {.file = name},
				      .stamp_context = stamp_context_of_stream(source->docs.count)};

	if (source->docs.count == 0)
		handle(context, &(struct row){.file = name, .path = PATH_ROOT, .type = TYPE_NULL});
	for (; flattener.row.doc < source->docs.count; flattener.row.doc++)
		flatten(&flattener, source->docs.at[flattener.row.doc].root);
	buf_free(&flattener.path);
}

static bool read_yaml(void *source, struct str name, struct str text, row_handler *handle,
		      void *context, struct error *error)
{
	if (!source_parse(source, name, text, error))
		return false;
	if (handle)
		expand_rows(source, name, handle, context);
	return true;
}

static void release_source(void *source)
{
	source_free(source);
}

const struct format yaml_format = {
	.suffixes = (const char *const[]){".yaml", ".yml", NULL},
	.memory_size = sizeof(struct source),
	.read = read_yaml,
	.release = release_source,
};
