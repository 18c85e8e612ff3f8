#include "cmd/panelcheck.h"

#include <errno.h>
#include <unistd.h>

#include "base/filename.h"
#include "base/nearest_word.h"
#include "cli/input.h"
#include "cli/options.h"
#include "cli/pattern_arguments.h"
#include "cli/row_output.h"
#include "cli/stdout.h"
#include "cli/transaction.h"
#include "format/intended_tree.h"
#include "format/load_tree.h"
#include "metrics/check_coverage.h"
#include "metrics/compare_architectures.h"
#include "metrics/metric_sets.h"
#include "metrics/panel.h"
#include "metrics/panel_check.h"
#include "metrics/panel_template.h"

struct panelcheck {
	const struct panelcheck_options *options;
	struct check_coverage coverage;
	struct known_names known_names;
	struct panel_templates templates;
	struct counter_limits limits;
	struct equation_scope scope;
	struct architectures architectures;
	struct findings findings;
	struct metric_checker checker;
	struct finding_baseline baseline;
	struct finding_list held; /* until the baseline has counted them all */
	bool has_metrics;
	bool has_other_documents, under_has_matched;
	struct buf directory, text;
};

static void print(void *context, const struct finding *finding)
{
	struct panelcheck *run = context;

	buf_set(&run->text, finding->text);
	buf_printf(&run->text, " [%s]", lint_rule_names[finding->rule]);
	if (run->options->renumber)
		diag_note(finding->file, finding->line, "%s", buf_cstr(&run->text));
	else
		stdout_report(finding->file, finding->line, buf_str(&run->text));
	diag_raise(STATUS_FINDINGS);
}

static void report(void *context, const struct finding *finding)
{
	struct panelcheck *run = context;

	if (run->coverage.is_off[finding->rule] ||
	    (run->options->renumber && finding->rule != LINT_SET))
		return;
	if (!run->options->baseline || finding->rule == LINT_BASELINE) {
		print(run, finding);
		return;
	}
	finding_baseline_count(&run->baseline, finding);
	finding_list_add(&run->held, finding);
}

static void ignore_rule(struct panelcheck *run, const char *name)
{
	struct nearest nearest = {.word = str_from(name)};
	int rule = str_lookup(nearest.word, lint_rule_names);

	if (rule >= 0) {
		run->coverage.is_off[rule] = true;
		return;
	}
	for (const char *const *known = lint_rule_names; *known; known++)
		nearest_offer(&nearest, str_from(*known));
	nearest_add_hint(&nearest, &run->text);
	options_refuse("there is no rule '%s'%s", name, buf_cstr(&run->text));
}

static bool load_baseline(struct panelcheck *run, struct error *error)
{
	const char *name = run->options->baseline;
	struct tree tree;

	if (access(name, F_OK) < 0 && errno == ENOENT)
		return run->options->update_baseline ||
		       FAIL(error, str_from(name), 0,
			    "no such file; to make it, give --update-baseline");
	return load_file(&tree, &run->baseline.arena, name, error) &&
	       finding_baseline_read(&run->baseline, tree.file, tree.root, error);
}

static bool load_side_inputs(struct panelcheck *run, struct error *error)
{
	const struct panelcheck_options *options = run->options;
	bool ok;

	filename_of_data(&run->text, "names.yaml");
	ok = known_names_load(&run->known_names, buf_cstr(&run->text), error);
	for (size_t i = 0; ok && i < options->names.count; i++)
		ok = known_names_load(&run->known_names, options->names.at[i], error);
	for (size_t i = 0; ok && i < options->counters.count; i++)
		ok = known_names_load_counters(&run->known_names, options->counters.at[i], error);
	for (size_t i = 0; ok && i < options->templates.count; i++)
		ok = templates_load(&run->templates, options->templates.at[i], error);
	return ok &&
	       (!options->limits || counter_limits_load(&run->limits, options->limits, error)) &&
	       (!options->baseline || load_baseline(run, error));
}

static void check_options(const struct panelcheck_options *options)
{
	if (!options->renumber)
		diag_set_forwarding(NULL);
	if ((options->renumber || options->limits) && !options->sets)
		options_refuse("%s needs --sets", options->renumber ? "--renumber" : "--limits");
	if (options->update_baseline && !options->baseline)
		options_refuse("--update-baseline needs --baseline");
	if (options->update_baseline && options->renumber)
		options_refuse("choose one of --update-baseline and --renumber");
	for (size_t i = 0; i < options->same.count; i++) {
		struct str list = str_from(options->same.at[i]);

		if (!str_has(list, ',') || list.ptr[0] == ',' || str_ends(list, STR(",")) ||
		    str_contains(list, STR(",,")))
			options_refuse(
				"--same needs two architectures or more, as in gfx940,gfx941");
	}
}

static void start(struct panelcheck *run)
{
	const struct panelcheck_options *options = run->options;
	bool *is_off = run->coverage.is_off;
	struct error error = {0};

	check_options(options);
	is_off[LINT_COUNTER] = options->counters.count == 0;
	is_off[LINT_TEMPLATE] = options->templates.count == 0;
	is_off[LINT_SAME] = options->same.count == 0;
	is_off[LINT_SET] = !options->sets;
	is_off[LINT_BUDGET] = !options->limits;
	is_off[LINT_BASELINE] = options->renumber;
	for (size_t i = 0; i < options->ignored.count; i++)
		ignore_rule(run, options->ignored.at[i]);
	equation_scope_start(&run->scope, (arg_list){0}, patterns_from_arguments(options->under));
	if (!load_side_inputs(run, &error))
		diag_die_of(&error);
	if (!filename_resolve(&run->directory, "."))
		diag_die("cannot find the current directory: %s", strerror(errno));
	run->architectures.directory = buf_str(&run->directory);
	run->architectures.keeps_metrics = options->limits || options->same.count;
	run->findings = (struct findings){report, run};
	metric_checker_start(&run->checker, &run->known_names, &run->findings);
}

static void check_document(void *context, struct tree *tree, struct arena *scratch,
			   const struct config *config)
{
	struct panelcheck *run = context;
	const struct node *panel = panel_of(tree);
	struct architecture *architecture;

	(void)scratch;
	if (panel_is_template(tree->file))
		return;
	architecture = architectures_enter(&run->architectures, tree);
	if (!architecture)
		return;
	architecture->has_rows |= !config;
	if (panel) {
		panel_check(&run->checker, architecture, panel);
		templates_check_panel(&run->templates, architecture, panel);
	} else if (run->options->under.count) {
		architecture->has_other_layouts |=
			metric_check_layout(&run->checker, architecture, &run->scope, tree->root);
		run->has_other_documents = true;
		run->under_has_matched |= architecture->has_other_layouts;
	}
	run->has_metrics |= architecture->has_panels || architecture->has_other_layouts;
}

/* `name` is that of the architecture, or of a member of its family. */
static void check_sets_of(struct panelcheck *run, struct architecture *architecture,
			  struct str name)
{
	struct counter_budget budget = {&run->known_names, &run->limits, name};
	bool has_limits = counter_limits_cover(&run->limits, name);
	struct row_sink sink = {.handle = row_write_handler};
	struct str directory = str_from(run->options->sets);
	struct arena *arena = &run->architectures.arena;
	struct error error = {0};
	struct tree sets;

	buf_set(&run->text, directory);
	if (directory.len && !str_ends(directory, STR("/")))
		buf_add_char(&run->text, '/');
	buf_add(&run->text, name);
	buf_add_cstr(&run->text, "_sets.yaml");
	if (access(buf_cstr(&run->text), F_OK) < 0 && errno == ENOENT)
		return;
	architecture->has_sets = true;
	architecture->has_budget |= has_limits;
	if (run->options->limits && !has_limits)
		diag_note(str_from(run->options->limits), 0,
			  "%.*s has no limits here, so its sets may be of any size", STR_ARG(name));
	if (!load_file(&sets, arena, arena_copy(arena, buf_str(&run->text)).ptr, &error) ||
	    !metric_sets_check(&sets, architecture, &run->findings,
			       run->options->renumber ? &sink : NULL, has_limits ? &budget : NULL,
			       &error))
		diag_report(&error);
	buf_free(&sink.path);
}

static void check_sets(struct panelcheck *run)
{
	const struct architecture *first = NULL;
	bool has_sets = false;
	struct buf member = {0};

	for (size_t i = 0; i < run->architectures.list.count; i++) {
		struct architecture *architecture = run->architectures.list.at[i];

		if (!architecture->has_panels)
			continue;
		first = first ? first : architecture;
		check_sets_of(run, architecture, architecture->name);
		buf_set(&member, architecture->name);
		for (const char *digit = "0123456789abcdef"; *digit && member.len; digit++) {
			member.ptr[member.len - 1] = *digit;
			if (str_ends(architecture->name, STR("x")))
				check_sets_of(run, architecture, buf_str(&member));
		}
		has_sets |= architecture->has_sets;
	}
	if (first && !has_sets)
		diag_trouble(str_from(run->options->sets), 0,
			     "found no file of sets here, such as %.*s_sets.yaml",
			     STR_ARG(first->name));
	buf_free(&member);
}

/* An architecture that exists but is not in the input is left out; any other name is a slip. */
static void check_same(struct panelcheck *run, struct str names)
{
	architecture_group group = {0};
	bool is_whole = true;

	while (names.len) {
		struct str name = str_trim(str_cut(&names, ','));
		struct architecture *architecture = architectures_find(&run->architectures, name);

		if (architecture)
			VEC_PUSH(group, architecture);
		else if (!architectures_have_neighbor(&run->architectures, name))
			diag_trouble(STR_NONE, 0, "--same: there is no architecture '%.*s'",
				     STR_ARG(name));
		is_whole = is_whole && architecture && architecture->is_whole &&
			   !architecture->has_rows;
	}
	compare_architectures(&group, &run->known_names, &run->findings);
	for (size_t i = 0; i < group.count; i++)
		group.at[i]->is_compared_whole |= is_whole;
	free(group.at);
}

/* Most of these rules miss panels and tables, so they would only repeat that a file is broken. */
static void check_architectures(struct panelcheck *run)
{
	const struct panelcheck_options *options = run->options;
	bool is_incomplete = diag_status() == STATUS_TROUBLE;

	for (size_t i = 0; i < run->architectures.list.count; i++)
		templates_report(&run->templates, run->architectures.list.at[i], is_incomplete,
				 &run->findings);
	if (is_incomplete)
		return;
	if (!run->has_metrics) {
		diag_trouble(STR_NONE, 0,
			     "found no panel: no document has the key 'Panel Config'%s",
			     options->under.count ? ", or an equation below --under" : "");
		return;
	}
	if (run->has_other_documents && !run->under_has_matched)
		diag_trouble(STR_NONE, 0,
			     "--under matches no equation in the files that are no panels");
	if (options->baseline)
		architectures_find_whole(&run->architectures);
	if (options->sets)
		check_sets(run);
	for (size_t i = 0; i < options->same.count; i++)
		check_same(run, str_from(options->same.at[i]));
}

static void report_beyond_baseline(struct panelcheck *run)
{
	for (size_t i = 0; i < run->held.all.count; i++)
		if (!finding_baseline_accepts(&run->baseline, &run->held.all.at[i]))
			print(run, &run->held.all.at[i]);
	run->findings.file = str_from(run->options->baseline);
	if (diag_status() != STATUS_TROUBLE)
		finding_baseline_report_unneeded(&run->baseline, &run->findings);
}

/* The draft has new keys at the end of their mappings. This gives them their sorted places. */
static void sort_in(struct draft *draft, struct node *node, const struct node *wanted)
{
	const struct node *first_new = node_first(wanted);

	FOR_CHILDREN (child, wanted) {
		struct node *old = node_find(node, node_key(child));

		if (!old || intent_has(old, INTENT_ADDED))
			continue;
		for (; first_new != child; first_new = node_next(first_new))
			draft_move(draft, node_find(node, node_key(first_new)), old);
		first_new = node_next(child);
		sort_in(draft, old, child);
	}
}

/* The file is read anew, so that the entries which another run has written meanwhile stay. */
static bool edit_baseline(void *context, void *state, struct edited_file *file, struct draft *draft)
{
	struct finding_baseline *baseline = context;
	struct node *root = draft->creates ? draft_new_root(draft, (struct position){0}, true)
					   : draft_root(draft, 0);
	const struct node *wanted;

	(void)state;
	if (!finding_baseline_read(baseline, file->name, root, draft->error))
		return false;
	wanted = finding_baseline_updated(baseline, draft->format->typed_keys);
	if (!draft_replace(draft, root, wanted))
		return false;
	sort_in(draft, root, wanted);
	return true;
}

static void update_baseline(struct panelcheck *run)
{
	static const struct transaction_options writing = {
		.draft = {.create = true,
			  .heading = "Accepted findings of panelcheck, counted by architecture, "
				     "table, metric and rule."}};
	struct transaction transaction = {&writing, edit_baseline, &run->baseline,
					  sizeof(struct edited_file)};
	struct str name = str_from(run->options->baseline);
	struct workspace workspace = {0};
	struct edited_file *file;
	bool is_new;

	transaction_begin(&transaction);
	file = transaction_find(&transaction, &workspace, name, 0, &is_new);
	if (file) {
		struct config config = transaction_read(&transaction, &workspace, file);

		transaction_edit(&transaction, &workspace, file, &config, NULL);
	} else {
		diag_trouble(name, 0, "%s", strerror(errno));
	}
	transaction_commit(&transaction);
	transaction_free(&transaction);
	workspace_free(&workspace);
}

void panelcheck_run(const struct panelcheck_options *options, arg_list operands)
{
	struct panelcheck run = {options,
				 {&run.architectures, operands},
				 .baseline = {check_coverage_includes, &run.coverage}};

	start(&run);
	input_read(&(struct input){&run, .document = check_document}, operands);
	check_architectures(&run);
	if (options->update_baseline)
		update_baseline(&run);
	else if (options->baseline)
		report_beyond_baseline(&run);
	finding_list_free(&run.held);
	finding_baseline_free(&run.baseline);
	metric_checker_free(&run.checker);
	findings_free(&run.findings);
	architectures_free(&run.architectures);
	equation_scope_free(&run.scope);
	counter_limits_free(&run.limits);
	templates_free(&run.templates);
	known_names_free(&run.known_names);
	buf_free(&run.directory);
	buf_free(&run.text);
}
