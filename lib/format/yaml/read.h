/* From libyaml's events to a source. */
#ifndef CONFTSV_FORMAT_YAML_READ_H
#define CONFTSV_FORMAT_YAML_READ_H

#include "model/source_builder.h"

bool yaml_read(struct builder *builder, struct str text);

/* The same for front matter, whose first line is ---. */
bool yaml_read_after_fence(struct builder *builder, struct str text);

#endif
