/* The last check before a file is written: its new text, parsed again, against the intended data.
 */
#ifndef CONFTSV_EDIT_CONFIRM_H
#define CONFTSV_EDIT_CONFIRM_H

#include "model/tree.h"

/*
 * Whether the text parses and holds exactly these documents. If not, the error says where it
 * differs. No document at all counts as one null.
 */
bool confirm_yaml(struct str name, struct str text, struct node *const *roots, size_t count,
		  struct error *error);

#endif
