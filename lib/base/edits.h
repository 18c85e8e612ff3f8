/* Replacements of byte ranges in a text, collected in any order and applied at once. */
#ifndef CONFTSV_BASE_EDITS_H
#define CONFTSV_BASE_EDITS_H

#include "base/buf.h"
#include "base/mem.h"

struct edit {
	size_t start, end;         /* in the old text */
	size_t text, length;       /* in the pool */
	size_t new_start, new_end; /* in the new text, once applied */
	struct str newline;        /* if not empty, ends an unfinished line before the text */
};

/* All zero is empty. */
struct edits {
	VEC(struct edit) list;
	struct buf pool;
};

/* Insertions at one place keep the order in which they were made. */
void edits_replace(struct edits *edits, size_t start, size_t end, struct str text);

/* For whole lines, which may go after a last line that lacks its end. */
void edits_replace_lines(struct edits *edits, size_t start, size_t end, struct str lines,
			 struct str newline);

/* Sorts the list and sets `new_text`. False if two edits overlap. */
bool edits_apply(struct edits *edits, struct str old_text, struct buf *new_text);

void edits_clear(struct edits *edits);
void edits_free(struct edits *edits);

#endif
