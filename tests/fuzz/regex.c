/* Input: a pattern, a newline, a text. A text that matches has the pairs that the pattern needs. */
#include "regex/regex.h"
#include "fuzz.h"

/* Longer texts only find the patterns that backtrack for long. */
enum { LONGEST_TEXT = 24 };

void fuzz_regex(struct str input)
{
	struct error error = {0};
	struct regex *regex = regex_compile(str_cut(&input, '\n'), STR("f"), 1, &error);

	REQUIRE((regex == NULL) == error_is_set(&error));
	if (regex && input.len <= LONGEST_TEXT &&
	    regex_search(regex, input, &error) == REGEX_MATCH) {
		struct bigram_filter needed = regex_needed_bigrams(regex);
		struct bigram_filter present = bigram_filter_of(input);

		REQUIRE(bigram_filter_includes(&present, &needed));
	}
	regex_free(regex);
	error_free(&error);
}
