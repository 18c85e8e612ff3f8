/*
 * Trees as new TOML 1.0 text. Their values are adapted. An entry that has a comment gets a line of
 * its own where possible, and the caller writes the comment there.
 */
#ifndef CONFTSV_FORMAT_TOML_SPELL_H
#define CONFTSV_FORMAT_TOML_SPELL_H

#include "model/tree.h"

#define TOML_INDENT STR("    ")

/* How new lines are laid out. */
struct toml_manner {
	struct str newline;
	struct str header_margin, pair_margin;
	bool prefers_inline; /* a small table beside plain values gets no header */
	bool keeps_order;    /* nor does a large one ahead of a plain value */
};

/* A table, or an array of nothing but tables. */
bool toml_can_have_header(const struct node *node);

/* Whether the value is short enough for one line, and has no comments inside. */
bool toml_fits_line(const struct node *node);

/* `like` and `newline` are as for toml_add_string. Nothing else breaks the line. */
void toml_add_inline(struct buf *out, const struct node *node, struct str like, struct str newline);

/* What follows a pair's =. A long array or a text of several lines gets several lines. */
void toml_add_pair_value(struct buf *out, const struct node *node,
			 const struct toml_manner *manner);

/*
 * Adds the node, which can have a header or is the root, with all below it. `name` holds what its
 * header says, and is left as it was. A blank line goes before each header unless `out` is empty.
 */
void toml_add_sections(struct buf *out, const struct node *node, struct buf *name,
		       const struct toml_manner *manner);

#endif
