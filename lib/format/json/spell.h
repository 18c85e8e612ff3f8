/* Trees as JSON. */
#ifndef CONFTSV_FORMAT_JSON_SPELL_H
#define CONFTSV_FORMAT_JSON_SPELL_H

#include "model/tree.h"

/* Adds the document as one line. Fails on what JSON cannot hold. */
bool json_add_document(struct buf *out, const struct tree *tree, struct error *error);

#endif
