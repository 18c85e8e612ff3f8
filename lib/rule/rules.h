/* Override rules, from the command line and from a file: see conftsv-rules(5). */
#ifndef CONFTSV_RULE_RULES_H
#define CONFTSV_RULE_RULES_H

#include "base/mem.h"
#include "model/tree.h"
#include "regex/regex.h"

/* For a record, SIDE_BOTH means that its side is not known. */
enum rule_side { SIDE_BOTH, SIDE_BASELINE, SIDE_TARGET };

extern const char *const side_names[];

struct rule {
	struct bigram_filter needed; /* by match */
	struct regex *match;
	struct regex *file_match; /* NULL: every file */
	enum rule_side side;
	struct node *set;         /* a mapping of the fields that it replaces */
	const struct node *merge; /* a mapping that is merged into the record, or NULL */
	struct str place;         /* its file, or its option with the argument */
	uint32_t line;

	bool in_this_file;
	bool fired;
	const struct rule *shadowed_by;
};

/* All zero is empty. */
struct rules {
	VEC(struct rule) list;
	struct arena arena;
};

/* From "REGEX:DIMS". */
bool rules_add_argument(struct rules *rules, enum rule_side side, const char *argument,
			struct error *error);
bool rules_add_file(struct rules *rules, const char *name, struct error *error);
void rules_free(struct rules *rules);

struct record {
	struct str file, name;
	uint32_t line;
	enum rule_side side;
};

/* Call when the records start to come from another file. */
bool rules_enter_file(struct rules *rules, struct str file, struct error *error);

/* The first rule that applies. NULL if none does, or with the error set. */
const struct rule *rules_choose(struct rules *rules, const struct record *record,
				struct error *error);

/* Adds "file:line", or the option that the rule came from. */
void rule_add_place(struct buf *out, const struct rule *rule);

/* Whether it has never fired, although it is not for the other side. */
bool rule_is_idle(const struct rule *rule, enum rule_side side);

#endif
