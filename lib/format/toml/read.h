/* The parser of TOML 1.1. */
#ifndef CONFTSV_FORMAT_TOML_READ_H
#define CONFTSV_FORMAT_TOML_READ_H

#include "model/source_builder.h"

/* How a value is written. */
enum toml_form {
	TOML_INLINE,   /* after = or in an array: a scalar, [...] or {...} */
	TOML_DOTTED,   /* the table a in a.b = 1 */
	TOML_IMPLIED,  /* the table a in [a.b] */
	TOML_HEADED,   /* [a], one [[a]], or the root */
	TOML_REPEATED, /* the array that every [[a]] adds to */
};

struct toml_extent {
	size_t start, end;
};

/*
 * A table with a header spans that and its pairs, and its `body` starts where the header ends. Any
 * other collection outside brackets has no text of its own: its span is empty, at its first entry.
 */
bool toml_read(struct builder *builder, struct str text);

/* The same for front matter, whose first line is +++. */
bool toml_read_after_fence(struct builder *builder, struct str text);

/* For a value of a source with spans. */
static inline enum toml_form toml_form_of(const struct source *source, uint32_t value)
{
	return ((const uint8_t *)source->layout)[value];
}

#endif
