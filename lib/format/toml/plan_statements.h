/*
 * The statements that a TOML file will have, and where each goes among those that it has.
 *
 * A table's keys are in the order in which the file first names
 * them, and its pairs cannot follow the headers of its other children. So the order is kept exactly
 * only in a table where a row asks for a move. Elsewhere a new pair follows the last pair, and all
 * that is old stays where it is.
 */
#ifndef CONFTSV_FORMAT_TOML_PLAN_STATEMENTS_H
#define CONFTSV_FORMAT_TOML_PLAN_STATEMENTS_H

#include "format/neighbours.h"
#include "model/tree.h"

enum toml_statement_kind {
	TOML_OLD_PAIR,
	TOML_NEW_PAIR,
	TOML_OLD_SECTION,
	TOML_NEW_HEADER, /* a section for an old table that had none */
	TOML_NEW_TABLES, /* the sections of a new table or array, and of all below it */
};

enum toml_relation { TOML_BEFORE, TOML_AT, TOML_AFTER };

/* Before or at the old statement that starts at the offset, or after the one that ends there. */
struct toml_place {
	size_t offset;
	enum toml_relation relation;
};

typedef VEC(struct toml_statement) toml_statements;

/* An old statement that is not TOML_AT its place moves. */
struct toml_statement {
	enum toml_statement_kind kind;
	bool keeps_body; /* an old section whose pairs stay as they are, and are not listed */
	const struct node *node;
	struct toml_place place;
	size_t order; /* among those with the same place */
	toml_statements
		body; /* a section's pairs. A section among them is written as dotted keys. */
};

static inline bool toml_statement_stays(const struct toml_statement *statement)
{
	return statement->place.relation == TOML_AT;
}

void toml_statements_free(toml_statements *statements);

/* Both give the statements in their new order: the file's sections, or an inline table's pairs. */
toml_statements toml_plan_file(struct neighbours *neighbours, const struct node *root);
toml_statements toml_plan_inline_table(struct neighbours *neighbours, const struct node *table);

#endif
