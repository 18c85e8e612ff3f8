#include "metrics/peak_check.h"

#include <math.h>

#include "metrics/equation.h"

/* Of the unrelated metrics that have one name. More are not kept, so that the time stays linear. */
enum { MOST_NAMESAKES = 64 };

struct known_peak {
	struct sampled_column peak;
	struct table counters;
	struct str file;
	struct known_peak *next;
};

struct namesakes {
	struct str name;
	struct known_peak *first;
};

static bool is_power_of_two(uint64_t number)
{
	return (number & (number - 1)) == 0;
}

/* The power of two that the number is a slip for, or 0. */
static uint64_t unswap_digits(uint64_t number)
{
	for (uint64_t place = 1; place * 10 <= number && !is_power_of_two(number); place *= 10) {
		uint64_t low = number / place % 10;
		uint64_t high = number / place / 10 % 10;
		uint64_t swapped = number - (high * 10 + low) * place + (low * 10 + high) * place;

		/* A swap that leaves a leading zero, as of 40, is no slip. */
		if (swapped >= place * 10 && is_power_of_two(swapped))
			return swapped;
	}
	return 0;
}

void peak_check_constants(const struct expr *peak, struct findings *findings, uint32_t line)
{
	double value = peak->kind == EXPR_NUMBER ? equation_number(peak) : 0;
	uint64_t meant = value < 1e15 && value == floor(value) ? unswap_digits((uint64_t)value) : 0;

	if (meant)
		findings_add(findings, LINT_CONSTANT, line,
			     "%.0f looks like %.0f with two digits swapped", value, (double)meant);
	for (const struct expr *operand = peak->first; operand; operand = operand->next)
		if (operand->op != OP_IF && (operand->first || peak->kind != EXPR_SUM))
			peak_check_constants(operand, findings, line);
}

void peak_check_pop(const struct metric_peak *metric, struct findings *findings)
{
	struct samples expected;
	struct buf *text;
	double ratio;

	for (unsigned i = 0; i < SAMPLE_POINTS; i++)
		expected.at[i] = 100 * metric->value.samples.at[i] / metric->peak.samples.at[i];
	if (metric->pop.is_empirical != (metric->peak.is_empirical || metric->value.is_empirical) ||
	    !samples_differ(&metric->pop.samples, &expected, &ratio))
		return;
	text = findings_begin(findings);
	samples_describe_difference(text, ratio);
	buf_add_cstr(text, "100 * value / peak");
	findings_end(findings, LINT_PEAK, metric->pop.line);
}

/* Two metrics without any counter have nothing but their name to go by. */
static bool measure_the_same(const struct metric_peak *metric, const struct known_peak *known)
{
	if (metric->peak.is_empirical != known->peak.is_empirical)
		return false;
	for (size_t i = 0; i < metric->counters.count; i++)
		if (table_find(&known->counters, metric->counters.at[i]))
			return true;
	return metric->counters.count == 0 && known->counters.count == 0;
}

static struct known_peak *keep(const struct metric_peak *metric, struct architecture *architecture)
{
	struct known_peak *known = ARENA_NEW(architecture->arena, struct known_peak);

	known->peak = metric->peak;
	known->file = architecture->file;
	for (size_t i = 0; i < metric->counters.count; i++)
		table_add_key(&known->counters, architecture->arena, metric->counters.at[i]);
	return known;
}

void peak_check_namesakes(const struct metric_peak *metric, struct str name,
			  struct architecture *architecture, struct findings *findings)
{
	struct namesakes *namesakes =
		table_intern(&architecture->peaks, architecture->arena, name, sizeof(*namesakes));
	struct known_peak **known = &namesakes->first;
	struct buf *text;
	double ratio;

	for (size_t i = 0; *known && !measure_the_same(metric, *known); known = &(*known)->next)
		if (++i == MOST_NAMESAKES)
			return;
	if (!*known)
		*known = keep(metric, architecture);
	if (!samples_differ(&metric->peak.samples, &(*known)->peak.samples, &ratio))
		return;
	text = findings_begin(findings);
	samples_describe_difference(text, ratio);
	buf_printf(text, "its peak at %.*s:%u", STR_ARG((*known)->file), (*known)->peak.line);
	findings_end(findings, LINT_PEAK, metric->peak.line);
}
