/*
 * Which of a command's patterns match nothing, and the messages that say so, with the nearest path.
 * A pattern also matches nothing if it owes its matches to a negated test whose path is nowhere.
 * Between adding the last pattern and the report, threads may share all of this.
 */
#ifndef CONFTSV_CLI_UNMATCHED_PATTERNS_H
#define CONFTSV_CLI_UNMATCHED_PATTERNS_H

#include <pthread.h>

#include "cli/input.h"
#include "query/nearest_path.h"
#include "query/negated_paths.h"

struct watched_pattern {
	const struct selector *selector;
	atomic_size_t matches; /* in how many files or documents; the caller counts */
	struct buf condition;  /* what else a match needs, such as " that append can work on" */
	struct nearest_path near;
};

struct unmatched_patterns {
	const test_list *where;
	bool checks_absence; /* a misspelt [!path] counts too, as it could cost data */
	VEC(struct watched_pattern) patterns;
	/* The caller searches each document for these, and parses the files that may have them. */
	negated_paths negated;

	pthread_mutex_t mutex; /* guards the rest, and the nearest paths */
	struct arena arena;
	struct nearest_path *near_tests; /* for the path of each test of `where` */
	arg_list files;
	struct node *outline; /* the paths of all offered rows, as one tree */
	size_t documents, rows;
	bool some_passed; /* a document passes --where, or not all could be looked at */
};

/* The tests and selectors must outlive it. The pattern lasts until the next is added. */
void unmatched_start(struct unmatched_patterns *unmatched, const test_list *where,
		     bool checks_absence);
struct watched_pattern *unmatched_add(struct unmatched_patterns *unmatched,
				      const struct selector *selector);

/* The first pattern without a match so far, or NULL. */
const struct selector *unmatched_first(const struct unmatched_patterns *unmatched);

/* Whether something has matched only because a negated test's path is nowhere so far. */
bool unmatched_has_false_matches(const struct unmatched_patterns *unmatched);

/* Where to look for near paths. A file is read again if it comes to a report. */
void unmatched_offer_file(struct unmatched_patterns *unmatched, struct str name);
void unmatched_offer_config(struct unmatched_patterns *unmatched, const struct config *config);
void unmatched_offer_document(struct unmatched_patterns *unmatched, const struct tree *tree);
void unmatched_offer_path(struct unmatched_patterns *unmatched, struct str path);

/*
 * Reports the false matches as findings, and unless `is_optional`, the patterns without a match.
 * Each gets an error row too if `writes_rows`.
 */
void unmatched_report(struct unmatched_patterns *unmatched, bool is_optional, bool writes_rows);

/* Names the dot-directories that a search has passed over, as the matches may be in them. */
void unmatched_name_hidden(arg_list directories);

void unmatched_free(struct unmatched_patterns *unmatched);

#endif
