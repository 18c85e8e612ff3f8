/*
 * The data that a document's rows would leave if tsvpatch applied them.
 *
 * Rows name the places that the file has, and an earlier filter's rows may remove, rename, move
 * and insert. These rows, for a file with `l: [a, b]` and `m: 1`,
 *
 *     /l/0    del
 *     /l/1    str     b
 *     /l/-    str     c
 *     /m      int     1
 *     /m      rename  n
 *
 * give the result {l: [b, c], n: 1}, in which b is /l/0. Each of its nodes leads back to the place
 * that rows know it by, so that a filter can work on the result and still write rows for the file.
 * A document with only plain rows of data is its own result, and costs nothing more.
 */
#ifndef CONFTSV_MODEL_RESULT_TREE_H
#define CONFTSV_MODEL_RESULT_TREE_H

#include "model/unflatten.h"

/* The rows about one node that are not data. Each is NULL if there is none. */
struct node_actions {
	const struct row *del, *rename, *before;
	const struct row *comments[COMMENT_TYPE_COUNT]; /* by comment_index */
	struct node *successor;     /* the sibling that `before` names; NULL for the end */
	struct node *first_removed; /* the children that are gone, linked as siblings */
};

/* The nodes of a tree with `is_result`. They are `is_stated`, unlike any that are added later. */
struct result_node {
	struct node node;
	/*
	 * The node as rows name it, in a tree of the file as far as they show it. What they add is
	 * not among its parent's children there, and what has a del row is a leaf with that row's
	 * stamp.
	 */
	const struct node *origin;
	struct node_actions *actions; /* NULL if it has none */
	uint32_t rank;
	bool has_row;
	bool is_new; /* rows add it, or give it anew below a del row */
	bool holds_data,
		holds_old; /* of the rows at and below it: some are data; some are about the file */
};

static inline struct result_node *result_node_of(const struct node *node)
{
	return (struct result_node *)node;
}

/* Never NULL. A NULL node has no actions. */
static inline const struct node_actions *result_node_actions(const struct node *node)
{
	static const struct node_actions none;

	return node && result_node_of(node)->actions ? result_node_of(node)->actions : &none;
}

/* For a node of any tree: the node whose path its rows have. */
static inline const struct node *result_tree_origin(const struct tree *tree,
						    const struct node *node)
{
	return tree->is_result ? result_node_of(node)->origin : node;
}

/* The stamp of the node's first row. All rows of one addition have the same. */
uint32_t result_node_first_stamp(const struct node *node);

/* Enters a row of any type but error, and fails as unflatten_row does. */
bool result_tree_put(struct unflattener *unflattener, struct tree *tree, const struct row *row,
		     struct error *error);

/*
 * After the last row: makes the root that of the result, or NULL if the document is removed or
 * has no data. Nodes get the comments of comment rows. `leftover`, unless it is NULL, is given the
 * rows that are not data and that no node has taken, such as one that moves the whole document.
 * Without `for_filter`, comments and new keys alone do not set `is_result`.
 */
bool result_tree_finish(struct unflattener *unflattener, struct tree *tree, bool for_filter,
			row_handler *leftover, void *context, struct error *error);

#endif
