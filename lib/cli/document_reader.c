#include "cli/document_reader.h"

#include "cli/diagnostics.h"
#include "row/path.h"

void document_reader_flush(struct document_reader *reader)
{
	if (reader->tree.root && !reader->failed) {
		unflatten_finish(&reader->unflattener, &reader->tree);
		reader->document(reader->context, &reader->tree, reader->unflattener.arena, NULL);
	}
	reader->tree.root = NULL;
	arena_reset(&reader->arena);
	unflatten_forget(&reader->unflattener);
}

static bool begin_document(struct document_reader *reader, const struct row *row,
			   struct error *error)
{
	size_t known = reader->seen.count;

	document_reader_flush(reader);
	reader->unflattener.arena = reader->keep ? reader->keep : &reader->arena;
	reader->tree = (struct tree){arena_copy(reader->unflattener.arena, row->file), row->doc,
				     row->new_doc};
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

void document_reader_add(void *context, const struct row *row)
{
	struct document_reader *reader = context;
	struct error error = {0};

	if (reader->failed)
		return;
	if (!type_is_data(row->type)) {
		if (reader->other_row)
			reader->other_row(reader->context, row);
	} else if (!take_row(reader, row, &error)) {
		reader->failed = true;
		diag_report(&error);
	}
}

void document_reader_free(struct document_reader *reader)
{
	unflatten_free(&reader->unflattener);
	arena_free(&reader->arena);
	arena_free(&reader->names);
	buf_free(&reader->name);
}
