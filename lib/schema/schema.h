/*
 * A schema, compiled: what one value must be like. JSON Schemas and a spec's parameters both become
 * these. All zero accepts everything. A schema points into the tree that it came from.
 */
#ifndef CONFTSV_SCHEMA_SCHEMA_H
#define CONFTSV_SCHEMA_SCHEMA_H

#include "model/equality.h"
#include "regex/regex.h"

/* JSON Schema's types, as bits. */
enum json_kind {
	KIND_STRING = 1 << 0,
	KIND_INTEGER = 1 << 1,
	KIND_NUMBER = 1 << 2,
	KIND_BOOLEAN = 1 << 3,
	KIND_ARRAY = 1 << 4,
	KIND_OBJECT = 1 << 5,
	KIND_NULL = 1 << 6,
	KIND_ANY = (1 << 7) - 1,
	KIND_TEXT = KIND_STRING | KIND_INTEGER | KIND_NUMBER | KIND_BOOLEAN,
};

/* In the order of the bits, and ended by NULL. */
extern const char *const kind_names[];

/* An int is both an integer and a number. A date is a string. */
unsigned kinds_of_node(const struct node *node, enum yaml_version version);

/* For a node with a tag. */
bool tag_is_placeholder(const struct node *node);

/* Whether its reader fills the value in later, as for `!secret db`. It then passes any check. */
static inline bool node_is_placeholder(const struct node *node)
{
	return node_tag(node).len && tag_is_placeholder(node);
}

/* Adds "a, b or c". */
void kinds_add_names(struct buf *out, unsigned kinds, const char *const *names);

enum bound { BOUND_MIN, BOUND_MAX, BOUND_ABOVE, BOUND_BELOW, BOUND_COUNT };

/* What can be counted. */
enum measure { MEASURE_CHARACTERS, MEASURE_ITEMS, MEASURE_KEYS, MEASURE_MATCHES, MEASURE_COUNT };

/* The values that are allowed. */
struct choices {
	const struct node **at;
	size_t count;
	unsigned kinds;
	struct value_set set;   /* empty while they are few, and all strings */
	struct choices *looser; /* the same values under another equality, tried next; or NULL */
};

/* Room for `most` values, to be given to choices_add. */
struct choices *choices_new(struct arena *arena, size_t most, struct equality equality);
void choices_add(struct choices *choices, struct arena *arena, const struct node *value);

/* The same values under another equality. Call it after the last choices_add. */
struct choices *choices_under(struct arena *arena, const struct choices *choices,
			      struct equality equality);

/* The first value that equals the node, or NULL. */
const struct node *choices_find(const struct choices *choices, const struct node *node);

struct text_pattern {
	struct str text;
	uint32_t line;
	struct regex *_Atomic regex; /* NULL until it is needed */
};

struct schema_list {
	struct schema **at;
	size_t count;
};

struct property {
	struct str key; /* a path segment without its mark; first, for struct table */
	struct schema *schema;
	struct text_pattern *pattern; /* only in patternProperties */
};

struct property_set {
	struct property *at;
	size_t count;
	struct table by_key; /* empty if they are few */
};

/* Makes a long list quick to search. Call it after the last property has been added. */
void properties_index(struct property_set *properties, struct arena *arena);

/* The property for a child of a mapping, or NULL. */
const struct property *properties_find(const struct property_set *properties,
				       const struct node *child);

struct reference {
	struct str text;
	uint32_t line;
	struct schema *_Atomic target; /* NULL until it is needed */
	bool is_dynamic;               /* $dynamicRef or $recursiveRef */
	_Atomic bool is_lost;          /* no file was found for it */
};

/* NULL stands for a keyword that is not there. */
struct schema {
	struct resource *resource; /* NULL in a spec */
	uint32_t line;
	bool is_false;
	unsigned free_kinds; /* of which every value passes, as far as is known */
	bool lacks_logic;    /* it applies no other schema to the value itself; false in a spec */
	bool allows_comments, allows_trailing_commas; /* in a JSON file that has this schema */

	unsigned kinds;                /* 0: any */
	const char *const *kind_names; /* for messages, if not JSON Schema's */
	bool integer_is_spelling;      /* 1.0 is no integer */
	struct choices *options, *constant;
	const struct node *bounds[BOUND_COUNT], *multiple_of;
	const struct node *least[MEASURE_COUNT], *most[MEASURE_COUNT];
	struct text_pattern *pattern;
	unsigned pattern_kinds; /* besides strings */
	const struct string_format *format;
	struct text_pattern *format_pattern;
	const struct node *fallback;

	bool has_unique_items;
	bool contains_evaluates; /* since 2020-12 */
	struct schema_list first_items;
	struct schema *other_items, *contains, *unevaluated_items;

	struct property_set *properties, *key_patterns, *required;
	struct property_set *dependent_keys, *dependent_schemas;
	struct schema *other_keys, *key_names, *unevaluated_keys;
	const struct property *dependency; /* the key that makes this schema apply */

	struct reference *reference, *dynamic_reference;
	struct schema_list all_of, any_of, one_of;
	struct schema *opposite, *condition, *then, *otherwise;
};

/* Its const, or else its enum, or NULL. */
static inline const struct choices *schema_choices(const struct schema *schema)
{
	return schema->constant ? schema->constant : schema->options;
}

#endif
