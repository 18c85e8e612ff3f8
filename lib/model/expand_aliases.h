/* The data that a source stands for, with aliases and merge keys expanded. */
#ifndef CONFTSV_MODEL_EXPAND_ALIASES_H
#define CONFTSV_MODEL_EXPAND_ALIASES_H

#include "model/source.h"

struct child {
	uint32_t key;      /* NO_ITEM in a sequence */
	uint32_t position; /* in a sequence */
	uint32_t value;    /* may be an alias */
	bool borrowed;     /* merged in through an alias: it is written somewhere else */
};

typedef void child_visitor(void *context, const struct child *child);

/* Visits a collection's children in document order, merged ones where their << stands. */
void expand_children(const struct source *source, uint32_t collection, child_visitor *visit,
		     void *context);

/* Adds a child's path segment. */
void expand_add_segment(struct buf *buf, const struct source *source, const struct child *child);

/*
 * Lets a walk leave out what its caller has no use for. The walk keeps a state for each value,
 * which `enter` works out from its parent's. It does not ask below a value that is wanted whole.
 */
struct pruning {
	uint64_t (*enter)(const struct pruning *pruning, const struct source *source,
			  uint64_t state, const struct child *child);
	uint64_t at_root;
};

#define PRUNE_AWAY UINT64_C(0)
#define PRUNE_NOTHING UINT64_MAX

static inline uint64_t pruning_start(const struct pruning *pruning)
{
	return pruning ? pruning->at_root : PRUNE_NOTHING;
}

static inline uint64_t pruning_enter(const struct pruning *pruning, const struct source *source,
				     uint64_t state, const struct child *child)
{
	return state == PRUNE_NOTHING ? state : pruning->enter(pruning, source, state, child);
}

typedef void merge_visitor(void *context, uint32_t mapping, bool borrowed);

/* Visits the mappings that a merge key's value names, starting with the one that wins. */
void expand_merge(const struct source *source, uint32_t value, merge_visitor *visit, void *context);

#endif
