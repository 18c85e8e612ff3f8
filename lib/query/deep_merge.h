/*
 * Laying data over a document. The work is done on a copy, and the overlay remembers which of the
 * copy's nodes it has replaced. Each layer thus sees the earlier ones, and a draft gets only the
 * outcome.
 */
#ifndef CONFTSV_QUERY_DEEP_MERGE_H
#define CONFTSV_QUERY_DEEP_MERGE_H

#include "edit/draft.h"
#include "query/node_table.h"

/* The caller sets all but `sources`, which starts as zero and lives in the arena. */
struct overlay {
	struct arena *arena;
	arg_list list_keys; /* lists of mappings are merged by the first of these that they have */
	bool null_deletes;
	struct str source; /* the name of what is being laid over; it must outlive the overlay */
	struct table sources;
};

/* A copy to work on. It has no parent. */
struct node *overlay_copy(struct overlay *overlay, const struct node *original);

/* Gives a node of the copy the model's data, whatever it held. */
void overlay_replace(struct overlay *overlay, struct node *node, const struct node *model);

/* Merges mappings key by key, and replaces the rest. Only list keys can make it fail. */
bool overlay_merge(struct overlay *overlay, struct node *node, const struct node *layer,
		   struct error *error);

/* The source of the node's data, or NULL if that is the original. */
const struct str *overlay_source_of(const struct overlay *overlay, const struct node *node);

/* Makes the copy's changes in a draft. `node` stands for the original. */
bool overlay_apply(const struct overlay *overlay, struct draft *draft, struct node *node,
		   const struct node *copy);

#endif
