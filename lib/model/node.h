/* One node of a tree, and reading it. No text of a node is NUL-terminated. */
#ifndef CONFTSV_MODEL_NODE_H
#define CONFTSV_MODEL_NODE_H

#include "row/row.h"

/*
 * Whole files are held as nodes, so they are small: 40 bytes. Read type, line, stamp and parent
 * directly, and write line and stamp. The other members are for the functions here and in tree.h.
 */
struct node {
	struct node *parent, *sibling;
	union {
		const char *packed_value;
		struct node *first_child;
		struct node_extra *extra;
		const struct deferred_children *deferred;
	};
	uint32_t line;  /* of a collection without a row: that of its first row or its key */
	uint32_t stamp; /* of its row, or 0; in a source's tree it may be just an identity */
	/* An address in a process has at most 56 bits, which leaves a byte for the rest. */
	__extension__ uint64_t key_address : 56;
	unsigned type : 4; /* enum type; that of a comment does not fit */
	unsigned has_extra : 1;
	unsigned is_deferred : 1; /* its children are made when they are first asked for */
	unsigned is_stated : 1, holds_disorder : 1; /* while a tree is built from rows */
};

/* For the few nodes with a tag, a comment, an origin or many children. */
struct node_extra {
	struct str value, tag;
	struct str *comments; /* NULL, or one for each comment_index */
	const struct origin *origin;
	struct node *first, *last;
	size_t count;
	struct node_index *index;
};

/* A packed text is its length in one byte and then its bytes, or this byte and a size_t first. */
enum { PACKED_LONG = UINT8_MAX };

static inline struct str node_unpack(const char *packed)
{
	size_t length = (unsigned char)packed[0];

	if (length < PACKED_LONG)
		return (struct str){packed + 1, length};
	memcpy(&length, packed + 1, sizeof(length));
	return (struct str){packed + 1 + sizeof(length), length};
}

static inline bool node_is_collection(const struct node *node)
{
	return type_is_collection(node->type);
}

/* Neither missing, null nor a collection. */
static inline bool node_has_text(const struct node *node)
{
	return node && node->type != TYPE_NULL && !node_is_collection(node);
}

/* Its path segment. Items have one too, with gaps if a filter has dropped some. */
static inline struct str node_key(const struct node *node)
{
	// NOLINTNEXTLINE(performance-no-int-to-ptr): the address is kept in a bit-field.
	return node_unpack((const char *)(uintptr_t)node->key_address);
}

static inline bool node_has_comments(const struct node *node)
{
	return node->has_extra && node->extra->comments;
}

/* These four are empty where there is none. */
static inline struct str node_value(const struct node *node)
{
	if (node->has_extra)
		return node->extra->value;
	return node_is_collection(node) ? STR_NONE : node_unpack(node->packed_value);
}

static inline struct str node_tag(const struct node *node)
{
	return node->has_extra ? node->extra->tag : STR_NONE;
}

static inline struct str node_comment_of(const struct node *node, enum type type)
{
	const struct str *comments = node->has_extra ? node->extra->comments : NULL;

	return comments ? comments[comment_index(type)] : STR_NONE;
}

static inline struct str node_comment(const struct node *node)
{
	return node_comment_of(node, TYPE_COMMENT);
}

/* Whether any of its comments is more than white space. */
static inline bool node_has_comment_text(const struct node *node)
{
	for (size_t i = 0; node_has_comments(node) && i < COMMENT_TYPE_COUNT; i++)
		if (str_trim(node_comment_of(node, comment_type(i))).len)
			return true;
	return false;
}

/* Where a copy's text stands, or NULL. format/origin.h defines it. */
static inline const struct origin *node_origin(const struct node *node)
{
	return node->has_extra ? node->extra->origin : NULL;
}

/* Makes the children of a deferred node. It is a part of source_to_tree.c. */
void node_make_children(const struct node *parent);

/* The functions that look at a parent take NULL or a scalar as having no children. */
static inline struct node *node_first(const struct node *parent)
{
	if (!parent || !node_is_collection(parent))
		return NULL;
	if (parent->is_deferred)
		node_make_children(parent);
	return parent->has_extra ? parent->extra->first : parent->first_child;
}

static inline struct node *node_next(const struct node *node)
{
	return node->sibling;
}

static inline struct node *node_root(const struct node *node)
{
	while (node->parent)
		node = node->parent;
	return (struct node *)node;
}

/* Whether the node is `top` or lies below it. False if `top` is NULL. */
static inline bool node_is_within(const struct node *node, const struct node *top)
{
	while (node && node != top)
		node = node->parent;
	return node != NULL;
}

// NOLINTBEGIN(bugprone-macro-parentheses): `child` is a name that the loop declares.
#define FOR_CHILDREN(child, parent) \
	for (struct node *child = node_first(parent); child; child = node_next(child))
// NOLINTEND(bugprone-macro-parentheses)

#endif
