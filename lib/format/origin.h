/*
 * Where a copied value is written. A tree from origin_tree holds a value's data, and each of its
 * nodes has an origin (node_origin). draft_add and draft_replace hand the origins on, and so the
 * value arrives with its text:
 *
 * - A format's emitter copies the text of a node that is in its own syntax and still holds the same
 *   data. Otherwise it writes the node from its data, in the origin's quotes, and tries again with
 *   each child.
 * - edit/copy_comments.h then adds the comments that have not come along in this way.
 *
 * Only the tree says what the data is. A mistake in copying text is therefore a refusal.
 */
#ifndef CONFTSV_FORMAT_ORIGIN_H
#define CONFTSV_FORMAT_ORIGIN_H

#include "format/format.h"

/* Indexes into a source's comments, `end` not included. */
struct comment_range {
	size_t first, end;
};

struct origin {
	const struct format *format;
	const struct source *source;
	const struct node
		*model; /* the node that origin_tree made; the copy's root has no parent */
	uint32_t key;   /* NO_ITEM outside a mapping, and for the copy's root */
	uint32_t item;  /* the entry's value, which may be an alias */
	uint32_t value; /* the same, or what the alias stands for */
	bool is_document;
	bool follows_blank_line;
	bool is_moved; /* it leaves this place for another in the same document */

	/* The entry's comments: on lines of their own, and at the ends of its first and last line.
	 */
	struct comment_range above, below;
	const struct comment *first_line, *last_line;
};

/*
 * The value at `item`, with aliases expanded. The source has spans. It, its text and the arena must
 * last as long as any copy of the tree is used. Threads may share the tree.
 */
struct node *origin_tree(struct arena *arena, const struct format *format,
			 const struct source *source, uint32_t item);

/* For a tree from origin_tree. Its root then brings its comments even to an entry that exists. */
void origin_mark_moved(const struct node *node);

/* The node's origin if that is written in this format's syntax, or else NULL. */
const struct origin *origin_in(const struct node *node, const struct format *format);

/* The same, but also NULL if the node has been changed since it was copied. */
const struct origin *origin_if_unchanged(const struct node *node, const struct format *format);

/* Whether the node has an origin with comments of its own. */
bool origin_has_comments(const struct node *node);

/* The quotes that the origin's author chose for a string; plain if there was no choice. */
enum style origin_quotes(const struct node *node);

/* The value as it is written, without its anchor and tag. Not for a TOML table with a header. */
struct str origin_text(const struct origin *origin);

/* The end of the value's text, and of the sections below it if it is a TOML table. */
size_t value_end(const struct source *source, uint32_t value);

#endif
