/* Replacements of byte ranges in a text, collected in any order and applied at once. */
#ifndef CONFTSV_BASE_TEXT_EDITS_H
#define CONFTSV_BASE_TEXT_EDITS_H

#include "base/buf.h"
#include "base/mem.h"

struct text_edit {
	size_t start, end;         /* in the old text */
	size_t text, length;       /* in the pool */
	size_t new_start, new_end; /* in the new text, once applied */
	struct str newline;        /* if not empty, ends an unfinished line before the text */
};

/* All zero is empty. */
struct text_edits {
	VEC(struct text_edit) list;
	struct buf pool;
	bool overlapped; /* among those that text_edits_take took */
};

/* Insertions at one place keep the order in which they were made. */
void text_edits_replace(struct text_edits *edits, size_t start, size_t end, struct str text);

/* For whole lines, which may go after a last line that lacks its end. */
void text_edits_replace_lines(struct text_edits *edits, size_t start, size_t end, struct str lines,
			      struct str newline);

/* Sorts the list and sets `new_text`. False if two edits overlap. */
bool text_edits_apply(struct text_edits *edits, struct str old_text, struct buf *new_text);

/*
 * For text that moves. Sets `text` to the old text's range with the edits applied that have been
 * made since the list had `made`, and takes those off the list. An edit that reaches past `end`
 * widens the range: returns its end.
 */
size_t text_edits_take(struct text_edits *edits, size_t made, struct str old_text, size_t start,
		       size_t end, struct buf *text);

/* Where an old offset that no applied edit covers has gone: before or after insertions there. */
size_t text_edits_map(const struct text_edits *edits, size_t at, bool after_insertions);

/* For applied edits, `later` after `edits`. Leaves in `edits` the ranges that either changed. */
void text_edits_compose(struct text_edits *edits, const struct text_edits *later);

void text_edits_clear(struct text_edits *edits);
void text_edits_free(struct text_edits *edits);

#endif
