/*
 * Sorting the children of a draft's node, as earlier edits have left them. Keys that a merge brings
 * stay where they are, and in TOML the pairs stay before the tables that have headers.
 */
#ifndef CONFTSV_QUERY_SORT_SIBLINGS_H
#define CONFTSV_QUERY_SORT_SIBLINGS_H

#include "query/script_run.h"

/*
 * By the field, or for NULL by their keys or values. Returns false if none of them has the field,
 * or with the draft's error set.
 */
bool siblings_sort(struct script_run *run, node_list *siblings, const struct selector *field);

/* Moves the last `count` to where the order of the others wants them, and keeps that order. */
void siblings_place_new(struct script_run *run, node_list *siblings, size_t count);

/* Whether the entry is a TOML table that has a header, or is likely to get one. */
bool sibling_is_section(const struct draft *draft, const struct node *node);

#endif
