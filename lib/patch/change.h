/* One file's rows turned into its new text, in memory. Safe on any thread. */
#ifndef CONFTSV_EDIT_CHANGE_H
#define CONFTSV_EDIT_CHANGE_H

#include "edit/draft.h"
#include "patch/unchanged_rows.h"

/* The caller sets the members above the blank line. The rest starts as zero and is reused. */
struct change {
	const struct change_options *options;
	struct str name;
	struct str old_text;
	const struct format *format;
	const struct source *source; /* of old_text, with spans */
	bool creates;                /* there is no such file yet, and the source is empty */
	struct str rows;             /* valid rows, each with its newline */
	struct unchanged *unchanged; /* rows that the sieve has held back */
	struct error *error;

	struct text_edits edits;
	struct buf new_text;
	size_t stale_rows;  /* rows that nobody edited, where the file has something newer */
	bool has_unstamped; /* some of the rows cannot tell whether the file has changed */
	struct arena arena;
	struct source parsed_again;
};

/*
 * Sets the edits and, if there are any, new_text, which has been parsed again and found to hold
 * exactly the intended data, in the intended order and with the comments that were to stay.
 */
bool change_compute(struct change *change);

void change_free(struct change *change);

#endif
