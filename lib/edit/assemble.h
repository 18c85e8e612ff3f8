/* The edits for a stretch: those inside its documents, and those that insert, remove and move them.
 */
#ifndef CONFTSV_EDIT_ASSEMBLE_H
#define CONFTSV_EDIT_ASSEMBLE_H

#include "edit/stream.h"

bool assemble_stretch(struct draft *draft, const struct stretch *stretch, struct edits *edits);

#endif
