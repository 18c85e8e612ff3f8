/*
 * Trees as new TOML 1.0 text. Their values are adapted. An entry that has a comment gets a line of
 * its own where possible, and the caller writes the comment there.
 */
#ifndef CONFTSV_FORMAT_TOML_EMIT_H
#define CONFTSV_FORMAT_TOML_EMIT_H

#include "format/neighbours.h"
#include "format/toml/read.h"
#include "model/tree.h"

#define TOML_INDENT STR("    ")

/* How new lines are laid out. */
struct toml_emit_options {
	struct str newline;
	struct str header_margin, pair_margin;
	bool prefers_inline;           /* a small table beside plain values gets no header */
	bool keeps_order;              /* nor does a large one ahead of a plain value */
	struct neighbours *neighbours; /* they overrule the two above; may be NULL */
};

/*
 * `like` is another value or key as it is written, or empty. The new one gets the same kind of
 * quotes if they can hold the text. `newline` is for a string in triple quotes.
 */
void toml_add_string(struct buf *out, struct str text, struct str like, struct str newline);

/* Takes a path's segment. */
void toml_add_key(struct buf *out, struct str segment, struct str like);

/* The key of a new entry. A copy's keeps its quotes, and any other follows its neighbours. */
void toml_add_new_key(struct buf *out, const struct node *node, struct neighbours *neighbours);

/* A table, or an array of nothing but tables. */
bool toml_can_have_header(const struct node *node);

/* Whether the value is short enough for one line, and has no comments inside. */
bool toml_fits_line(const struct node *node);

/* Whether the node is a copy of a value that a TOML file has in this form. */
bool toml_copied_from(const struct node *node, enum toml_form form);

/*
 * Adds the text of a copied inline value, whose first line has this margin. With an empty `newline`
 * it must be one line. False if there is no such text.
 */
bool toml_add_copied_value(struct buf *out, const struct node *node, struct str margin,
			   struct str newline);

/*
 * Adds a value that stands in brackets, or in another's place. `like` is as for toml_add_string;
 * without it the neighbours choose. Arrays may get several lines, unless the newline is empty.
 * `is_nested` says that the value's entry does not start its line, whose margin is the pair margin.
 */
void toml_add_inline(struct buf *out, const struct node *node, struct str like, bool is_nested,
		     const struct toml_emit_options *options);

/* What follows a pair's =. Here a text of several lines gets triple quotes. */
void toml_add_pair_value(struct buf *out, const struct node *node,
			 const struct toml_emit_options *options);

/*
 * Adds the node, which can have a header or is the root, with all below it. `name` holds what its
 * header says, and is left as it was. A blank line goes before each header unless `out` is empty.
 */
void toml_add_sections(struct buf *out, const struct node *node, struct buf *name,
		       const struct toml_emit_options *options);

#endif
