/* The blank lines between entries that have lines of their own, as entries come and go. */
#ifndef CONFTSV_FORMAT_BLANK_LINES_H
#define CONFTSV_FORMAT_BLANK_LINES_H

#include "base/text_edits.h"
#include "format/neighbours.h"

#define NO_ENTRY SIZE_MAX

/* How many go above a new entry that follows a sibling. */
size_t blank_lines_above(struct neighbours *neighbours, const struct node *node);

void blank_lines_add(struct buf *out, size_t count, struct str newline);

/* Where new entries go, and how many blank lines come before the first and after the last. */
struct opening {
	size_t at;
	size_t above, below;
};

/*
 * `previous` is the start of the line after the entry that stays before them, or NO_ENTRY, and
 * `next` is where the lines of the one after them start. `first` is the first new entry. If it is
 * not set off by blank lines, it joins the group above it.
 */
struct opening blank_lines_open(struct neighbours *neighbours, const struct node *first,
				size_t previous, size_t next);

/* Removes the entries of one collection, in the file's order. Set the first two members. */
struct line_remover {
	struct str text;
	struct text_edits *edits;
	size_t end; /* of the last removal; no blank line before it is touched */
	bool follows_blank;
};

/*
 * Removes whole lines, and the blank lines that would then double, open or close the collection.
 * The last two arguments say whether any entry stays before them, and after them.
 */
void blank_lines_remove_entry(struct line_remover *remover, size_t top, size_t bottom,
			      bool has_previous, bool has_next);

#endif
