#include "regex/counted_loops.h"

#include <inttypes.h>

#include "regex/pattern_tokens.h"

/* Up to these counts, a repeat stays as it is. A counter would not work in a lookbehind. */
enum { MOST_COPIES_OF_GROUP = 4, MOST_COPIES_OF_CHARACTER = 65535 };

enum callout { CALLOUT_START = 's', CALLOUT_NEXT = 'n', CALLOUT_END = 'e', CALLOUT_UNDO = 'u' };

struct repeat {
	uint64_t least, most;
	char mode; /* '?' if it is lazy, '+' if it is possessive, or NUL */
	size_t length;
};

/* The text starts with a count of `length` bytes, whose brace ends each number in it. */
static struct repeat read_repeat(struct str text, size_t length)
{
	char *end;
	struct repeat repeat = {strtoull(text.ptr + 1, &end, 10), .length = length};

	repeat.most = *end == '}'     ? repeat.least
		      : end[1] == '}' ? UINT64_MAX
				      : strtoull(end + 1, NULL, 10);
	if (char_in(str_at(text, length), "?+"))
		repeat.mode = text.ptr[repeat.length++];
	return repeat;
}

static bool needs_counter(struct repeat repeat, bool is_group)
{
	uint64_t copies = repeat.most == UINT64_MAX ? repeat.least : repeat.most;

	return repeat.least <= repeat.most &&
	       copies > (is_group ? MOST_COPIES_OF_GROUP : MOST_COPIES_OF_CHARACTER);
}

static void add_callout(struct buf *out, enum callout callout, size_t counter, uint64_t bound)
{
	buf_printf(out, "(?C{%c%zu %" PRIu64 "})", callout, counter, bound);
	if (callout != CALLOUT_END)
		buf_printf(out, "(?:|(?C{%c%zu})(*F))", CALLOUT_UNDO, counter);
}

/* Puts the loop around what `out` holds from `start` on. */
static void add_loop(struct buf *out, size_t start, struct repeat repeat, size_t counter)
{
	struct buf body = {0};

	buf_add(&body, str_skip(buf_str(out), start));
	out->len = start;
	buf_add_cstr(out, repeat.mode == '+' ? "(?>" : "(?:");
	add_callout(out, CALLOUT_START, counter, 0);
	buf_add_cstr(out, "(?:");
	add_callout(out, CALLOUT_NEXT, counter, repeat.most);
	buf_add(out, buf_str(&body));
	buf_add_cstr(out, repeat.mode == '?' ? ")*?" : ")*");
	add_callout(out, CALLOUT_END, counter, repeat.least);
	buf_add_char(out, ')');
	buf_free(&body);
}

size_t counted_loops_rewrite(struct str pattern, struct buf *out)
{
	VEC(size_t) open_groups = {0};
	size_t atom = 0; /* where the latest one starts in `out` */
	size_t counters = 0;
	bool is_group = false;

	while (pattern.len) {
		size_t length = pattern_count_length(pattern);
		struct repeat repeat = length ? read_repeat(pattern, length) : (struct repeat){0};

		if (needs_counter(repeat, is_group)) {
			add_loop(out, atom, repeat, counters++);
			pattern = str_skip(pattern, repeat.length);
			continue;
		}
		is_group = pattern.ptr[0] == ')' && open_groups.count;
		atom = is_group ? open_groups.at[--open_groups.count] : out->len;
		if (pattern.ptr[0] == '(')
			VEC_PUSH(open_groups, out->len);
		length = pattern_token_length(pattern);
		buf_add(out, (struct str){pattern.ptr, length});
		pattern = str_skip(pattern, length);
	}
	free(open_groups.at);
	return counters;
}

bool counted_loops_step(loop_counter *counters, const char *callout, size_t position)
{
	char *rest;
	loop_counter *counter = &counters[strtoull(callout + 1, &rest, 10)];
	uint64_t bound = strtoull(rest, NULL, 10);
	struct loop_state state = {0, position};

	if (callout[0] != CALLOUT_START)
		state = counter->at[counter->count - 1];
	if (callout[0] == CALLOUT_UNDO) {
		counter->count--;
		return true;
	}
	/* After a round that matched nothing, the missing ones can do the same. */
	if (callout[0] == CALLOUT_END)
		return state.rounds >= bound || (state.rounds && state.round_start == position);
	if (callout[0] == CALLOUT_NEXT && state.rounds++ == bound)
		return false;
	VEC_PUSH(*counter, (struct loop_state){state.rounds, position});
	return true;
}
