/*
 * Files that are not YAML, TOML or JSON, but may well parse as one of them: `all: main` is a rule
 * of Make, and `PORT=80` a line of shell. An edit in the wrong syntax would break such a file.
 */
#ifndef CONFTSV_FORMAT_OTHER_LANGUAGES_H
#define CONFTSV_FORMAT_OTHER_LANGUAGES_H

#include "base/str.h"

/* Each returns what the file seems to be, such as "a Makefile", or NULL. */
const char *other_language_of_name(struct str name);
const char *other_language_of_text(struct str text);

#endif
