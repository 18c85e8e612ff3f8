#include "model/parallel_parse.h"

#include <stdatomic.h>

#include "base/file.h"
#include "base/scheduler.h"

enum { LEAST_PARTS = 4 };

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
	part->end = text.len - part->start > PARSE_PART_BYTES
			    ? split->find(text, part->start + PARSE_PART_BYTES)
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
	if (source->threads < 2 || text.len / PARSE_PART_BYTES < LEAST_PARTS ||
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

struct entry_split {
	struct builder *builder;
	struct frame collection; /* a copy, which no thread changes */
	entries_parser *parse;
	struct str text, landmark;
	size_t lead;  /* how far into the landmark an entry starts */
	size_t taken; /* the next part's start */
	struct text_position *appended;
	atomic_bool is_over;
};

/* Without a landmark nearby, the collection is most likely over. */
static bool take_entries(void *context, void *unused, void *task)
{
	struct entry_split *split = context;
	struct text_part *part = task;
	struct str ahead = str_skip(split->text, split->taken);
	const char *found;

	(void)unused;
	if (split->is_over || ahead.len < (size_t)2 * PARSE_PART_BYTES)
		return false;
	found = memmem(ahead.ptr + PARSE_PART_BYTES, PARSE_PART_BYTES, split->landmark.ptr,
		       split->landmark.len);
	if (!found)
		return false;
	part->start = split->taken;
	part->end = split->taken = (size_t)(found - split->text.ptr) + split->lead;
	return true;
}

/* The part's builder stands as deep as the whole one, so that the limit on depth is the same. */
static void parse_entries(void *context, void *state, void *task)
{
	struct entry_split *split = context;
	struct builder *whole = split->builder;
	struct source *parsed = state;
	struct text_part *part = task;
	struct text_position at = {part->start};
	struct error error = {0};
	struct builder builder;
	struct frame *collection = builder.frames + (whole->top - whole->frames);
	bool is_parsed;

	parsed->wants_spans = whole->source->wants_spans;
	builder_start(&builder, parsed, whole->name, split->text, &error);
	*collection = split->collection;
	collection->children = 0;
	builder.top = collection;
	is_parsed = split->parse(&builder, &at, part->end);
	scheduler_wait_for_earlier(&part->task);
	if (is_parsed && split->appended->offset == part->start) {
		source_append(whole->source, parsed, 0, split->appended->line);
		whole->top->children += collection->children;
		*split->appended =
			(struct text_position){at.offset, split->appended->line + at.line};
	}
	if (split->appended->offset != part->end)
		split->is_over = true;
	builder_free(&builder);
	error_free(&error);
}

/* Growing step by step would move the items, and split the huge pages that hold them. */
static void reserve_for_rest(struct source *source, size_t parsed_bytes)
{
	uint64_t rest = source->text.len - parsed_bytes;
	size_t expected = (size_t)(rest * source->items.count / parsed_bytes * 9 / 8);

	/* The start of a text may be far denser than the rest. */
	expected = expected < rest / 8 ? expected : (size_t)(rest / 8);
	VEC_RESERVE(source->items, expected);
	if (source->wants_spans)
		VEC_RESERVE(source->spans, expected);
}

void parallel_parse_entries(struct builder *builder, struct text_position *at, struct str landmark,
			    entries_parser *parse)
{
	struct str text = builder->source->text;
	struct entry_split split = {builder,
				    *builder->top,
				    parse,
				    text,
				    landmark,
				    .lead = at->offset - (size_t)(landmark.ptr - text.ptr),
				    .taken = at->offset,
				    .appended = at};

	reserve_for_rest(builder->source, at->offset);
	scheduler_run(&(struct schedule){
		.context = &split,
		.threads = builder->source->threads,
		.task_size = sizeof(struct text_part),
		.state_size = sizeof(struct source),
		.take = take_entries,
		.work = parse_entries,
		.free_state = free_parsed,
	});
}
