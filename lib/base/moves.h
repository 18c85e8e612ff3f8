/* The order of a list after some of its entries have been moved before others. */
#ifndef CONFTSV_BASE_MOVES_H
#define CONFTSV_BASE_MOVES_H

#include <stdint.h>

#define MOVE_NONE UINT32_MAX

/*
 * before[i] is the entry that entry i goes before, `count` for the end, or MOVE_NONE. An entry
 * follows the one that it goes before, and several that name the same one keep their order.
 * Replaces the array with the entries in their new order, and returns MOVE_NONE. If moves go round
 * in a circle, it returns an entry that cannot be placed instead.
 */
uint32_t moves_resolve(uint32_t *before, uint32_t count);

#define MOVES_CIRCLE_MESSAGE "the moves go round in a circle"

#endif
