/* Valid YAML that libyaml would take silently for something else, and that we therefore refuse. */
#ifndef CONFTSV_FORMAT_YAML_MISREAD_H
#define CONFTSV_FORMAT_YAML_MISREAD_H

#include "format/yaml/marks.h"

/* Each returns what is wrong, or NULL. */
const char *misread_text(const struct marks *marks, uint32_t *line);
const char *misread_anchor(struct marks *marks, const yaml_event_t *event, const char *name);
const char *misread_key_in_brackets(struct marks *marks, const yaml_event_t *event);
const char *misread_block_scalar(struct marks *marks, const yaml_event_t *event);

#endif
