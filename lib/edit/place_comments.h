/*
 * Writing the comments that rows and edits ask for. It works on text that holds the intended data
 * already, so it is the same for every format, and for old and new entries.
 */
#ifndef CONFTSV_EDIT_PLACE_COMMENTS_H
#define CONFTSV_EDIT_PLACE_COMMENTS_H

#include "edit/reparse.h"

/* As a node's comment: take the file's away. */
#define COMMENT_REMOVE STR("\r")

/* The same for detached lines or those below, with all blank lines there. */
#define COMMENT_REMOVE_LINES STR("\r\r")

/* Why a comment row's value cannot be a comment, or NULL. */
const char *comment_check_text(struct str text);

/* The same for a comment of any type. */
const char *comment_check(enum type type, struct str text);

/* A node that has a comment to write, and its value in the parsed text. */
struct annotation {
	const struct node *node;
	uint32_t item;
	uint32_t entry;   /* place_comments sets it */
	bool keeps_above; /* the lines that stand above it are not its own, and must stay */
};

typedef VEC(struct annotation) annotation_list;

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
