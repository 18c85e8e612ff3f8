#include "regex/regex.h"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

#include "base/mem.h"
#include "base/utf8.h"
#include "cmd/diag.h"
#include "regex/translate.h"

#define COMPILE_FLAGS (PCRE2_UTF | PCRE2_UCP | PCRE2_ALT_CIRCUMFLEX | PCRE2_NEVER_BACKSLASH_C)

struct regex {
	pcre2_code *code;
	pcre2_match_data *match;
	bool has_jit;
	struct pairs needed;
	struct error origin; /* the pattern and its place, for messages */
	struct buf mended;
};

static void add_reason(struct buf *out, int code)
{
	PCRE2_UCHAR reason[256];

	if (code == PCRE2_ERROR_NOMEMORY || code == PCRE2_ERROR_HEAP_FAILED)
		mem_exhausted();
	pcre2_get_error_message(code, reason, sizeof(reason));
	buf_add_cstr(out, (const char *)reason);
}

/* With its start-up shortcuts, PCRE2 10.42 does not find (?=a)b?a in "a". */
static uint32_t flags_for(struct str translated)
{
	return COMPILE_FLAGS | (str_contains(translated, STR("(?=")) ? PCRE2_NO_START_OPTIMIZE : 0);
}

static bool build(struct regex *regex, struct str pattern, struct buf *fault)
{
	struct buf translated = {0};
	PCRE2_SIZE offset;
	int code;

	if (translate_pattern(pattern, &translated, &regex->needed, fault)) {
		regex->code = pcre2_compile((PCRE2_SPTR)translated.ptr, translated.len,
					    flags_for(buf_str(&translated)), &code, &offset, NULL);
		if (!regex->code)
			add_reason(fault, code);
	}
	buf_free(&translated);
	return regex->code != NULL;
}

struct regex *regex_compile(struct str pattern, struct str file, uint32_t line, struct error *error)
{
	struct regex *regex = mem_zeroed(1, sizeof(*regex));
	struct buf fault = {0};

	if (!build(regex, pattern, &fault)) {
		error_format(error, file, line, "bad regular expression '%.*s': %s",
			     STR_ARG(pattern), buf_cstr(&fault));
		buf_free(&fault);
		free(regex);
		return NULL;
	}
	error_format(&regex->origin, file, line, "%.*s", STR_ARG(pattern));
	regex->has_jit = pcre2_jit_compile(regex->code, PCRE2_JIT_COMPLETE) == 0;
	regex->match = pcre2_match_data_create(1, NULL);
	if (!regex->match)
		mem_exhausted();
	return regex;
}

struct regex *regex_from_argument(const char *pattern)
{
	struct error error = {0};
	struct regex *regex = regex_compile(str_from(pattern), STR_NONE, 0, &error);

	if (!regex)
		diag_die_of(&error);
	return regex;
}

/* The JIT does not check its subject, and must not be given invalid UTF-8. */
static struct str mend(struct buf *mended, struct str text)
{
	size_t valid = utf8_valid_length(text);

	if (valid == text.len)
		return text.len ? text : STR_NONE;
	for (mended->len = 0; valid < text.len; valid = utf8_valid_length(text)) {
		buf_add(mended, (struct str){text.ptr, valid});
		buf_add(mended, STR("\xef\xbf\xbd"));
		text = str_skip(text, valid + 1);
	}
	buf_add(mended, text);
	return buf_str(mended);
}

enum regex_result regex_search(struct regex *regex, struct str text, struct error *error)
{
	struct str subject = mend(&regex->mended, text);
	int code = PCRE2_ERROR_JIT_STACKLIMIT;

	if (regex->has_jit)
		code = pcre2_jit_match(regex->code, (PCRE2_SPTR)subject.ptr, subject.len, 0, 0,
				       regex->match, NULL);
	/* The interpreter backtracks on the heap, so it copes with long texts. */
	if (code == PCRE2_ERROR_JIT_STACKLIMIT)
		code = pcre2_match(regex->code, (PCRE2_SPTR)subject.ptr, subject.len, 0,
				   PCRE2_NO_JIT, regex->match, NULL);
	if (code >= PCRE2_ERROR_NOMATCH)
		return code >= 0 ? REGEX_MATCH : REGEX_NO_MATCH;
	error_format(error, buf_str(&regex->origin.file), regex->origin.line,
		     "cannot tell whether '%.*s' matches '%.*s': ",
		     STR_ARG(buf_str(&regex->origin.message)), STR_ARG(text));
	add_reason(&error->message, code);
	return REGEX_TROUBLE;
}

struct pairs regex_needed_pairs(const struct regex *regex)
{
	return regex->needed;
}

void regex_free(struct regex *regex)
{
	if (!regex)
		return;
	pcre2_match_data_free(regex->match);
	pcre2_code_free(regex->code);
	error_free(&regex->origin);
	buf_free(&regex->mended);
	free(regex);
}
