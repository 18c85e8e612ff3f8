/* What the checks of equations and panels find, and how it reaches their caller. */
#ifndef CONFTSV_METRICS_FINDING_H
#define CONFTSV_METRICS_FINDING_H

#include "base/arena.h"
#include "base/buf.h"
#include "base/mem.h"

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
	LINT_GUARD,
	LINT_CONSTANT,
	LINT_SAME,
	LINT_BUDGET,
	LINT_BASELINE,
	LINT_RULE_COUNT
};

/* In the order of the rules; it ends with NULL. */
extern const char *const lint_rule_names[];

/*
 * What a finding is about, in terms that outlast a change of lines. The table is an id, SETS_TABLE,
 * or for a file that is no panel its name. A part that does not apply is empty.
 */
struct finding_owner {
	struct str architecture, table, metric;
};

#define SETS_TABLE STR("sets")

struct finding {
	enum lint_rule rule;
	struct str file;
	uint32_t line;
	struct str text;
	struct finding_owner owner;
};

/* The caller sets the handler and its context. Whoever runs a check sets the rest. */
struct findings {
	void (*handle)(void *context, const struct finding *finding); /* valid during the call */
	void *context;
	struct str file;
	struct str subject; /* what the text starts with, such as a metric's name; may be empty */
	struct buf text;
	struct finding_owner owner;
};

void findings_add(struct findings *findings, enum lint_rule rule, uint32_t line, const char *format,
		  ...) PRINTF(4, 5);

/* To build a finding's text in steps, add to the buffer from findings_begin and then end it. */
struct buf *findings_begin(struct findings *findings);
void findings_end(struct findings *findings, enum lint_rule rule, uint32_t line);

void findings_free(struct findings *findings);

/* Findings that are held back. All zero is empty. */
struct finding_list {
	struct arena arena;
	VEC(struct finding) all;
};

/* A handler whose context is a struct finding_list. It keeps a copy. */
void finding_list_add(void *context, const struct finding *finding);
void finding_list_free(struct finding_list *list);

#endif
