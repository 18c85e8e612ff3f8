/* A value from any format as one line of JSON. */
#ifndef CONFTSV_EDIT_JSON_LINE_H
#define CONFTSV_EDIT_JSON_LINE_H

#include "model/scalar.h"
#include "model/tree.h"

/*
 * Adds a node of the tree without a line break. It is converted as by edit/serialize.h, and so
 * fails for what JSON cannot hold, such as a tag, or 0644 without a version. Nothing is added then.
 */
bool json_line_add(struct buf *out, const struct tree *tree, struct node *node,
		   enum yaml_version version, struct error *error);

#endif
