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
	bool is_through_alias; /* it lies below an alias or is merged in, so its text is elsewhere
				*/
	bool is_moved; /* it leaves its place, and takes its anchor and all its comments along */
	bool keeps_aliases; /* their anchors come before its new place too */

	/* The entry's comments: on lines of their own, and ending its first and last line. */
	struct comment_range above, below;
	const struct comment *first_line, *last_line;
};

/*
 * The value at `item`, with aliases expanded. The source has spans. It, its text and the arena must
 * last as long as any copy of the tree is used. Threads may share the tree.
 */
struct node *origin_tree(struct arena *arena, const struct format *format,
			 const struct source *source, uint32_t item);

/* For a tree from origin_tree that goes to another place in its own document. */
void origin_mark_local(const struct node *node, bool is_moved);

/* For one node of a local copy whose aliases would not mean the same in its new place. */
void origin_expand_aliases(const struct node *node);

/* The alias that the node is to be written as, or the anchor that it brings; else nothing. */
struct str origin_kept_alias(const struct node *node);
struct str origin_moved_anchor(const struct node *node);

/* The anchor that is written before a YAML item, with its &, or nothing. */
struct str anchor_of_item(const struct source *source, uint32_t item);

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
