/* The values of the keyword `format` that are checked, each by the RFC that the drafts cite. */
#ifndef CONFTSV_SCHEMA_STRING_FORMATS_H
#define CONFTSV_SCHEMA_STRING_FORMATS_H

#include "schema/registry.h"

/* A string has the format if it matches the pattern, and then passes the test. */
struct string_format {
	const char *name;
	const char *wanted;  /* for messages: "a date such as 2030-01-31" */
	const char *pattern; /* or NULL; it means the same in ECMA-262 and to go_dialect */
	bool (*test)(const struct node *string); /* or NULL */
	enum schema_draft since;
};

/* NULL for a format that is not checked. */
const struct string_format *string_format_named(struct str name, enum schema_draft draft);

#endif
