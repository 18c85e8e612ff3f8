#include "metrics/metric_check.h"

#include <math.h>

#include "metrics/equation.h"
#include "metrics/equation_samples.h"
#include "metrics/panel.h"
#include "row/path.h"

/* It holds the running sum of whichever counter the metric's coll_level names. */
#define LEVEL_COUNTER "SQ_ACCUM_PREV_HIRES"

enum { COLUMN_VALUE, COLUMN_PEAK, COLUMN_POP, SAMPLED_COLUMNS };

static const char *const sampled_columns[] = {"value", "peak", "pop", NULL};

/* One metric while it is checked. */
struct metric_visit {
	struct metric_checker *checker;
	struct architecture *architecture;
	const struct node *metric;
	uint32_t line; /* of the column that is being checked */
	bool needs_level, has_peak;
	struct siblings siblings;
	struct samples samples[SAMPLED_COLUMNS];
};

/* The first peak of the metrics of one name. */
struct known_peak {
	struct str name;
	struct samples samples;
	struct str file;
	uint32_t line;
};

void metric_checker_start(struct metric_checker *checker, const struct known_names *known_names,
			  struct findings *findings)
{
	*checker = (struct metric_checker){known_names, findings,
					   .linter = {findings, known_names->functions.names}};
}

void metric_checker_free(struct metric_checker *checker)
{
	linter_free(&checker->linter);
	normalizer_free(&checker->normalizer);
	arena_free(&checker->scratch);
	buf_free(&checker->subject);
}

/* Findings will start with the metric's name and, unless it is NULL, the column's. */
static struct findings *about(const struct metric_visit *visit, const struct node *column)
{
	struct metric_checker *checker = visit->checker;

	checker->subject.len = 0;
	segment_decode(&checker->subject, node_key(visit->metric));
	if (column) {
		buf_add(&checker->subject, STR(", "));
		segment_decode(&checker->subject, node_key(column));
	}
	checker->findings->subject = buf_str(&checker->subject);
	return checker->findings;
}

/* These keys say how to collect or name a metric, and fill no column. */
static bool is_setting(const struct node *entry)
{
	return str_is(node_key(entry), "coll_level") || str_is(node_key(entry), "alias");
}

static const struct node *skip_settings(const struct node *entry)
{
	while (entry && is_setting(entry))
		entry = node_next(entry);
	return entry;
}

static void add_columns(struct buf *text, const struct node *column)
{
	if (!column)
		buf_add_cstr(text, "no columns");
	while (column) {
		segment_decode(text, node_key(column));
		column = skip_settings(node_next(column));
		buf_add_cstr(text, column ? ", " : "");
	}
}

static void check_columns(const struct metric_visit *visit, const struct node *name_column)
{
	const struct node *first_own = skip_settings(node_first(visit->metric));
	const struct node *first_wanted = skip_settings(node_next(name_column));
	const struct node *own = first_own;
	const struct node *wanted = first_wanted;
	struct buf *text;

	while (own && wanted && str_equal(node_key(own), node_key(wanted))) {
		own = skip_settings(node_next(own));
		wanted = skip_settings(node_next(wanted));
	}
	if (!own && !wanted)
		return;
	text = findings_begin(about(visit, NULL));
	buf_add_cstr(text, "the metric has ");
	add_columns(text, first_own);
	buf_add_cstr(text, " but the header has ");
	add_columns(text, first_wanted);
	findings_end(visit->checker->findings, LINT_COLUMNS, (own ? own : visit->metric)->line);
}

static void check_name(void *context, struct str name)
{
	struct metric_visit *visit = context;
	struct metric_checker *checker = visit->checker;

	known_names_check(checker->known_names, visit->architecture->name, name, checker->findings,
			  visit->line);
	if (visit->needs_level && str_is(name, LEVEL_COUNTER)) {
		visit->needs_level = false;
		findings_add(checker->findings, LINT_LEVEL, visit->line,
			     LEVEL_COUNTER " needs a coll_level in its metric");
	}
}

/* The $variable that the text starts with. */
static struct str leading_variable(struct str text)
{
	size_t end = 1;

	while (char_is_alnum(str_at(text, end)) || str_at(text, end) == '_')
		end++;
	return (struct str){text.ptr, end};
}

static void check_unit(struct metric_visit *visit, const struct node *column)
{
	struct findings *findings = about(visit, column);
	struct str unit = node_value(column);
	bool uses_norm_unit = false;
	struct str words;

	for (size_t at = 0; at < unit.len; at++) {
		struct str variable;

		if (unit.ptr[at] != '$')
			continue;
		variable = leading_variable(str_skip(unit, at));
		uses_norm_unit |= str_is(variable, "$normUnit");
		if (variable.len > 1)
			check_name(visit, variable);
	}
	if (uses_norm_unit && !panel_unit_is_normalized(unit, &words))
		findings_add(findings, LINT_UNIT, column->line,
			     "'%.*s' must have the form (Words + $normUnit)", STR_ARG(unit));
}

static void report_malformed(struct findings *findings, uint32_t line, struct str equation,
			     struct expr_fault fault)
{
	struct buf *text = findings_begin(findings);

	buf_printf(text, "malformed equation: %s", fault.reason);
	if (fault.at < equation.len)
		buf_printf(text, " at '%.*s'", STR_ARG(equation_excerpt(equation, fault.at)));
	else
		buf_add_cstr(text, " at the end");
	findings_end(findings, LINT_SYNTAX, line);
}

static void check_equation(struct metric_visit *visit, const struct node *column)
{
	struct metric_checker *checker = visit->checker;
	struct normalizer *normalizer = &checker->normalizer;
	struct str equation = str_trim(node_value(column));
	int sampled = str_lookup(node_key(column), sampled_columns);

	if (column->type == TYPE_BOOL || node_tag(column).len || equation_is_literal(equation))
		return;
	about(visit, column);
	if (!normalize(normalizer, equation)) {
		report_malformed(checker->findings, column->line, equation, normalizer->fault);
		return;
	}
	lint_equation(&checker->linter, normalizer->tree, node_key(column), column->line,
		      &visit->siblings);
	equation_each_name(normalizer->tree, &normalizer->arena, check_name, visit);
	if (sampled >= 0 && visit->has_peak)
		visit->samples[sampled] = samples_of(normalizer->tree);
}

static void check_column(struct metric_visit *visit, const struct node *column)
{
	struct str key = node_key(column);

	visit->line = column->line;
	if (!node_has_text(column) || is_setting(column))
		return;
	if (str_is(key, "unit") || str_is(key, "units"))
		check_unit(visit, column);
	else if (!vocabulary_is_text_column(visit->checker->known_names, key))
		check_equation(visit, column);
}

/* A constant ratio shows which factor is wrong. */
static struct buf *begin_mismatch(struct findings *findings, double ratio)
{
	struct buf *text = findings_begin(findings);

	if (isnan(ratio))
		buf_add_cstr(text, "this differs from ");
	else
		buf_printf(text, "this is %.7g times ", ratio);
	return text;
}

static void check_pop(const struct metric_visit *visit)
{
	const struct node *pop = node_get(visit->metric, "pop");
	const struct samples *samples = visit->samples;
	struct samples expected;
	double ratio;

	for (unsigned i = 0; i < SAMPLE_POINTS; i++)
		expected.at[i] = 100 * samples[COLUMN_VALUE].at[i] / samples[COLUMN_PEAK].at[i];
	if (!samples_differ(&samples[COLUMN_POP], &expected, &ratio))
		return;
	buf_add_cstr(begin_mismatch(about(visit, pop), ratio), "100 * value / peak");
	findings_end(visit->checker->findings, LINT_PEAK, pop->line);
}

static void check_peak(const struct metric_visit *visit)
{
	struct architecture *architecture = visit->architecture;
	const struct node *peak = node_get(visit->metric, "peak");
	const struct samples *samples = &visit->samples[COLUMN_PEAK];
	struct known_peak *first = table_intern(&architecture->peaks, architecture->arena,
						node_key(visit->metric), sizeof(*first));
	double ratio;

	if (first->file.len == 0)
		*first = (struct known_peak){first->name, *samples, architecture->file, peak->line};
	if (!samples_differ(samples, &first->samples, &ratio))
		return;
	buf_printf(begin_mismatch(about(visit, peak), ratio), "its peak at %.*s:%u",
		   STR_ARG(first->file), first->line);
	findings_end(visit->checker->findings, LINT_PEAK, peak->line);
}

void metric_check(struct metric_checker *checker, struct architecture *architecture,
		  const struct node *name_column, const struct node *metric)
{
	struct metric_visit visit = {
		checker,
		architecture,
		metric,
		.needs_level = panel_text(metric, "coll_level").len == 0,
		.has_peak = node_get(metric, "peak") != NULL,
		.siblings.arena = &checker->scratch,
	};

	for (int i = 0; i < SAMPLED_COLUMNS; i++)
		visit.samples[i] = samples_of(NULL);
	if (name_column && panel_is_metric(metric))
		check_columns(&visit, name_column);
	FOR_CHILDREN (column, metric)
		check_column(&visit, column);
	if (samples_are_known(&visit.samples[COLUMN_PEAK])) {
		check_peak(&visit);
		check_pop(&visit);
	}
	checker->findings->subject = STR_NONE;
	arena_reset(&checker->scratch);
}
