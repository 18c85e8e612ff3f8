/*
 * An index from words to the files that mention them. It is filled from the files' text, which is
 * far faster than parsing them, and so only tells which files are worth parsing.
 */
#ifndef CONFTSV_SCHEMA_MENTIONS_H
#define CONFTSV_SCHEMA_MENTIONS_H

#include "base/hash_table.h"

struct mention {
	void *file;
	struct mention *next;
};

void mentions_add(struct table *index, struct arena *arena, struct str word, void *file);

/* The files in the order in which they were added, or NULL. */
const struct mention *mentions_of(const struct table *index, struct str word);

/*
 * Finds the next place in the text where the key seems to have a value of one word, in YAML, TOML
 * or JSON, and moves the text past it. Escapes in the value are left as they are.
 */
bool mentions_next_value(struct str *text, struct str key, struct str *value);

#endif
