/* TOML text into a source. */
#ifndef CONFTSV_FORMAT_TOML_READ_H
#define CONFTSV_FORMAT_TOML_READ_H

#include "format/toml/outline.h"
#include "model/source_builder.h"

/*
 * A table with a header spans that and its pairs, and its `body` starts where the header ends. Any
 * other collection outside brackets has no text of its own: its span is empty, at its first entry.
 */
bool toml_read(struct builder *builder, struct str text);

/* For a value of a source with spans. */
static inline enum toml_form toml_form_of(const struct source *source, uint32_t value)
{
	return ((const uint8_t *)source->layout)[value];
}

#endif
