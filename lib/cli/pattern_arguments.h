/* Regular expressions, patterns, tests and item keys as arguments. A bad one ends the program. */
#ifndef CONFTSV_CLI_PATTERN_ARGUMENTS_H
#define CONFTSV_CLI_PATTERN_ARGUMENTS_H

#include "cli/options.h"
#include "diff/item_key.h"
#include "query/selector.h"

struct regex *regex_from_argument(const char *pattern);

/* Patterns that need no document, for query/match_path.h. */
selector_list patterns_from_arguments(arg_list arguments);

/* These add to the list. */
void selectors_from_arguments(selector_list *selectors, arg_list arguments);
void tests_from_arguments(test_list *tests, arg_list arguments);

/* Adds to the key. `option` is the name for messages, such as "--key". */
void item_key_from_argument(struct item_key *key, const char *option, const char *argument);

#endif
