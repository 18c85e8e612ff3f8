/* The comments that nodes ask for, on their way into the text. */
#ifndef CONFTSV_EDIT_ANNOTATION_H
#define CONFTSV_EDIT_ANNOTATION_H

#include "model/tree.h"

/* As a node's comment: take the file's away. */
#define COMMENT_REMOVE STR("\r")

/* The same for detached lines or those below, with all blank lines there. */
#define COMMENT_REMOVE_LINES STR("\r\r")

/* A node that has a comment to write, and its value in the parsed text. */
struct annotation {
	const struct node *node;
	uint32_t item;
	uint32_t entry;   /* place_comments sets it */
	bool keeps_above; /* the lines that stand above it are not its own, and must stay */
};

typedef VEC(struct annotation) annotation_list;

#endif
