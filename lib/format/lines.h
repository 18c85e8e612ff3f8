/* Moving about in a file's text by byte offset. A BOM is no part of the first line. */
#ifndef CONFTSV_FORMAT_LINES_H
#define CONFTSV_FORMAT_LINES_H

#include "base/buf.h"

size_t line_start(struct str text, size_t at);

/* Before the line break, and after it. */
size_t line_end(struct str text, size_t at);
size_t line_next(struct str text, size_t at);

/* The start of the first line after `from` that begins with the character, or the text's length. */
size_t line_find(struct str text, size_t from, char first);

/* The blanks that the line starts with. */
struct str line_margin(struct str text, size_t at);

/* In characters, from 0. */
size_t line_column(struct str text, size_t at);

/* The break that ends the line, or for a last line without one, the line before; else "\n". */
struct str line_break(struct str text, size_t at);

/* Whether only blanks come before on the line. */
bool line_starts_at(struct str text, size_t at);

/* The same, but the dashes of YAML's items may come before too. */
bool line_opens_at(struct str text, size_t at);

/* Whether a blank line parts `at` from the text before it. */
bool line_follows_blank(struct str text, size_t at);

/* The bytes of the blank or the line break at `at`; 0 if there is neither. */
size_t space_length(struct str text, size_t at);

size_t skip_blanks(struct str text, size_t at);
size_t skip_blanks_back(struct str text, size_t at);

/* Past white space, line breaks and comments. */
size_t skip_gap(struct str text, size_t at);

/* From a line's start, past lines that are blank. */
size_t skip_blank_lines(struct str text, size_t at);
size_t skip_blank_lines_back(struct str text, size_t at);

/* In characters: the widest of the lines that have a part in this range, up to its end. */
size_t lines_widest(struct str text, size_t start, size_t end);

/* Whether the lines from `at` on would become part of a block scalar with this indentation. */
bool lines_join_block(struct str text, size_t at, size_t indent);

/*
 * Adds the text with `newline` for each of its line breaks. Every line but the first loses up to
 * `old_margin` blanks, and gets `margin` instead unless that leaves it empty.
 */
void lines_add_reindented(struct buf *out, struct str text, size_t old_margin, struct str margin,
			  struct str newline);

#endif
