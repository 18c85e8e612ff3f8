/* Replacing the matches of a regular expression, as Python's re.sub does. */
#ifndef CONFTSV_REGEX_SUBSTITUTE_H
#define CONFTSV_REGEX_SUBSTITUTE_H

#include "base/mem.h"
#include "regex/regex.h"

/* All zero is empty. Several threads may apply one at once. */
struct substitution {
	struct regex *regex;
	struct buf text; /* the replacement, decoded and without its references to groups */
	VEC(struct group_reference) references;
};

/*
 * The replacement must be valid UTF-8. Unlike Python, this refuses $1 and & where other tools would
 * put a group, and there takes \$ and \& for the characters. Call substitution_free after a failure
 * too.
 */
bool substitution_compile(struct substitution *substitution, struct str pattern,
			  struct str replacement, struct error *error);

/* Adds the text, which must be valid UTF-8, to `out` with every match replaced. */
enum regex_result substitution_apply(const struct substitution *substitution, struct str text,
				     struct buf *out, struct error *error);

void substitution_free(struct substitution *substitution);

#endif
