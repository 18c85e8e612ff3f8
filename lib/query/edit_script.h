/* The edits on tsvedit's command line. */
#ifndef CONFTSV_QUERY_EDIT_SCRIPT_H
#define CONFTSV_QUERY_EDIT_SCRIPT_H

#include "model/tree.h"
#include "query/selector.h"
#include "regex/substitute.h"

/* Those up to VERB_INSERT take a value. */
enum edit_verb {
	VERB_SET,
	VERB_PUT,
	VERB_DEFAULT,
	VERB_APPEND,
	VERB_INSERT,
	VERB_DELETE,
	VERB_RENAME,
	VERB_COMMENT,
	VERB_SUB,
};

struct edit_command {
	enum edit_verb verb;
	struct str name; /* the verb as it was given */
	struct selector selector;
	size_t needed_steps; /* how many of its steps must match what exists */
	bool has_star;
	bool has_suffix;          /* :str or :yaml */
	struct str last_argument; /* of an edit that takes more than a pattern */
	struct str text;          /* the value, key or comment */
	const struct node
		*value; /* from :str or :yaml; NULL if its type depends on the old value */
	struct substitution substitution;
};

/* All zero is empty. It points into the words that it was parsed from. Threads may share one. */
struct edit_script {
	VEC(struct edit_command) commands;
	test_list where;
	struct arena arena;
};

/* How many arguments the word takes as the start of an edit; 0 if it starts none. */
size_t script_argument_count(const char *word);

/* Call script_free after a failure too. */
bool script_parse(struct edit_script *script, arg_list words, struct error *error);

/* False if no edit can match in a file with this text. */
bool script_may_match(const struct edit_script *script, struct str text);

void script_free(struct edit_script *script);

#endif
