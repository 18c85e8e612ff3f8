#include "cli/document_reader.h"

#include "cli/diagnostics.h"
#include "row/path.h"

static bool is_first_time(struct document_reader *reader, struct str file, struct position position)
{
	reader->name.len = 0;
	position_add(&reader->name, position);
	buf_add_char(&reader->name, '\t');
	buf_add(&reader->name, file);
	return table_add_key(&reader->seen, &reader->names, buf_str(&reader->name));
}

static void end_document(struct document_reader *reader)
{
	struct error error = {0};

	if (reader->is_open && !reader->failed) {
		reader->failed = !result_tree_finish(&reader->unflattener, &reader->tree,
						     reader->other_row != NULL, reader->other_row,
						     reader->context, &error);
		if (reader->failed)
			diag_report(&error);
		else if (reader->tree.root)
			reader->document(reader->context, &reader->tree, reader->unflattener.arena,
					 NULL);
	}
	reader->is_open = false;
	arena_reset(&reader->arena);
	unflatten_forget(&reader->unflattener);
}

static bool is_in_document(const struct document_reader *reader, const struct row *row)
{
	return reader->is_open && tree_has_place_of(&reader->tree, row);
}

static void release_comments(struct document_reader *reader)
{
	struct buf scratch = {0};
	struct error error = {0};
	struct row row;

	for (struct str rest = buf_str(&reader->comments);
	     rest.len && row_parse(&row, str_cut(&rest, '\n'), &scratch, &error);) {
		if (is_in_document(reader, &row))
			result_tree_put(&reader->unflattener, &reader->tree, &row, &error);
		else
			reader->other_row(reader->context, &row);
	}
	reader->comments.len = 0;
	buf_free(&scratch);
	error_free(&error);
}

void document_reader_flush(struct document_reader *reader)
{
	end_document(reader);
	release_comments(reader);
}

static bool begin_document(struct document_reader *reader, const struct row *row,
			   struct error *error)
{
	end_document(reader);
	reader->unflattener.arena = reader->keep ? reader->keep : &reader->arena;
	reader->tree = (struct tree){arena_copy(reader->unflattener.arena, row->file), row->doc,
				     row->new_doc};
	reader->is_open = true;
	release_comments(reader);
	return is_first_time(reader, row->file, (struct position){row->doc, row->new_doc}) ||
	       FAIL(error, row->file, row->line,
		    "document %u comes back after other rows; "
		    "keep each document's rows together (sort -s -t TAB -k1,2)",
		    row->doc);
}

/* Neither kind changes a document's data, so they may stand anywhere. */
static bool take_loose_row(struct document_reader *reader, const struct row *row)
{
	if (row->type == TYPE_BEFORE && str_equal(row->path, PATH_ROOT)) {
		if (reader->other_row)
			reader->other_row(reader->context, row);
		return true;
	}
	if (!type_is_comment(row->type) || (reader->other_row && is_in_document(reader, row)))
		return false;
	if (reader->other_row)
		row_add(&reader->comments, row);
	return true;
}

void document_reader_add(void *context, const struct row *row)
{
	struct document_reader *reader = context;
	struct error error = {0};

	if (reader->failed || (!type_is_data(row->type) && take_loose_row(reader, row)))
		return;
	if ((is_in_document(reader, row) || begin_document(reader, row, &error)) &&
	    result_tree_put(&reader->unflattener, &reader->tree, row, &error))
		return;
	reader->failed = true;
	diag_report(&error);
}

void document_reader_free(struct document_reader *reader)
{
	unflatten_free(&reader->unflattener);
	arena_free(&reader->arena);
	arena_free(&reader->names);
	buf_free(&reader->name);
	buf_free(&reader->comments);
}
