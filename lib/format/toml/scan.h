/* The little that must be known about TOML's text beside what toml++ tells. */
#ifndef CONFTSV_FORMAT_TOML_SCAN_H
#define CONFTSV_FORMAT_TOML_SCAN_H

#include "base/str.h"

/* Where the string, number, boolean or date that starts at `at` ends. */
size_t toml_scalar_end(struct str text, size_t at);

/*
 * Where keys and brackets nest past LIMIT_DEPTH, or text.len. Arrays of tables add levels that
 * this does not see, so it only keeps toml++'s recursion small.
 */
size_t toml_find_too_deep(struct str text);

#endif
