/* Assignments for the shell and for Make, in which any value stays text. */
#ifndef CONFTSV_SPEC_SHELL_EXPORT_H
#define CONFTSV_SPEC_SHELL_EXPORT_H

#include "base/buf.h"

/* None can hold a NUL, which the caller must rule out. */
void export_for_shell(struct buf *out, struct str name, struct str value);
void export_for_make(struct buf *out, struct str name, struct str value);

/* As export_for_make, and the commands that Make runs get the variable too. */
void export_for_recipes(struct buf *out, struct str name, struct str value);

/* Whether Make would take the name for a variable's and for nothing else. */
bool export_is_make_name(struct str name);

#endif
