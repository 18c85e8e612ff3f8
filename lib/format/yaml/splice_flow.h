/* Removing, adding and moving the entries of a collection in brackets. */
#ifndef CONFTSV_FORMAT_YAML_SPLICE_FLOW_H
#define CONFTSV_FORMAT_YAML_SPLICE_FLOW_H

#include "format/yaml/splicer.h"

/* `node` is NULL for the value of a merge key. */
void flow_splice(struct splicer *splicer, const struct entry *owner, const struct node *node);

#endif
