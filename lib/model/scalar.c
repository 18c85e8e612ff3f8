#include "model/scalar.h"

#include <math.h>
#include <stdlib.h>

#include "base/mem.h"
#include "row/path.h"

#define DIGITS "0123456789"
#define HEX_DIGITS DIGITS "abcdefABCDEF"

/* The scanners take what they recognize off the front of *text. */
static bool take_one(struct str *text, const char *set)
{
	if (text->len == 0 || !char_in(text->ptr[0], set))
		return false;
	*text = str_skip(*text, 1);
	return true;
}

static size_t take_all(struct str *text, const char *set)
{
	size_t count = 0;

	while (take_one(text, set))
		count++;
	return count;
}

/* This is take_all for the one set that every number needs, without a search for each character. */
static size_t take_decimal(struct str *text)
{
	size_t count = 0;

	while (char_is_digit(str_at(*text, count)))
		count++;
	*text = str_skip(*text, count);
	return count;
}

static bool take_digits(struct str *text, size_t least, size_t most)
{
	size_t count = take_decimal(text);

	return count >= least && count <= most;
}

static bool is_prefixed(struct str text, struct str prefix, const char *digits)
{
	if (!str_starts(text, prefix))
		return false;
	text = str_skip(text, prefix.len);
	return take_all(&text, digits) && text.len == 0;
}

static bool is_special_float(struct str text)
{
	static const char *const nans[] = {".nan", ".NaN", ".NAN", NULL};
	static const char *const infinities[] = {".inf", ".Inf", ".INF", NULL};

	if (str_lookup(text, nans) >= 0)
		return true;
	take_one(&text, "+-");
	return str_lookup(text, infinities) >= 0;
}

static enum type core_number_type(struct str text)
{
	struct str rest = text;
	size_t digits;

	take_one(&rest, "+-");
	digits = take_decimal(&rest);
	if (digits && rest.len == 0)
		return TYPE_INT;
	if (take_one(&rest, "."))
		digits += take_decimal(&rest);
	if (digits && take_one(&rest, "eE")) {
		take_one(&rest, "+-");
		digits = take_decimal(&rest);
	}
	if ((digits && rest.len == 0) || is_special_float(text))
		return TYPE_FLOAT;
	if (is_prefixed(text, STR("0x"), HEX_DIGITS) || is_prefixed(text, STR("0o"), "01234567"))
		return TYPE_INT;
	return TYPE_STR;
}

static bool starts_like_number(struct str text)
{
	char c = text.ptr[0];

	return char_is_digit(c) || c == '-' || c == '+' || c == '.';
}

enum type scalar_core_type(struct str text)
{
	static const char *const nulls[] = {"null", "Null", "NULL", NULL};
	static const char *const booleans[] = {"true",  "True",  "TRUE", "false",
					       "False", "FALSE", NULL};

	if (text.len == 0 || str_is(text, "~"))
		return TYPE_NULL;
	if (starts_like_number(text))
		return core_number_type(text);
	if (text.len != 4 && text.len != 5)
		return TYPE_STR;
	switch (text.ptr[0] | 0x20) {
	case 'n':
		return str_lookup(text, nulls) >= 0 ? TYPE_NULL : TYPE_STR;
	case 't':
	case 'f':
		return str_lookup(text, booleans) >= 0 ? TYPE_BOOL : TYPE_STR;
	default:
		return TYPE_STR;
	}
}

static bool take_time_zone(struct str *text)
{
	take_all(text, " \t");
	if (take_one(text, "Z"))
		return true;
	return take_one(text, "+-") && take_digits(text, 1, 2) &&
	       (!take_one(text, ":") || take_digits(text, 2, 2));
}

static bool is_timestamp(struct str text)
{
	size_t length = text.len;

	if (!(take_digits(&text, 4, 4) && take_one(&text, "-") && take_digits(&text, 1, 2) &&
	      take_one(&text, "-") && take_digits(&text, 1, 2)))
		return false;
	if (text.len == 0)
		return length == strlen("2000-01-01");
	if (!((take_one(&text, "Tt") || take_all(&text, " \t")) && take_digits(&text, 1, 2) &&
	      take_one(&text, ":") && take_digits(&text, 2, 2) && take_one(&text, ":") &&
	      take_digits(&text, 2, 2)))
		return false;
	if (take_one(&text, "."))
		take_decimal(&text);
	return text.len == 0 || (take_time_zone(&text) && text.len == 0);
}

static bool take_base_60_digit(struct str *text)
{
	size_t count = text->len && text->ptr[0] <= '5' ? 2 : 1;

	return take_digits(text, 1, count);
}

/* What follows the point. The exponent needs a sign, and base 60 has none. */
static enum type old_fraction_type(struct str rest, bool base_60)
{
	take_all(&rest, DIGITS "_");
	if (!base_60 && take_one(&rest, "eE") && !(take_one(&rest, "+-") && take_decimal(&rest)))
		return TYPE_STR;
	return rest.len == 0 ? TYPE_FLOAT : TYPE_STR;
}

/* YAML 1.1's numbers, as PyYAML recognizes them. */
static enum type old_number_type(struct str text)
{
	struct str rest = text;
	bool base_60 = false;
	bool from_zero;

	if (is_special_float(text))
		return TYPE_FLOAT;
	if (take_one(&rest, "."))
		return take_one(&rest, DIGITS) ? old_fraction_type(rest, false) : TYPE_STR;
	take_one(&rest, "+-");
	if (is_prefixed(rest, STR("0b"), "01_") || is_prefixed(rest, STR("0x"), HEX_DIGITS "_") ||
	    is_prefixed(rest, STR("0"), "01234567_") || str_is(rest, "0"))
		return TYPE_INT;
	from_zero = str_starts(rest, STR("0"));
	if (!take_one(&rest, DIGITS))
		return TYPE_STR;
	take_all(&rest, DIGITS "_");
	for (; take_one(&rest, ":"); base_60 = true)
		if (!take_base_60_digit(&rest))
			return TYPE_STR;
	if (take_one(&rest, "."))
		return old_fraction_type(rest, base_60);
	return rest.len == 0 && !from_zero ? TYPE_INT : TYPE_STR;
}

bool scalar_has_leading_zero(struct str text)
{
	take_one(&text, "+-");
	return is_prefixed(text, STR("0"), DIGITS);
}

static bool is_old_word(struct str text)
{
	static const char *const words[] = {"y",   "Y",   "yes", "Yes", "YES", "n",  "N",
					    "no",  "No",  "NO",  "on",  "On",  "ON", "off",
					    "Off", "OFF", "<<",  "=",   NULL};

	return text.len <= 3 && char_in(text.ptr[0], "yYnNoO<=") && str_lookup(text, words) >= 0;
}

enum type scalar_plain_type(struct str text)
{
	enum type core;

	/* Most texts are words, and no word with another type is longer than "false". */
	if (text.len > strlen("false") && char_is_letter(text.ptr[0]))
		return TYPE_STR;
	if (str_is_digits(text))
		return text.len > 1 && text.ptr[0] == '0' ? TYPE_BARE : TYPE_INT;
	core = scalar_core_type(text);
	if (core == TYPE_NULL || core == TYPE_BOOL)
		return core;
	if (!starts_like_number(text))
		return is_old_word(text) ? TYPE_BARE : TYPE_STR;
	if (old_number_type(text) != core || scalar_has_leading_zero(text) || is_timestamp(text))
		return TYPE_BARE;
	return core;
}

bool scalar_parse_version(const char *text, enum yaml_version *version)
{
	static const char *const names[] = {"1.1", "1.2", "kubernetes", NULL};

	*version = text ? (enum yaml_version)(YAML_1_1 + str_lookup(str_from(text), names))
			: YAML_UNSTATED;
	return !text || *version != YAML_UNSTATED;
}

/* Kubernetes and Helm read with go-yaml, to which a number too large for a double is a string. */
static enum type kubernetes_number_type(struct str text)
{
	enum type type = str_has(text, ':') ? TYPE_STR : old_number_type(text);
	struct buf digits = {0};

	if (type == TYPE_STR)
		type = core_number_type(text);
	if (type != TYPE_FLOAT)
		return type;
	while (text.len)
		buf_add(&digits, str_cut(&text, '_'));
	if (isinf(strtod(buf_cstr(&digits), NULL)))
		type = TYPE_STR;
	buf_free(&digits);
	return type;
}

enum type scalar_type_under(enum type type, struct str text, enum yaml_version version)
{
	if (type != TYPE_BARE || scalar_stated_version(version) == YAML_1_2 || text.len == 0)
		return scalar_settled_type(type, text);
	if (starts_like_number(text))
		return version == YAML_1_1 ? old_number_type(text) : kubernetes_number_type(text);
	return is_old_word(text) && char_is_letter(text.ptr[0]) ? TYPE_BOOL
								: scalar_core_type(text);
}

bool scalar_is_boolean_word(struct str text)
{
	static const char *const words[] = {"true", "false", "yes", "no", "on", "off", "y", "n"};

	for (size_t i = 0; i < COUNT_OF(words); i++)
		if (str_equal_folded(text, str_from(words[i])))
			return true;
	return false;
}

bool scalar_is_true(struct str text)
{
	return char_in(str_at(text, 0), "tTyY") || str_equal_folded(text, STR("on"));
}

/* Psych knows these in any mix of cases. */
static bool is_word_in_any_case(struct str text)
{
	static const char *const words[] = {"null", "true", "false", "yes",   "no",    "on",
					    "off",  ".nan", ".inf",  "+.inf", "-.inf", NULL};

	if (text.len > strlen("false") || !char_in(char_lower(text.ptr[0]), "ntfyo.+-"))
		return false;
	for (const char *const *word = words; *word; word++)
		if (str_equal_folded(text, str_from(*word)))
			return true;
	return false;
}

/* go-yaml and Psych take a date with one-digit parts. Whatever starts like a time counts too. */
static bool resembles_timestamp(struct str text)
{
	take_one(&text, "-");
	if (!(take_digits(&text, 4, 4) && take_one(&text, "-") && take_digits(&text, 1, 2) &&
	      take_one(&text, "-") && take_digits(&text, 1, 2)))
		return false;
	if (text.len == 0)
		return true;
	if (!take_one(&text, "Tt") && !take_all(&text, " \t"))
		return false;
	return take_digits(&text, 1, 2) && take_one(&text, ":") && take_digits(&text, 1, 2) &&
	       take_one(&text, ":") && take_all(&text, DIGITS ".,:+-Z \t") && text.len == 0;
}

/* go-yaml drops underscores anywhere in a number, and takes a prefix such as 0X in either case. */
static bool resembles_prefixed_number(struct str text)
{
	const char *digits;

	take_all(&text, "_");
	if (!take_one(&text, "0"))
		return false;
	take_all(&text, "_");
	if (take_one(&text, "xX"))
		digits = HEX_DIGITS "_,";
	else if (take_one(&text, "oO"))
		digits = "01234567_+-";
	else if (take_one(&text, "bB"))
		digits = "01_,+-";
	else
		return false;
	return take_all(&text, digits) && text.len == 0;
}

/* Psych also drops commas, takes base 60 with a leading zero, and needs no digit by the point. */
static bool resembles_decimal_number(struct str text)
{
	size_t digits = take_all(&text, DIGITS "_,");
	bool has_point;

	while (digits && take_one(&text, ":"))
		if (!take_base_60_digit(&text))
			return false;
	has_point = take_one(&text, ".");
	digits += take_all(&text, DIGITS "_");
	if ((digits || has_point) && take_one(&text, "eE")) {
		take_all(&text, "_");
		take_one(&text, "+-");
		digits = take_all(&text, DIGITS "_");
	}
	return digits && text.len == 0;
}

enum lookalike { LIKE_NOTHING, LIKE_SYMBOL, LIKE_WORD, LIKE_DATE, LIKE_NUMBER };

/* For a text that is a string in YAML 1.1 and 1.2. */
static enum lookalike lookalike_of(struct str text)
{
	if (text.ptr[0] == ':')
		return LIKE_SYMBOL;
	if (is_word_in_any_case(text))
		return LIKE_WORD;
	if (!starts_like_number(text))
		return LIKE_NOTHING;
	if (resembles_timestamp(text))
		return LIKE_DATE;
	take_one(&text, "+-");
	return resembles_prefixed_number(text) || resembles_decimal_number(text) ? LIKE_NUMBER
										 : LIKE_NOTHING;
}

bool scalar_is_unambiguous(struct str text)
{
	enum type type = scalar_plain_type(text);

	return type == TYPE_STR ? lookalike_of(text) == LIKE_NOTHING : type != TYPE_BARE;
}

bool scalar_is_surely_string(struct str text)
{
	return scalar_plain_type(text) == TYPE_STR && lookalike_of(text) == LIKE_NOTHING;
}

bool scalar_are_mistaken_alike(struct str a, struct str b)
{
	return scalar_plain_type(a) == TYPE_STR && scalar_plain_type(b) == TYPE_STR &&
	       lookalike_of(a) != LIKE_NOTHING && lookalike_of(a) == lookalike_of(b);
}

bool scalar_core_tag(struct str tag, enum type *type)
{
	static const enum type core[] = {TYPE_STR,  TYPE_INT, TYPE_FLOAT, TYPE_BOOL,
					 TYPE_NULL, TYPE_MAP, TYPE_SEQ};

	if (!str_starts(tag, STR("!!")))
		return false;
	for (size_t i = 0; i < sizeof(core) / sizeof(core[0]); i++) {
		if (str_equal(str_skip(tag, 2), type_name(core[i]))) {
			*type = core[i];
			return true;
		}
	}
	return false;
}

/* TOML and YAML 1.1 share 1_000 and 0b101, which no reader takes for another number. */
static bool is_separated_or_binary(enum type type, struct str value)
{
	struct str digits = value;

	take_one(&digits, "+-");
	return old_number_type(value) == type && !str_has(value, ':') &&
	       !(str_at(digits, 0) == '0' && char_in(str_at(digits, 1), DIGITS "_"));
}

bool scalar_fits(enum type type, struct str value)
{
	struct str digits = value;

	if (type == TYPE_STR || type == TYPE_DATE || type == TYPE_DEL)
		return true;
	if (type_is_collection(type))
		return value.len == 0;
	if (type == TYPE_BARE)
		return scalar_plain_type(value) == TYPE_BARE;
	take_one(&digits, "+-");
	if (type == TYPE_FLOAT && str_is_digits(digits))
		return true;
	if (scalar_core_type(value) == type)
		return !scalar_has_leading_zero(value);
	return is_separated_or_binary(type, value);
}

/* Each tag has one spelling, and the others would read back as that one. */
static bool tag_is_writable(struct str tag)
{
	enum type core;

	if (str_starts(tag, STR("!<")))
		return tag.len > strlen("!<>") && str_ends(tag, STR(">")) && !str_has(tag, '\0') &&
		       tag.ptr[2] != '!' && !str_starts(str_skip(tag, 2), CORE_TAG_PREFIX);
	return !str_is(tag, "!!") && !scalar_core_tag(tag, &core) && !str_has(tag, '\0');
}

static bool typed_keys_fit(const struct row *row, struct error *error)
{
	struct str rest = row->path;
	struct str segment;

	while (path_next(&rest, &segment)) {
		struct str key = segment_unmarked(segment);

		if (segment_is_typed(segment) && !str_is(key, "~0") &&
		    scalar_core_type(key) == TYPE_STR)
			return FAIL(error, row->file, row->line,
				    "%.*s: the mark ~= is for a number, a boolean or null",
				    STR_ARG(row->path));
	}
	return true;
}

static bool is_old_spelling(enum type type, struct str value)
{
	if (scalar_plain_type(value) != TYPE_BARE)
		return false;
	if (type == TYPE_BOOL)
		return char_is_letter(value.ptr[0]);
	return (type == TYPE_INT || type == TYPE_FLOAT) &&
	       (old_number_type(value) == type || scalar_core_type(value) == type);
}

bool scalar_check_row(const struct row *row, bool old_spellings, struct error *error)
{
	if (!scalar_fits(row->type, row->value) &&
	    !(old_spellings && is_old_spelling(row->type, row->value)))
		return FAIL(
			error, row->file, row->line,
			"%.*s: '%.*s' does not fit the type %s; correct it, or make the type %s",
			STR_ARG(row->path), STR_ARG(row->value), type_name(row->type).ptr,
			type_name(scalar_plain_type(row->value)).ptr);
	if (row->tag.len && !tag_is_writable(row->tag))
		return FAIL(error, row->file, row->line, "%.*s: '%.*s' cannot be a tag",
			    STR_ARG(row->path), STR_ARG(row->tag));
	return !str_has(row->path, '~') || typed_keys_fit(row, error);
}
