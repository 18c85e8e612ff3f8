/* How a new collection in brackets is spread over lines, going by those around it. */
#ifndef CONFTSV_FORMAT_BRACKET_STYLE_H
#define CONFTSV_FORMAT_BRACKET_STYLE_H

#include "format/neighbours.h"

/* A new line may always have the first width, and up to the second where others do. */
enum { USUAL_WIDTH = 80, WIDEST_LINE = 1000 };

enum bracket_lines {
	BRACKETS_ON_ONE_LINE,
	BRACKETS_LINE_EACH,
	BRACKETS_FILLED, /* as many items on each line as fit */
	BRACKETS_UNDECIDED,
};

/* The last three are for brackets on several lines. */
struct bracket_style {
	enum bracket_lines lines;
	struct str unit; /* the entries' further indentation */
	bool last_comma;
	size_t width;
};

/*
 * About the width of the value on one line, with quotes around each string. It is past WIDEST_LINE
 * if the value is very long, or if comments inside it need lines.
 */
size_t bracket_width(const struct node *node);

/* Whether an old value stands on one line and, by the width of that, allows one of `width`. */
bool bracket_allows_width(const struct neighbour *neighbour, size_t width);

/*
 * `column` is where the opening bracket goes. `is_nested` says that its entry does not start a
 * line.
 */
struct bracket_style bracket_style_of(struct neighbours *neighbours, const struct node *node,
				      size_t column, bool is_nested);

/* Whether a blank goes inside the brackets of a collection on one line. */
bool bracket_is_padded(struct neighbours *neighbours, const struct node *node, bool otherwise);

/* Whether the child starts a line. `out` ends with the comma before it, or with the bracket. */
bool bracket_breaks_before(const struct bracket_style *style, const struct buf *out,
			   const struct node *child);

#endif
