#include "rule/choose.h"

bool rules_enter_file(struct rules *rules, struct str file, struct error *error)
{
	for (size_t i = 0; i < rules->list.count && !error_is_set(error); i++) {
		struct rule *rule = &rules->list.at[i];

		rule->in_this_file = !rule->file_match ||
				     regex_search(rule->file_match, file, error) == REGEX_MATCH;
	}
	return !error_is_set(error);
}

static bool is_for_other_side(const struct rule *rule, enum rule_side side)
{
	return rule->side != SIDE_BOTH && side != SIDE_BOTH && rule->side != side;
}

void rule_add_place(struct buf *out, const struct rule *rule)
{
	buf_add(out, rule->place);
	if (rule->line)
		buf_printf(out, ":%u", rule->line);
}

static const struct rule *refuse_unknown_side(const struct rule *rule, const struct record *record,
					      struct error *error)
{
	error_format(error, record->file, record->line,
		     "the side of '%.*s' is not known: give --side, or the record a side field; "
		     "it matches a rule for %s only, ",
		     STR_ARG(record->name), side_names[rule->side]);
	rule_add_place(&error->message, rule);
	return NULL;
}

/* Past the winner, only rules that have never matched are tried, to learn if they are shadowed. */
const struct rule *rules_choose(struct rules *rules, const struct record *record,
				struct error *error)
{
	struct pairs pairs = pairs_of(record->name);
	const struct rule *winner = NULL;

	for (size_t i = 0; i < rules->list.count; i++) {
		struct rule *rule = &rules->list.at[i];
		enum regex_result result;

		if (!pairs_include(&pairs, &rule->needed) || !rule->in_this_file ||
		    is_for_other_side(rule, record->side) ||
		    (winner && (rule->fired || rule->shadowed_by)))
			continue;
		result = regex_search(rule->match, record->name, error);
		if (result == REGEX_TROUBLE && !winner)
			return NULL;
		if (result == REGEX_NO_MATCH)
			continue;
		if (winner) {
			error_free(error);
			rule->shadowed_by = winner;
		} else if (rule->side != SIDE_BOTH && record->side == SIDE_BOTH) {
			return refuse_unknown_side(rule, record, error);
		} else {
			rule->fired = true;
			winner = rule;
		}
	}
	return winner;
}

bool rule_is_idle(const struct rule *rule, enum rule_side side)
{
	return !rule->fired && !is_for_other_side(rule, side);
}
