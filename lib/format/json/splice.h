/* The byte edits that turn a JSON document into the intended one. */
#ifndef CONFTSV_FORMAT_JSON_SPLICE_H
#define CONFTSV_FORMAT_JSON_SPLICE_H

#include "format/intended_tree.h"

/* As a format's `splice`, but it cannot fail. `may_indent` is for json_infer_layout. */
void json_splice(const struct splicing *splicing, const struct intent *root, bool may_indent);

#endif
