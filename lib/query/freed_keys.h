/*
 * Keys that an earlier edit has freed, by moving or renaming their entries.
 *
 * Patterns still find the old entry under such a key. But an edit that makes keys, as the put in
 * `move /a /b put /a 1`, is meant to make this one anew, and must not write into the old value.
 */
#ifndef CONFTSV_QUERY_FREED_KEYS_H
#define CONFTSV_QUERY_FREED_KEYS_H

#include "query/script_run.h"

/*
 * Sets the run's places as places_find does, but an entry that has been moved away counts as
 * missing, from now on. After a rename, the old key is how patterns name the entry, so replacing
 * it could be meant in two ways, and is refused.
 */
bool freed_keys_find_places(struct script_run *run, const struct tree *tree,
			    const struct selector *selector);

#endif
