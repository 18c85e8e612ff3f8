/*
 * Deciding which entry of the spliced text gets which comment, before place_comments writes them.
 * Only now is it known where the splicer has left the old ones, and which entries start lines.
 */
#ifndef CONFTSV_EDIT_ASSIGN_COMMENTS_H
#define CONFTSV_EDIT_ASSIGN_COMMENTS_H

#include "edit/draft.h"

/*
 * The list has the nodes with comments, or with pinned comments all nodes, parents first. Pinned
 * lines that have strayed are asked back. Lines for an entry that does not start a line go to the
 * nearest one around it that does, which joins the list.
 */
void assign_comments(struct draft *draft, const struct source *parsed, annotation_list *list);

/* Pinned comments go with the removed entry that they precede. Fails unless that was asked for. */
bool assign_comments_check_removals(const struct draft *draft);

#endif
