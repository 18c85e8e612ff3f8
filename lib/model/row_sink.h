/* From trees to rows. */
#ifndef CONFTSV_MODEL_ROW_SINK_H
#define CONFTSV_MODEL_ROW_SINK_H

#include "model/tree.h"
#include "row/stamp.h"

/* Where rows go, and what is put into them. */
struct row_sink {
	row_handler *handle;
	void *context;
	struct str file;
	uint32_t doc, new_doc;
	struct buf path; /* of the node that is passed; empty for the root */
};

/* Points the sink at a tree's root. */
void sink_enter_tree(struct row_sink *sink, const struct tree *tree);

/* Hands over the row, with the sink's file, document and path. */
void sink_row(struct row_sink *sink, struct row row);

/* Hands over the rows of a node and of all below it, each with its own line and stamp. */
void sink_node(struct row_sink *sink, const struct node *node);

/* The same for data that is new at this place: every row gets line 0 and this stamp. */
void sink_new_node(struct row_sink *sink, const struct node *node, uint32_t stamp);

/* A node's own row, without its place. */
static inline struct row node_row(const struct node *node)
{
	return (struct row){.line = node->line,
			    .stamp = stamp_content(node->stamp) ? node->stamp : 0,
			    .type = node->type,
			    .tag = node_tag(node),
			    .value = node_value(node)};
}

/* Whether a reader writes a row for it: collections have one only if they are empty or tagged. */
static inline bool node_has_row(const struct node *node)
{
	return !node_first(node) || node_tag(node).len;
}

#endif
