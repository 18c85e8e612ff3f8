/* The values that TOML writes without quotes or brackets: numbers, booleans, dates and times. */
#ifndef CONFTSV_FORMAT_TOML_WORD_H
#define CONFTSV_FORMAT_TOML_WORD_H

#include "row/row.h"

/* Sets the type and returns NULL, or says what is wrong, in words that can follow the value. */
const char *toml_word_check(struct str word, enum type *type);

/* A valid word as a row has it: the word itself, a constant, or a view of `scratch`. */
struct str toml_word_for_row(struct str word, enum type type, struct buf *scratch);

/* The way back. */
struct str toml_word_of_row(struct str value);

/* Adds a valid date or time, with the seconds that TOML 1.0 asks for. */
void toml_add_date(struct buf *out, struct str date);

static inline bool toml_is_date(struct str text)
{
	enum type type;

	return text.len && !toml_word_check(text, &type) && type == TYPE_DATE;
}

#endif
