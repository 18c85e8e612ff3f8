/* The settings that open a Markdown file: YAML between --- lines, or TOML between +++ lines. */
#ifndef CONFTSV_FORMAT_FRONT_MATTER_H
#define CONFTSV_FORMAT_FRONT_MATTER_H

#include "base/error.h"

/* From the file's start up to the closing line, which is left out. Empty if there is none. */
struct str front_matter_of(struct str text);

bool front_matter_is_toml(struct str text);

/* Whether the text has front matter, and what follows cannot be meant as more YAML documents. */
bool front_matter_precedes_prose(struct str text);

/* Refuses a file that seems to have front matter, but in a form that is not read. */
bool front_matter_check(struct str name, struct str text, struct error *error);

#endif
