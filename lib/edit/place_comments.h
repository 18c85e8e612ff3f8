/*
 * Writing the comments that rows and edits ask for. It works on text that holds the intended data
 * already, so it is the same for every format, and for old and new entries.
 */
#ifndef CONFTSV_EDIT_PLACE_COMMENTS_H
#define CONFTSV_EDIT_PLACE_COMMENTS_H

#include "edit/annotation.h"
#include "edit/reparse.h"

/* Why a comment row's value cannot be a comment, or NULL. */
const char *comment_check_text(struct str text);

/* The same for a comment of any type. */
const char *comment_check(enum type type, struct str text);

/*
 * Adds the edits for the reparse's source, which has spans. `offset` is where that source's
 * text starts in the text that the edits are for. It sorts the list.
 */
bool place_comments(const struct reparse *reparse, annotation_list *list, size_t offset,
		    struct text_edits *edits);

/* Whether the node's entry has its comment, in the source that was parsed after those edits. */
bool place_comments_verify(const struct reparse *reparse, struct annotation annotation);

/*
 * For new text: confirms its data, puts in the comments that the trees' nodes have, and confirms
 * it again. The reparse's source must want spans, and its callback is not used.
 */
bool place_comments_in_new_text(const struct reparse *reparse, struct buf *text,
				struct node *const *roots, size_t count);

#endif
