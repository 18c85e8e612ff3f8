/* Which of a script's edits match nothing, and the messages that say so. One thread at a time. */
#ifndef CONFTSV_CMD_MISSES_H
#define CONFTSV_CMD_MISSES_H

#include "query/edit_script.h"
#include "query/nearest_path.h"

struct misses {
	const struct edit_script *script;
	size_t *matches; /* for each edit, in how many files or documents; the caller counts */
	struct nearest_path *near; /* for each edit */
	size_t documents;          /* that have been offered */
	bool some_passed;          /* one of them passes --where, or not all could be looked at */
};

void misses_init(struct misses *misses, const struct edit_script *script);

/* The first edit without a match, or NULL. */
const struct edit_command *misses_first(const struct misses *misses);

/* These look for near paths, for the edits that have no match so far. */
void misses_offer_document(struct misses *misses, const struct tree *tree);
void misses_offer_file(struct misses *misses, const char *name);

/* Names each such edit as a finding, and in an error row too if `writes_rows`. */
void misses_report(const struct misses *misses, bool writes_rows);

void misses_free(struct misses *misses);

#endif
