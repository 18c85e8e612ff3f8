/* What the checks of equations and panels find, and how it reaches their caller. */
#ifndef CONFTSV_METRICS_FINDING_H
#define CONFTSV_METRICS_FINDING_H

#include "base/buf.h"

/* panelcheck(1) describes them. */
enum lint_rule {
	LINT_SYNTAX,
	LINT_AGGREGATE,
	LINT_SIBLINGS,
	LINT_ZERO,
	LINT_FUNCTION,
	LINT_INDEX,
	LINT_COLUMNS,
	LINT_LEVEL,
	LINT_PEAK,
	LINT_UNIT,
	LINT_TABLE,
	LINT_VARIABLE,
	LINT_COUNTER,
	LINT_SET,
	LINT_TEMPLATE,
	LINT_RULE_COUNT
};

/* In the order of the rules; it ends with NULL. */
extern const char *const lint_rule_names[];

struct finding {
	enum lint_rule rule;
	struct str file;
	uint32_t line;
	struct str text;
};

/* The caller sets the handler and its context. Whoever runs a check sets the file and subject. */
struct findings {
	void (*handle)(void *context, const struct finding *finding); /* valid during the call */
	void *context;
	struct str file;
	struct str subject; /* what the text starts with, such as a metric's name; may be empty */
	struct buf text;
};

void findings_add(struct findings *findings, enum lint_rule rule, uint32_t line, const char *format,
		  ...) PRINTF(4, 5);

/* To build a finding's text in steps, add to the buffer from findings_begin and then end it. */
struct buf *findings_begin(struct findings *findings);
void findings_end(struct findings *findings, enum lint_rule rule, uint32_t line);

void findings_free(struct findings *findings);

#endif
