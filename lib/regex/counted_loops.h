/*
 * Repeats that are too long for PCRE2. It compiles (ab){1,2048} into 2,048 copies of the group,
 * has only 64 KB for a pattern, and takes no count above 65,535. Such a repeat is rewritten as
 *
 *	START (?: NEXT (ab) )* END
 *
 * where the three words are callouts that keep a counter. NEXT fails once the counter is at the
 * most, and END while it is below the least. START and NEXT are followed by (?:|UNDO(*F)), which
 * gives the counter its earlier value when the match backtracks.
 */
#ifndef CONFTSV_REGEX_COUNTED_LOOPS_H
#define CONFTSV_REGEX_COUNTED_LOOPS_H

#include "base/buf.h"
#include "base/mem.h"

/* Both patterns are in PCRE2's syntax. Returns the number of counters that the new one needs. */
size_t counted_loops_rewrite(struct str pattern, struct buf *out);

struct loop_state {
	uint64_t rounds;
	size_t round_start; /* in the subject */
};

/* For one search. All zero is unused. The last state is the present one. */
typedef VEC(struct loop_state) loop_counter;

/* Runs the callout with this NUL-terminated text. Returns whether the match may go on. */
bool counted_loops_step(loop_counter *counters, const char *callout, size_t position);

#endif
