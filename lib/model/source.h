/*
 * A file as it is written: its nodes in document order, aliases and merge keys unexpanded.
 * The items are small because a reader holds a whole file's before it writes the first row.
 */
#ifndef CONFTSV_MODEL_SOURCE_H
#define CONFTSV_MODEL_SOURCE_H

#include "base/arena.h"
#include "base/mem.h"
#include "row/row.h"

#define NO_ITEM UINT32_MAX

enum style { STYLE_PLAIN, STYLE_SINGLE, STYLE_DOUBLE, STYLE_LITERAL, STYLE_FOLDED };

enum item_flag {
	ITEM_ALIAS = 1 << 0,
	ITEM_FLOW = 1 << 1,       /* a collection in brackets */
	ITEM_PROPERTIES = 1 << 2, /* an anchor or a tag of any kind is written before it */
	ITEM_TAGGED = 1 << 3,     /* it has a tag that rows show */
	ITEM_MERGE_KEY = 1 << 4,  /* the scalar <<, which merges when it is a key */
	ITEM_MERGES = 1 << 5,     /* a mapping with a merge key */
	ITEM_COMMENTED = 1 << 6,  /* the comment that ends its entry's first line is its own */
	/*
	 * A key that its mapping repeats later. It also has ITEM_MERGE_KEY, and merges nothing:
	 * like a merge key, it is an entry of the text that is no child of the mapping.
	 */
	ITEM_OVERRIDDEN = 1 << 7,
};

/* A collection's descendants follow it; in a mapping, keys and values alternate. */
struct item {
	uint32_t line;
	uint32_t text; /* offset in the pool; of an alias: the item it stands for */
	uint32_t size; /* a scalar's bytes, a collection's descendants */
	uint8_t type;  /* enum type */
	uint8_t style; /* enum style */
	uint8_t flags;
	bool is_verbatim; /* its text is not copied, and `text` is an offset in the file */
};

/* Byte offsets in the file. */
struct span {
	uint32_t entry; /* of a value: where its key, dash or header starts; else as `start` */
	uint32_t start; /* anchor and tag included */
	uint32_t body;  /* after anchor and tag: the scalar, the bracket or the first entry */
	uint32_t end;   /* past its last byte. An empty value sits right after its colon or dash. */
};

struct source_doc {
	uint32_t root;
	uint32_t start, end; /* with its directives and markers; only with spans */
};

struct comment {
	uint32_t line_start;
	uint32_t start, end; /* with its markers, and without the line break */
};

/* What our readers take, but RFC 8259 or TOML 1.0 does not. */
enum extension_kind {
	EXTENSION_COMMENT,
	EXTENSION_TRAILING_COMMA,
	EXTENSION_BROKEN_INLINE_TABLE,
	EXTENSION_INLINE_TABLE_COMMA,
	EXTENSION_ESCAPE_E,
	EXTENSION_ESCAPE_X,
	EXTENSION_NO_SECONDS,
};

struct extension {
	uint32_t line;
	enum extension_kind kind;
};

/* All zero is empty. Parsing again reuses the memory. */
struct source {
	bool wants_spans; /* set by the caller, to get spans and comments */
	size_t threads;   /* set by the caller: more than 1 lets a long text be parsed in parts */
	bool has_aliases;
	bool scattered;  /* the items are not in the file's order, as a TOML table may be split */
	struct str text; /* what was parsed; it is the caller's, and items may point into it */
	VEC(struct item) items;
	VEC(struct span) spans;       /* one for each item */
	VEC(struct comment) comments; /* in the file's order */
	VEC(struct source_doc) docs;
	VEC(struct extension) extensions;
	struct buf pool;
	uint64_t alias_rows, alias_bytes; /* what aliases add to the file */

	/* What a format's splicer needs beyond the spans. Parsing resets it. */
	bool has_crlf;
	struct arena arena;
	void *layout;
};

/* Leaves no document, and keeps the memory. */
void source_clear(struct source *source);

/* Adds the items of a part that starts `offset` bytes and `lines` lines into the text. */
void source_append(struct source *source, const struct source *part, uint32_t offset,
		   uint32_t lines);

/* The number of the document that holds the item. */
size_t source_document_of(const struct source *source, uint32_t item);

/* NULL if the item is no document's root. */
const struct source_doc *source_document_of_root(const struct source *source, uint32_t item);

/* Whether two values and all below them are the same, item for item. False if one has an alias. */
bool source_items_equal(const struct source *source, uint32_t index, const struct source *other,
			uint32_t other_index);

/* For a parser. Several of one kind on one line count once, if they come in a row. */
void source_note_extension(struct source *source, enum extension_kind kind, uint32_t line);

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

/* The value of a collection's first entry, and of the entry after `value`; else NO_ITEM. */
static inline uint32_t source_first_value(const struct source *source, uint32_t collection)
{
	const struct item *item = &source->items.at[collection];

	return item_is_collection(item) && item->size ? collection + 1 + (item->type == TYPE_MAP)
						      : NO_ITEM;
}

static inline uint32_t source_next_value(const struct source *source, uint32_t collection,
					 uint32_t value)
{
	uint32_t next = source_next(source, value);

	return next == source_next(source, collection)
		       ? NO_ITEM
		       : next + (source->items.at[collection].type == TYPE_MAP);
}

/* Whether it has no text before its first entry, as the table a of a.b = 1. Needs spans. */
static inline bool source_starts_with_child(const struct source *source, uint32_t value)
{
	uint32_t first = source_first_value(source, value);

	return first != NO_ITEM && source->spans.at[first].entry == source->spans.at[value].entry;
}

/* Over a collection's entries as they are written. In a mapping, the key is the item before. */
// NOLINTBEGIN(bugprone-macro-parentheses): `value` is a name that the loop declares.
#define FOR_VALUES(value, source, collection) \
	for (uint32_t value = source_first_value(source, collection); value != NO_ITEM; \
	     value = source_next_value(source, collection, value))
// NOLINTEND(bugprone-macro-parentheses)

/* These take items that are not aliases. In the pool: a mark byte, the text, the tag, a NUL. */
static inline struct str source_text(const struct source *source, const struct item *item)
{
	return (struct str){(item->is_verbatim ? source->text.ptr : source->pool.ptr) + item->text,
			    item_is_collection(item) ? 0 : item->size};
}

static inline struct str source_tag(const struct source *source, const struct item *item)
{
	struct str text = source_text(source, item);

	return item->flags & ITEM_TAGGED ? str_from(text.ptr + text.len) : STR_NONE;
}

/* A verbatim key has its opening quote for a mark. */
enum { KEY_MARK_TYPED = '=', KEY_MARK_STRING = '"' };

/* The mark byte and the text of a key or of an alias to one. Equal for equal keys. */
static inline struct str source_key(const struct source *source, uint32_t index)
{
	const struct item *item = &source->items.at[source_resolve(source, index)];

	return (struct str){source_text(source, item).ptr - 1, (size_t)item->size + 1};
}

static inline bool source_is_merge_key(const struct source *source, uint32_t index)
{
	return source->items.at[source_resolve(source, index)].flags & ITEM_MERGE_KEY;
}

#endif
