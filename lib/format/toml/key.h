/* The dotted keys that lead to the nodes of an intended tree, in pairs and in headers. */
#ifndef CONFTSV_FORMAT_TOML_KEY_H
#define CONFTSV_FORMAT_TOML_KEY_H

#include "format/intended_tree.h"

/*
 * Adds the key that leads from `table` down to the node, or with NULL, from the root. A part that
 * the file has is spelled as it is there.
 */
void toml_add_dotted_key(struct buf *out, const struct source *source, const struct node *table,
			 const struct node *node);

/* Edits the parts that are renamed in the node's old header. */
void toml_edit_header(const struct splicing *splicing, const struct node *node);

/* The same for its old pair, whose key is also lengthened so as to start in `table`. */
void toml_edit_pair_key(const struct splicing *splicing, const struct node *table,
			const struct node *node);

#endif
