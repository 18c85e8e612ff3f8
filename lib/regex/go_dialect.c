#include "regex/go_dialect.h"

#include "regex/pattern_tokens.h"

/* PCRE2 refuses a dash after a class, as in [\w-.], and takes \v for a class. */
static void add_token(struct buf *out, struct str token)
{
	for (size_t at = 0; at < token.len; at++) {
		char escaped = (char)(token.ptr[at] == '\\' ? str_at(token, at + 1) : '\0');

		buf_add(out, escaped == 'v' ? STR("\\x0b")
					    : (struct str){token.ptr + at, escaped ? 2 : 1});
		at += escaped != '\0';
		if (char_in(escaped, "dDsSwW") && str_at(token, at + 1) == '-')
			buf_add_char(out, '\\');
	}
}

static bool translate_go(struct str pattern, struct buf *out, struct bigram_filter *needed,
			 struct buf *fault)
{
	(void)needed;
	/* Callouts are kept for counted_loops.h. */
	while (pattern.len && !str_starts(pattern, STR("(?C"))) {
		struct str token = {pattern.ptr, pattern_token_length(pattern)};

		if (str_starts(token, STR("\\Q")))
			buf_add(out, token);
		else
			add_token(out, token);
		pattern = str_skip(pattern, token.len);
	}
	buf_add_cstr(fault, pattern.len ? "it has a kind of group that is not supported" : "");
	return pattern.len == 0;
}

const struct regex_dialect go_dialect = {translate_go, .dollar_is_very_end = true};
