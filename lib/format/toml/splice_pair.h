/* Writing and editing dotted keys and pairs, down into their arrays and inline tables. */
#ifndef CONFTSV_FORMAT_TOML_SPLICE_PAIR_H
#define CONFTSV_FORMAT_TOML_SPLICE_PAIR_H

#include "format/intended_tree.h"

/*
 * Adds the key that leads from `table` down to the node, or with NULL, from the root. A part that
 * the file has is written as it is there.
 */
void toml_add_dotted_key(struct buf *out, const struct splicing *splicing, const struct node *table,
			 const struct node *node);

/* Edits the parts that are renamed in the node's old header. */
void toml_edit_header(const struct splicing *splicing, const struct node *node);

/* The node's key starts in `table`. */
void toml_edit_pair(const struct splicing *splicing, const struct node *table,
		    const struct node *node);

/* Adds the key and the =, spaced and lined up as in the pair `model`, which may be NO_ITEM. */
void toml_start_pair(struct buf *out, const struct splicing *splicing, const struct node *table,
		     const struct node *node, uint32_t model);

#endif
