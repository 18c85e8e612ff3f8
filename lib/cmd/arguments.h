/* Regular expressions and path patterns from a command line. A bad one ends the program. */
#ifndef CONFTSV_CMD_ARGUMENTS_H
#define CONFTSV_CMD_ARGUMENTS_H

#include "regex/regex.h"
#include "row/pattern.h"

struct regex *regex_from_argument(const char *pattern);

/* Patterns without tests, for row/pattern.h. */
pattern_list patterns_from_arguments(arg_list arguments);

#endif
