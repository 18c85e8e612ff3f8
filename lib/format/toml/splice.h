/* The byte edits that make a TOML file hold an intended tree. */
#ifndef CONFTSV_FORMAT_TOML_SPLICE_H
#define CONFTSV_FORMAT_TOML_SPLICE_H

#include "format/intended_tree.h"

/* The root is a table. */
void toml_splice(const struct splicing *splicing, const struct node *root);

#endif
