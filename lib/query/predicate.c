#include "query/predicate.h"

#include "base/mem.h"

/* Each comes before those that it starts with. */
static const struct operator_spelling {
	const char *text;
	enum predicate_operator kind;
	bool negates;
} operators[] = {
	{"!=~", COMPARE_REGEX, true}, {"!=", COMPARE_EQUAL, true},
	{"!~", COMPARE_REGEX, true},  {"==~", COMPARE_REGEX},
	{"==", COMPARE_EQUAL},        {"=~", COMPARE_REGEX},
	{"=", COMPARE_EQUAL},         {"<=", COMPARE_LESS_OR_EQUAL},
	{"<", COMPARE_LESS},          {">=", COMPARE_GREATER_OR_EQUAL},
	{">", COMPARE_GREATER},
};

/* In !~0 and !~1, the ~ is a key's escape. */
static const struct operator_spelling *find_operator(struct str text)
{
	if (str_starts(text, STR("!~")) && char_in(str_at(text, 2), "01"))
		return NULL;
	for (size_t i = 0; i < COUNT_OF(operators); i++)
		if (str_starts(text, str_from(operators[i].text)))
			return &operators[i];
	return NULL;
}

bool predicate_starts(struct str text)
{
	return find_operator(text) != NULL;
}

static bool is_in_quotes(struct str text)
{
	return text.len > 1 && char_in(text.ptr[0], "\"'") && text.ptr[text.len - 1] == text.ptr[0];
}

/* In "a" && b="c", the first quote and the last are no pair. */
static struct str after_quoted_start(struct str text)
{
	const char *close = text.len && char_in(text.ptr[0], "\"'")
				    ? memchr(text.ptr + 1, text.ptr[0], text.len - 1)
				    : NULL;

	return close ? str_between(close + 1, text.ptr + text.len) : text;
}

static bool has_and_or(struct str text)
{
	return str_contains(text, STR(" && ")) || str_contains(text, STR(" || "));
}

/* Whether a second comparison seems to follow, joined as in jq, Python or a kubectl selector. */
static bool has_second_comparison(struct str text, bool comma_joins)
{
	static const char *const joints[] = {"&&", "||", " and ", " or ", " AND ", " OR "};
	bool is_joined = false;

	for (; text.len; text = str_skip(text, 1)) {
		if (is_joined && char_in(text.ptr[0], "=<>"))
			return true;
		is_joined |= comma_joins && text.ptr[0] == ',';
		for (size_t i = 0; i < COUNT_OF(joints); i++)
			is_joined |= str_starts(text, str_from(joints[i]));
	}
	return false;
}

/*
 * Taken for text, a second test makes a positive test match nothing, which is noticed, but a
 * negated one match everything. So more is refused there.
 */
static bool joins_tests(enum predicate_operator kind, struct str value, bool negated)
{
	struct str unquoted = after_quoted_start(value);

	if (kind != COMPARE_REGEX && has_and_or(unquoted))
		return true;
	return (negated || unquoted.len < value.len) &&
	       has_second_comparison(unquoted, kind == COMPARE_EQUAL);
}

static bool refuse_joined(struct str test, const char *side, struct error *error)
{
	return FAIL(error, STR_NONE, 0,
		    "the test '%.*s' seems to join two; for both, write [a=1][b=2] or repeat "
		    "--where, for either, a=~^(1|2)$, and for this very %s, put it in quotes: "
		    "\"x && y\"",
		    STR_ARG(test), side);
}

/* YAML 1.2 has no 1_000, which YAML 1.1 and TOML have. 1.1's base 60 is more likely a time. */
static enum number_reading read_number(struct number *number, enum type type, struct str text)
{
	enum number_reading reading = number_read(number, type, text, YAML_UNSTATED);

	if (reading == NUMBER_NONE && str_has(text, '_') && !str_has(text, ':'))
		return number_read(number, type, text, YAML_1_1);
	return reading;
}

static bool parse_number(struct predicate *predicate)
{
	struct number number;

	if (read_number(&number, TYPE_BARE, predicate->text) != NUMBER_READ)
		return false;
	predicate->number = mem_zeroed(1, sizeof(number));
	*predicate->number = number;
	return true;
}

static bool parse_value(struct predicate *predicate, struct str test, struct error *error)
{
	if (predicate->kind == COMPARE_REGEX) {
		predicate->regex = regex_compile(predicate->text, STR_NONE, 0, error);
		return predicate->regex != NULL;
	}
	if (predicate->kind != COMPARE_EQUAL)
		return parse_number(predicate) ||
		       FAIL(error, STR_NONE, 0,
			    "the test '%.*s' compares with '%.*s', which is no plain number; a key "
			    "with < or > in it needs double quotes",
			    STR_ARG(test), STR_ARG(predicate->text));
	if (!predicate->is_quoted)
		parse_number(predicate);
	return true;
}

/* Blanks at the end of a regular expression count, unless the test has some at its start too. */
static struct str trim_value(enum predicate_operator kind, struct str test, struct str value)
{
	struct str trimmed = str_trim(value);

	if (kind != COMPARE_REGEX || is_in_quotes(trimmed) || char_is_blank(test.ptr[0]))
		return trimmed;
	return trimmed.len ? str_between(trimmed.ptr, value.ptr + value.len) : value;
}

bool predicate_parse(struct predicate *predicate, struct str test, struct str rest, bool *negated,
		     struct error *error)
{
	const struct operator_spelling *spelling;
	struct str value;

	if (has_and_or(str_between(test.ptr, rest.ptr)) && !str_has(test, '[') &&
	    has_and_or(after_quoted_start(str_skip(test, test.ptr[0] == '!'))))
		return refuse_joined(test, "key", error);
	while (char_is_blank(str_at(rest, 0)))
		rest = str_skip(rest, 1);
	spelling = find_operator(rest);
	if (!spelling)
		return true;
	predicate->kind = spelling->kind;
	*negated ^= spelling->negates;
	rest = str_skip(rest, strlen(spelling->text));
	if (spelling->kind == COMPARE_EQUAL && str_at(rest, 0) == '=')
		return FAIL(error, STR_NONE, 0,
			    "the test '%.*s' has one = too many; write = or !=, and a text that "
			    "starts with = in quotes",
			    STR_ARG(test));
	value = trim_value(spelling->kind, test, rest);
	if (joins_tests(spelling->kind, value, *negated))
		return refuse_joined(test, "text", error);
	predicate->is_quoted = is_in_quotes(value);
	predicate->text = predicate->is_quoted ? (struct str){value.ptr + 1, value.len - 2} : value;
	return parse_value(predicate, test, error);
}

bool predicate_needs_text(const struct predicate *predicate)
{
	enum type type = predicate->is_quoted ? TYPE_STR : scalar_core_type(predicate->text);

	return predicate->kind == COMPARE_EQUAL && !predicate->number && type != TYPE_BOOL &&
	       type != TYPE_NULL;
}

static bool may_be_version(struct str text)
{
	return str_has(text, '.') && !str_has(text, 'e') && !str_has(text, 'E');
}

/* 1e-3 is 0.001 and 30 is 30.0, but 1.10 is not 1.1, nor 007 7. */
static bool is_same_number(const struct predicate *predicate, const struct node *node)
{
	struct str value = node_value(node);
	struct number number;

	return read_number(&number, node->type, value) == NUMBER_READ &&
	       number_compare(&number, predicate->number) == 0 &&
	       !(may_be_version(value) && may_be_version(predicate->text)) &&
	       !scalar_has_leading_zero(value) && !scalar_has_leading_zero(predicate->text);
}

static bool is_equal(const struct predicate *predicate, const struct node *node)
{
	if (str_equal(node_value(node), predicate->text))
		return true;
	if (predicate->is_quoted)
		return false;
	if (node->type == TYPE_BOOL)
		return str_equal_folded(node_value(node), predicate->text);
	if (node->type == TYPE_NULL)
		return str_is(predicate->text, "null");
	return predicate->number && is_same_number(predicate, node);
}

static bool is_in_order(const struct predicate *predicate, const struct number *number)
{
	enum predicate_operator kind = predicate->kind;
	int order = number_compare(number, predicate->number);

	if (order == 0)
		return kind == COMPARE_LESS_OR_EQUAL || kind == COMPARE_GREATER_OR_EQUAL;
	return order == (kind == COMPARE_LESS || kind == COMPARE_LESS_OR_EQUAL ? -1 : 1);
}

/* 0644 has two readings, which matters only if they give different answers. */
static bool compare_number(const struct predicate *predicate, const struct node *node,
			   struct error *error)
{
	struct number number;
	struct number octal;
	enum number_reading reading = read_number(&number, node->type, node_value(node));

	if (reading == NUMBER_NONE)
		return false;
	if (reading == NUMBER_READ ||
	    (reading == NUMBER_AMBIGUOUS &&
	     number_read(&octal, node->type, node_value(node), YAML_1_1) == NUMBER_READ &&
	     is_in_order(predicate, &octal) == is_in_order(predicate, &number)))
		return is_in_order(predicate, &number);
	error_format(error, STR_NONE, 0, "cannot compare with %.*s: ", STR_ARG(predicate->text));
	number_add_problem(&error->message, reading, node_value(node));
	return false;
}

bool predicate_holds(const struct predicate *predicate, const struct node *node,
		     struct error *error)
{
	if (predicate->kind == COMPARE_NOTHING || node_is_collection(node))
		return predicate->kind == COMPARE_NOTHING;
	if (predicate->kind == COMPARE_EQUAL)
		return is_equal(predicate, node);
	if (predicate->kind == COMPARE_REGEX)
		return regex_search(predicate->regex, node_value(node), error) == REGEX_MATCH;
	return compare_number(predicate, node, error);
}

void predicate_free(struct predicate *predicate)
{
	regex_free(predicate->regex);
	free(predicate->number);
}
