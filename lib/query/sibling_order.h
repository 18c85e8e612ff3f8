/*
 * The order that a script's edits give to siblings. Each edit moves entries from where the ones
 * before it have left them, so the order is kept in a linked list beside the draft, where a move
 * takes constant time. At the end, the draft is told the fewest moves that give the same order.
 *
 * A NULL parent stands for the file, whose children are the roots of its documents.
 */
#ifndef CONFTSV_QUERY_SIBLING_ORDER_H
#define CONFTSV_QUERY_SIBLING_ORDER_H

#include "query/script_run.h"

/* Sets the list to the children in their present order, without those that are removed. */
void order_list(struct script_run *run, struct node *parent, node_list *children);

/* Puts the node right before or after its sibling, which may have been removed. */
void order_move(struct script_run *run, struct node *node, struct node *sibling, bool is_after);

/* Gives the children the order of the list, which has them all. */
void order_set(struct script_run *run, struct node *parent, const node_list *children);

/* Call it for each new child. `next` is the sibling that it was asked to precede, or NULL. */
void order_note_addition(struct script_run *run, struct node *child, struct node *next);

/* After the last edit. */
void order_finish(struct script_run *run);

/*
 * In a draft from rows, some of a sequence's items may be hidden. The first fails if the rows show
 * that they are, and the second unless they show that the last item is there.
 */
bool order_check_whole(struct script_run *run, const struct node *sequence);
bool order_check_end(struct script_run *run, const struct node *sequence);

#endif
