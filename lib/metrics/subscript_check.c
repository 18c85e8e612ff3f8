#include "metrics/subscript_check.h"

#include "base/mem.h"

/* With fewer distinct subscripts than this, a sum picks some channels on purpose. */
enum { FEWEST_SUBSCRIPTS = 4 };

/*
 * A sum counts as mistyped only if few subscripts are off: one too rare and one too frequent, and
 * one more of each for every this many. With more, it is taken as meant.
 */
enum { SUBSCRIPTS_PER_SLIP = 16 };

struct subscript_use {
	struct str counter;
	bool is_subtracted; /* counted apart, as "the sum of all, minus one" is no mistake */
	uint32_t index;
};

/* One counter's uses in one sum: a range of `summed`, in order of index. */
struct series {
	size_t start, end;
};

struct index_range {
	uint64_t low, high;
};

struct subscript_search {
	VEC(struct subscript_use) loose; /* in no sum so far that has many of their counter */
	VEC(struct subscript_use) summed;
	VEC(struct series) series;
	VEC(size_t) counts; /* for each index in the range that is being judged */
};

static int compare_counters(const struct subscript_use *a, const struct subscript_use *b)
{
	int order = str_compare(a->counter, b->counter);

	return order ? order : a->is_subtracted - b->is_subtracted;
}

static int compare_uses(const void *left, const void *right)
{
	const struct subscript_use *a = left;
	const struct subscript_use *b = right;
	int order = compare_counters(a, b);

	return order ? order : (a->index > b->index) - (a->index < b->index);
}

static void note_use(struct subscript_search *search, const struct expr *subscript,
		     bool is_subtracted)
{
	struct str brackets = subscript->first->next->text;
	struct subscript_use use = {subscript->first->text, is_subtracted, 0};

	if (subscript->first->kind == EXPR_NAME && subscript->first->next == subscript->last &&
	    str_to_u32(str_trim((struct str){brackets.ptr + 1, brackets.len - 2}), &use.index))
		VEC_PUSH(search->loose, use);
}

/* Returns the end of the sorted uses of the counter at `start`. */
static size_t counter_end(const struct subscript_search *search, size_t start, size_t *distinct)
{
	const struct subscript_use *uses = search->loose.at;
	size_t end = start + 1;

	*distinct = 1;
	for (; end < search->loose.count && compare_counters(&uses[end], &uses[start]) == 0; end++)
		*distinct += uses[end].index != uses[end - 1].index;
	return end;
}

/* Of the uses from `start` on, which lie in one sum, takes those that form series. */
static void take_series(struct subscript_search *search, size_t start)
{
	struct subscript_use *uses = search->loose.at;
	size_t kept = start;
	size_t distinct;

	qsort(uses + start, search->loose.count - start, sizeof(*uses), compare_uses);
	while (start < search->loose.count) {
		size_t end = counter_end(search, start, &distinct);
		size_t first = search->summed.count;

		for (; start < end; start++)
			if (distinct < FEWEST_SUBSCRIPTS)
				uses[kept++] = uses[start];
			else
				VEC_PUSH(search->summed, uses[start]);
		if (search->summed.count > first)
			VEC_PUSH(search->series, (struct series){first, search->summed.count});
	}
	search->loose.count = kept;
}

/* A sum in parentheses that is a term of another is a part of that one. */
static void collect(struct subscript_search *search, const struct expr *expr, bool is_term,
		    bool is_subtracted)
{
	size_t start = search->loose.count;

	if (expr->kind == EXPR_SUBSCRIPT)
		note_use(search, expr, is_subtracted);
	for (const struct expr *operand = expr->first; operand; operand = operand->next)
		if (operand->first)
			collect(search, operand, expr->kind == EXPR_SUM,
				is_subtracted != (operand->op == OP_SUBTRACT));
	if (expr->kind == EXPR_SUM && !is_term && search->loose.count - start >= FEWEST_SUBSCRIPTS)
		take_series(search, start);
}

static struct index_range range_of(const struct subscript_search *search, struct series series)
{
	return (struct index_range){search->summed.at[series.start].index,
				    search->summed.at[series.end - 1].index};
}

static struct index_range whole_range(const struct subscript_search *search)
{
	struct index_range whole = {UINT32_MAX, 0};

	for (size_t i = 0; i < search->series.count; i++) {
		struct index_range range = range_of(search, search->series.at[i]);

		whole.low = range.low < whole.low ? range.low : whole.low;
		whole.high = range.high > whole.high ? range.high : whole.high;
	}
	return whole;
}

/* False if most of the range is missing. */
static bool count_uses(struct subscript_search *search, struct series series,
		       struct index_range range)
{
	if (range.high - range.low >= 2 * (uint64_t)(series.end - series.start))
		return false;
	search->counts.count = 0;
	for (uint64_t index = range.low; index <= range.high; index++) {
		size_t start = series.start;

		while (series.start < series.end && search->summed.at[series.start].index == index)
			series.start++;
		VEC_PUSH(search->counts, series.start - start);
	}
	return true;
}

/* The count that more than half have, if any has: Boyer and Moore's majority vote. */
static size_t usual_count(const struct subscript_search *search)
{
	size_t usual = 0;
	size_t lead = 0;

	for (size_t i = 0; i < search->counts.count; i++) {
		if (lead == 0)
			usual = search->counts.at[i];
		lead = search->counts.at[i] == usual ? lead + 1 : lead - 1;
	}
	return usual;
}

static bool is_slip(const struct subscript_search *search, size_t usual)
{
	size_t most = 1 + search->counts.count / SUBSCRIPTS_PER_SLIP;
	size_t rarer = 0;
	size_t oftener = 0;

	for (size_t i = 0; i < search->counts.count; i++) {
		rarer += search->counts.at[i] < usual;
		oftener += search->counts.at[i] > usual;
	}
	return usual > 0 && rarer + oftener > 0 && rarer <= most && oftener <= most;
}

static void describe_count(struct buf *message, uint64_t index, size_t count)
{
	buf_printf(message, " [%u] ", (unsigned)index);
	if (count <= 2)
		buf_add_cstr(message, count == 0   ? "is missing"
				      : count == 1 ? "occurs once"
						   : "occurs twice");
	else
		buf_printf(message, "occurs %zu times", count);
}

static bool judge(struct subscript_search *search, struct series series, struct index_range range,
		  struct buf *message)
{
	const char *joint = ",";
	size_t usual;

	if (!count_uses(search, series, range))
		return false;
	usual = usual_count(search);
	if (!is_slip(search, usual))
		return false;
	buf_printf(message, "in the sum of %.*s[%u] to [%u]",
		   STR_ARG(search->summed.at[series.start].counter), (unsigned)range.low,
		   (unsigned)range.high);
	for (size_t i = 0; i < search->counts.count; i++) {
		if (search->counts.at[i] == usual)
			continue;
		buf_add_cstr(message, joint);
		describe_count(message, range.low + i, search->counts.at[i]);
		joint = " and";
	}
	return true;
}

bool subscripts_find_slip(const struct expr *tree, struct buf *message)
{
	struct subscript_search search = {0};
	struct index_range whole;
	bool found = false;

	collect(&search, tree, false, false);
	/* Only the equation's other sums can show that a first or last subscript is missing. */
	whole = whole_range(&search);
	for (size_t i = 0; i < search.series.count && !found; i++) {
		struct series series = search.series.at[i];

		found = judge(&search, series, whole, message) ||
			judge(&search, series, range_of(&search, series), message);
	}
	free(search.loose.at);
	free(search.summed.at);
	free(search.series.at);
	free(search.counts.at);
	return found;
}
