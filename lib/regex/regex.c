#include "regex/regex.h"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

#include "base/mem.h"
#include "base/utf8.h"
#include "regex/counted_loops.h"
#include "regex/python_dialect.h"

/* Auto-possessification is off, because with it PCRE2 10.42 does not find a+(?:b)?+a in "aa". */
#define COMPILE_FLAGS \
	(PCRE2_UTF | PCRE2_ALT_CIRCUMFLEX | PCRE2_NEVER_BACKSLASH_C | PCRE2_NO_AUTO_POSSESS)

struct regex {
	pcre2_code *code;
	bool has_jit;
	size_t counters; /* see counted_loops.h */
	struct bigram_filter needed;
	struct error origin; /* the pattern and its place, for messages */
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
static uint32_t flags_for(const struct regex_dialect *dialect, struct str translated)
{
	return COMPILE_FLAGS | (dialect->unset_group_is_empty ? PCRE2_MATCH_UNSET_BACKREF : 0) |
	       (dialect->dollar_is_very_end ? PCRE2_DOLLAR_ENDONLY : 0) |
	       (str_contains(translated, STR("(?=")) ? PCRE2_NO_START_OPTIMIZE : 0);
}

/* Returns PCRE2's code, which means nothing if regex->code is set. */
static int compile(struct regex *regex, const struct regex_dialect *dialect, struct str text)
{
	PCRE2_SIZE offset;
	int code;

	regex->code = pcre2_compile((PCRE2_SPTR)text.ptr, text.len, flags_for(dialect, text), &code,
				    &offset, NULL);
	return code;
}

static bool is_too_large(int code)
{
	return code == PCRE2_ERROR_PATTERN_TOO_LARGE || code == PCRE2_ERROR_QUANTIFIER_TOO_BIG;
}

/* Sets regex->code, or else the fault. Returns the code if it was PCRE2 that refused. */
static int build(struct regex *regex, const struct regex_dialect *dialect, struct str pattern,
		 struct buf *fault)
{
	struct buf translated = {0};
	struct buf counted = {0};
	int code = 0;

	if (utf8_valid_length(pattern) < pattern.len)
		buf_add_cstr(fault, "it is not UTF-8");
	else if (dialect->translate(pattern, &translated, &regex->needed, fault))
		code = compile(regex, dialect, buf_str(&translated));
	if (is_too_large(code)) {
		regex->counters = counted_loops_rewrite(buf_str(&translated), &counted);
		code = compile(regex, dialect, buf_str(&counted));
	}
	if (code && !regex->code)
		add_reason(fault, code);
	buf_free(&translated);
	buf_free(&counted);
	return code;
}

struct regex *regex_compile_in(const struct regex_dialect *dialect, struct str pattern,
			       struct str file, uint32_t line, struct error *error)
{
	struct regex *regex = mem_zeroed(1, sizeof(*regex));
	struct buf fault = {0};

	build(regex, dialect, pattern, &fault);
	if (!regex->code) {
		error_format(error, file, line, "bad regular expression '%.*s': %s",
			     STR_ARG(pattern), buf_cstr(&fault));
		buf_free(&fault);
		free(regex);
		return NULL;
	}
	error_format(&regex->origin, file, line, "%.*s", STR_ARG(pattern));
	regex->has_jit = pcre2_jit_compile(regex->code, PCRE2_JIT_COMPLETE) == 0;
	return regex;
}

bool regex_is_well_formed(const struct regex_dialect *dialect, struct str pattern)
{
	struct regex regex = {0};
	struct buf fault = {0};
	int code = build(&regex, dialect, pattern, &fault);
	bool is_compiled = regex.code != NULL;

	pcre2_code_free(regex.code);
	buf_free(&fault);
	return is_compiled || is_too_large(code) || code == PCRE2_ERROR_LOOKBEHIND_NOT_FIXED_LENGTH;
}

struct regex *regex_compile(struct str pattern, struct str file, uint32_t line, struct error *error)
{
	static const struct regex_dialect python = {.translate = python_translate};

	return regex_compile_in(&python, pattern, file, line, error);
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

static pcre2_match_data *new_match(uint32_t groups)
{
	pcre2_match_data *match = pcre2_match_data_create(groups + 1, NULL);

	if (!match)
		mem_exhausted();
	return match;
}

static int run_with(const struct regex *regex, struct str subject, size_t start, uint32_t flags,
		    pcre2_match_data *match, pcre2_match_context *context)
{
	int code = PCRE2_ERROR_JIT_STACKLIMIT;

	if (regex->has_jit)
		code = pcre2_jit_match(regex->code, (PCRE2_SPTR)subject.ptr, subject.len, start,
				       flags, match, context);
	/* The interpreter backtracks on the heap, so it copes with long texts. */
	if (code == PCRE2_ERROR_JIT_STACKLIMIT)
		code = pcre2_match(regex->code, (PCRE2_SPTR)subject.ptr, subject.len, start,
				   flags | PCRE2_NO_JIT | PCRE2_NO_UTF_CHECK, match, context);
	return code;
}

static int count_round(pcre2_callout_block *callout, void *counters)
{
	return !counted_loops_step(counters, (const char *)callout->callout_string,
				   callout->current_position);
}

/* Returns PCRE2's code. The subject must be valid UTF-8. */
static int run(const struct regex *regex, struct str subject, size_t start, uint32_t flags,
	       pcre2_match_data *match)
{
	pcre2_match_context *context;
	loop_counter *counters;
	int code;

	if (regex->counters == 0)
		return run_with(regex, subject, start, flags, match, NULL);
	context = pcre2_match_context_create(NULL);
	if (!context)
		mem_exhausted();
	counters = mem_zeroed(regex->counters, sizeof(*counters));
	pcre2_set_callout(context, count_round, counters);
	code = run_with(regex, subject, start, flags, match, context);
	for (size_t i = 0; i < regex->counters; i++)
		free(counters[i].at);
	free(counters);
	pcre2_match_context_free(context);
	return code;
}

static enum regex_result result_of(const struct regex *regex, int code, struct str text,
				   struct error *error)
{
	if (code >= PCRE2_ERROR_NOMATCH)
		return code >= 0 ? REGEX_MATCH : REGEX_NO_MATCH;
	error_format(error, buf_str(&regex->origin.file), regex->origin.line,
		     "cannot tell whether '%.*s' matches '%.*s': ",
		     STR_ARG(buf_str(&regex->origin.message)), STR_ARG(text));
	add_reason(&error->message, code);
	return REGEX_TROUBLE;
}

enum regex_result regex_search(const struct regex *regex, struct str text, struct error *error)
{
	pcre2_match_data *match = new_match(0);
	struct buf mended = {0};
	int code = run(regex, mend(&mended, text), 0, 0, match);

	pcre2_match_data_free(match);
	buf_free(&mended);
	return result_of(regex, code, text, error);
}

uint32_t regex_group_count(const struct regex *regex)
{
	uint32_t count = 0;

	pcre2_pattern_info(regex->code, PCRE2_INFO_CAPTURECOUNT, &count);
	return count;
}

int regex_group_number(const struct regex *regex, const char *name)
{
	int number = pcre2_substring_number_from_name(regex->code, (PCRE2_SPTR)name);

	return number < 0 ? -1 : number;
}

enum regex_result regex_find_all(const struct regex *regex, struct str text,
				 regex_match_handler *handle, void *context, struct error *error)
{
	size_t count = (size_t)regex_group_count(regex) + 1;
	pcre2_match_data *match = new_match(regex_group_count(regex));
	const PCRE2_SIZE *ends = pcre2_get_ovector_pointer(match);
	struct str *groups = mem_zeroed(count, sizeof(*groups));
	int code = run(regex, text, 0, 0, match);
	bool found = code >= 0;

	while (code >= 0) {
		for (size_t i = 0; i < count; i++)
			groups[i] = i < (size_t)code && ends[2 * i] != PCRE2_UNSET
					    ? str_slice(text, ends[2 * i], ends[2 * i + 1])
					    : STR_NONE;
		handle(context, groups);
		code = run(regex, text, ends[1], groups[0].len ? 0 : PCRE2_NOTEMPTY_ATSTART, match);
	}
	pcre2_match_data_free(match);
	free(groups);
	return found && code == PCRE2_ERROR_NOMATCH ? REGEX_MATCH
						    : result_of(regex, code, text, error);
}

size_t regex_piece_end(struct str text, size_t at)
{
	if (str_at(text, at) != '[')
		return at + (str_at(text, at) == '\\');
	at += 1 + (str_at(text, at + 1) == '^');
	do
		at += str_at(text, at) == '\\' ? 2 : 1;
	while (at < text.len && text.ptr[at] != ']');
	return at;
}

struct bigram_filter regex_needed_bigrams(const struct regex *regex)
{
	return regex->needed;
}

void regex_free(struct regex *regex)
{
	if (!regex)
		return;
	pcre2_code_free(regex->code);
	error_free(&regex->origin);
	free(regex);
}
