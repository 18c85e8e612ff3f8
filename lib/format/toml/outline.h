/*
 * What a TOML file defines, and where. A table's parts can stand anywhere in the file, so all of
 * it is parsed into this small tree before anything is handed on in the tree's order.
 */
#ifndef CONFTSV_FORMAT_TOML_OUTLINE_H
#define CONFTSV_FORMAT_TOML_OUTLINE_H

#include "base/hash_table.h"
#include "base/mem.h"
#include "row/row.h"

/* How a value is written. */
enum toml_form {
	TOML_INLINE,   /* after = or in an array: a scalar, [...] or {...} */
	TOML_DOTTED,   /* the table a in a.b = 1 */
	TOML_IMPLIED,  /* the table a in [a.b] */
	TOML_HEADED,   /* [a], one [[a]], or the root */
	TOML_REPEATED, /* the array that every [[a]] adds to */
};

struct toml_children {
	struct toml_entry *first, *last;
	struct table *index; /* once a table has many keys */
};

struct toml_entry {
	struct str key; /* decoded; first, for struct table */
	struct toml_entry *next;
	struct toml_children *children; /* NULL if it has none */
	uint32_t key_start;             /* where the key is first written */
	uint32_t statement;             /* where its pair or header starts, or an item itself */
	uint32_t start, end; /* of an inline value; from a header's end to that of its last pair */
	uint32_t line;
	uint8_t type;     /* enum type */
	uint8_t form;     /* enum toml_form */
	bool is_verbatim; /* a string whose contents are the bytes between its two quotes */
};

struct toml_extent {
	size_t start, end;
};

/* All zero is empty. */
struct toml_outline {
	struct toml_entry root;
	size_t count;      /* of the entries below the root */
	bool is_scattered; /* the tree's order is not the file's */
	VEC(struct toml_extent) comments;
	struct arena arena;
};

static inline struct toml_entry *toml_first_child(const struct toml_entry *entry)
{
	return entry->children ? entry->children->first : NULL;
}

/* The table's child with this key, or NULL. */
struct toml_entry *toml_outline_find(struct toml_outline *outline, struct toml_entry *table,
				     struct str key);

/* Adds a copy of the entry as the last child, and returns it. The key is not copied. */
struct toml_entry *toml_outline_add(struct toml_outline *outline, struct toml_entry *parent,
				    const struct toml_entry *entry);

void toml_outline_free(struct toml_outline *outline);

#endif
