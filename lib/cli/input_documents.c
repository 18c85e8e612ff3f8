#include "cli/input_documents.h"

#include "cli/diagnostics.h"
#include "cli/input_rows.h"
#include "model/unflatten.h"
#include "row/path.h"

struct document_reader {
	const struct document_handler *handler;
	struct arena arena;
	struct unflattener unflattener;
	struct tree tree;
	struct arena names;
	struct table seen;
	struct buf name;
	bool failed;
};

static void end_document(struct document_reader *reader)
{
	if (reader->tree.root && !reader->failed) {
		unflatten_finish(&reader->unflattener, &reader->tree);
		reader->handler->document(reader->handler->context, &reader->tree, &reader->arena);
	}
	arena_reset(&reader->arena);
	unflatten_forget(&reader->unflattener);
}

static bool begin_document(struct document_reader *reader, const struct row *row,
			   struct error *error)
{
	size_t known = reader->seen.count;

	end_document(reader);
	reader->tree = (struct tree){arena_copy(&reader->arena, row->file), row->doc, row->new_doc};
	reader->name.len = 0;
	position_add(&reader->name, (struct position){row->doc, row->new_doc});
	buf_add_char(&reader->name, '\t');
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
	if (!(reader->tree.root && tree_has_place_of(&reader->tree, row)) &&
	    !begin_document(reader, row, error))
		return false;
	return unflatten_row(&reader->unflattener, &reader->tree, row, error) != NULL;
}

static void read_document_row(void *context, const struct row *row)
{
	struct document_reader *reader = context;
	struct error error = {0};

	if (reader->failed)
		return;
	if (!type_is_data(row->type)) {
		if (reader->handler->other_row)
			reader->handler->other_row(reader->handler->context, row);
	} else if (!take_row(reader, row, &error)) {
		reader->failed = true;
		diag_report(&error);
	}
}

size_t documents_read(arg_list operands, const struct document_handler *handler)
{
	struct document_reader reader = {.handler = handler, .unflattener.arena = &reader.arena};
	size_t count = rows_read(operands, read_document_row, &reader);

	end_document(&reader);
	unflatten_free(&reader.unflattener);
	arena_free(&reader.arena);
	arena_free(&reader.names);
	buf_free(&reader.name);
	return count;
}
