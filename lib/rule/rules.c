#include "rule/rules.h"

#include "base/utf8.h"
#include "format/load_tree.h"
#include "model/expect_shape.h"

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
	struct bigram_filter pairs = bigram_filter_of(record->name);
	const struct rule *winner = NULL;

	for (size_t i = 0; i < rules->list.count; i++) {
		struct rule *rule = &rules->list.at[i];
		enum regex_result result;

		if (!bigram_filter_includes(&pairs, &rule->needed) || !rule->in_this_file ||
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

const char *const side_names[] = {"both", "baseline", "target", NULL};

static struct rule *new_rule(struct rules *rules, struct str place, uint32_t line)
{
	struct node *set = node_new(&rules->arena, STR_NONE, 0);

	node_set(&rules->arena, set, TYPE_MAP, STR_NONE, STR_NONE);
	VEC_PUSH(rules->list, (struct rule){.set = set, .place = place, .line = line});
	return &rules->list.at[rules->list.count - 1];
}

static void add_dims(struct rules *rules, struct rule *rule, struct str dims)
{
	struct node *field = node_ensure(&rules->arena, rule->set, STR("dims"));

	node_set(&rules->arena, field, TYPE_STR, STR_NONE, dims);
}

static bool set_match(struct rule *rule, struct str pattern, uint32_t line, struct error *error)
{
	rule->match = regex_compile(pattern, rule->place, line, error);
	if (rule->match)
		rule->needed = regex_needed_bigrams(rule->match);
	return rule->match != NULL;
}

/*
 * The first colon outside brackets. If a bracket is never closed it is simply the first colon, so
 * that the error is reported as a bad pattern.
 */
static size_t find_separator(struct str text)
{
	size_t depth = 0;

	for (size_t at = 0; at < text.len; at++) {
		char c = text.ptr[at];

		if (c == ':' && depth == 0)
			return at;
		depth += c == '(';
		depth -= c == ')' && depth;
		at = regex_piece_end(text, at);
	}
	return str_cut(&text, ':').len;
}

bool rules_add_argument(struct rules *rules, enum rule_side side, const char *argument,
			struct error *error)
{
	static const char *const options[] = {"dims", "baseline-dims", "target-dims"};
	struct str text = str_from(argument);
	size_t colon = find_separator(text);
	struct str pattern = str_trim((struct str){text.ptr, colon});
	struct str dims = str_trim(str_skip(text, colon + (colon < text.len)));
	struct buf place = {0};
	struct rule *rule;

	buf_printf(&place, "--override-%s '%s'", options[side], argument);
	rule = new_rule(rules, arena_take(&rules->arena, &place), 0);
	if (pattern.len == 0 || dims.len == 0 || utf8_valid_length(dims) < dims.len)
		return FAIL(error, rule->place, 0, "expected REGEX:DIMS, in UTF-8");
	rule->side = side;
	add_dims(rules, rule, dims);
	return set_match(rule, pattern, 0, error);
}

/* `dims: n` and `match: on` are text, whatever YAML 1.1 would make of them. */
static bool expect_text(const struct shape_check *shape, const struct node *node)
{
	return !node || node->type == TYPE_STR || node->type == TYPE_BARE ||
	       SHAPE_FAIL(shape, node, "%.*s must be text; put it in quotes",
			  STR_ARG(node_key(node)));
}

static bool read_fields(struct rules *rules, const struct shape_check *shape, struct rule *rule,
			const struct node *entry)
{
	const struct node *dims = node_get(entry, "dims");
	const struct node *merge = node_get(entry, "merge");
	struct node *set = node_get(entry, "set");

	if (!expect_text(shape, dims) || !expect_type(shape, set, TYPE_MAP, "set") ||
	    !expect_type(shape, merge, TYPE_MAP, "merge"))
		return false;
	if (!dims && !node_first(set) && !node_first(merge))
		return SHAPE_FAIL(shape, entry, "the rule needs dims, or a field in set or merge");
	if (dims && node_get(set, "dims"))
		return SHAPE_FAIL(shape, dims, "dims is given twice: here and in set");
	if (merge && node_tag(merge).len)
		return SHAPE_FAIL(shape, merge, "merge cannot have a tag");
	rule->set = node_first(set) ? set : rule->set;
	rule->merge = node_first(merge) ? merge : NULL;
	if (dims)
		add_dims(rules, rule, node_value(dims));
	FOR_CHILDREN (field, merge)
		if (node_find(rule->set, node_key(field)))
			return SHAPE_FAIL(shape, field, "%.*s is both set and merged",
					  STR_ARG(node_key(field)));
	return true;
}

static bool read_rule(struct rules *rules, const struct shape_check *shape,
		      const struct node *entry)
{
	static const char *const keys[] = {"match", "dims", "side", "set", "merge", "file", NULL};
	struct rule *rule = new_rule(rules, shape->file, entry->line);
	const struct node *match = node_get(entry, "match");
	const struct node *file = node_get(entry, "file");
	int side = SIDE_BOTH;

	if (!expect_keys(shape, entry, keys, "a rule") || !expect_text(shape, match) ||
	    !expect_text(shape, file) ||
	    !expect_word(shape, node_get(entry, "side"), side_names, &side))
		return false;
	if (!match)
		return SHAPE_FAIL(shape, entry, "the rule needs match");
	rule->side = (enum rule_side)side;
	if (file && !(rule->file_match = regex_compile(node_value(file), shape->file, file->line,
						       shape->error)))
		return false;
	return set_match(rule, node_value(match), match->line, shape->error) &&
	       read_fields(rules, shape, rule, entry);
}

bool rules_add_file(struct rules *rules, const char *name, struct error *error)
{
	static const char *const keys[] = {"overrides", NULL};
	struct shape_check shape = {str_from(name), error};
	const struct node *overrides;
	struct tree tree;

	if (!load_file(&tree, &rules->arena, name, error) ||
	    !expect_keys(&shape, tree.root, keys, "a rule file"))
		return false;
	overrides = node_get(tree.root, "overrides");
	if (!expect_type(&shape, overrides, TYPE_SEQ, "overrides"))
		return false;
	FOR_CHILDREN (entry, overrides)
		if (!read_rule(rules, &shape, entry))
			return false;
	return true;
}

void rules_free(struct rules *rules)
{
	for (size_t i = 0; i < rules->list.count; i++) {
		regex_free(rules->list.at[i].match);
		regex_free(rules->list.at[i].file_match);
	}
	free(rules->list.at);
	arena_free(&rules->arena);
}
