/*
 * A YAML file as it is written: its nodes in document order, aliases and merge keys unexpanded.
 * The items are small because yaml2tsv holds a whole file's before it writes the first row.
 */
#ifndef CONFTSV_MODEL_SOURCE_H
#define CONFTSV_MODEL_SOURCE_H

#include "base/mem.h"
#include "row/row.h"

#define NO_ITEM UINT32_MAX

enum style { STYLE_PLAIN, STYLE_SINGLE, STYLE_DOUBLE, STYLE_LITERAL, STYLE_FOLDED };

enum item_flag {
	ITEM_ALIAS = 1 << 0,
	ITEM_FLOW = 1 << 1,
	ITEM_PROPERTIES = 1 << 2, /* an anchor or a tag of any kind is written before it */
	ITEM_TAGGED = 1 << 3,     /* it has a tag that rows show */
	ITEM_MERGE_KEY = 1 << 4,  /* the scalar <<, which merges when it is a key */
	ITEM_MERGES = 1 << 5,     /* a mapping with a merge key */
};

/* A collection's descendants follow it; in a mapping, keys and values alternate. */
struct item {
	uint32_t line;
	uint32_t text; /* offset in the pool; of an alias: the item it stands for */
	uint32_t size; /* a scalar's bytes, a collection's descendants */
	uint8_t type;  /* enum type */
	uint8_t style; /* enum style */
	uint8_t flags;
};

/* Byte offsets in the file. They are libyaml's marks until layout_measure corrects them. */
struct span {
	uint32_t start; /* anchor and tag included */
	uint32_t body;  /* after anchor and tag: the scalar, the bracket or the first entry */
	uint32_t end;
};

struct source_doc {
	uint32_t root;
	uint32_t start, end; /* with its directives and markers; only with spans */
};

/* All zero is empty. Parsing again reuses the memory. */
struct source {
	bool wants_spans; /* set by the caller */
	bool has_aliases;
	VEC(struct item) items;
	VEC(struct span) spans; /* one for each item */
	VEC(struct source_doc) docs;
	struct buf pool;
};

/* Refuses all that rows cannot hold, and all that is past a limit, so expanding cannot fail. */
bool source_parse(struct source *source, struct str name, struct str text, struct error *error);
void source_free(struct source *source);

/* The item itself, or the one that an alias stands for. */
static inline uint32_t source_resolve(const struct source *source, uint32_t index)
{
	const struct item *item = &source->items.at[index];

	return item->flags & ITEM_ALIAS ? item->text : index;
}

static inline bool item_is_collection(const struct item *item)
{
	return !(item->flags & ITEM_ALIAS) && type_is_collection(item->type);
}

/* The index after an item and its descendants. */
static inline uint32_t source_next(const struct source *source, uint32_t index)
{
	const struct item *item = &source->items.at[index];

	return index + 1 + (item_is_collection(item) ? item->size : 0);
}

/* These take items that are not aliases. In the pool: a mark byte, the text, the tag, a NUL. */
static inline struct str source_text(const struct source *source, const struct item *item)
{
	return (struct str){source->pool.ptr + item->text,
			    item_is_collection(item) ? 0 : item->size};
}

static inline struct str source_tag(const struct source *source, const struct item *item)
{
	struct str text = source_text(source, item);

	return item->flags & ITEM_TAGGED ? str_from(text.ptr + text.len) : STR_NONE;
}

enum { KEY_MARK_TYPED = '=', KEY_MARK_STRING = ':' };

/* The mark byte and the text of a key or of an alias to one. Equal for equal keys. */
static inline struct str source_key(const struct source *source, uint32_t index)
{
	const struct item *item = &source->items.at[source_resolve(source, index)];

	return (struct str){source->pool.ptr + item->text - 1, (size_t)item->size + 1};
}

static inline bool source_is_merge_key(const struct source *source, uint32_t index)
{
	return source->items.at[source_resolve(source, index)].flags & ITEM_MERGE_KEY;
}

#endif
