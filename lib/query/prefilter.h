/*
 * Telling from a file's text that a selector cannot match, which costs far less than parsing it.
 * "No" is certain, in YAML, JSON and TOML alike. "Yes" only means that the file must be parsed.
 */
#ifndef CONFTSV_QUERY_PREFILTER_H
#define CONFTSV_QUERY_PREFILTER_H

#include "query/selector.h"

/* Whether the UTF-8 text may hold all the keys and values that the first `steps` steps need. */
bool prefilter_may_match(struct str text, const struct selector *selector, size_t steps);

/* The same for what a document needs to pass the tests. */
bool prefilter_may_pass(struct str text, const test_list *tests);

#endif
