#include "model/parallel_parse.h"

#include <stdatomic.h>

#include "base/file.h"
#include "base/scheduler.h"

/* A part's items stay in a core's cache until they are appended. */
enum { PART_BYTES = 64 << 10, LEAST_PARTS = 4 };

struct split {
	struct source *source;
	struct str name, text;
	builder_feeder *parse;
	document_finder *find;
	size_t taken;   /* bytes of the text */
	uint32_t lines; /* in the parts that have been appended */
	atomic_bool failed;
};

struct text_part {
	struct task task;
	size_t start, end;
};

static bool take_part(void *context, void *unused, void *task)
{
	struct split *split = context;
	struct text_part *part = task;
	struct str text = split->text;

	(void)unused;
	if (split->failed || split->taken == text.len)
		return false;
	part->start = split->taken;
	part->end = text.len - part->start > PART_BYTES
			    ? split->find(text, part->start + PART_BYTES)
			    : text.len;
	split->taken = part->end;
	return true;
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

static void parse_part(void *context, void *state, void *task)
{
	struct split *split = context;
	struct source *parsed = state;
	struct text_part *part = task;
	struct str text = {split->text.ptr + part->start, part->end - part->start};
	uint32_t lines = file_line_at(text, text.len) - 1;
	struct error error = {0};
	bool is_parsed;

	parsed->wants_spans = split->source->wants_spans;
	is_parsed = builder_run(parsed, split->name, text, split->parse, &error) &&
		    !has_lone_return(text);
	error_free(&error);
	scheduler_wait_for_earlier(&part->task);
	if (!is_parsed || !is_within_limits(split->source, parsed))
		split->failed = true;
	if (!split->failed)
		source_append(split->source, parsed, (uint32_t)part->start, split->lines);
	split->lines += lines;
}

static void free_parsed(void *unused, void *state)
{
	(void)unused;
	source_free(state);
}

bool parallel_parse(struct source *source, struct str name, struct str text, builder_feeder *parse,
		    document_finder *find)
{
	struct split split = {source, name, text, parse, find};

	/* One large document with small ones beside it would only be held twice. */
	if (source->threads < 2 || text.len / PART_BYTES < LEAST_PARTS ||
	    find(text, text.len / 4) > text.len / 4 * 3)
		return false;
	source_clear(source);
	source->text = text;
	scheduler_run(&(struct schedule){
		.context = &split,
		.threads = source->threads,
		.task_size = sizeof(struct text_part),
		.state_size = sizeof(struct source),
		.take = take_part,
		.work = parse_part,
		.free_state = free_parsed,
	});
	return !split.failed;
}
