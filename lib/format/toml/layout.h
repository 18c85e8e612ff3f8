/*
 * Where things stand in a TOML file that has been read with spans. A statement is a pair or a
 * header, and is named by the item of its value. A section is a header and the pairs below it;
 * the root's has no header.
 */
#ifndef CONFTSV_FORMAT_TOML_LAYOUT_H
#define CONFTSV_FORMAT_TOML_LAYOUT_H

#include "format/intended_tree.h"
#include "format/toml/read.h"

typedef VEC(uint32_t) toml_items;

/* Whether the node is in the file, written in this form. */
static inline bool toml_was(const struct source *source, const struct node *node,
			    enum toml_form form)
{
	return !intent_has(node, INTENT_ADDED) &&
	       toml_form_of(source, intent_of(node)->item) == form;
}

/* These add in the tree's order: a table's pairs, dotted ones too; the headers below a value. */
void toml_list_pairs(const struct source *source, uint32_t table, toml_items *pairs);
void toml_list_headers(const struct source *source, uint32_t value, toml_items *headers);

/*
 * These reach from the first byte of one statement to the last of another, and end at 0 if there is
 * none: a table's pairs with its header, and the sections of a value and of all below it.
 */
struct toml_extent toml_body_extent(const struct source *source, uint32_t table);
struct toml_extent toml_sections_extent(const struct source *source, uint32_t value);

/* By their starts. */
void toml_sort_extents(struct toml_extent *extents, size_t count);

/* For a statement that starts here: the start of its own comment lines, or else of its line. */
size_t toml_top(const struct source *source, size_t start);

/* For one that ends here: the start of the next line. */
size_t toml_bottom(const struct source *source, size_t end);

/* The same for a section, past comment lines that follow it and belong to no header. */
size_t toml_section_bottom(const struct source *source, size_t end);

/* The blanks before a statement that starts its line. */
struct str toml_margin(const struct source *source, uint32_t statement);

/* The line break that the file uses. */
struct str toml_newline(const struct source *source);

#endif
