/* One file's rows turned into its new text, in memory. Safe on any thread. */
#ifndef CONFTSV_EDIT_CHANGE_H
#define CONFTSV_EDIT_CHANGE_H

#include "base/edits.h"
#include "edit/intent.h"
#include "model/source.h"

struct change_options {
	bool force, follow_aliases;
	bool create;         /* rows may make files and documents */
	const char *comment; /* heads a file that is created */
};

/* The caller sets the members above the blank line. The rest starts as zero and is reused. */
struct change {
	const struct change_options *options;
	struct str name;
	struct str old_text;
	bool creates;    /* there is no such file yet */
	struct str rows; /* valid rows, each with its newline */
	bool has_del_rows;
	struct error *error;

	struct edits edits;
	struct buf new_text;
	struct arena arena;
	struct source source;
	struct buf scratch;
};

/*
 * Sets edits and, if there are any, new_text, which has been parsed again and found to hold
 * exactly the intended data.
 */
bool change_compute(struct change *change);
void change_free(struct change *change);

/* For the two formats: */
bool change_yaml(struct change *change);
bool change_toml(struct change *change);

/* Returns the root that a row applies to, or NULL with the error set.  */
typedef struct node *root_finder(void *context, const struct row *row);

/* Applies the del rows, then the others. */
bool change_apply_rows(struct change *change, root_finder *find_root, void *context);

#endif
