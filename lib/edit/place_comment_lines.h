/* The part of place_comments that writes comments with lines of their own. */
#ifndef CONFTSV_EDIT_PLACE_COMMENT_LINES_H
#define CONFTSV_EDIT_PLACE_COMMENT_LINES_H

#include "edit/place_comments.h"

/* The arguments are those of place_comments. */
bool place_comment_lines(const struct reparse *reparse, const annotation_list *list, size_t offset,
			 struct text_edits *edits);

#endif
