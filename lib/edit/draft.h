/*
 * One file while rows are applied to it. A document gets its intended tree (format/intended_tree.h)
 * when a row first needs it. Until order_settle has run, removed nodes stay in their places, and
 * every node has the key that the file gives it, so paths refer to the file as it was.
 */
#ifndef CONFTSV_EDIT_DRAFT_H
#define CONFTSV_EDIT_DRAFT_H

#include "format/format.h"
#include "row/path.h"

enum draft_flag {
	DRAFT_TOUCHED = INTENT_FIRST_PRIVATE,      /* a row has reached it, or something below it */
	DRAFT_STATED = INTENT_FIRST_PRIVATE << 1,  /* a row names it, and no other may disagree */
	DRAFT_GIVEN = INTENT_FIRST_PRIVATE << 2,   /* a row names it, edited or not */
	DRAFT_DECIDED = INTENT_FIRST_PRIVATE << 3, /* a row depends on its kind */
	DRAFT_REVIVED = INTENT_FIRST_PRIVATE << 4, /* removed, and then given again */
	DRAFT_ANNOTATED = INTENT_FIRST_PRIVATE << 5, /* a root: a row gives some entry a comment */
	DRAFT_NAMED = INTENT_FIRST_PRIVATE << 6,     /* a new key that another entry goes before */
};

/* What only a few nodes need. */
struct draft_extra {
	struct str new_key;       /* a segment; its pointer is NULL if the key stays */
	struct node *before;      /* with INTENT_MOVED: its sibling, or NULL for the end */
	struct position position; /* of a document */
	uint32_t rank;            /* among its siblings, while they are ordered */
	uint32_t removal_stamp;   /* of the del row that names it */
	uint32_t contents_stamp;  /* once it has been worked out */
};

struct draft_node {
	struct intent intent;
	struct draft_extra *extra;
	uint32_t new_item; /* in the new text, once that is confirmed; NO_ITEM in a copy */
};

struct change_options {
	bool force, follow_aliases;
	bool create;         /* rows may make files and documents */
	const char *comment; /* heads a file that is created */
};

/* The caller sets the members above the blank line, and the rest starts as zero. */
struct draft {
	const struct change_options *options;
	struct str name;
	const struct format *format;
	const struct source *source; /* with spans */
	bool creates;                /* there is no such file yet */
	struct arena *arena;
	struct error *error;

	struct node **nodes_by_item; /* as in struct splicing */
	struct node **roots; /* one for each of the file's documents; NULL until it is needed */
	node_list new_roots;
	struct table new_by_position;
	bool has_moves;
};

/* A file that exists has at least one: without any text, that is a null. */
size_t draft_count_documents(const struct draft *draft);

/* The root of one of the file's documents. */
struct node *draft_root(struct draft *draft, size_t doc);

/* The root of a new document, which is made if `may_add` and is otherwise NULL if missing. */
struct node *draft_new_root(struct draft *draft, struct position position, bool may_add);

/* A null that is marked as added, and has no parent yet. */
struct node *draft_new_node(struct draft *draft, struct str key, uint32_t line);

static inline struct draft_node *draft_node_of(const struct node *node)
{
	return (struct draft_node *)node;
}

/* Makes it if the node has none. */
struct draft_extra *draft_extra(struct draft *draft, struct node *node);

/* Sets DRAFT_TOUCHED from the node up. */
void draft_touch(struct node *node);

/* Marks the node and all below it as removed. */
void draft_remove(struct node *node);

/* Gives the node another value. Its children are removed and unlinked. */
void draft_rewrite(struct draft *draft, struct node *node, enum type type, struct str tag,
		   struct str value);

void draft_free(struct draft *draft);

#endif
