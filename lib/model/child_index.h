/* Finding a child among many. It is a part of tree.h's workings. */
#ifndef CONFTSV_MODEL_CHILD_INDEX_H
#define CONFTSV_MODEL_CHILD_INDEX_H

#include "base/arena.h"
#include "model/node.h"

struct node_index *index_new(struct arena *arena);

/* For a parent that has an index. */
struct node *index_find(const struct node *parent, struct str segment);

/* Until the parent gets another child, searches then change nothing. */
void index_complete(const struct node *parent);

#endif
