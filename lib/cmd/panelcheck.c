#include "cmd/panelcheck.h"

#include <errno.h>
#include <unistd.h>

#include "base/filename.h"
#include "base/nearest_word.h"
#include "cli/input.h"
#include "cli/options.h"
#include "cli/row_output.h"
#include "cli/stdout.h"
#include "format/load_tree.h"
#include "metrics/metric_sets.h"
#include "metrics/panel.h"
#include "metrics/panel_check.h"
#include "metrics/panel_template.h"

struct panelcheck {
	const struct panelcheck_options *options;
	bool ignored[LINT_RULE_COUNT];
	struct known_names known_names;
	struct panel_template template;
	struct architectures architectures;
	struct findings findings;
	struct metric_checker checker;
	struct buf directory, text;
};

static void report(void *context, const struct finding *finding)
{
	struct panelcheck *run = context;

	if (run->ignored[finding->rule] || (run->options->renumber && finding->rule != LINT_SET))
		return;
	buf_set(&run->text, finding->text);
	buf_printf(&run->text, " [%s]", lint_rule_names[finding->rule]);
	if (run->options->renumber)
		diag_note(finding->file, finding->line, "%s", buf_cstr(&run->text));
	else
		stdout_report(finding->file, finding->line, buf_str(&run->text));
	diag_raise(STATUS_FINDINGS);
}

static void ignore_rule(struct panelcheck *run, const char *name)
{
	struct nearest nearest = {.word = str_from(name)};
	int rule = str_lookup(nearest.word, lint_rule_names);

	if (rule >= 0) {
		run->ignored[rule] = true;
		return;
	}
	for (const char *const *known = lint_rule_names; *known; known++)
		nearest_offer(&nearest, str_from(*known));
	nearest_add_hint(&nearest, &run->text);
	options_refuse("there is no rule '%s'%s", name, buf_cstr(&run->text));
}

static bool load_side_inputs(struct panelcheck *run, struct error *error)
{
	const struct panelcheck_options *options = run->options;
	bool ok;

	filename_of_data(&run->text, "names.yaml");
	ok = known_names_load(&run->known_names, buf_cstr(&run->text), error);
	for (size_t i = 0; ok && i < options->names.count; i++)
		ok = known_names_load(&run->known_names, options->names.at[i], error);
	return ok &&
	       (!options->counters ||
		known_names_load_counters(&run->known_names, options->counters, error)) &&
	       (!options->template || template_load(&run->template, options->template, error));
}

static void start(struct panelcheck *run)
{
	struct error error = {0};

	if (!run->options->renumber)
		diag_set_forwarding(NULL);
	else if (!run->options->sets)
		options_refuse("--renumber needs --sets");
	for (size_t i = 0; i < run->options->ignored.count; i++)
		ignore_rule(run, run->options->ignored.at[i]);
	if (!load_side_inputs(run, &error))
		diag_die_of(&error);
	if (!filename_resolve(&run->directory, "."))
		diag_die("cannot find the current directory: %s", strerror(errno));
	run->architectures.directory = buf_str(&run->directory);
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
	(void)config;
	if (!panel || panel_is_template(tree->file))
		return;
	architecture = architectures_enter(&run->architectures, tree);
	if (!architecture)
		return;
	panel_check(&run->checker, architecture, panel);
	if (run->options->template)
		template_check_panel(&run->template, panel, &run->findings);
}

/* False if the architecture has no file of sets. */
static bool check_sets(struct panelcheck *run, const struct architecture *architecture)
{
	struct row_sink sink = {.handle = row_write_handler};
	struct str directory = str_from(run->options->sets);
	struct arena *arena = &run->architectures.arena;
	struct error error = {0};
	struct tree sets;

	buf_set(&run->text, directory);
	if (directory.len && !str_ends(directory, STR("/")))
		buf_add_char(&run->text, '/');
	buf_add(&run->text, architecture->name);
	buf_add_cstr(&run->text, "_sets.yaml");
	if (access(buf_cstr(&run->text), F_OK) < 0 && errno == ENOENT)
		return false;
	if (!load_file(&sets, arena, arena_copy(arena, buf_str(&run->text)).ptr, &error) ||
	    !metric_sets_check(&sets, architecture, &run->findings,
			       run->options->renumber ? &sink : NULL, &error))
		diag_report(&error);
	buf_free(&sink.path);
	return true;
}

/* These rules miss panels and tables, so they would only repeat that a file could not be read. */
static void check_architectures(struct panelcheck *run)
{
	const struct panelcheck_options *options = run->options;
	size_t with_sets = 0;

	for (size_t i = 0; i < run->architectures.list.count; i++) {
		const struct architecture *architecture = run->architectures.list.at[i];

		if (options->template)
			template_check_missing(&run->template, architecture, &run->findings);
		with_sets += options->sets && check_sets(run, architecture);
	}
	if (run->architectures.list.count == 0)
		diag_trouble(STR_NONE, 0, "found no panel: no document has the key 'Panel Config'");
	else if (options->sets && with_sets == 0)
		diag_trouble(str_from(options->sets), 0,
			     "found no file of sets here, such as %.*s_sets.yaml",
			     STR_ARG(run->architectures.list.at[0]->name));
}

void panelcheck_run(const struct panelcheck_options *options, arg_list operands)
{
	struct panelcheck run = {options};

	start(&run);
	input_read(&(struct input){&run, .document = check_document}, operands);
	if (diag_status() != STATUS_TROUBLE)
		check_architectures(&run);
	metric_checker_free(&run.checker);
	findings_free(&run.findings);
	architectures_free(&run.architectures);
	template_free(&run.template);
	known_names_free(&run.known_names);
	buf_free(&run.directory);
	buf_free(&run.text);
}
