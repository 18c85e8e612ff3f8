/* The edits that make a YAML document hold its intended tree (intent.h). */
#ifndef CONFTSV_FORMAT_YAML_SPLICE_H
#define CONFTSV_FORMAT_YAML_SPLICE_H

#include "base/edits.h"
#include "edit/intent.h"
#include "format/yaml/layout.h"

struct splicer {
	struct layout layout;
	struct node **homes;
	struct edits *edits;
	struct buf head, lines; /* scratch */
};

/* splice.c: makes the edits for one entry and all below it. */
void splice_entry(struct splicer *splicer, const struct entry *entry);

/* splice.c: what the two kinds of collection share. */
bool splice_removes(const struct splicer *splicer, const struct entry *entry);
bool splice_adds(const struct node *child);
struct node *splice_first_addition(const struct node *node);

/* splice.c: takes over the quotes that a sibling has without needing them. */
void splice_copy_quoting(const struct splicer *splicer, const struct entry *sibling,
			 struct manner *manner);

/* splice.c: fits the manner to new lines that go in at `at`, with entries at `indent`. */
void splice_fit_manner(const struct splicer *splicer, size_t at, size_t indent,
		       struct manner *manner);

/* block.c, flow.c: a collection that stays one. `node` is NULL for the value of a merge key. */
void splice_block(struct splicer *splicer, const struct entry *entry, const struct node *node);
void splice_flow(struct splicer *splicer, const struct entry *entry, const struct node *node);

/* rewrite.c: writes the entry's value anew, keeping its anchor. */
void splice_rewrite(struct splicer *splicer, const struct entry *entry, const struct node *node);

/* rewrite.c: gives a collection its new tag, and {} or [] if all its entries are removed. */
void splice_properties(struct splicer *splicer, const struct entry *entry, const struct node *node,
		       bool emptied);

#endif
