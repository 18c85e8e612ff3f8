#include "rule/rules.h"

#include "base/utf8.h"
#include "format/load.h"
#include "model/form.h"

const char *const side_names[] = {"both", "baseline", "target", NULL};

static struct rule *new_rule(struct rules *rules, struct str place, uint32_t line)
{
	struct node *fields = node_new(&rules->arena, STR_NONE, 0);

	fields->type = TYPE_MAP;
	VEC_PUSH(rules->list, (struct rule){.fields = fields, .place = place, .line = line});
	return &rules->list.at[rules->list.count - 1];
}

static void add_dims(struct rules *rules, struct rule *rule, struct str dims)
{
	struct node *field = node_new(&rules->arena, STR("dims"), 0);

	field->type = TYPE_STR;
	field->value = dims;
	node_append(&rules->arena, rule->fields, field);
}

static bool set_match(struct rule *rule, struct str pattern, uint32_t line, struct error *error)
{
	rule->match = regex_compile(pattern, rule->place, line, error);
	if (rule->match)
		rule->needed = regex_needed_pairs(rule->match);
	return rule->match != NULL;
}

static size_t set_end(struct str text, size_t at)
{
	at += 1 + (str_at(text, at + 1) == '^');
	do
		at += str_at(text, at) == '\\' ? 2 : 1;
	while (at < text.len && text.ptr[at] != ']');
	return at;
}

/* The first colon outside brackets. If they do not close, the first, so the pattern gets blamed. */
static size_t find_separator(struct str text)
{
	size_t depth = 0;

	for (size_t at = 0; at < text.len; at++) {
		char c = text.ptr[at];

		if (c == ':' && depth == 0)
			return at;
		depth += c == '(';
		depth -= c == ')' && depth;
		at = c == '[' ? set_end(text, at) : at + (c == '\\');
	}
	return str_cut(&text, ':').len;
}

bool rules_add_argument(struct rules *rules, enum side side, const char *argument,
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
	rule = new_rule(rules, arena_copy(&rules->arena, buf_str(&place)), 0);
	buf_free(&place);
	if (pattern.len == 0 || dims.len == 0 || utf8_valid_length(dims) < dims.len)
		return FAIL(error, rule->place, 0, "expected REGEX:DIMS, in UTF-8");
	rule->side = side;
	add_dims(rules, rule, dims);
	return set_match(rule, pattern, 0, error);
}

/* `dims: n` and `match: on` are text, whatever YAML 1.1 would make of them. */
static bool expect_text(const struct form *form, const struct node *node)
{
	return !node || node->type == TYPE_STR || node->type == TYPE_BARE ||
	       FORM_FAIL(form, node, "%.*s must be text; put it in quotes", STR_ARG(node->key));
}

static void forget_lines(struct node *node)
{
	node->line = 0;
	FOR_CHILDREN (child, node)
		forget_lines(child);
}

static bool read_fields(struct rules *rules, const struct form *form, struct rule *rule,
			const struct node *entry)
{
	const struct node *dims = node_get(entry, "dims");
	struct node *set = node_get(entry, "set");

	if (!expect_text(form, dims) || !form_expect(form, set, TYPE_MAP, "set"))
		return false;
	if (!dims && !node_first(set))
		return FORM_FAIL(form, entry, "the rule needs dims, or set with a field");
	if (dims && node_get(set, "dims"))
		return FORM_FAIL(form, dims, "dims is given twice: here and in set");
	if (node_first(set)) {
		forget_lines(set);
		rule->fields = set;
	}
	if (dims)
		add_dims(rules, rule, dims->value);
	return true;
}

static bool read_rule(struct rules *rules, const struct form *form, const struct node *entry)
{
	static const char *const keys[] = {"match", "dims", "side", "set", "file", NULL};
	struct rule *rule = new_rule(rules, form->file, entry->line);
	const struct node *match = node_get(entry, "match");
	const struct node *file = node_get(entry, "file");
	int side = SIDE_BOTH;

	if (!form_expect_keys(form, entry, keys, "a rule") || !expect_text(form, match) ||
	    !expect_text(form, file) ||
	    !form_choose(form, node_get(entry, "side"), side_names, &side))
		return false;
	if (!match)
		return FORM_FAIL(form, entry, "the rule needs match");
	rule->side = (enum side)side;
	if (file &&
	    !(rule->file_match = regex_compile(file->value, form->file, file->line, form->error)))
		return false;
	return set_match(rule, match->value, match->line, form->error) &&
	       read_fields(rules, form, rule, entry);
}

bool rules_add_file(struct rules *rules, const char *name, struct error *error)
{
	static const char *const keys[] = {"overrides", NULL};
	struct form form = {str_from(name), error};
	const struct node *overrides;
	struct tree tree;

	if (!load_file(&tree, &rules->arena, name, error) ||
	    !form_expect_keys(&form, tree.root, keys, "a rule file"))
		return false;
	overrides = node_get(tree.root, "overrides");
	if (!form_expect(&form, overrides, TYPE_SEQ, "overrides"))
		return false;
	FOR_CHILDREN (entry, overrides)
		if (!read_rule(rules, &form, entry))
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
