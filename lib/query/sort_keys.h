/* The order of keys and values: what sort goes by, and what --sorted finds among siblings. */
#ifndef CONFTSV_QUERY_SORT_KEYS_H
#define CONFTSV_QUERY_SORT_KEYS_H

#include "model/number.h"
#include "model/tree.h"

/* How texts compare. Without any of these, it is by their bytes. */
enum collation {
	COLLATE_FOLDED = 1 << 0,  /* ASCII letters in either case are equal */
	COLLATE_NATURAL = 1 << 1, /* a run of digits counts as a number, so v9 comes before v10 */
	COLLATE_REVERSED = 1 << 2,
	COLLATIONS = 1 << 3,
};

/* Kinds come in the order that jq gives them. */
enum sort_kind { SORT_NULL, SORT_BOOLEAN, SORT_NUMBER, SORT_TEXT, SORT_COLLECTION };

struct sort_key {
	struct node *node; /* the entry that is being sorted */
	size_t rank;       /* decides between equal keys */
	enum sort_kind kind;
	unsigned collation; /* the same for all keys that are compared */
	struct str text;
	const struct number *number;
};

/* These set the key's kind, text and number. A missing value counts as null. */
void sort_key_of_value(struct sort_key *key, struct arena *arena, const struct node *value);
void sort_key_of_segment(struct sort_key *key, struct arena *arena, struct str segment);

/* How many of the keys are less than the one before, once they have been given the collation. */
size_t sort_keys_count_descents(struct sort_key *keys, size_t count, unsigned collation);

void sort_keys(struct sort_key *keys, size_t count);

#endif
