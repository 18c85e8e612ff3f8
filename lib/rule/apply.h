/* Finding the records in a document, and writing its rows with their fields overridden. */
#ifndef CONFTSV_RULE_APPLY_H
#define CONFTSV_RULE_APPLY_H

#include "patch/draft_to_rows.h"
#include "query/deep_merge.h"
#include "query/selector.h"
#include "rule/rules.h"

struct applier {
	/* Set by the caller, and freed with the rest, which starts as zero. */
	struct rules rules;
	selector_list records; /* none: the outermost mappings that have a name */
	test_list where;
	struct buf name_field; /* as a segment */
	enum rule_side side;
	/* If set, it is told of every record. `rule` is NULL if none applies. */
	void (*explain)(const struct node *node, const struct record *record,
			const struct rule *rule);

	struct buf file; /* that the rules have entered */
	struct table selected;
	node_list found;
	VEC(struct overridden_record) overridden; /* in document order */
	struct arena arena;
};

/* Chooses a rule for each record. The tree is left as it is. */
bool applier_choose(struct applier *applier, const struct tree *tree, struct error *error);

/* After that has succeeded: writes the rows, with the rules applied. The writer needs no arena. */
bool applier_write(struct applier *applier, struct row_writer writer, struct error *error);

void applier_free(struct applier *applier);

#endif
