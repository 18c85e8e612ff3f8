/* The edits that change, add and remove values, keys and comments. edit_verbs.c lists them. */
#ifndef CONFTSV_QUERY_VALUE_EDITS_H
#define CONFTSV_QUERY_VALUE_EDITS_H

#include "query/script_run.h"

bool edit_set(struct script_run *run);
bool edit_put(struct script_run *run); /* and default */
bool edit_append(struct script_run *run);
bool edit_add(struct script_run *run);
bool edit_insert(struct script_run *run);
bool edit_delete(struct script_run *run);
bool edit_rename(struct script_run *run);
bool edit_comment(struct script_run *run);
bool edit_above(struct script_run *run);
bool edit_sub(struct script_run *run);
bool edit_pipe(struct script_run *run);

/*
 * These write the run's value at a place, or at the end of the sequence there, and return its node.
 * They return NULL if the edit gives way to another, or with the draft's error set.
 */
struct node *edit_put_at(struct script_run *run, struct value_place place);
struct node *edit_append_at(struct script_run *run, struct value_place place);

#endif
