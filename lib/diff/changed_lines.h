/* The lines in which two texts differ, for text that cannot be compared as data. */
#ifndef CONFTSV_DIFF_CHANGED_LINES_H
#define CONFTSV_DIFF_CHANGED_LINES_H

#include "base/text_edits.h"

/* Adds the replacements of whole lines that turn the old text into the new one. */
void changed_lines_find(struct text_edits *edits, struct str old, struct str new);

#endif
