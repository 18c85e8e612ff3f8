/*
 * A segment is a name with any number of brackets after it, and either part may be missing:
 * containers, "a/b", [name=web][port>80], ports[0]. Text that does not fit that, such as [a]b, is
 * a key. A path that starts with a dot and a name is in jq's style, with dots for slashes.
 */
#include "query/selector.h"

#include "base/limits.h"
#include "format/lines.h"
#include "row/path.h"

/* Matching recurses over the document once for each. */
enum { MOST_NESTED_TESTS = 8 };

struct selector_parser {
	struct str rest;
	enum { ENDS_WITH_TEXT, ENDS_AT_EQUALS, ENDS_AT_OPERATOR } ending;
	bool is_dotted;
	size_t nesting;     /* the number of tests around the path */
	size_t outer_steps; /* that lead to the innermost of them */
	bool has_any_depth; /* among those, or among the path's own so far */
	struct error *error;
};

/* The = in the mark "~=" at the start of a segment is part of a key. */
static bool is_in_mark(struct str text, size_t at)
{
	return at && text.ptr[at - 1] == '~' && (at == 1 || char_in(text.ptr[at - 2], "/[! "));
}

/* Blanks before the operator are not part of the path. */
static bool ends_path(const struct selector_parser *parser, size_t at)
{
	struct str text = parser->rest;

	if (at == text.len)
		return true;
	if (parser->ending == ENDS_WITH_TEXT || (at && char_is_blank(text.ptr[at - 1])))
		return false;
	at = skip_blanks(text, at);
	if (str_at(text, at) == '=')
		return !is_in_mark(text, at);
	if (parser->ending == ENDS_AT_EQUALS)
		return str_starts(str_skip(text, at), STR("!="));
	return at == text.len || predicate_starts(str_skip(text, at));
}

static char separator(const struct selector_parser *parser)
{
	return parser->is_dotted ? '.' : '/';
}

static bool ends_segment(const struct selector_parser *parser, size_t at)
{
	return str_at(parser->rest, at) == separator(parser) || ends_path(parser, at);
}

static bool ends_part(const struct selector_parser *parser, size_t at)
{
	return str_at(parser->rest, at) == '[' || ends_segment(parser, at);
}

static bool is_escape(struct str text, size_t at, char quote)
{
	return quote == '"' && text.ptr[at] == '\\' && char_in(str_at(text, at + 1), "\"\\");
}

/* The offset after the quoted key that starts at `start`, or `start` if there is none. */
static size_t quoted_key_end(struct str text, size_t start)
{
	char quote = str_at(text, start);

	for (size_t at = start + 1; char_in(quote, "\"'") && at < text.len; at++) {
		if (is_escape(text, at, quote))
			at++;
		else if (text.ptr[at] == quote)
			return at + 1;
	}
	return start;
}

/* The same for a test's text, which has no escapes and must be followed by the bracket. */
static size_t quoted_value_end(struct str text, size_t start)
{
	char quote = str_at(text, start);

	for (size_t at = start + 1; char_in(quote, "\"'") && at < text.len; at++)
		if (text.ptr[at] == quote && str_at(text, skip_blanks(text, at + 1)) == ']')
			return at + 1;
	return start;
}

/* For a value with a [ that is never closed: the first ] that can end the segment does. */
static size_t unbalanced_brackets_end(const struct selector_parser *parser, size_t from)
{
	for (size_t at = from; at < parser->rest.len; at++)
		if (parser->rest.ptr[at] == ']' && ends_segment(parser, at + 1))
			return at + 1;
	return 0;
}

/* From an = to the last byte of the operator, or of the text after it if that is in quotes. */
static size_t skip_operator(struct str text, size_t at, bool *in_regex)
{
	size_t start;
	size_t end;

	at += str_at(text, at + 1) == '=';
	*in_regex = str_at(text, at + 1) == '~';
	start = skip_blanks(text, at + 1 + *in_regex);
	end = quoted_value_end(text, start);
	return end > start ? end - 1 : at;
}

/* The offset after the brackets that open at `start`. 0 if they are part of a key, as in [a]b. */
static size_t brackets_end(const struct selector_parser *parser, size_t start)
{
	struct str text = parser->rest;
	size_t value_start = 0;
	size_t depth = 0;
	bool in_regex = false;

	for (size_t at = start + 1; at < text.len; at++) {
		char c = text.ptr[at];

		if (in_regex && char_in(c, "[\\")) {
			at = regex_piece_end(text, at);
		} else if (c == '[') {
			depth++;
		} else if (c == ']' && depth) {
			depth--;
			in_regex = false;
		} else if (c == ']' && (ends_part(parser, at + 1) || !value_start)) {
			return ends_part(parser, at + 1) ? at + 1 : 0;
		} else if (value_start || in_regex) {
			continue;
		} else if (c == '=' && !is_in_mark(text, at)) {
			value_start = depth ? 0 : at + 1;
			at = skip_operator(text, at, &in_regex);
		} else if (char_in(text.ptr[at - 1], "[/!. ") && quoted_key_end(text, at) > at) {
			at = quoted_key_end(text, at) - 1;
		}
	}
	return value_start ? unbalanced_brackets_end(parser, value_start) : 0;
}

/* The offset after all the brackets from `at` on, if the segment ends there. Otherwise 0. */
static size_t all_brackets_end(const struct selector_parser *parser, size_t at)
{
	while (str_at(parser->rest, at) == '[')
		if (!(at = brackets_end(parser, at)))
			return 0;
	return at;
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

static bool may_be_key(struct str segment)
{
	struct error ignored = {0};
	bool ok = !str_has(segment, '/') && check_segment(segment, &ignored);

	error_free(&ignored);
	return ok;
}

static bool add_step(struct selector_parser *parser, struct selector *selector,
		     struct selector_step step)
{
	step.follows_any_depth = parser->has_any_depth;
	parser->has_any_depth |= step.kind == STEP_ANY_DEPTH;
	VEC_PUSH(selector->steps, step);
	return parser->outer_steps + selector->steps.count <= LIMIT_DEPTH ||
	       FAIL(parser->error, STR_NONE, 0, "a path is deeper than the limit of %d levels",
		    LIMIT_DEPTH);
}

static bool counts_from_end(struct str text)
{
	return str_at(text, 0) == '-' && str_at(text, 1) != '0' && str_is_digits(str_skip(text, 1));
}

static bool add_unquoted(struct selector_parser *parser, struct selector *selector, struct str text)
{
	enum step_kind kind = str_is(text, "**")      ? STEP_ANY_DEPTH
			      : str_has(text, '*')    ? STEP_GLOB
			      : counts_from_end(text) ? STEP_FROM_END
						      : STEP_KEY;

	return add_step(parser, selector, (struct selector_step){kind, text}) &&
	       check_segment(text, parser->error);
}

static bool add_quoted(struct selector_parser *parser, struct selector *selector, struct str text)
{
	struct buf segment = {0};
	struct buf key = {0};

	for (size_t at = 1; at + 1 < text.len; at++) {
		at += is_escape(text, at, text.ptr[0]);
		buf_add_char(&key, text.ptr[at]);
	}
	segment_encode(&segment, buf_str(&key), false);
	buf_free(&key);
	return add_step(parser, selector,
			(struct selector_step){STEP_QUOTED, segment_unmarked(buf_str(&segment)),
					       .storage = segment.ptr});
}

static bool is_quoted_key(struct str text)
{
	return text.len && quoted_key_end(text, 0) == text.len;
}

static bool add_name(struct selector_parser *parser, struct selector *selector, struct str name)
{
	return (is_quoted_key(name) ? add_quoted : add_unquoted)(parser, selector, name);
}

static bool parse_test(struct selector_test *test, struct selector_parser parser);

static bool is_subscript(struct str inside)
{
	return str_is_digits(inside) || counts_from_end(inside) || str_is(inside, "*");
}

/* A test that follows another in its segment joins that one's step. */
static bool add_test(struct selector_parser *parser, struct selector *selector, struct str brackets,
		     bool follows_test)
{
	struct selector_test **last;

	if (!follows_test &&
	    !add_step(parser, selector, (struct selector_step){STEP_TEST, brackets}))
		return false;
	for (last = &selector->steps.at[selector->steps.count - 1].test; *last;)
		last = &(*last)->next;
	*last = mem_zeroed(1, sizeof(**last));
	return parse_test(*last, (struct selector_parser){
					 .rest = {brackets.ptr + 1, brackets.len - 2},
					 .nesting = parser->nesting + 1,
					 .outer_steps = parser->outer_steps + selector->steps.count,
					 .has_any_depth = parser->has_any_depth,
					 .error = parser->error});
}

/* After a name, brackets may hold an index or a key too, as in jq: a[0], a[], a["b.c"]. */
static bool add_brackets(struct selector_parser *parser, struct selector *selector, size_t at,
			 size_t end)
{
	bool has_name = at > 0 || parser->is_dotted;
	bool follows_test = false;
	bool ok = true;

	while (ok && at < end) {
		struct str brackets = {parser->rest.ptr + at, brackets_end(parser, at) - at};
		struct str inside = str_trim((struct str){brackets.ptr + 1, brackets.len - 2});
		bool is_test =
			inside.len && !is_subscript(inside) && !(has_name && is_quoted_key(inside));

		if (at == 0 && !has_name && is_subscript(inside))
			return FAIL(parser->error, STR_NONE, 0,
				    "'/%.*s' has two meanings; write /%.*s for the item, or "
				    "/[/%.*s] for the children that have such an item",
				    STR_ARG(brackets), STR_ARG(inside), STR_ARG(inside));
		ok = is_test ? add_test(parser, selector, brackets, follows_test)
			     : add_name(parser, selector, inside.len ? inside : STR("*"));
		follows_test = is_test;
		at += brackets.len;
	}
	return ok;
}

static void free_tests(struct selector_test *test);

static void drop_steps(struct selector *selector, size_t kept)
{
	while (selector->steps.count > kept) {
		struct selector_step *step = &selector->steps.at[--selector->steps.count];

		free_tests(step->test);
		free(step->storage);
	}
}

static void set_literal(struct selector *selector, size_t first, struct str segment)
{
	if (!may_be_key(segment) || segment_is_typed(segment))
		return;
	selector->steps.at[first].literal = segment_unmarked(segment);
	selector->steps.at[first].segment_steps = selector->steps.count - first;
}

/* Two stars are taken for a key only at a pattern's end, where they have little other use. */
static bool yields_to_key(const struct selector_parser *parser, const struct selector_step *first,
			  struct str segment)
{
	if (str_is(segment, "**"))
		return parser->nesting == 0 && ends_path(parser, segment.len);
	if (first->kind == STEP_QUOTED)
		return segment.ptr[0] == '\'';
	return first->kind == STEP_TEST || first->text.len < segment.len ||
	       (first->kind == STEP_GLOB && !str_is(segment, "*"));
}

/* The length of the segment that comes next. *name_length is that of the part before brackets. */
static size_t measure_segment(const struct selector_parser *parser, size_t *name_length)
{
	struct str text = parser->rest;
	size_t at = quoted_key_end(text, 0);
	size_t end;

	if (!ends_part(parser, at))
		at = 0;
	while (!ends_part(parser, at))
		at++;
	end = all_brackets_end(parser, at);
	if (segment_unmarked(text).len < text.len ||
	    (str_starts(text, STR("[]")) && !parser->is_dotted))
		end = 0;
	*name_length = at;
	if (end)
		return end;
	while (!ends_segment(parser, at))
		at++;
	return *name_length = at;
}

static bool has_space_or_pipe(struct str text)
{
	return str_has(text, ' ') || str_has(text, '|');
}

/* A key such as List[<T>] is no test with a mistake in it. */
static bool add_segment(struct selector_parser *parser, struct selector *selector,
			struct str segment, size_t name_length)
{
	size_t first = selector->steps.count;

	if ((name_length || !segment.len) &&
	    !add_name(parser, selector, (struct str){segment.ptr, name_length}))
		return false;
	if (add_brackets(parser, selector, name_length, segment.len))
		return true;
	if (!name_length || str_has(segment, '=') || has_space_or_pipe(segment) ||
	    !may_be_key(segment))
		return false;
	error_free(parser->error);
	drop_steps(selector, first);
	return add_unquoted(parser, selector, segment);
}

static bool parse_segment(struct selector_parser *parser, struct selector *selector)
{
	size_t first = selector->steps.count;
	size_t name_length;
	struct str segment = {parser->rest.ptr, measure_segment(parser, &name_length)};

	if (!add_segment(parser, selector, segment, name_length))
		return false;
	if (yields_to_key(parser, &selector->steps.at[first], segment))
		set_literal(selector, first, segment);
	parser->rest = str_skip(parser->rest, segment.len);
	return true;
}

static bool take(struct selector_parser *parser, char c)
{
	if (str_at(parser->rest, 0) != c)
		return false;
	parser->rest = str_skip(parser->rest, 1);
	return true;
}

/* Whether a path such as .a[0]."b c" comes next, with nothing of jq's other syntax in it. */
static bool starts_dotted(struct selector_parser parser)
{
	parser.is_dotted = true;
	if (str_starts(parser.rest, STR(".*")) || str_at(parser.rest, 0) != '.')
		return false;
	while (take(&parser, '.')) {
		struct str name = parser.rest;
		size_t length = measure_segment(&parser, &name.len);

		if (length == 0 ||
		    (!is_quoted_key(name) && (str_has(name, '/') || has_space_or_pipe(name))))
			return false;
		parser.rest = str_skip(parser.rest, length);
	}
	return true;
}

/* The first slash may be missing. */
static bool parse_path(struct selector_parser *parser, struct selector *selector)
{
	const char *start = parser->rest.ptr;
	bool ok = true;

	parser->is_dotted = starts_dotted(*parser);
	if (str_at(parser->rest, 0) == '.' && ends_path(parser, 1)) {
		take(parser, '.');
	} else {
		take(parser, separator(parser));
		do
			ok = parse_segment(parser, selector);
		while (ok && take(parser, separator(parser)));
	}
	selector->text = str_between(start, parser->rest.ptr);
	if (ok && parser->is_dotted)
		set_literal(selector, 0, selector->text);
	return ok;
}

static bool check_test_start(struct str text, struct error *error)
{
	if (str_starts(text, STR("?(")) || str_starts(text, STR("?@")) ||
	    str_starts(text, STR("select(")))
		return FAIL(error, STR_NONE, 0,
			    "the test '%.*s' is in another language; write it as in name=web",
			    STR_ARG(text));
	return true;
}

static bool parse_test(struct selector_test *test, struct selector_parser parser)
{
	test->text = parser.rest;
	parser.ending = ENDS_AT_OPERATOR;
	if (parser.nesting > MOST_NESTED_TESTS)
		return FAIL(parser.error, STR_NONE, 0,
			    "tests are nested deeper than the limit of %d", MOST_NESTED_TESTS);
	parser.rest = str_skip(parser.rest, skip_blanks(parser.rest, 0));
	test->negated = take(&parser, '!');
	parser.rest = str_skip(parser.rest, skip_blanks(parser.rest, 0));
	if (!check_test_start(parser.rest, parser.error) || !parse_path(&parser, &test->path))
		return false;
	if (test->path.text.len == 0)
		return FAIL(parser.error, STR_NONE, 0,
			    "the test '%.*s' has no path; . is the value itself",
			    STR_ARG(test->text));
	return predicate_parse(&test->predicate, test->text, parser.rest, &test->negated,
			       parser.error);
}

bool selector_parse_test(struct selector_test *test, struct str text, struct error *error)
{
	const struct selector *path = &test->path;

	if (!parse_test(test, (struct selector_parser){.rest = text, .nesting = 1, .error = error}))
		return false;
	if (path->steps.count == 1 && path->steps.at[0].test && path->text.ptr[0] == '[')
		return FAIL(error, STR_NONE, 0,
			    "the test '%.*s' has two meanings; leave out the brackets to test the "
			    "document, or write /%.*s to test its children",
			    STR_ARG(text), STR_ARG(path->text));
	return true;
}

static bool parse_from_root(struct selector_parser *parser, struct selector *selector)
{
	struct str text = parser->rest;
	bool is_rooted = str_at(text, 0) == '/' || starts_dotted(*parser) ||
			 (str_at(text, 0) == '.' && ends_path(parser, 1));

	if (is_rooted)
		return parse_path(parser, selector);
	if (str_contains(text, STR("select(")))
		return FAIL(parser->error, STR_NONE, 0,
			    "'%.*s' is no pattern; select items as in /items[name=web]/image, and "
			    "documents with --where",
			    STR_ARG(text));
	if (str_at(text, 0) == '.' && (has_space_or_pipe(text) || str_starts(text, STR(".."))))
		return FAIL(parser->error, STR_NONE, 0,
			    "'%.*s' is no pattern; of jq's syntax, only paths such as .a[0].b "
			    "work, and /**/b finds b at any depth",
			    STR_ARG(text));
	return path_check(parser->ending == ENDS_AT_EQUALS ? str_cut(&text, '=') : text,
			  parser->error);
}

bool selector_parse(struct selector *selector, struct str text, struct error *error)
{
	return parse_from_root(&(struct selector_parser){.rest = text, .error = error}, selector);
}

bool selector_parse_assignment(struct selector *selector, struct str text, struct str *value,
			       struct error *error)
{
	struct selector_parser parser = {.rest = text, .ending = ENDS_AT_EQUALS, .error = error};
	size_t blanks;

	if (!parse_from_root(&parser, selector))
		return false;
	blanks = skip_blanks(parser.rest, 0);
	if (str_at(parser.rest, blanks) != '=')
		return FAIL(error, STR_NONE, 0, "expected PATH=VALUE, not '%.*s'", STR_ARG(text));
	*value = str_skip(parser.rest, blanks ? skip_blanks(parser.rest, blanks + 1) : 1);
	return true;
}

size_t selector_tested_steps(const struct selector *selector)
{
	size_t count = selector->steps.count;

	while (count && selector->steps.at[count - 1].kind != STEP_TEST &&
	       selector->steps.at[count - 1].kind != STEP_FROM_END)
		count--;
	return count;
}

static void free_test(struct selector_test *test)
{
	selector_free(&test->path);
	predicate_free(&test->predicate);
}

static void free_tests(struct selector_test *test)
{
	while (test) {
		struct selector_test *next = test->next;

		free_test(test);
		free(test);
		test = next;
	}
}

void selector_free(struct selector *selector)
{
	drop_steps(selector, 0);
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
