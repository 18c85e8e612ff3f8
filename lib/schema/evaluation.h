/* One schema at work on one value: the state that the parts of the validator share. */
#ifndef CONFTSV_SCHEMA_EVALUATION_H
#define CONFTSV_SCHEMA_EVALUATION_H

#include "model/source.h"
#include "schema/registry.h"
#include "schema/result.h"

/* What a result must hold besides its verdict. Without WANT_FAULTS, the first fault ends it. */
enum want {
	WANT_VERDICT = 0,
	WANT_FAULTS = 1 << 0,
	WANT_EVALUATED = 1 << 1,
	WANT_DEFAULTS = 1 << 2,
	WANT_BRANCH_DEFAULTS = 1 << 3, /* also those of schemas that apply only on some condition */
};

/* The work on one document. After an error, results mean nothing. */
struct schema_run {
	struct registry *registry;
	struct arena *arena;
	struct error *error;
	struct table cache, scopes;
	size_t steps, depth;
	size_t faults_noted, faults_earned; /* see can_afford_nearest in validate.c */

	/* If the tree is an outline (model/outline_tree.h), only a verdict may be wanted. */
	const struct source *outlined;
	size_t threads;
};

/* The resources with dynamic anchors through which a schema was reached, the latest first. */
struct dynamic_scope {
	const struct resource *resource;
	const struct dynamic_scope *outer;
};

struct evaluation {
	struct schema_run *run;
	const struct schema *schema;
	const struct node *node;
	const struct dynamic_scope *scope;
	unsigned wants;
	unsigned kinds; /* of the node */
	struct schema_result result;
};

static inline bool evaluation_goes_on(const struct evaluation *eval)
{
	return (!eval->result.failed || eval->wants & WANT_FAULTS) &&
	       !error_is_set(eval->run->error);
}

/* These fail the evaluation. A note without a node is about the evaluation's. */
void evaluation_add_fault(struct evaluation *eval, struct note fault);
void evaluation_fail(struct evaluation *eval, const struct node *node, const char *format, ...)
	PRINTF(3, 4);

/* Whether the pattern is found in the text. Trouble sets the run's error. */
bool evaluation_matches(struct evaluation *eval, struct text_pattern *pattern, struct str text);

/* Adds the schema's resource to the scope, if it can make a difference there. */
void evaluation_enter_scope(struct evaluation *eval);

/* Where a resolved reference leads in the evaluation's scope. */
const struct schema *evaluation_target(const struct evaluation *eval,
				       const struct reference *reference);

#endif
