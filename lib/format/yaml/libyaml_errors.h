/* The errors that libyaml reports, and the ones that it would make without reporting them. */
#ifndef CONFTSV_FORMAT_YAML_LIBYAML_ERRORS_H
#define CONFTSV_FORMAT_YAML_LIBYAML_ERRORS_H

#include "base/error.h"
#include "format/yaml/libyaml_marks.h"

/* Puts libyaml's complaint into words, with the likely cause where there is a usual one. */
void libyaml_explain(struct marks *marks, const yaml_parser_t *parser, struct str name,
		     struct error *error);

/*
 * These find valid YAML that libyaml would silently take for something else, and that we therefore
 * refuse. Each returns what is wrong, or NULL.
 */
const char *misread_text(const struct marks *marks, uint32_t *line);
const char *misread_anchor(struct marks *marks, const yaml_event_t *event, const char *name);
const char *misread_key_in_brackets(struct marks *marks, const yaml_event_t *event);
const char *misread_block_scalar(struct marks *marks, const yaml_event_t *event);

#endif
