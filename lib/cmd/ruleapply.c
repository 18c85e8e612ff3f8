#include "cmd/ruleapply.h"

#include "cli/input.h"
#include "cli/pattern_arguments.h"
#include "cli/row_output.h"
#include "cli/stdout.h"
#include "cli/unmatched_patterns.h"
#include "row/path.h"
#include "rule/apply.h"

struct ruleapply_run {
	const struct ruleapply_options *options;
	struct applier applier;
	struct row_sink sink;
	struct unmatched_patterns unmatched;
};

static void explain(const struct node *node, const struct record *record, const struct rule *rule)
{
	struct buf text = {0};

	node_add_path(&text, node);
	buf_add(&text, text.len ? STR_NONE : PATH_ROOT);
	buf_add(&text, STR(": "));
	buf_add(&text, record->name);
	buf_add(&text, rule ? STR(": ") : STR(": no rule"));
	if (rule)
		rule_add_place(&text, rule);
	stdout_report(record->file, record->line, buf_str(&text));
	buf_free(&text);
}

static bool selects_something(const struct ruleapply_run *run, const struct tree *tree,
			      size_t index)
{
	const struct selector *selector = run->unmatched.patterns.at[index].selector;
	struct error ignored = {0};
	node_list found = {0};

	if (match_tests(tree, &run->applier.where, &ignored))
		match_selector(tree, selector, selector->steps.count, &found, &ignored);
	error_free(&ignored);
	free(found.at);
	return found.count > 0;
}

/* Rules that fire nowhere are reported by themselves, so only negated tests are watched here. */
static void watch_patterns(struct ruleapply_run *run)
{
	static const struct selector any_record;
	const selector_list *records = &run->applier.records;

	unmatched_start(&run->unmatched, &run->applier.where, false);
	for (size_t i = 0; i < records->count; i++)
		unmatched_add(&run->unmatched, &records->at[i]);
	if (records->count == 0)
		unmatched_add(&run->unmatched, &any_record);
}

static void note_matches(struct ruleapply_run *run, const struct tree *tree)
{
	negated_paths_search(&run->unmatched.negated, tree);
	if (!negated_paths_missing(&run->unmatched.negated))
		return;
	for (size_t i = 0; i < run->unmatched.patterns.count; i++)
		run->unmatched.patterns.at[i].matches += selects_something(run, tree, i);
	unmatched_offer_document(&run->unmatched, tree);
}

static void handle_document(void *context, struct tree *tree, struct arena *arena,
			    const struct config *config)
{
	struct ruleapply_run *run = context;
	struct error error = {0};

	(void)config;
	note_matches(run, tree);
	if (!applier_choose(&run->applier, tree, &error) ||
	    (!run->options->explain &&
	     !applier_write(&run->applier,
			    (struct row_writer){&run->sink, tree, arena, run->options->changed},
			    &error)))
		diag_report(&error);
}

static void pass_other_row(void *context, const struct row *row)
{
	const struct ruleapply_run *run = context;

	if (!run->options->explain && !run->options->changed)
		row_pass(row);
}

static bool load_rules(struct rules *rules, const struct ruleapply_options *options,
		       struct error *error)
{
	for (int side = SIDE_BOTH; side <= SIDE_TARGET; side++)
		for (size_t i = 0; i < options->dims[side].count; i++)
			if (!rules_add_argument(rules, (enum rule_side)side,
						options->dims[side].at[i], error))
				return false;
	for (size_t i = 0; i < options->configs.count; i++)
		if (!rules_add_file(rules, options->configs.at[i], error))
			return false;
	return true;
}

static void start(struct applier *applier, const struct ruleapply_options *options)
{
	int side = options->side ? str_lookup(str_from(options->side), side_names) : SIDE_BOTH;
	struct error error = {0};

	if (options->explain) {
		diag_set_forwarding(NULL);
		applier->explain = explain;
	}
	if (options->side && side <= SIDE_BOTH)
		options_refuse("--side takes baseline or target, not '%s'", options->side);
	applier->side = (enum rule_side)side;
	selectors_from_arguments(&applier->records, options->records);
	tests_from_arguments(&applier->where, options->where);
	segment_encode(&applier->name_field, str_from(options->name_field), false);
	if (!load_rules(&applier->rules, options, &error))
		diag_die_of(&error);
}

/* Under --strict, the error row keeps the rest of the pipe from writing. */
static void report_idle_rules(const struct ruleapply_run *run)
{
	const struct rules *rules = &run->applier.rules;
	struct buf message = {0};

	for (size_t i = 0; i < rules->list.count; i++) {
		const struct rule *rule = &rules->list.at[i];

		if (!rule_is_idle(rule, run->applier.side))
			continue;
		buf_set(&message, STR("the rule never fired: "));
		buf_add(&message, rule->shadowed_by ? STR("shadowed by ") : STR("unmatched"));
		if (rule->shadowed_by)
			rule_add_place(&message, rule->shadowed_by);
		diag_note(rule->place, rule->line, "%s", buf_cstr(&message));
		if (run->options->strict)
			diag_raise(STATUS_FINDINGS);
		if (run->options->strict && !run->options->explain)
			row_write_error(rule->place, 0, rule->line, buf_str(&message));
	}
	buf_free(&message);
}

void ruleapply_run(const struct ruleapply_options *options, arg_list operands)
{
	struct ruleapply_run run = {.options = options, .sink.handle = row_write_handler};

	start(&run.applier, options);
	watch_patterns(&run);
	input_read(&(struct input){&run, .document = handle_document, .row = pass_other_row},
		   operands);
	if (diag_status() == STATUS_FINE && unmatched_has_false_matches(&run.unmatched))
		unmatched_report(&run.unmatched, true, !options->explain);
	else if (diag_status() == STATUS_FINE)
		report_idle_rules(&run);
	unmatched_free(&run.unmatched);
	applier_free(&run.applier);
	buf_free(&run.sink.path);
}
