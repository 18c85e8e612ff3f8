#include "cli/pattern_arguments.h"

#include "cli/diagnostics.h"
#include "row/path.h"

struct regex *regex_from_argument(const char *pattern)
{
	struct error error = {0};
	struct regex *regex = regex_compile(str_from(pattern), STR_NONE, 0, &error);

	if (!regex)
		diag_die_of(&error);
	return regex;
}

pattern_list patterns_from_arguments(arg_list arguments)
{
	pattern_list patterns = {0};
	struct error error = {0};

	for (size_t i = 0; i < arguments.count; i++) {
		VEC_PUSH(patterns, str_from(arguments.at[i]));
		if (!path_check(patterns.at[i], &error))
			diag_die_of(&error);
	}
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
