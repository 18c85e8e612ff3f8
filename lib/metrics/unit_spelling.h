/* The short units of a panel's table, and the long ones of the docs. */
#ifndef CONFTSV_METRICS_UNIT_SPELLING_H
#define CONFTSV_METRICS_UNIT_SPELLING_H

#include "base/buf.h"

/* Adds the unit, with "(Waves + $normUnit)" as "Waves per Normalization Unit". */
void unit_spelling_expand(struct buf *out, struct str unit);

/* Whether two units differ only as "Instr/cycle" does from "Instructions per cycle". */
bool unit_spelling_agrees(struct str a, struct str b);

#endif
