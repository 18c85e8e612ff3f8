#include "cmd/reader.h"

#include "base/workers.h"
#include "cmd/out.h"
#include "model/flatten.h"

enum { PART_ITEMS = 4096, LEAST_PARTS = 8 };

static bool wants_header, wants_comments, is_strict;

const struct option_spec reader_options[] = {
	{0, "comments", NULL, "write the comments that end entries' lines as rows too",
	 .flag = &wants_comments},
	{0, "header", NULL, "start with a row of field names", .flag = &wants_header},
	{0, "strict", NULL, "exit 1 if no file gives rows", .flag = &is_strict},
	{0},
};

static void add_row(void *context, const struct row *row)
{
	struct turn *turn = context;

	row_format(&turn->text, row);
	turn_commit(turn);
}

/* A long stream of documents, whose rows are written in parts. */
struct long_stream {
	const struct config *config;
	struct turns *turns;
	pthread_mutex_t supply;
	size_t next; /* the first document that no part has */
};

static size_t end_of_part(const struct source *source, size_t first)
{
	size_t end = first + 1;

	while (end < source->docs.count &&
	       source->docs.at[end].root - source->docs.at[first].root < PART_ITEMS)
		end++;
	return end;
}

static void *write_parts(void *context)
{
	struct long_stream *stream = context;
	const struct config *config = stream->config;

	for (;;) {
		struct turn *turn = NULL;
		size_t first;
		size_t end = 0;

		pthread_mutex_lock(&stream->supply);
		first = stream->next;
		if (first < config->source->docs.count) {
			stream->next = end = end_of_part(config->source, first);
			turn = turn_begin(stream->turns);
		}
		pthread_mutex_unlock(&stream->supply);
		if (!turn)
			return NULL;
		flatten_documents(&(struct flattening){config->source, config->name, add_row, turn,
						       wants_comments},
				  first, end);
		turn_end(turn);
	}
}

static void write_rows(void *context, void *state, const struct config *config, struct turn *turn)
{
	const struct source *source = config->source;
	struct long_stream stream = {config, .supply = PTHREAD_MUTEX_INITIALIZER};

	(void)context;
	(void)state;
	if (source->threads < 2 || source->docs.count < 2 ||
	    source->items.count < (size_t)LEAST_PARTS * PART_ITEMS) {
		flatten_all(
			&(struct flattening){source, config->name, add_row, turn, wants_comments});
		return;
	}
	turn_stream(turn);
	stream.turns = turns_new(source->threads, false);
	workers_run(source->threads, write_parts, &stream);
	turns_free(stream.turns);
}

int reader_run(const struct format *format, arg_list operands)
{
	if (wants_header)
		out_write(STR(ROW_HEADER "\n"));
	if (files_run(&(struct file_job){format, wants_comments, .handle = write_rows}, operands) ==
		    0 &&
	    is_strict)
		diag_raise(STATUS_FINDINGS);
	return diag_finish();
}
