/* A TOML file as its scalars and empty collections, in file order. */
#ifndef CONFTSV_FORMAT_TOML_LEAVES_H
#define CONFTSV_FORMAT_TOML_LEAVES_H

#include "base/arena.h"
#include "base/mem.h"
#include "cmd/reader.h"

struct leaf {
	struct str path, value;
	uint32_t line, column;
	uint32_t start, end; /* a scalar's bytes in the file */
	enum type type;
};

/* All zero is empty. Parsing again reuses the memory. Values may point into the parsed text. */
struct leaves {
	VEC(struct leaf) list;
	struct arena arena;
};

extern const struct format toml_format;

bool leaves_parse(struct leaves *leaves, struct str name, struct str text, struct error *error);
void leaves_free(struct leaves *leaves);

static inline struct row leaf_row(const struct leaf *leaf, struct str name)
{
	return (struct row){name, 0, leaf->line, leaf->path, leaf->type, .value = leaf->value};
}

#endif
