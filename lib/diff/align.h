/*
 * Deciding which old entry became which new one. Each step pairs some of the entries that the steps
 * before it have left, and the surest evidence goes first.
 *
 * Items pair by the user's key paths, then as equal values (a longest common subsequence, and then
 * those that moved), then by name, by similarity, and last by standing in the same place. Keys pair
 * by their text; a leftover key counts as renamed if its value is much like another's.
 *
 *     old: [a, {name: x, v: 1}, b, c]
 *     new: [c, a, {name: x, v: 2}, d]
 *
 * Here a and c pair as equal values, and the mappings by name. The longest run of pairs that keeps
 * its order, a and the mapping, stays in place, so c has moved. That leaves b and d in the same
 * gap, and d is taken for a change of b.
 */
#ifndef CONFTSV_DIFF_ALIGN_H
#define CONFTSV_DIFF_ALIGN_H

#include "diff/pairing.h"

/*
 * Sets the partners and `stays`. Hashes and similarity only choose partners: whether two partners
 * are equal is for the caller to find out.
 */
void align_entries(struct pairing *pairing);

#endif
