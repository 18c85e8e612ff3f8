/* The order in which pairs are looked for: from the surest signs to the weakest. */
#ifndef CONFTSV_DIFF_ALIGN_H
#define CONFTSV_DIFF_ALIGN_H

#include "diff/pairing.h"

/*
 * Finds the pairs and settles them. Hashes and likeness only choose partners: whether two partners
 * are equal is for the caller to find out.
 */
void align_entries(struct pairing *pairing);

#endif
