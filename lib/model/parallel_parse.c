#include "model/parallel_parse.h"

#include "base/file.h"
#include "base/threads.h"

/* A part's items stay in a core's cache until they are appended. */
enum { PART_BYTES = 64 << 10, LEAST_PARTS = 4 };

struct split {
	struct source *source;
	struct str name, text;
	builder_feeder *parse;
	split_finder *find;
	pthread_mutex_t mutex; /* guards all below, and the source */
	pthread_cond_t advanced;
	size_t taken, appended; /* bytes of the text */
	uint32_t lines;         /* in the appended part */
	bool failed;
};

static struct str take_part(struct split *split)
{
	struct str text = split->text;
	size_t start;

	pthread_mutex_lock(&split->mutex);
	start = split->taken;
	if (!split->failed)
		split->taken = text.len - start > PART_BYTES ? split->find(text, start + PART_BYTES)
							     : text.len;
	text = str_between(text.ptr + start, text.ptr + split->taken);
	pthread_mutex_unlock(&split->mutex);
	return text;
}

static bool is_within_limits(const struct source *source, const struct source *part)
{
	return source->alias_rows + part->alias_rows <= LIMIT_ALIAS_ROWS &&
	       source->alias_bytes + part->alias_bytes <= LIMIT_ALIAS_BYTES &&
	       source->pool.len + part->pool.len <= UINT32_MAX;
}

/* Parsers differ on whether that ends a line, so the lines of later parts could not be counted. */
static bool has_lone_return(struct str text)
{
	while (str_has(text, '\r')) {
		str_cut(&text, '\r');
		if (!str_starts(text, STR("\n")))
			return true;
	}
	return false;
}

static void append_in_turn(struct split *split, const struct source *part, bool is_parsed)
{
	size_t offset = (size_t)(part->text.ptr - split->text.ptr);
	uint32_t lines = file_line_at(part->text, part->text.len) - 1;

	pthread_mutex_lock(&split->mutex);
	while (split->appended != offset)
		pthread_cond_wait(&split->advanced, &split->mutex);
	split->failed |= !is_parsed || !is_within_limits(split->source, part);
	if (!split->failed)
		source_append(split->source, part, (uint32_t)offset, split->lines);
	split->appended += part->text.len;
	split->lines += lines;
	pthread_cond_broadcast(&split->advanced);
	pthread_mutex_unlock(&split->mutex);
}

static void *parse_parts(void *context)
{
	struct split *split = context;
	struct source part = {.wants_spans = split->source->wants_spans};
	struct error error = {0};

	for (struct str text; (text = take_part(split)).len;)
		append_in_turn(split, &part,
			       builder_run(&part, split->name, text, split->parse, &error) &&
				       !has_lone_return(text));
	error_free(&error);
	source_free(&part);
	return NULL;
}

bool split_parse(struct source *source, struct str name, struct str text, builder_feeder *parse,
		 split_finder *find)
{
	struct split split = {source,
			      name,
			      text,
			      parse,
			      find,
			      PTHREAD_MUTEX_INITIALIZER,
			      PTHREAD_COND_INITIALIZER};
	size_t parts = text.len / PART_BYTES;

	/* One large document with small ones beside it would only be held twice. */
	if (source->threads < 2 || parts < LEAST_PARTS ||
	    find(text, text.len / 4) > text.len / 4 * 3)
		return false;
	source_clear(source);
	source->text = text;
	threads_run(source->threads < parts ? source->threads : parts, parse_parts, &split);
	return !split.failed;
}
