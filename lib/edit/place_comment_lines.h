/* The part of place_comments that writes comments with lines of their own. */
#ifndef CONFTSV_EDIT_PLACE_COMMENT_LINES_H
#define CONFTSV_EDIT_PLACE_COMMENT_LINES_H

#include "base/text_edits.h"
#include "edit/annotation.h"
#include "edit/reparse.h"

/* The arguments are those of place_comments. */
bool place_comment_lines(const struct reparse *reparse, const annotation_list *list, size_t offset,
			 struct text_edits *edits);

#endif
