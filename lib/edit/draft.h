/*
 * The edit engine's interface: one file's documents as trees, and changes to their nodes.
 *
 * Until draft_settle (edit/settle.h) has run, an old node reads as the file has it. Removed nodes
 * stay in their places, and new keys, new scalars and moves are only noted. So paths and patterns
 * refer to the file as it was, whatever has been changed before. New nodes can be found and
 * changed at once, as the last children of their parents.
 *
 * A model from origin_tree (format/origin.h) brings its text along, with its comments and quotes,
 * from any place in any file. That is how draft_add and draft_replace copy, documents included.
 *
 * A later change to a node overrules an earlier one. After a failure, the draft is only to be
 * freed.
 */
#ifndef CONFTSV_EDIT_DRAFT_H
#define CONFTSV_EDIT_DRAFT_H

#include "edit/copy_comments.h"
#include "format/format.h"
#include "model/source_to_tree.h"
#include "row/path.h"

/* Every node of a draft is a struct intent (format/intended_tree.h), and has these flags too. */
enum draft_flag {
	/* A change has reached it, or something below it. */
	DRAFT_TOUCHED = INTENT_FIRST_PRIVATE,
	/* It has been given a whole new value, of which some may equal the old one. */
	DRAFT_REPLACED = INTENT_FIRST_PRIVATE << 1,
	/* Its value, or one below it, was asked for, and so does not follow an anchor. */
	DRAFT_PINNED = INTENT_FIRST_PRIVATE << 2,
	/* A root: some entry gets a comment. */
	DRAFT_COMMENTED = INTENT_FIRST_PRIVATE << 3,
	/* A new key that another entry goes before. */
	DRAFT_PRECEDED = INTENT_FIRST_PRIVATE << 4,
	/* This bit and those above it are for the engine's clients. */
	DRAFT_FIRST_PRIVATE = INTENT_FIRST_PRIVATE << 5,
};

/* What only a few nodes need. */
struct draft_extra {
	struct str new_key;           /* a segment; its pointer is NULL if the key stays */
	const struct node *new_value; /* a scalar, or NULL */
	struct node *before;          /* with INTENT_MOVED: its sibling, or NULL for the end */
	struct position position;     /* of a document */
	uint32_t rank;                /* among its siblings, while they are ordered */
};

struct draft_node {
	struct intent intent;
	struct draft_extra *extra;
	union {
		uint32_t new_item;         /* in the verified new text; NO_ITEM below an alias */
		const struct node *origin; /* of an old node, after draft_from_tree */
	};
};

/*
 * Documents that change, with an unchanged one on each side. They can be parsed apart from the rest
 * of the file, and the neighbours show that the edits have not reached past their documents.
 * A long run of changes is cut into several ranges, so that no parse of it holds all.
 */
struct document_range {
	size_t first, last;              /* the old documents, `last` not included */
	size_t start, end;               /* their bytes */
	node_list roots;                 /* the documents that it is to hold */
	bool starts_at_cut, ends_at_cut; /* on that side it has no unchanged document */
};

struct draft_options {
	bool follow_aliases;
	bool force, create;  /* for rows */
	const char *heading; /* a comment that opens a file that is made, or NULL */
};

/* The caller sets the members above the blank line, and the rest starts as zero. */
struct draft {
	const struct draft_options *options;
	struct str name;
	const struct format *format;
	const struct source *source; /* with spans; NULL for draft_from_tree */
	bool creates;                /* there is no such file yet, and the source is empty */
	struct arena *arena;
	struct error *error;

	struct tree_conversion conversion;
	struct node **nodes_by_item; /* as in struct splicing */
	struct node **roots; /* one for each of the file's documents; NULL until it is needed */
	node_list new_roots;
	struct table new_by_position;
	struct arena before_latest_root;
	bool has_moves, is_settled, pins_comments;
	bool has_local_copies;             /* set by a client that has used origin_mark_local */
	VEC(struct document_range) ranges; /* once it is settled; none if nothing changes */
	lost_comment_list
		lost_comments; /* once it is spliced: those of copies, for the user to hear */
};

/* A file that exists has at least one: without any text, that is a null. */
size_t draft_count_documents(const struct draft *draft);

/* The root of one of the file's documents. Nodes are made when they are first asked for. */
struct node *draft_root(struct draft *draft, size_t doc);

/* Gives back the memory of the tree that was built last, if no change has reached it. */
void draft_forget_untouched(struct draft *draft, size_t doc);

/* The root of a new document, which is made if `may_add` and is otherwise NULL if missing. */
struct node *draft_new_root(struct draft *draft, struct position position, bool may_add);

/*
 * For a document whose text is not at hand: makes a copy of the tree the draft's only document.
 * Such a draft can be settled, and written as rows.
 */
struct node *draft_from_tree(struct draft *draft, const struct node *root);

/*
 * Gives the node, which may have been removed, a copy of the model's data. What is equal keeps its
 * text and its comments; items of lists are paired as in tsvdiff. Fails if the format cannot hold
 * the data.
 */
bool draft_replace(struct draft *draft, struct node *node, const struct node *model);

/*
 * Adds a copy of the model to a collection. The segment is a key that it lacks, or in a sequence a
 * position such as "~+2" or "-". Returns the new node, or NULL on failure.
 */
struct node *draft_add(struct draft *draft, struct node *parent, struct str segment,
		       const struct node *model);

/* Removes an entry, an item or a document. */
void draft_remove(struct node *node);

/* For an entry of a mapping. The key is plain text, and becomes a string. */
void draft_rename(struct draft *draft, struct node *node, struct str key);

/* Puts an entry, an item or a document before a sibling, or for NULL at the end. */
void draft_move(struct draft *draft, struct node *node, struct node *sibling);

/* Sets the comment that ends the entry's first line. An empty text removes it. */
bool draft_comment(struct draft *draft, struct node *node, struct str text);

/*
 * Sets the comment lines above the entry's line, or for a root the document's header. An empty text
 * removes them. A line gets the format's marker unless it starts with it.
 */
bool draft_comment_above(struct draft *draft, struct node *node, struct str text);

/* Sets a comment of any type, given as its row has it (model/comment_lines.h). */
bool draft_set_comment(struct draft *draft, struct node *node, enum type type, struct str text);

/*
 * Comment lines that belong to no entry in particular stay where they are when entries come, go or
 * move. After this call all comment lines and blank lines stay with their entries, unless they are
 * set. So a client that knows where each belongs need only set those that differ.
 */
void draft_pin_comments(struct draft *draft);

/* False for a new node and for an alias's copy. */
bool draft_has_text_of(const struct draft *draft, const struct node *node);

/* The scalar that the node is to become, or else the node itself. */
const struct node *draft_value(const struct node *node);

/* False for a file whose readers may not accept a comment. */
bool draft_allows_comments(const struct draft *draft);

void draft_free(struct draft *draft);

/* The rest is for the engine itself, and for clients that build a value piece by piece. */

static inline struct draft_node *draft_node_of(const struct node *node)
{
	return (struct draft_node *)node;
}

/* Makes it if the node has none. */
struct draft_extra *draft_extra(struct draft *draft, struct node *node);

/* A null that is marked as added, and has no parent yet. */
struct node *draft_new_node(struct draft *draft, struct str key, uint32_t line);

/* Sets DRAFT_TOUCHED from the node up, and DRAFT_PINNED too. */
void draft_touch(struct node *node);
void draft_pin(struct node *node);

/* Gives the node another value at once. Its children are removed and unlinked. */
void draft_rewrite(struct draft *draft, struct node *node, enum type type, struct str tag,
		   struct str value);

#endif
