/*
 * The fields by which a user pairs items or documents, as in --key kind,metadata/name.
 * criteria_hash_key (diff/criteria.h) compares two items by them.
 */
#ifndef CONFTSV_DIFF_ITEM_KEY_H
#define CONFTSV_DIFF_ITEM_KEY_H

#include "model/tree.h"

struct key_field {
	struct str name; /* as the user wrote it */
	/* What the name may mean, such as the key a.b or the path /a/b. The first found wins. */
	struct str paths[3];
	size_t path_count;
};

/* All zero has no fields. */
struct item_key {
	VEC(struct key_field) fields;
	struct arena arena;
};

/*
 * Adds the fields of the text, which commas separate. Each is a path within the item, whose first
 * slash may be left out, or "." for a scalar item. A failure leaves a message without a place.
 */
bool item_key_add(struct item_key *key, struct str text, struct error *error);

/* The item's scalar in that field. NULL if it is missing, null or a collection. */
const struct node *key_field_find(const struct key_field *field, const struct node *item);

/* A key of the item that the field, which the item lacks, may be a misspelling of; else empty. */
struct str key_field_nearest(const struct key_field *field, struct node *item);

/* Adds "'port' is '53' and 'protocol' is missing" to a message. */
void item_key_describe(struct buf *message, const struct item_key *key, const struct node *item);

void item_key_free(struct item_key *key);

#endif
