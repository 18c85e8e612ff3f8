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

typedef void merge_visitor(void *context, uint32_t mapping, bool borrowed);

/* Visits the mappings that a merge key's value names, starting with the one that wins. */
void expand_merge(const struct source *source, uint32_t value, merge_visitor *visit, void *context);

#endif
