#include "cli/pattern_arguments.h"

#include "cli/diagnostics.h"

struct regex *regex_from_argument(const char *pattern)
{
	struct error error = {0};
	struct regex *regex = regex_compile(str_from(pattern), STR_NONE, 0, &error);

	if (!regex)
		diag_die_of(&error);
	return regex;
}

/* Brackets without a comparison, as in "Bandwidth [GB]", may well be part of a key. */
static bool needs_document(const struct selector_step *step)
{
	for (const struct selector_test *test = step->test; test; test = test->next)
		if (test->negated || test->predicate.kind != COMPARE_NOTHING)
			return true;
	return step->kind == STEP_FROM_END;
}

selector_list patterns_from_arguments(arg_list arguments)
{
	selector_list patterns = {0};

	selectors_from_arguments(&patterns, arguments);
	for (size_t i = 0; i < patterns.count; i++)
		for (size_t k = 0; k < patterns.at[i].steps.count; k++)
			if (needs_document(&patterns.at[i].steps.at[k]))
				diag_die("'%s' cannot be used here, as each row is seen alone; "
					 "select the rows with tsvget first, or put a key in "
					 "double quotes",
					 arguments.at[i]);
	return patterns;
}

void selectors_from_arguments(selector_list *selectors, arg_list arguments)
{
	struct error error = {0};

	for (size_t i = 0; i < arguments.count; i++) {
		VEC_PUSH(*selectors, (struct selector){0});
		if (!selector_parse(&selectors->at[selectors->count - 1], str_from(arguments.at[i]),
				    &error))
			diag_die_of(&error);
	}
}

void tests_from_arguments(test_list *tests, arg_list arguments)
{
	struct error error = {0};

	for (size_t i = 0; i < arguments.count; i++) {
		VEC_PUSH(*tests, (struct selector_test){0});
		if (!selector_parse_test(&tests->at[tests->count - 1], str_from(arguments.at[i]),
					 &error))
			diag_die_of(&error);
	}
}

void item_key_from_argument(struct item_key *key, const char *option, const char *argument)
{
	struct error error = {0};

	if (!item_key_add(key, str_from(argument), &error))
		options_refuse("%s %s", option, buf_cstr(&error.message));
}
