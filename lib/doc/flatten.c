/* YAML to rows. */
#include "doc/expand.h"
#include "doc/reader.h"
#include "row/path.h"

struct flattener {
	const struct source *source;
	row_handler *handle;
	void *context;
	struct row row;
	struct buf path;
	size_t rows;
};

static void hand_over(struct flattener *flattener, const struct item *item)
{
	struct row *row = &flattener->row;

	row->line = item->line;
	row->path = path_of(&flattener->path);
	row->type = item->type;
	row->tag = source_tag(flattener->source, item);
	row->value = source_text(flattener->source, item);
	flattener->rows++;
	flattener->handle(flattener->context, row);
}

static void flatten_child(void *context, const struct child *child);

static void flatten(struct flattener *flattener, uint32_t index)
{
	const struct item *item = &flattener->source->items.at[index];
	size_t rows_before = flattener->rows;

	if (item->flags & ITEM_TAGGED)
		hand_over(flattener, item);
	if (item_is_collection(item))
		expand_children(flattener->source, index, flatten_child, flattener);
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
	struct flattener flattener = {source, handle, context, .row = {.file = name}};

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
