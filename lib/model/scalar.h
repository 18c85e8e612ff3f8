/* What an unquoted scalar means to YAML 1.1 and 1.2. */
#ifndef CONFTSV_MODEL_SCALAR_H
#define CONFTSV_MODEL_SCALAR_H

#include "row/row.h"

/* What "!!" stands for. */
#define CORE_TAG_PREFIX STR("tag:yaml.org,2002:")

/* The type under YAML 1.2's core schema. */
enum type scalar_core_type(struct str text);

/* The type itself, or for a bare value the one that YAML 1.2 gives it. */
static inline enum type scalar_settled_type(enum type type, struct str text)
{
	return type == TYPE_BARE ? scalar_core_type(text) : type;
}

/* How bare values are read. Without a version they have 1.2's types, but 0644 is refused. */
enum yaml_version { YAML_UNSTATED, YAML_1_1, YAML_1_2, YAML_KUBERNETES };

static inline enum yaml_version scalar_stated_version(enum yaml_version version)
{
	return version == YAML_UNSTATED ? YAML_1_2 : version;
}

/* Reads the argument of --yaml: one of these, or NULL for none. */
#define YAML_VERSION_NAMES "1.1, 1.2 or kubernetes"
bool scalar_parse_version(const char *text, enum yaml_version *version);

/*
 * The type itself, or for a bare value the one that the version gives it. Under 1.1, no and on are
 * booleans, 1_000 and 12:30 are numbers, and 1e3 is a string. Kubernetes has the booleans of 1.1,
 * and the numbers of both versions except base 60. A date is always a string.
 */
enum type scalar_type_under(enum type type, struct str text, enum yaml_version version);

/* Whether it is true, false, yes, no, on, off, y or n, in any case. */
bool scalar_is_boolean_word(struct str text);

/* The value of a boolean, in the spelling of either version. */
bool scalar_is_true(struct str text);

/*
 * Whether YAML 1.1 and 1.2, go-yaml, Ruby's Psych and js-yaml all give the unquoted text the type
 * that scalar_plain_type does. Not so for no, 1e3, 0X1F, 80,443 or :8080.
 */
bool scalar_is_unambiguous(struct str text);

/* Whether all of those take the unquoted text for a string. */
bool scalar_is_surely_string(struct str text);

/*
 * Whether both are strings in YAML 1.1 and 1.2 that some other reader takes for the same kind of
 * thing, as Ruby takes :info and :debug for symbols.
 */
bool scalar_are_mistaken_alike(struct str a, struct str b);

/* The type on which 1.1 and 1.2 agree, else TYPE_BARE. */
enum type scalar_plain_type(struct str text);

/* Whether the text starts with a zero that makes it octal in 1.1 and decimal in 1.2. */
bool scalar_has_leading_zero(struct str text);

/* The type that a tag such as "!!int" sets. False for every other tag. */
bool scalar_core_tag(struct str tag, enum type *type);

/* Whether a row of this type may have this value. */
bool scalar_fits(enum type type, struct str value);

/*
 * Fails, at the row's place, unless its value fits its type and its tag can be written.
 * `old_spellings` lets through what only a core tag makes of that type: !!bool yes, !!int 010.
 */
bool scalar_check_row(const struct row *row, bool old_spellings, struct error *error);

#endif
