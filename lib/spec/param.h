/* One parameter of a spec, and the values that it accepts. */
#ifndef CONFTSV_SPEC_PARAM_H
#define CONFTSV_SPEC_PARAM_H

#include "expr/datum.h"
#include "regex/regex.h"

enum param_type { PARAM_STR, PARAM_INT, PARAM_FLOAT, PARAM_BOOLEAN, PARAM_LIST, PARAM_ANY };
enum bound { BOUND_MIN, BOUND_MAX, BOUND_ABOVE, BOUND_BELOW, BOUND_COUNT };

/* Both end with NULL. */
extern const char *const param_type_names[];
extern const char *const bound_names[];

struct param {
	struct str name; /* first, for struct table */
	struct str path; /* as a pattern */
	bool is_env, required, has_wildcard;
	enum param_type type, items;
	struct node *options, *fallback; /* NULL if it has none */
	struct node *bounds[BOUND_COUNT];
	struct regex *match;
	struct str pattern, help;
};

/* Where a value comes from decides how much of it is taken as given. */
enum reading {
	READ_CONFIG, /* its type counts; only a bare value is read as the declared one */
	READ_SPEC,   /* only its text counts, and the text stays */
	READ_TYPED, /* from a command line or the environment: an option's letter case may differ */
};

/*
 * Gives the value and its items their declared type, and checks range and pattern. On failure it
 * returns the node at fault and adds to `problem`.
 */
const struct node *param_read(const struct param *param, struct node *value, enum reading reading,
			      struct arena *arena, struct buf *problem);

/* The same for one item of a list in a config. */
bool param_read_item(const struct param *param, struct node *item, struct arena *arena,
		     struct buf *problem);

/* Spells a bool or a number, such as yes or 1_000, so that every YAML reader takes it for one. */
void param_respell(struct node *node, struct arena *arena);

/* The value that a person typed. A list's items are separated by commas. */
struct node *param_parse(const struct param *param, struct str text, struct arena *arena);

/* Adds a scalar's text, or a list's items joined by commas. */
void param_add_text(struct buf *out, const struct node *value);

#endif
