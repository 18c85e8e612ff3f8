/*
 * Pairing entries that have no partner yet and are alike, but not equal. Similarity runs from 0 to
 * 100, and is judged by the keys, the scalars and the words in those. `least` is the lowest that
 * makes a pair.
 */
#ifndef CONFTSV_DIFF_SIMILARITY_H
#define CONFTSV_DIFF_SIMILARITY_H

#include "diff/pairing.h"

/* Wherever they stand, if they also share a value or a word that their siblings lack. */
void similarity_pair_distinctive(struct pairing *pairing, unsigned least);

/* Within each gap and in order, so that no entry has to move. */
void similarity_pair_in_gaps(struct pairing *pairing, unsigned least);

#endif
