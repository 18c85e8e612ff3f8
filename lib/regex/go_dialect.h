/*
 * The regular expressions of Go, which Kubernetes' schemas use. PCRE2 reads nearly all of them as
 * they are. What only PCRE2 knows, such as a lookahead, is not refused.
 */
#ifndef CONFTSV_REGEX_GO_DIALECT_H
#define CONFTSV_REGEX_GO_DIALECT_H

#include "regex/regex.h"

extern const struct regex_dialect go_dialect;

#endif
