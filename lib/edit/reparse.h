/* The last check before saving: a file's new text, parsed again, against the intended data. */
#ifndef CONFTSV_EDIT_REPARSE_H
#define CONFTSV_EDIT_REPARSE_H

#include "format/format.h"

/* The caller sets the members, and the source is filled with the parsed text. */
struct reparse {
	const struct format *format;
	struct str name;
	struct source *source;
	struct error *error;
	/* If not NULL, it is told each node's item, except inside an alias or a merge. */
	void (*found)(void *context, struct node *node, uint32_t item);
	void *context;
	/* Deferred nodes get their children, so that `found` is told of those too. */
	bool finds_all;
};

/*
 * Whether the text parses and holds exactly these documents. If not, the error says where it
 * differs. No document at all counts as one null.
 */
bool reparse_and_compare(const struct reparse *reparse, struct str text, struct node *const *roots,
			 size_t count);

#endif
