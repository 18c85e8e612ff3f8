/* Pairing open entries that are alike but not equal. `least` is a likeness of diff/profile.h. */
#ifndef CONFTSV_DIFF_SIMILAR_H
#define CONFTSV_DIFF_SIMILAR_H

#include "diff/pairing.h"

/* Wherever they stand, if they also share a value or a word that their siblings lack. */
void similar_join_distinctive(struct pairing *pairing, unsigned least);

/* Within each gap and in order, so that no entry has to move. */
void similar_join_in_gaps(struct pairing *pairing, unsigned least);

#endif
