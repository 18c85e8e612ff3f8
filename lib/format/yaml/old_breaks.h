/* Where a wrapped scalar's new text must break, so that its unchanged lines stay as they are. */
#ifndef CONFTSV_FORMAT_YAML_OLD_BREAKS_H
#define CONFTSV_FORMAT_YAML_OLD_BREAKS_H

#include "base/buf.h"

enum old_break {
	BREAK_AT_WIDTH,   /* the old text says nothing about this place */
	BREAK_PAST_WIDTH, /* it had no break here, on a line that has changed */
	BREAK_NEVER,
	BREAK_ALWAYS,
};

/*
 * An enum old_break for each byte of the text, which counts for its spaces. `old` has the old lines
 * as they are written. The caller frees the result.
 */
uint8_t *old_breaks_find(struct str text, struct str old);

#endif
