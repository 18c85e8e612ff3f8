/* In which way each child of an intended table is to be written. */
#ifndef CONFTSV_FORMAT_TOML_SHAPE_H
#define CONFTSV_FORMAT_TOML_SHAPE_H

#include "format/toml/layout.h"

enum toml_shape {
	TOML_AS_PAIR,
	TOML_AS_DOTTED, /* at least one pair with a dotted key, and perhaps sections too */
	TOML_AS_SECTIONS,
};

/* How most of a table's old subtables are written. New ones follow them. */
enum toml_habit { TOML_HABIT_NONE, TOML_HABIT_INLINE, TOML_HABIT_DOTTED, TOML_HABIT_HEADERS };

/* What the shapes of one table's children depend on. */
struct toml_shaper {
	const struct source *source;
	bool allows_headers; /* false in an inline table, and in one that is folded */
	enum toml_habit habit;
};

struct toml_shaper toml_shaper_of(const struct source *source, const struct node *table,
				  bool allows_headers);

/* It does not look at the order, which may still force sections to become pairs. */
enum toml_shape toml_shape_of(const struct toml_shaper *shaper, const struct node *child);

/* Whether any child is not written as sections. */
bool toml_has_pairs(const struct source *source, const struct node *table, bool allows_headers);

/* Whether the node is an old table or array of tables outside brackets that can stay one. */
bool toml_keeps_form(const struct source *source, const struct node *node);

/* Whether it is such a table, and can be folded: its sections written as dotted keys instead. */
bool toml_can_fold(const struct source *source, const struct node *node);

#endif
