/* The values that TOML writes without quotes or brackets: numbers, booleans, dates and times. */
#ifndef CONFTSV_FORMAT_TOML_NUMBERS_AND_DATES_H
#define CONFTSV_FORMAT_TOML_NUMBERS_AND_DATES_H

#include "row/row.h"

/* Sets the type and returns NULL, or says what is wrong, in words that can follow the value. */
const char *toml_word_check(struct str word, enum type *type);

/* The type of a valid word, and TYPE_STR for any other text. */
enum type toml_word_type(struct str text);

/* A valid word as a row has it: the word itself, a constant, or a view of `scratch`. */
struct str toml_word_for_row(struct str word, enum type type, struct buf *scratch);

/* The way back. */
struct str toml_word_of_row(struct str value);

/* For a valid date or time: whether it is a time that ends after its minutes. */
bool toml_lacks_seconds(struct str date);

/* Adds a valid date or time, with the seconds that TOML 1.0 asks for. */
void toml_add_date(struct buf *out, struct str date);

static inline bool toml_is_date(struct str text)
{
	return toml_word_type(text) == TYPE_DATE;
}

#endif
