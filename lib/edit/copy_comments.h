/*
 * Giving copied nodes (format/origin.h) the comments that their text did not bring along. It works
 * on text that holds the intended data already, so it is the same for any two formats.
 */
#ifndef CONFTSV_EDIT_COPY_COMMENTS_H
#define CONFTSV_EDIT_COPY_COMMENTS_H

#include "edit/place_comments.h"

/* A comment for which the new text has no place. */
struct lost_comment {
	const struct node *node; /* the copy that it belongs to */
	struct str text;
};

typedef VEC(struct lost_comment) lost_comment_list;

struct comment_copy {
	const struct format *format;
	const struct source *source; /* the new text, with spans */
	bool allows_comments;
	size_t offset; /* where that text starts in the text that the edits are for */
	struct text_edits *edits;
	lost_comment_list *lost; /* gets each text once; may be NULL */
};

/*
 * `copies` are the nodes that have origins, parents first. A comment that cannot end its entry's
 * line goes above it. Where a copy replaces a value, the entry keeps the comments that it has.
 */
void copy_comments(const struct comment_copy *copy, const annotation_list *copies);

#endif
