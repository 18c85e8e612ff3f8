/*
 * A document's data as a tree. Nodes and all their texts live in an arena that the caller owns.
 */
#ifndef CONFTSV_MODEL_TREE_H
#define CONFTSV_MODEL_TREE_H

#include "base/hash_table.h"
#include "base/mem.h"
#include "model/node.h"

typedef VEC(struct node *) node_list;

/* Entry i becomes the one that was at order[i]. */
static inline void node_list_permute(node_list *list, const uint32_t *order)
{
	node_list permuted = {0};

	for (size_t i = 0; i < list->count; i++)
		VEC_PUSH(permuted, list->at[order[i]]);
	free(list->at);
	*list = permuted;
}

struct tree {
	struct str file;
	uint32_t doc;
	uint32_t new_doc;  /* as in a row */
	struct node *root; /* NULL before the first row */

	/* Only a tree that is built from rows has these; see model/result_tree.h. */
	struct action_row *actions;
	bool is_restructured, has_additions, is_result;
};

/* The key as the document has it, in the arena if it needs decoding. */
struct str node_key_text(struct arena *arena, const struct node *node);

/* Both take constant time. */
size_t node_count(const struct node *parent);
struct node *node_last(const struct node *parent);

/* A sequence's length by its last index, which holds even if a filter has dropped earlier items. */
uint32_t node_length(const struct node *sequence);

/* The number of segments in its path. */
size_t node_depth(const struct node *node);

/* A search may update the parent's index: call node_index_all before threads share a tree. */
struct node *node_find(const struct node *parent, struct str segment);
struct node *node_get(const struct node *parent, const char *segment);
struct node *node_at(struct node *root, struct str path);
void node_index_all(struct node *node);

/* The value of that child; empty if it is missing, null or a collection. */
struct str node_get_text(const struct node *parent, const char *segment);

/* Failing the segment itself, the same key with another mark or none: 404 for '404'. */
struct node *node_find_unmarked(const struct node *parent, struct str segment);

/* The deepest node on the path. *path is left with the missing part, or empty. */
struct node *node_follow(struct node *root, struct str *path);

/* Adds the path from the root, which is empty for the root itself. */
void node_add_path(struct buf *path, const struct node *node);

/* A null without a parent. Every function here copies the texts that it is given. */
struct node *node_new(struct arena *arena, struct str key, uint32_t line);

/* The same as the first member of a zeroed struct of `size` bytes; 0 means just a node. */
struct node *node_new_sized(struct arena *arena, size_t size, struct str key, uint32_t line);

/* The same with the key of a node in that arena, whose bytes the two then share. */
struct node *node_new_namesake(struct arena *arena, const struct node *model, uint32_t line);

/* A node that gets another type loses its children. */
void node_set(struct arena *arena, struct node *node, enum type type, struct str tag,
	      struct str value);
void node_set_comment(struct arena *arena, struct node *node, struct str comment);
void node_set_comment_of(struct arena *arena, struct node *node, enum type type,
			 struct str comment);

/* The origin is not copied. */
void node_set_origin(struct arena *arena, struct node *node, const struct origin *origin);

/* Takes the row's type, tag, value and stamp. */
void node_assign(struct arena *arena, struct node *node, const struct row *row);

/* For a node without a parent, or one whose parent gets node_set_children next. */
void node_set_key(struct arena *arena, struct node *node, struct str segment);

/* The parent of these must be a collection. */
void node_append(struct arena *arena, struct node *parent, struct node *child);

/* The child, which is added as a null on line 0 if it is missing. */
struct node *node_ensure(struct arena *arena, struct node *parent, struct str segment);

/* Reorders, removes and inserts. Items keep their keys. */
void node_set_children(struct arena *arena, struct node *parent, struct node *const *children,
		       size_t count);

/* Takes the node, which may be NULL, from its parent, in the time of node_set_children. */
void node_remove(struct arena *arena, const struct node *node);

/* Sorts a sequence's items by their keys. Those that have "-" keep their order. */
void node_order_items(struct arena *arena, struct node *sequence);

/* Makes the node a deep copy of the model, with its lines and stamps. Its key stays. */
void node_copy_into(struct arena *arena, struct node *node, const struct node *model);

/* The same data, with the keys in any order or in the same one. equality.h has looser kinds. */
bool node_equal(const struct node *a, const struct node *b);
bool node_equal_in_order(const struct node *a, const struct node *b);

/* Type, tag and value, but not the children. A null's spelling does not count. */
bool node_holds(const struct node *node, enum type type, struct str tag, struct str value);
bool node_equal_itself(const struct node *a, const struct node *b);

/* Whether the row says what the node says already. Here even a null's spelling counts. */
bool node_says(const struct node *node, const struct row *row);

#endif
