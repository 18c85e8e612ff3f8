/* The byte edits that turn a JSON document into the intended one. */
#ifndef CONFTSV_FORMAT_JSON_SPLICE_H
#define CONFTSV_FORMAT_JSON_SPLICE_H

#include "format/intent.h"

/* The format's `splice`. */
bool json_splice(struct splicing *splicing, const struct intent *root);

#endif
