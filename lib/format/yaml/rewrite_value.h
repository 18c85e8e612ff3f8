/* Writing one YAML value, or a key, anew in its old place. */
#ifndef CONFTSV_FORMAT_YAML_REWRITE_VALUE_H
#define CONFTSV_FORMAT_YAML_REWRITE_VALUE_H

#include "format/yaml/splicer.h"

/* The value's anchor stays. */
void rewrite_value(struct splicer *splicer, const struct entry *entry, const struct node *node);

/* Gives a collection its new tag, and {} or [] if all its entries are removed. */
void rewrite_properties(struct splicer *splicer, const struct entry *entry, const struct node *node,
			bool emptied);

/* The key keeps its quotes, if they can hold the new one. */
void rewrite_key(struct splicer *splicer, const struct entry *entry, const struct node *node);

#endif
