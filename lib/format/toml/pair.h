/* Writing a pair, and editing one that the file has, down into its arrays and inline tables. */
#ifndef CONFTSV_FORMAT_TOML_PAIR_H
#define CONFTSV_FORMAT_TOML_PAIR_H

#include "format/intended_tree.h"

/* The node's key starts in `table`. */
void toml_edit_pair(const struct splicing *splicing, const struct node *table,
		    const struct node *node);

/* Adds the key and the =, which is spaced and lined up as in the pair `model`, unless that is
 * NO_ITEM. */
void toml_start_pair(struct buf *out, const struct source *source, const struct node *table,
		     const struct node *node, uint32_t model);

#endif
