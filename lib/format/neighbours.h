/*
 * How a new value should be written, decided by a vote of the old values around its place.
 *
 * A format asks one question at a time, such as which quotes a string gets. Its voter says which
 * answer an old value shows, if any. A vote weighs more the closer the two are related: most for
 * the same key in a neighbouring item, then for a sibling, and least for a stranger far away.
 * A poll looks at a bounded number of values, so an edit stays linear in the file's size.
 */
#ifndef CONFTSV_FORMAT_NEIGHBOURS_H
#define CONFTSV_FORMAT_NEIGHBOURS_H

#include "base/hash_table.h"
#include "model/node.h"
#include "model/source.h"

/* An old value, and how it is related to the new one. An item goes by the key of its list. */
struct neighbour {
	const struct source *source;
	uint32_t item, parent;
	bool is_sibling, same_depth, same_key, same_parent_key;
};

enum { NO_CHOICE = -1, MOST_CHOICES = 8 };

struct vote {
	int choice;        /* from 0, or NO_CHOICE */
	unsigned likeness; /* each point, up to 24, doubles the weight */
};

#define ABSTAIN ((struct vote){NO_CHOICE})

enum electorate { ALL_VALUES, VALUES_OF_SAME_TYPE };

typedef struct vote voter(const struct neighbour *neighbour, const void *context);

/* For one file. Set the source, which has spans, and leave the rest zero. */
struct neighbours {
	const struct source *source;
	uint32_t *parents;            /* for each value that has been near a poll: its parent + 1 */
	struct precedent *precedents; /* by a hash of the question and the key */
	VEC(voter *) questions;       /* in the order in which they were first asked */
	size_t wide_polls;
	struct table decisions;
	struct arena arena;
};

/* The winning choice and the value whose vote for it weighed most, or NO_CHOICE and NO_ITEM. */
struct outcome {
	int choice;
	uint32_t model;
};

/* The node belongs to an intended tree. Without `neighbours`, nobody votes. */
struct outcome neighbours_poll(struct neighbours *neighbours, const struct node *node,
			       enum electorate electorate, voter *vote, const void *context);

/*
 * A later poll may end otherwise than an earlier one. This gives the choice of the first for the
 * node, for a format's one question that it asks several times.
 */
int neighbours_poll_once(struct neighbours *neighbours, const struct node *node,
			 struct outcome (*poll)(struct neighbours *, const struct node *));

void neighbours_free(struct neighbours *neighbours);

#endif
