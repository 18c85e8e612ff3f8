/* The differences between two files' trees, by meaning. */
#ifndef CONFTSV_DIFF_COMPARE_H
#define CONFTSV_DIFF_COMPARE_H

#include "diff/criteria.h"
#include "model/document_set.h"

enum difference_kind {
	DIFFERENCE_CHANGED,  /* as a whole */
	DIFFERENCE_RETAGGED, /* a collection, whose children are compared on their own */
	DIFFERENCE_REMOVED,
	DIFFERENCE_ADDED,
	DIFFERENCE_RENAMED,
	DIFFERENCE_MOVED,
	DIFFERENCE_COMMENTED, /* also of a removed entry, for the detached comments before it */
};

/* It lasts during the handler's call only. Segments and document numbers are those of rows. */
struct difference {
	enum difference_kind kind;
	struct criteria *criteria;
	const struct tree *tree;   /* old; for an added document, its place without a root */
	size_t documents;          /* that the old file was seen to have */
	const struct node *parent; /* old; NULL for a document */
	struct node *old;          /* NULL for an addition */
	const struct node *new;    /* NULL for a removal */
	struct str segment;        /* of an addition, or the number of an added document */
	enum type comment;         /* the type of a comment that differs */

	/* For a move or an addition: the entry that it goes before, or NULL if it goes last. */
	const struct node *successor; /* the old one, if there is one */
	struct str sibling;           /* the successor's segment or number, or "-" */
};

typedef void difference_handler(void *context, const struct difference *difference);

/* Hands over the differences in the new file's order, and returns how many there were. */
size_t compare_files(struct criteria *criteria, const struct document_file *old,
		     const struct document_file *new, difference_handler *handle, void *context);

#endif
