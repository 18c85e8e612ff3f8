/* JSON and TOML have fewer spellings than YAML, and no tags to make up for it. */
#ifndef CONFTSV_EDIT_DIALECT_H
#define CONFTSV_EDIT_DIALECT_H

#include "base/arena.h"
#include "row/row.h"

enum dialect { DIALECT_YAML, DIALECT_JSON, DIALECT_TOML };

/* By the name's suffix. */
enum dialect dialect_of(struct str name);

/*
 * Gives a row the type and spelling that it will read back with, such as 3.0 for the float 3.
 * Returns why the dialect cannot hold it, or NULL.
 */
const char *dialect_adapt(enum dialect dialect, struct row *row, struct arena *arena);

#endif
