/* The edits on tsvedit's command line. */
#ifndef CONFTSV_QUERY_EDIT_SCRIPT_H
#define CONFTSV_QUERY_EDIT_SCRIPT_H

#include "query/copy_sources.h"
#include "regex/substitute.h"

enum edit_verb {
	VERB_SET,
	VERB_PUT,
	VERB_DEFAULT,
	VERB_APPEND,
	VERB_ADD,
	VERB_INSERT,
	VERB_DELETE,
	VERB_RENAME,
	VERB_COMMENT,
	VERB_ABOVE,
	VERB_SUB,
	VERB_PIPE,
	VERB_COPY,
	VERB_MOVE,
	VERB_BEFORE,
	VERB_AFTER,
	VERB_SORT,
	VERB_SORT_BY,
	VERB_COUNT,
};

enum verb_trait {
	TAKES_VALUE = 1 << 0,    /* and so :str, :yaml and :file */
	COMPUTES_VALUE = 1 << 1, /* and so takes :str and :yaml */
	MAKES_KEYS = 1 << 2,     /* the last keys of its pattern need not exist */
	TAKES_PATH = 1 << 3,     /* its second argument is a pattern too */
	TAKES_TARGET = 1 << 4,   /* its second argument is where the match goes */
};

/* What a match must be. */
struct verb_need {
	bool (*is_met)(const struct node *node);
	const char *name;
};

struct script_run;

struct verb {
	const char *name, *arguments, *help;
	/* Works on the run's matches, or with MAKES_KEYS on its places. */
	bool (*apply)(struct script_run *run);
	unsigned traits;
	const struct verb_need *need; /* NULL if anything will do */
};

struct edit_command {
	enum edit_verb verb;
	const struct verb *kind; /* its row in the table of edit_verbs.h */
	struct str name;         /* the verb as it was given */
	struct selector selector;
	size_t needed_steps; /* how many of its steps must match what exists */
	bool has_star;
	bool has_suffix;          /* :str, :yaml or :file */
	struct str last_argument; /* of an edit that takes more than a pattern */
	struct str text;          /* the argument after the pattern; NUL-terminated */
	const struct node *value; /* from a suffix; NULL if its type depends on its place */
	struct substitution substitution;
	struct selector second; /* SIBLING, FIELD or TO */

	/* If TO starts from the match: `levels_up` above it, with the steps from `first_step`. */
	bool is_relative;
	size_t levels_up, first_step;
	struct copy_sources sources; /* with --from */
};

static inline bool edit_has(const struct edit_command *command, unsigned traits)
{
	return command->kind->traits & traits;
}

/*
 * The caller sets the members above the blank line, and the rest starts as zero. It points into the
 * words that it was parsed from. Threads may share one.
 */
struct edit_script {
	test_list where;
	const char *from_name; /* the file in which copy looks for FROM, or NULL */
	bool is_sorted;        /* new entries go where the order of their siblings wants them */
	bool stdin_is_taken;

	VEC(struct edit_command) commands;
	struct copy_file from;
	struct arena arena;
};

/* What an edit has met in the documents so far. All zero is nothing. */
struct edit_outcome {
	bool has_matched;
	bool leaves_comments; /* in a draft without text, a value has gone without them */
	unsigned typings;     /* for typed_value_check_typings */
};

#endif
