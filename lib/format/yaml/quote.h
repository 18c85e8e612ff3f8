/* Text as a YAML scalar, in each of the styles. */
#ifndef CONFTSV_FORMAT_YAML_QUOTE_H
#define CONFTSV_FORMAT_YAML_QUOTE_H

#include "model/source.h"

/* Where a scalar's lines go. All zero: on one line, however long. */
struct wrap {
	struct str newline; /* empty: no line may be added */
	size_t column;      /* where the scalar starts */
	size_t indent;      /* of its further lines */
	size_t width;       /* 0: break only where the text does */
	struct str model;   /* the old lines: those that the text still has stay as they are */
};

/* Whether the syntax allows the style. For the type of plain text, see scalar_is_surely_string. */
bool quote_allows_plain(struct str text, bool in_flow);
bool quote_allows_single(struct str text, const struct wrap *wrap);
bool quote_allows_block(struct str text);

/* Adds a plain, single-quoted or double-quoted scalar. */
void quote_add(struct buf *out, struct str text, enum style style, const struct wrap *wrap);

/* Whether a block scalar of this text must state its indentation, and keep its last newlines. */
bool quote_needs_indent_digit(struct str text);
bool quote_needs_keeping(struct str text);

/* Adds "|" or ">" and its indicators. `step` is the indentation beyond the parent's. */
void quote_add_block_header(struct buf *out, struct str text, enum style style, size_t step);

/* Adds the lines below the header, each with its line end. */
void quote_add_block_body(struct buf *out, struct str text, enum style style,
			  const struct wrap *wrap);

/* Adds a tag as rows spell it, with the characters that would end it percent-encoded. */
void quote_add_tag(struct buf *out, struct str tag);

#endif
