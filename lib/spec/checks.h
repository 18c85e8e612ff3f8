/* A spec's checks: assertions over several arguments. */
#ifndef CONFTSV_SPEC_CHECKS_H
#define CONFTSV_SPEC_CHECKS_H

#include "expr/expr.h"
#include "model/expect_shape.h"
#include "model/scalar.h"
#include "schema/problems.h"

struct check {
	const struct expr *assertion;
	struct str text, message;
	uint32_t line;
};

/* All zero is empty. */
struct checks {
	struct str file;
	VEC(struct check) list;
	VEC(struct str) arguments; /* their names */
	struct table names;        /* that a check may use */
};

/* In a check, server.port is the argument server/port, and server is the mapping that holds it. */
void checks_allow_name(struct checks *checks, struct arena *arena, struct str argument);

/* After the last checks_allow_name. The list may be NULL. */
bool checks_read(struct checks *checks, struct arena *arena, const struct shape_check *shape,
		 const struct node *list);

/* Adds a problem for each check that fails. Those that use a value with a problem are skipped. */
void checks_run(const struct checks *checks, const struct node *root, enum yaml_version version,
		struct problems *problems);

void checks_free(struct checks *checks);

#endif
