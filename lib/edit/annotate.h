/*
 * Writing the comments that rows ask for. It works on text that holds the intended data already,
 * so it is the same for every format, and for old and new entries.
 */
#ifndef CONFTSV_EDIT_ANNOTATE_H
#define CONFTSV_EDIT_ANNOTATE_H

#include "edit/confirm.h"

/* As a node's comment: take the file's away. */
#define ANNOTATE_REMOVE STR("\n")

/* Why a comment row's value cannot be a comment, or NULL. */
const char *annotate_check(struct str text);

/* A node that has a comment to write, and its value in the parsed text. */
struct annotation {
	const struct node *node;
	uint32_t item;
	uint32_t entry; /* annotate_place sets it */
};

typedef VEC(struct annotation) annotation_list;

/*
 * Adds the edits for the confirmation's source, which has spans. `offset` is where that source's
 * text starts in the text that the edits are for. It sorts the list.
 */
bool annotate_place(const struct confirmation *confirmation, annotation_list *list, size_t offset,
		    struct edits *edits);

/* Whether the node's entry has its comment, in the source that was parsed after those edits. */
bool annotate_confirm(const struct confirmation *confirmation, struct annotation annotation);

/*
 * For new text: confirms its data, puts in the comments that the trees' nodes have, and confirms
 * it again. The confirmation's source must want spans, and its callback is not used.
 */
bool annotate_text(const struct confirmation *confirmation, struct buf *text,
		   struct node *const *roots, size_t count);

#endif
