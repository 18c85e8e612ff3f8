#include "metrics/metric_check.h"

#include "base/filename.h"
#include "metrics/guard_check.h"
#include "metrics/panel.h"
#include "metrics/peak_check.h"
#include "metrics/unit_check.h"
#include "row/path.h"

/* One metric while it is checked. */
struct metric_visit {
	struct metric_checker *checker;
	struct architecture *architecture;
	const struct node *metric;
	const struct equation_scope *scope; /* NULL in a panel */
	struct str name;
	const struct node *unit; /* NULL once a value has been held against it */
	uint32_t line;           /* of the column that is being checked */
	bool needs_level, has_peak;
	bool is_empirical; /* the column that is being checked */
	struct siblings siblings;
	struct metric_peak peak;
};

void metric_checker_start(struct metric_checker *checker, const struct known_names *known_names,
			  struct findings *findings)
{
	*checker = (struct metric_checker){
		known_names, findings,
		.linter = {findings, known_names->lists[NAMES_FUNCTIONS].names}};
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

	buf_set(&checker->subject, visit->name);
	if (column) {
		buf_add_cstr(&checker->subject, visit->name.len ? ", " : "");
		segment_decode(&checker->subject, node_key(column));
	}
	checker->findings->subject = buf_str(&checker->subject);
	return checker->findings;
}

static const struct node *skip_settings(const struct node *entry)
{
	while (entry && panel_is_setting(entry))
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

static void check_columns(const struct metric_visit *visit, struct table_header header)
{
	const struct node *extra = header.allows_unit ? node_get(visit->metric, "unit") : NULL;
	const struct node *first_own = skip_settings(node_first(visit->metric));
	const struct node *first_wanted = skip_settings(node_next(header.name_column));
	const struct node *own = first_own;
	const struct node *wanted = first_wanted;
	struct buf *text;

	while (own && (own == extra || (wanted && str_equal(node_key(own), node_key(wanted))))) {
		if (own != extra)
			wanted = skip_settings(node_next(wanted));
		own = skip_settings(node_next(own));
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

/* An architecture that the definitions lack is one finding, which belongs to no metric. */
static bool has_counter_definitions(const struct metric_visit *visit)
{
	struct architecture *architecture = visit->architecture;
	const struct findings *usual = visit->checker->findings;

	if (architecture->counters != COUNTERS_UNASKED)
		return architecture->counters == COUNTERS_DEFINED;
	if (known_names_has_architecture(visit->checker->known_names, architecture->name)) {
		architecture->counters = COUNTERS_DEFINED;
	} else {
		struct findings findings = {usual->handle, usual->context, usual->file,
					    .owner.architecture = architecture->name};

		architecture->counters = COUNTERS_UNDEFINED;
		findings_add(&findings, LINT_COUNTER, visit->line,
			     "the counter definitions lack %.*s, so its counters are not checked",
			     STR_ARG(architecture->name));
		findings_free(&findings);
	}
	return architecture->counters == COUNTERS_DEFINED;
}

static void check_name(void *context, struct str name)
{
	struct metric_visit *visit = context;
	struct metric_checker *checker = visit->checker;
	const struct known_names *known_names = checker->known_names;

	if (str_starts(name, STR("$"))) {
		known_names_check_variable(known_names, name, checker->findings, visit->line);
		visit->is_empirical |= visit->has_peak &&
				       known_names_has(known_names, NAMES_EMPIRICAL_PEAKS, name);
		return;
	}
	if (!known_names_is_counter(known_names, name))
		return;
	if (known_names->knows_counters && has_counter_definitions(visit))
		known_names_check_counter(known_names, visit->architecture->name, name,
					  checker->findings, visit->line);
	if (visit->has_peak)
		VEC_PUSH(visit->peak.counters, arena_copy(&checker->scratch, name));
	if (visit->needs_level && known_names_has(known_names, NAMES_LEVEL_COUNTERS, name)) {
		visit->needs_level = false;
		findings_add(checker->findings, LINT_LEVEL, visit->line,
			     "%.*s needs a coll_level in its metric", STR_ARG(name));
	}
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

/* What the metric's other rules need of an equation, while its tree is at hand. */
static void check_role(struct metric_visit *visit, struct str key, const struct expr *tree)
{
	static const char *const in_the_unit[] = {"value", "formula", "avg", "min",
						  "max",   "expr",    NULL};
	struct metric_checker *checker = visit->checker;
	struct sampled_column *sampled = NULL;

	if (str_is(key, "peak")) {
		peak_check_constants(tree, checker->findings, visit->line);
		sampled = &visit->peak.peak;
	} else if (str_is(key, "pop")) {
		sampled = &visit->peak.pop;
	} else if (str_is(key, "value") || str_is(key, "formula")) {
		sampled = &visit->peak.value;
	}
	if (sampled && visit->has_peak)
		*sampled =
			(struct sampled_column){samples_of(tree), visit->is_empirical, visit->line};
	if (visit->unit && str_lookup(key, in_the_unit) >= 0) {
		unit_check_value(checker->known_names, visit->unit, tree,
				 about(visit, visit->unit));
		visit->unit = NULL;
	}
}

static void check_equation(struct metric_visit *visit, const struct node *column,
			   struct str equation)
{
	struct metric_checker *checker = visit->checker;
	struct normalizer *normalizer = &checker->normalizer;

	about(visit, column);
	visit->line = column->line;
	visit->is_empirical = false;
	if (!normalize(normalizer, equation)) {
		report_malformed(checker->findings, column->line, equation, normalizer->fault);
		return;
	}
	if (lint_equation(&checker->linter, normalizer->tree, node_key(column), column->line,
			  &visit->siblings) &&
	    str_contains(equation, STR("else")))
		guard_check(checker->known_names, normalizer->tree, checker->findings,
			    column->line);
	equation_each_name(normalizer->tree, &normalizer->arena, check_name, visit);
	check_role(visit, node_key(column), normalizer->tree);
}

struct str metric_equation(const struct known_names *known_names, const struct node *column)
{
	struct str text = str_trim(node_value(column));

	if (!node_has_text(column) || column->type == TYPE_BOOL || node_tag(column).len ||
	    panel_is_setting(column) || equation_is_literal(text) ||
	    known_names_has(known_names, NAMES_TEXT_COLUMNS, node_key(column)))
		return STR_NONE;
	return text;
}

static bool is_in_scope(const struct metric_visit *visit, const struct node *column)
{
	struct buf path = {0};
	bool is_in;

	if (!visit->scope)
		return true;
	if (!equation_scope_has_key(visit->scope, node_key(column)))
		return false;
	node_add_path(&path, column);
	is_in = equation_scope_holds(visit->scope, &(struct row){.path = buf_str(&path),
								 .type = TYPE_STR,
								 .value = node_value(column)});
	buf_free(&path);
	return is_in;
}

static void check_column(struct metric_visit *visit, const struct node *column)
{
	const struct known_names *known_names = visit->checker->known_names;
	struct str equation = metric_equation(known_names, column);

	if (str_is(node_key(column), "unit") || str_is(node_key(column), "units"))
		unit_check_form(known_names, column, about(visit, column));
	else if (equation.len && is_in_scope(visit, column))
		check_equation(visit, column, equation);
}

/* The caller has set the members up to the name. */
static void check_metric(struct metric_visit *visit, struct table_header header)
{
	struct metric_checker *checker = visit->checker;
	const struct node *metric = visit->metric;
	struct metric_peak *peak = &visit->peak;
	const struct node *unit = panel_unit(metric);

	visit->unit = node_has_text(unit) && !equation_is_literal(node_value(unit)) ? unit : NULL;
	visit->needs_level = !visit->scope && node_get_text(metric, "coll_level").len == 0;
	visit->has_peak = node_get(metric, "peak") != NULL;
	visit->siblings.arena = &checker->scratch;
	peak->value.samples = peak->peak.samples = peak->pop.samples = samples_of(NULL);
	checker->findings->owner.metric = visit->name;
	if (header.name_column && panel_is_metric(metric))
		check_columns(visit, header);
	FOR_CHILDREN (column, metric)
		check_column(visit, column);
	if (!visit->scope && samples_are_known(&peak->peak.samples))
		peak_check_namesakes(peak, visit->name, visit->architecture,
				     about(visit, node_get(metric, "peak")));
	if (samples_are_known(&peak->pop.samples))
		peak_check_pop(peak, about(visit, node_get(metric, "pop")));
	checker->findings->subject = checker->findings->owner.metric = STR_NONE;
	free(peak->counters.at);
	arena_reset(&checker->scratch);
}

void metric_check(struct metric_checker *checker, struct architecture *architecture,
		  struct table_header header, const struct node *metric)
{
	check_metric(&(struct metric_visit){checker, architecture, metric, NULL,
					    node_key_text(&checker->scratch, metric)},
		     header);
}

/* Its keys from the root on, with slashes between them. */
static void add_keys(struct buf *name, const struct node *node)
{
	if (!node->parent)
		return;
	add_keys(name, node->parent);
	buf_add_cstr(name, name->len ? "/" : "");
	segment_decode(name, node_key(node));
}

static bool check_mappings(const struct metric_visit *start, const struct node *node)
{
	struct finding_owner owner = start->checker->findings->owner;
	struct metric_visit visit = *start;
	struct buf name = {0};
	bool is_metric = false;
	bool is_left_out = false;
	bool holds_metrics = false;

	FOR_CHILDREN (child, node)
		if (node_has_text(child) && equation_scope_has_key(start->scope, node_key(child)))
			*(is_in_scope(start, child) ? &is_metric : &is_left_out) = true;
	if (is_metric || is_left_out)
		add_keys(&name, node);
	visit.metric = node;
	visit.name = owner.metric = buf_str(&name);
	if (is_left_out)
		architecture_leave_out(start->architecture, owner);
	if (is_metric)
		check_metric(&visit, (struct table_header){0});
	buf_free(&name);
	FOR_CHILDREN (child, node)
		if (node_is_collection(child) && !str_is(node_key(child), "header"))
			holds_metrics |= check_mappings(start, child);
	return is_metric || holds_metrics;
}

bool metric_check_layout(struct metric_checker *checker, struct architecture *architecture,
			 const struct equation_scope *scope, const struct node *root)
{
	checker->findings->file = architecture->file;
	checker->findings->owner =
		(struct finding_owner){architecture->name, filename_last(architecture->file)};
	return check_mappings(&(struct metric_visit){checker, architecture, .scope = scope}, root);
}
