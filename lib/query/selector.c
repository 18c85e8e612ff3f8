#include "query/selector.h"

#include "base/limits.h"
#include "row/path.h"

/* Each test inside another can multiply the work of a search by the document's depth. */
enum { MOST_NESTED_TESTS = 8 };

struct selector_parser {
	struct str rest;
	bool stops_at_operator; /* = or != ends the path */
	size_t nesting;
	struct error *error;
};

/* The = in the mark "~=" at the start of a segment is part of a key. */
static bool is_operator(struct str text, size_t at)
{
	bool is_mark =
		at && text.ptr[at - 1] == '~' && (at == 1 || char_in(text.ptr[at - 2], "/[!"));

	return str_at(text, at) == '=' ? !is_mark : str_starts(str_skip(text, at), STR("!="));
}

static bool ends_step(const struct selector_parser *parser, size_t at)
{
	return at == parser->rest.len || parser->rest.ptr[at] == '/' ||
	       (parser->stops_at_operator && is_operator(parser->rest, at));
}

/* For a value with a [ that is never closed: the first ] that can end the step does. */
static size_t unbalanced_test_length(const struct selector_parser *parser, size_t from)
{
	for (size_t at = from; at < parser->rest.len; at++)
		if (parser->rest.ptr[at] == ']' && ends_step(parser, at + 1))
			return at + 1;
	return 0;
}

/* The length of the test that comes next, with its brackets. 0 if a key such as [a]b comes. */
static size_t test_length(const struct selector_parser *parser)
{
	struct str text = parser->rest;
	size_t value_start = 0;
	size_t depth = 0;
	bool in_regex = false;

	if (str_at(text, 0) != '[' || str_at(text, 1) == ']')
		return 0;
	for (size_t at = 1; at < text.len; at++) {
		char c = text.ptr[at];

		if (in_regex && char_in(c, "[\\")) {
			at = regex_piece_end(text, at);
		} else if (c == '[') {
			depth++;
		} else if (c == ']' && depth) {
			depth--;
			in_regex = false;
		} else if (c == ']' && ends_step(parser, at + 1)) {
			return at + 1;
		} else if (c == ']' && !value_start) {
			return 0;
		} else if (c == '=' && !value_start && !in_regex && is_operator(text, at)) {
			value_start = depth ? 0 : at + 1;
			in_regex = str_at(text, at + 1) == '~';
		}
	}
	return value_start ? unbalanced_test_length(parser, value_start) : 0;
}

static bool check_segment(struct str segment, struct error *error)
{
	struct buf path = {0};
	bool ok;

	path_push(&path, segment);
	ok = path_check(buf_str(&path), error);
	buf_free(&path);
	return ok;
}

static bool parse_test(struct selector_test *test, struct str text, size_t nesting,
		       struct error *error);

static bool parse_step(struct selector_parser *parser, struct selector *selector)
{
	size_t length = test_length(parser);
	struct selector_step step = {.test = length ? mem_zeroed(1, sizeof(*step.test)) : NULL};

	while (!ends_step(parser, length))
		length++;
	step.text = (struct str){parser->rest.ptr, length};
	parser->rest = str_skip(parser->rest, length);
	VEC_PUSH(selector->steps, step);
	if (selector->steps.count > LIMIT_DEPTH)
		return FAIL(parser->error, STR_NONE, 0,
			    "a path is deeper than the limit of %d levels", LIMIT_DEPTH);
	if (!step.test)
		return check_segment(step.text, parser->error);
	return parse_test(step.test, (struct str){step.text.ptr + 1, length - 2},
			  parser->nesting + 1, parser->error);
}

static bool take(struct selector_parser *parser, char c)
{
	if (str_at(parser->rest, 0) != c)
		return false;
	parser->rest = str_skip(parser->rest, 1);
	return true;
}

/* The first slash may be missing. */
static bool parse_path(struct selector_parser *parser, struct selector *selector)
{
	const char *start = parser->rest.ptr;
	bool ok = true;

	if (str_at(parser->rest, 0) == '.' && str_at(parser->rest, 1) != '/' &&
	    ends_step(parser, 1)) {
		take(parser, '.');
	} else {
		take(parser, '/');
		do
			ok = parse_step(parser, selector);
		while (ok && take(parser, '/'));
	}
	selector->text = str_between(start, parser->rest.ptr);
	return ok;
}

static bool parse_test(struct selector_test *test, struct str text, size_t nesting,
		       struct error *error)
{
	struct selector_parser parser = {text, true, nesting, error};

	if (nesting > MOST_NESTED_TESTS)
		return FAIL(error, STR_NONE, 0, "tests are nested deeper than the limit of %d",
			    MOST_NESTED_TESTS);
	test->negated = take(&parser, '!');
	if (!parse_path(&parser, &test->path))
		return false;
	if (test->path.text.len == 0)
		return FAIL(error, STR_NONE, 0,
			    "the test '%.*s' has no path; . is the value itself", STR_ARG(text));
	test->negated ^= take(&parser, '!');
	if (!take(&parser, '='))
		return true;
	test->kind = take(&parser, '~') ? TEST_SEARCHES : TEST_EQUALS;
	test->value = parser.rest;
	if (test->kind == TEST_SEARCHES)
		test->regex = regex_compile(test->value, STR_NONE, 0, error);
	return test->kind == TEST_EQUALS || test->regex;
}

bool selector_parse_test(struct selector_test *test, struct str text, struct error *error)
{
	return parse_test(test, text, 1, error);
}

static bool check_start(struct str pattern, struct error *error)
{
	return str_starts(pattern, STR("/")) || path_check(pattern, error);
}

bool selector_parse(struct selector *selector, struct str text, struct error *error)
{
	return check_start(text, error) &&
	       parse_path(&(struct selector_parser){.rest = text, .error = error}, selector);
}

bool selector_parse_assignment(struct selector *selector, struct str text, struct str *value,
			       struct error *error)
{
	struct selector_parser parser = {.rest = text, .stops_at_operator = true, .error = error};

	if (!parse_path(&parser, selector) || !check_start(selector->text, error))
		return false;
	if (!take(&parser, '='))
		return FAIL(error, STR_NONE, 0, "expected PATH=VALUE, not '%.*s'", STR_ARG(text));
	*value = parser.rest;
	return true;
}

size_t selector_tested_steps(const struct selector *selector)
{
	size_t count = selector->steps.count;

	while (count && !selector->steps.at[count - 1].test)
		count--;
	return count;
}

struct str selector_text_from(const struct selector *selector, size_t step)
{
	const char *end = selector->text.ptr + selector->text.len;

	return str_between(
		step < selector->steps.count ? selector->steps.at[step].text.ptr - 1 : end, end);
}

static void free_test(struct selector_test *test)
{
	selector_free(&test->path);
	regex_free(test->regex);
}

void selector_free(struct selector *selector)
{
	for (size_t i = 0; i < selector->steps.count; i++) {
		if (selector->steps.at[i].test)
			free_test(selector->steps.at[i].test);
		free(selector->steps.at[i].test);
	}
	free(selector->steps.at);
}

void selectors_free(selector_list *selectors)
{
	for (size_t i = 0; i < selectors->count; i++)
		selector_free(&selectors->at[i]);
	free(selectors->at);
}

void tests_free(test_list *tests)
{
	for (size_t i = 0; i < tests->count; i++)
		free_test(&tests->at[i]);
	free(tests->at);
}
