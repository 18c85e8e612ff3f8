/*
 * Builds a source from what a parser finds, in document order: in a mapping, a key and then its
 * value. It refuses all that rows cannot hold, such as a duplicate key, and all that is past a
 * limit, so that expanding the source cannot fail. A function that returns false has set the error.
 */
#ifndef CONFTSV_MODEL_SOURCE_BUILDER_H
#define CONFTSV_MODEL_SOURCE_BUILDER_H

#include "base/limits.h"
#include "model/anchors.h"
#include "model/source.h"

/* What a parser knows about a node. */
struct node_facts {
	uint32_t line;
	uint8_t type;       /* enum type. A key is TYPE_STR unless it is to get the mark ~= */
	uint8_t style;      /* enum style */
	uint8_t flags;      /* ITEM_FLOW, ITEM_PROPERTIES, ITEM_MERGE_KEY */
	struct span span;   /* only if the source wants spans; a collection's end may come later */
	struct str tag;     /* as rows show it, or empty */
	const char *anchor; /* or NULL */
};

/* A collection that is open. */
struct frame {
	uint32_t item;
	uint32_t children; /* keys count too */
	uint32_t merge_keys;
	bool is_mapping;
	bool takes_merged;  /* the next value is merged in */
	uint32_t key_bytes; /* what the path grows by for the next value */
	uint32_t depth;     /* of its path */
	size_t path_bytes;
	struct anchor *anchor;
	struct weight weight;
};

/* A parser may use the first three members. */
struct builder {
	struct source *source;
	struct str name;
	struct error *error;

	struct anchors anchors;
	struct arena scratch;
	struct frame *top; /* NULL outside any collection */
	struct frame frames[LIMIT_DEPTH + 1];
};

/* For a parser's own refusals. */
#define BUILDER_FAIL(builder, line, ...) FAIL((builder)->error, (builder)->name, line, __VA_ARGS__)

/* A parser. */
typedef bool builder_feeder(struct builder *builder, struct str text);

/* Fills the source, which then refers to the text. */
bool builder_run(struct source *source, struct str name, struct str text, builder_feeder *parse,
		 struct error *error);

/* The first and the last step of that, for parsing a part of a document. */
void builder_start(struct builder *builder, struct source *source, struct str name, struct str text,
		   struct error *error);
void builder_free(struct builder *builder);

void builder_begin_document(struct builder *builder, size_t start);
void builder_end_document(struct builder *builder, size_t end);

/* The text is decoded, and is copied. */
bool builder_scalar(struct builder *builder, const struct node_facts *facts, struct str text);
bool builder_alias(struct builder *builder, const struct node_facts *facts, const char *name);

/* Opening fails past LIMIT_DEPTH, so a parser that stops then may recurse. */
bool builder_open(struct builder *builder, const struct node_facts *facts);
bool builder_close(struct builder *builder, size_t end);

/*
 * Lets the open mapping repeat this key, whose earlier entry is then no part of the data. A mapping
 * may repeat only one of its keys.
 */
void builder_override_key(struct builder *builder, uint32_t key);

/* In the file's order, at any time. It does nothing unless the source wants spans. */
void builder_comment(struct builder *builder, size_t start, size_t end);

/*
 * A faster builder_scalar for a format without anchors, tags and merge keys. The text is a part of
 * the source's, and is not copied. A key must follow a double quote there.
 */
static inline bool builder_verbatim_scalar(struct builder *builder, const struct node_facts *facts,
					   size_t start, size_t length)
{
	struct source *source = builder->source;
	struct frame *top = builder->top;

	if (source->wants_spans)
		VEC_PUSH(source->spans, facts->span);
	VEC_PUSH(source->items, (struct item){facts->line, (uint32_t)start, (uint32_t)length,
					      facts->type, facts->style, .is_verbatim = true});
	if (!top)
		return true;
	top->children++;
	return top->depth < LIMIT_DEPTH || BUILDER_FAIL(builder, facts->line, LIMIT_DEPTH_MESSAGE);
}

static inline bool builder_expects_key(const struct builder *builder)
{
	return builder->top && builder->top->is_mapping && builder->top->children % 2 == 0;
}

#endif
