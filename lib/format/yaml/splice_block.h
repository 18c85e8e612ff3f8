/* Removing, adding and moving the entries of a block collection. */
#ifndef CONFTSV_FORMAT_YAML_SPLICE_BLOCK_H
#define CONFTSV_FORMAT_YAML_SPLICE_BLOCK_H

#include "format/yaml/splicer.h"

/* `node` is NULL for the value of a merge key. */
void block_splice(struct splicer *splicer, const struct entry *owner, const struct node *node);

#endif
