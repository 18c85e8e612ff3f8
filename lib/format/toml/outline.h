/*
 * What a TOML file defines, and where. A table's parts can stand anywhere in the file, so all of
 * it is parsed into this small tree before anything is handed on in the tree's order.
 */
#ifndef CONFTSV_FORMAT_TOML_OUTLINE_H
#define CONFTSV_FORMAT_TOML_OUTLINE_H

#include "base/mem.h"
#include "base/table.h"
#include "row/row.h"

/* How a value is written. */
enum toml_form {
	TOML_INLINE,   /* after = or in an array: a scalar, [...] or {...} */
	TOML_DOTTED,   /* the table a in a.b = 1 */
	TOML_IMPLIED,  /* the table a in [a.b] */
	TOML_HEADED,   /* [a], one [[a]], or the root */
	TOML_REPEATED, /* the array that every [[a]] adds to */
};

/* Offsets past the file's end stand for the pool. */
struct toml_text {
	uint32_t at, len;
};

/* The root has index 0, which as a child or a sibling means "none". */
struct toml_entry {
	struct toml_text key;
	uint32_t key_start; /* where the key is first written */
	uint32_t statement; /* the start of its pair or header, or of the first that names it */
	uint32_t start,
		end; /* of an inline value, or from the end of a header to that of its last pair */
	uint32_t line;
	uint32_t next; /* of the last child: the first */
	uint32_t last; /* child */
	uint8_t type;  /* enum type */
	uint8_t form;  /* enum toml_form */
	bool is_indexed;
	bool is_verbatim; /* a string whose contents are the bytes between its two quotes */
};

/* All zero is empty. */
struct toml_outline {
	struct str text;
	bool is_scattered; /* the tree's order is not the file's */
	VEC(struct toml_entry) entries;
	VEC(struct toml_text) comments;
	struct buf pool;    /* keys that had escapes */
	struct table index; /* the keys of all wide tables */
	struct buf name;    /* for a look into the index */
	struct arena arena;
};

static inline struct str toml_outline_text(const struct toml_outline *outline,
					   struct toml_text text)
{
	if (text.at <= outline->text.len)
		return (struct str){outline->text.ptr + text.at, text.len};
	return (struct str){outline->pool.ptr + (text.at - outline->text.len - 1), text.len};
}

static inline uint32_t toml_outline_first(const struct toml_outline *outline, uint32_t parent)
{
	uint32_t last = outline->entries.at[parent].last;

	return last ? outline->entries.at[last].next : 0;
}

static inline uint32_t toml_outline_next(const struct toml_outline *outline, uint32_t parent,
					 uint32_t child)
{
	return child == outline->entries.at[parent].last ? 0 : outline->entries.at[child].next;
}

/* Adds the root. */
void toml_outline_start(struct toml_outline *outline, struct str text);

/* The table's child with this key, or 0. */
uint32_t toml_outline_find(struct toml_outline *outline, uint32_t table, struct str key);

/* Adds the last child, which may move the entries, and returns its index. */
uint32_t toml_outline_add(struct toml_outline *outline, uint32_t parent,
			  const struct toml_entry *entry);

void toml_outline_free(struct toml_outline *outline);

#endif
