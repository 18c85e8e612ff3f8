/* What the parts of YAML's splicer share. */
#ifndef CONFTSV_FORMAT_YAML_SPLICER_H
#define CONFTSV_FORMAT_YAML_SPLICER_H

#include "format/intended_tree.h"
#include "format/yaml/layout.h"

struct splicer {
	const struct splicing *splicing;
	struct layout layout;
	struct text_edits *edits;
	/* Makes the edits for one entry, its key and all below it. */
	void (*descend)(struct splicer *splicer, const struct entry *entry);
	size_t limit; /* lines from here on belong to a later entry, however far in they stand */
	struct buf head, lines; /* scratch */
};

#endif
