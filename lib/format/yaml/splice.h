/* The edits that make a YAML document hold its intended tree. */
#ifndef CONFTSV_FORMAT_YAML_SPLICE_H
#define CONFTSV_FORMAT_YAML_SPLICE_H

#include "format/intended_tree.h"

bool yaml_splice(struct splicing *splicing, const struct intent *root);

#endif
