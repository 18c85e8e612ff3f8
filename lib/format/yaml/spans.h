/* The last step of parsing with spans: libyaml's marks are made exact, and the comments found. */
#ifndef CONFTSV_FORMAT_YAML_SPANS_H
#define CONFTSV_FORMAT_YAML_SPANS_H

#include "model/source_builder.h"

void yaml_complete_spans(struct builder *builder);

#endif
