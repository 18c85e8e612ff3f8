/*
 * The rows that ask tsvpatch for an edit, with their stamps. `old` is a node of the tree as it was
 * read. Each function sets the sink's place from the tree and the node.
 */
#ifndef CONFTSV_MODEL_CHANGE_ROWS_H
#define CONFTSV_MODEL_CHANGE_ROWS_H

#include "model/row_sink.h"

/* Gives the node the data of `new`. It writes rows even if the two are equal. */
void change_rows_replace(struct row_sink *sink, const struct tree *tree, const struct node *old,
			 const struct node *new);

/* Gives a collection another tag, and leaves its children alone. */
void change_rows_retag(struct row_sink *sink, const struct tree *tree, const struct node *old,
		       struct str tag);

/* `segment` is a missing key, an insertion or "-". Items of `new` must be numbered from 0. */
void change_rows_add(struct row_sink *sink, const struct tree *tree, const struct node *parent,
		     struct str segment, const struct node *new);

/* A del row, or a rename, before or comment row with its value. */
void change_rows_action(struct row_sink *sink, const struct tree *tree, const struct node *old,
			enum type type, struct str value);

/* A before row for a key that change_rows_add adds. */
void change_rows_place(struct row_sink *sink, const struct tree *tree, const struct node *parent,
		       struct str segment, struct str sibling);

#endif
