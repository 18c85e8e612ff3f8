/* A source's comments, and the entries that they belong to. The source must have spans. */
#ifndef CONFTSV_MODEL_COMMENTS_H
#define CONFTSV_MODEL_COMMENTS_H

#include "model/source.h"

/* For the builder. The second sets ITEM_COMMENTED. */
void comments_add(struct source *source, size_t start, size_t end);
void comments_find_owners(struct source *source);

/* The index of the first comment that starts at or after `at`; their count if none does. */
size_t comments_from(const struct source *source, size_t at);

/* Whether one starts in this range. */
bool comments_between(const struct source *source, size_t start, size_t end);

/* Past white space and comments. */
size_t comments_skip(const struct source *source, size_t at);

/* Where a comment that started at `at` would end: before the next CR or LF. */
size_t comments_line_end(const struct source *source, size_t at);

/* After a BOM. */
size_t comments_text_start(const struct source *source);

/* The start of the line, if only blanks come before `at` on it; else SIZE_MAX. */
size_t comments_margin_start(const struct source *source, size_t at);

/* Whether only white space parts `at` from the start of the file, or from a ---. */
bool comments_open_document(const struct source *source, size_t at);

/* The comment that ends the line on which `at` lies, if it starts after `at`; or NULL. */
const struct comment *comments_ending_line(const struct source *source, size_t at);

/*
 * The start of the comment lines that stand right above the entry at `at`, no more than `column`
 * bytes in; without any, the start of its own line. A file's or a document's opening comment does
 * not count. If other text comes before the entry on its line, the result is `at`.
 */
size_t comments_above(const struct source *source, size_t at, size_t column);

/*
 * Where a document's text starts, with the comment lines right above its marker. The first one has
 * all that follows a BOM, and past the last one the text ends.
 */
size_t comments_document_start(const struct source *source, size_t doc);

/* Without the markers and the blanks around it. It is a part of the source's text. */
struct str comment_text(const struct source *source, const struct comment *comment);

/* The text of the comment that ends the first line of this value's entry, or nothing. */
struct str comments_text_of_entry(const struct source *source, uint32_t value);

#endif
