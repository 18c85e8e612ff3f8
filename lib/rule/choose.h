/* Which rule wins for a record, and which never did. */
#ifndef CONFTSV_RULE_CHOOSE_H
#define CONFTSV_RULE_CHOOSE_H

#include "rule/rules.h"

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
