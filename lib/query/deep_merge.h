/*
 * Laying data over a document. The work is done on a copy, and the overlay remembers which of the
 * copy's nodes it has replaced. Each layer thus sees the earlier ones, and a draft gets only the
 * outcome.
 */
#ifndef CONFTSV_QUERY_DEEP_MERGE_H
#define CONFTSV_QUERY_DEEP_MERGE_H

#include "diff/criteria.h"
#include "edit/draft.h"
#include "model/tree.h"

/* The caller sets all but `sources`, which starts as zero and lives in the arena. */
struct overlay {
	struct arena *arena;
	VEC(struct criteria) list_keys; /* lists are merged by the first whose key they have */
	bool null_deletes;
	struct str source; /* the name of what is being laid over; it must outlive the overlay */
	struct table sources;
};

/* A copy to work on. It has no parent. */
struct node *overlay_copy(struct overlay *overlay, const struct node *original);

/* Gives a node of the copy the model's data, whatever it held, without the nulls that delete. */
void overlay_replace(struct overlay *overlay, struct node *node, const struct node *model);

/* Whether the layer's value for a key asks to remove that key. It may be NULL. */
bool overlay_deletes(const struct overlay *overlay, const struct node *value);

/* Removes entries from the copy's mappings. */
void overlay_remove(struct overlay *overlay, const node_list *entries);

/* Merges mappings key by key, and replaces the rest. Only list keys can make it fail. */
bool overlay_merge(struct overlay *overlay, struct node *node, const struct node *layer,
		   struct error *error);

/*
 * Merges each of a layer's documents into the copy that has its key, or else adds a copy of it to
 * the list. Fails if a document of the layer has no key, or not just one place.
 */
bool overlay_merge_documents(struct overlay *overlay, struct criteria *criteria, node_list *roots,
			     const node_list *layer, struct error *error);

/* The source of the node's data, or NULL if that is the original. */
const struct str *overlay_source_of(const struct overlay *overlay, const struct node *node);

/* Makes the copy's changes in a draft. `node` stands for the original. */
bool overlay_apply(const struct overlay *overlay, struct draft *draft, struct node *node,
		   const struct node *copy);

#endif
