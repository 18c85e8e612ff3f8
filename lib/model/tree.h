/* A document's data as a tree. Nodes live in an arena that the caller owns. */
#ifndef CONFTSV_MODEL_TREE_H
#define CONFTSV_MODEL_TREE_H

#include "base/mem.h"
#include "base/table.h"
#include "row/row.h"

enum node_flag {
	NODE_STATED = 1 << 0,   /* a row names this very node */
	NODE_UNSORTED = 1 << 1, /* set by node_mark_unsorted */
	NODE_DELETED = 1 << 2,  /* still linked, but no part of the data */
	NODE_ABOVE_UNSORTED = 1 << 3,
	NODE_FIRST_FREE_FLAG = 1 << 4,
};

/*
 * Only type, line, stamp and parent may be read directly, and only line and stamp written. The
 * other members, and the flags above, give way to a more compact form: use the functions below.
 */
struct node {
	struct str key; /* its path segment; first, for struct table */
	struct str value, tag, comment;
	struct node *parent, *first, *last, *next;
	struct node_index *index; /* of the children, once there are many */
	uint32_t count;           /* children, deleted ones included */
	uint32_t line;   /* of a collection without a row: that of its first row or its key */
	uint32_t origin; /* what it came from, in the terms of whoever made the tree */
	uint32_t stamp;  /* of its row; 0: none */
	uint8_t type;    /* enum type */
	uint16_t flags;
};

typedef VEC(struct node *) node_list;

struct tree {
	struct str file;
	uint32_t doc;
	struct node *root; /* NULL before the first row */
	uint32_t new_doc;  /* as in a row */
};

/* A null without a parent. The key is copied. */
struct node *node_new(struct arena *arena, struct str key, uint32_t line);
/* The same as the first member of a zeroed struct of `size` bytes; 0 means just a node. */
struct node *node_new_sized(struct arena *arena, size_t size, struct str key, uint32_t line);

void node_append(struct arena *arena, struct node *parent, struct node *child);

/* Its path segment. Items have one too, with gaps if a filter has dropped some. */
static inline struct str node_key(const struct node *node)
{
	return node->key;
}

/* These are empty where there is none. No text of a node is NUL-terminated. */
static inline struct str node_value(const struct node *node)
{
	return node->value;
}

static inline struct str node_tag(const struct node *node)
{
	return node->tag;
}

static inline struct str node_comment(const struct node *node)
{
	return node->comment;
}

/* These take NULL or a scalar as having no children. */
static inline size_t node_count(const struct node *parent)
{
	return parent ? parent->count : 0;
}

static inline struct node *node_last(const struct node *parent)
{
	return parent ? parent->last : NULL;
}

static inline struct node *node_next(const struct node *node)
{
	return node->next;
}

/* All texts are copied. A node that gets another type loses its children. */
void node_set(struct arena *arena, struct node *node, enum type type, struct str tag,
	      struct str value);
void node_set_comment(struct arena *arena, struct node *node, struct str comment);

/* For a node without a parent, or one whose parent gets node_set_children next. */
void node_set_key(struct arena *arena, struct node *node, struct str segment);

/* Reorders, removes and inserts. Items keep their keys. */
void node_set_children(struct arena *arena, struct node *parent, struct node *const *children,
		       size_t count);

/* Sorts a sequence's items by their keys. Those that have "-" keep their order. */
void node_order_items(struct arena *arena, struct node *sequence);

/* Makes the node a deep copy of the model, with its lines and stamps. Its key stays. */
void node_copy_into(struct arena *arena, struct node *node, const struct node *model);

/* A collection's child, which is added as a null on line 0 if it is missing. */
struct node *node_ensure(struct arena *arena, struct node *parent, struct str segment);

/* The deepest node on the path. *path is left with the missing part, or empty. */
struct node *node_follow(struct node *root, struct str *path);

/* Copies the type, tag, value and stamp. */
void node_assign(struct arena *arena, struct node *node, const struct row *row);

/* Whether the row says what the node says already, to the letter. */
bool node_says(const struct node *node, const struct row *row);

/* These take NULL or a scalar as having no children. node_find also finds deleted ones. */
struct node *node_find(const struct node *parent, struct str segment);
struct node *node_get(const struct node *parent, const char *segment);
struct node *node_at(struct node *root, struct str path);

/* Failing the segment itself, the same key with another mark or none: 404 for '404'. */
struct node *node_find_unmarked(const struct node *parent, struct str segment);

static inline struct node *node_live(struct node *node)
{
	while (node && node->flags & NODE_DELETED)
		node = node->next;
	return node;
}

static inline struct node *node_first(const struct node *parent)
{
	return parent ? node_live(parent->first) : NULL;
}

// NOLINTBEGIN(bugprone-macro-parentheses): `child` is a name that the loop declares.
#define FOR_CHILDREN(child, parent) \
	for (struct node *child = node_first(parent); child; child = node_live(child->next))
// NOLINTEND(bugprone-macro-parentheses)

static inline bool node_is_collection(const struct node *node)
{
	return type_is_collection(node->type);
}

/* Neither missing, null nor a collection. */
static inline bool node_has_text(const struct node *node)
{
	return node && node->type != TYPE_NULL && !node_is_collection(node);
}

/* Type, tag and value, but not the children. A null's spelling does not count. */
bool node_holds(const struct node *node, enum type type, struct str tag, struct str value);
bool node_equal_itself(const struct node *a, const struct node *b);

/* The same data. Key order does not count. */
bool node_equal(const struct node *a, const struct node *b);

/* The same data with the keys in the same order. */
bool node_equal_in_order(const struct node *a, const struct node *b);

/* Adds the path from the root, which is empty for the root itself. */
void node_add_path(struct buf *path, const struct node *node);

/* The key as the document has it, in the arena if it needs decoding. */
struct str node_key_text(struct arena *arena, const struct node *node);

/* Orders what is NODE_UNSORTED at and below the node: items by index, then "-"; keys by origin. */
void node_sort(struct node *node);
void node_mark_unsorted(struct node *node);

/* Adds the item to a sequence, noting whether it is out of order. */
void node_append_item(struct arena *arena, struct node *sequence, struct node *item);

#endif
