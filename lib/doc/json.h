/* Trees as JSON. */
#ifndef CONFTSV_DOC_JSON_H
#define CONFTSV_DOC_JSON_H

#include "doc/tree.h"

/* Adds the document as one line. Fails on what JSON cannot hold. */
bool json_add_document(struct buf *out, const struct tree *tree, struct error *error);

#endif
