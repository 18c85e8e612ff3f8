/*
 * Numbers: read from a scalar's text, compared exactly, and spelled for each format. They are kept
 * as decimal digits, so nothing is rounded and their size does not matter.
 */
#ifndef CONFTSV_MODEL_NUMBER_H
#define CONFTSV_MODEL_NUMBER_H

#include "base/arena.h"
#include "model/scalar.h"

/* The most decimal digits of a number that is written in base 2, 8, 16 or 60. */
#define NUMBER_CONVERTED_DIGITS 160

enum number_kind { NUMBER_FINITE, NUMBER_INFINITE, NUMBER_NAN };

/* It points into the text that it was read from, owns nothing, and may be copied. */
struct number {
	enum number_kind kind;
	bool is_negative;
	bool is_float; /* only the spellers ask; set it to have 3 written as 3.0 */
	/* The rest is private. */
	struct str text;
	struct str whole, fraction; /* digits, perhaps with underscores */
	struct str exponent;        /* with its letter, or empty */
	bool has_point;
	size_t converted_length; /* if not 0, `converted` stands for `whole` */
	char converted[NUMBER_CONVERTED_DIGITS];
};

enum number_reading {
	NUMBER_READ,
	NUMBER_NONE,      /* the value is not a number */
	NUMBER_AMBIGUOUS, /* no version was given, and 1.1 and 1.2 read different numbers: 0644 */
	NUMBER_TOO_LONG,  /* past NUMBER_CONVERTED_DIGITS */
};

/*
 * Reads the value of a row or a node. A bare value is a number if scalar_type_under says so. An int
 * or a float may be spelled in any way that YAML 1.1, YAML 1.2 or TOML has for finite numbers, or
 * as YAML's .inf and .nan. Other types give NUMBER_NONE. After NUMBER_AMBIGUOUS the number holds
 * YAML 1.2's reading.
 */
enum number_reading number_read(struct number *number, enum type type, struct str text,
				enum yaml_version version);

/*
 * Adds why the text could not be read, such as "0644 is 420 in YAML 1.1 and 644 in YAML 1.2".
 * The caller adds the advice, since not every program has --yaml.
 */
void number_add_problem(struct buf *message, enum number_reading reading, struct str text);

enum { NUMBER_UNORDERED = 2 };

/* -1, 0 or 1 by value, so 1 equals 1.0. NUMBER_UNORDERED if either is a NaN. */
int number_compare(const struct number *a, const struct number *b);

/*
 * Whether two values of the type are one number in any spellings. TOML is written as it was typed,
 * but its reader gives 1000 for 1_000.
 */
bool number_texts_equal(enum type type, struct str a, struct str b);

/* By value: 1.0 and 1e3 are integers. */
bool number_is_integer(const struct number *number);

/* Whether the quotient is an integer. False if the divisor is zero or either is not finite. */
bool number_is_multiple(const struct number *number, const struct number *divisor);

/* Goes on from a state of base/hash.h. Numbers that compare equal give the same result. */
uint64_t number_hash(uint64_t state, const struct number *number);

/* The nearest double, or an infinity. */
double number_to_double(const struct number *number);

/* False unless the value is an integer that fits. */
bool number_to_int64(const struct number *number, int64_t *integer);

/*
 * The spellers keep what they can of the text: 1.50 stays 1.50. A float gets a point or an
 * exponent. They add nothing when they return false.
 */

/* False for an infinity or a NaN. */
bool number_add_json(struct buf *out, const struct number *number);

/* False for an int that does not fit 64 bits. */
bool number_add_toml(struct buf *out, const struct number *number);

/* What YAML 1.1 and 1.2 both read without a tag, which also suits a row: 1e-3 becomes 1.0e-3. */
void number_add_yaml(struct buf *out, const struct number *number);

/* How a format writes numbers. */
struct number_notation {
	bool (*add)(struct buf *out, const struct number *number);
	const char *limit; /* the message for when `add` returns false */
};

extern const struct number_notation number_yaml_notation;

/*
 * Gives a row whose value is a number, bare or not, its type and the notation's spelling. If it
 * cannot, it leaves the row alone and returns why. Both texts are in the arena.
 */
const char *number_adapt_row(struct row *row, enum yaml_version version,
			     const struct number_notation *notation, struct arena *arena);

#endif
