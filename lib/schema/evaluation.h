/* One schema at work on one value: the state that the parts of the validator share. */
#ifndef CONFTSV_SCHEMA_EVALUATION_H
#define CONFTSV_SCHEMA_EVALUATION_H

#include "schema/registry.h"
#include "schema/result.h"

/* What an outcome must hold besides its verdict. Without WANT_FAULTS, the first fault ends it. */
enum want {
	WANT_VERDICT = 0,
	WANT_FAULTS = 1 << 0,
	WANT_EVALUATED = 1 << 1,
	WANT_DEFAULTS = 1 << 2,
	WANT_BRANCH_DEFAULTS = 1 << 3, /* also those of schemas that apply only on some condition */
};

/* The work on one document. After an error, outcomes mean nothing. */
struct schema_run {
	struct registry *registry;
	struct arena *arena;
	struct error *error;
	struct table remembered, scopes;
	size_t steps, depth;
};

/* The resources with dynamic anchors through which a schema was reached, the latest first. */
struct dynamic_scope {
	const struct resource *resource;
	const struct dynamic_scope *outer;
};

struct visit {
	struct schema_run *run;
	const struct schema *schema;
	const struct node *node;
	const struct dynamic_scope *scope;
	unsigned wants;
	unsigned kinds; /* of the node */
	struct outcome outcome;
};

static inline bool visit_goes_on(const struct visit *visit)
{
	return (!visit->outcome.failed || visit->wants & WANT_FAULTS) &&
	       !error_is_set(visit->run->error);
}

/* These fail the visit. A note without a node is about the visit's. */
void visit_note_fault(struct visit *visit, struct note fault);
void visit_fail(struct visit *visit, const struct node *node, const char *format, ...) PRINTF(3, 4);

/* Whether the pattern is found in the text. Trouble sets the run's error. */
bool visit_matches(struct visit *visit, struct text_pattern *pattern, struct str text);

/* Adds the schema's resource to the scope, if it can make a difference there. */
void visit_enter_scope(struct visit *visit);

/* Where a resolved reference leads in the visit's scope. */
const struct schema *visit_target(const struct visit *visit, const struct reference *reference);

#endif
