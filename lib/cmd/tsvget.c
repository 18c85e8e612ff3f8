#include "cmd/tsvget.h"

#include <unistd.h>

#include "cli/match_output.h"
#include "cli/pattern_arguments.h"
#include "cli/stdout.h"
#include "cli/unmatched_patterns.h"
#include "model/flatten.h"
#include "model/source_to_tree.h"
#include "patch/draft_to_rows.h"
#include "query/prefilter.h"
#include "query/prune.h"
#include "query/row_selection.h"

/* What one thread works with. */
struct picker {
	struct tsvget_run *run;
	struct selection selection;
	struct task_output *output; /* NULL for stdout */
	struct arena arena;
	node_list matches;
};

struct tsvget_run {
	const struct tsvget_options *options;
	selector_list selectors;
	test_list where;
	struct unmatched_patterns unmatched;
	bool gives_hints;
	atomic_bool matched;
	struct match_output match_output;
	struct pruner pruner;
	const struct pruning *pruning; /* NULL if whole documents are needed */

	/* The output waits here until the path of each negated test has been seen. */
	atomic_bool withholds;
	struct buf withheld;

	/* These are for input that is rows. */
	struct picker row_picker;
	struct row_sink sink;
	bool has_seen_rename;
};

static bool prints_values(const struct tsvget_options *options)
{
	return options->values || options->nul_separated;
}

static bool prints_matches(const struct tsvget_options *options)
{
	return options->fields.count || options->json || options->text;
}

static void add_value(const struct tsvget_options *options, const struct row *row, struct buf *out,
		      struct error *error)
{
	if (type_is_collection(row->type) || !type_is_data(row->type))
		return;
	if (options->nul_separated && str_has(row->value, '\0')) {
		error_format(error, row->file, row->line,
			     "%.*s holds a NUL, which -0 would take for its end",
			     STR_ARG(row->path));
		return;
	}
	buf_add(out, row->value);
	buf_add_char(out, options->nul_separated ? '\0' : '\n');
}

static void report(const struct picker *picker, struct error *error)
{
	if (picker->output)
		task_output_flush(picker->output);
	diag_report(error);
}

static void release_output(struct tsvget_run *run)
{
	stdout_write(buf_str(&run->withheld));
	buf_free(&run->withheld);
	run->withholds = false;
}

static struct buf *output_buffer(const struct picker *picker)
{
	struct tsvget_run *run = picker->run;

	if (run->withholds) {
		if (picker->output)
			task_output_flush(picker->output);
		if (negated_paths_missing(&run->unmatched.negated))
			return &run->withheld;
		release_output(run);
	}
	return picker->output ? &picker->output->text : &stdout_buffer;
}

static void put_row(void *context, const struct row *row)
{
	const struct picker *picker = context;
	const struct tsvget_options *options = picker->run->options;
	struct buf *out = output_buffer(picker);
	struct error error = {0};

	atomic_store_explicit(&picker->run->matched, true, memory_order_relaxed);
	if (prints_values(options))
		add_value(options, row, out, &error);
	else
		row_add(out, row);
	if (error_is_set(&error))
		report(picker, &error);
	if (picker->output)
		task_output_commit(picker->output);
	else
		stdout_commit();
}

static void picker_start(struct picker *picker, struct tsvget_run *run)
{
	*picker = (struct picker){
		run, {&run->selectors, &run->where, run->options->invert, put_row, picker}};
	selection_start(&picker->selection);
}

static void picker_free(void *unused, void *state)
{
	struct picker *picker = state;

	(void)unused;
	selection_free(&picker->selection);
	arena_free(&picker->arena);
	free(picker->matches.at);
}

static bool wants_hints(const struct tsvget_run *run)
{
	return (run->gives_hints && !run->matched) ||
	       negated_paths_missing(&run->unmatched.negated);
}

static bool enter_document(struct picker *picker, const struct tree *tree)
{
	struct unmatched_patterns *unmatched = &picker->run->unmatched;
	struct error error = {0};

	if (!selection_enter(&picker->selection, tree, &error)) {
		report(picker, &error);
		return false;
	}
	negated_paths_search(&unmatched->negated, tree);
	for (size_t i = 0; i < unmatched->patterns.count && picker->run->withholds; i++)
		unmatched->patterns.at[i].matches += selection_may_match(&picker->selection, i);
	return true;
}

static void pick_in_config(void *context, void *state, const struct config *config,
			   struct task_output *output)
{
	struct tsvget_run *run = context;
	struct picker *picker = state;
	struct selection *selection = &picker->selection;
	struct flattening flattening = {config->source,
					config->name,
					selection_add,
					selection,
					.skips_stamps = prints_values(run->options),
					.pruning = run->pruning};

	if (!picker->run)
		picker_start(picker, run);
	picker->output = output;
	for (uint32_t doc = config->first_doc; doc < config->end_doc; doc++) {
		if (selection->needs_tree) {
			struct tree tree;

			arena_reset(&picker->arena);
			tree = source_to_pruned_tree(config->source, config->name, doc,
						     &picker->arena, run->pruning);
			if (!enter_document(picker, &tree))
				continue;
		}
		if (selection_is_empty(selection))
			continue;
		selection_preview(selection, config->source, doc);
		flatten_documents(&flattening, doc, doc + 1);
		selection_flush(selection);
	}
	if (wants_hints(run))
		unmatched_offer_config(&run->unmatched, config);
}

/* With --invert there is no pattern, and the documents that fail a test are the matches. */
static void find_matches(struct picker *picker, const struct tree *tree, struct error *error)
{
	struct tsvget_run *run = picker->run;
	struct unmatched_patterns *unmatched = &run->unmatched;
	bool passes = match_tests(tree, &run->where, error);

	negated_paths_search(&unmatched->negated, tree);
	for (size_t i = 0; passes && i < unmatched->patterns.count && run->withholds; i++) {
		const struct selector *selector = &run->selectors.at[i];

		if (match_selector(tree, selector, selector->steps.count, &picker->matches, error))
			unmatched->patterns.at[i].matches += picker->matches.count;
	}
	picker->matches.count = 0;
	if (passes != run->options->invert && !error_is_set(error))
		match_selectors(tree, &run->selectors, &picker->matches, error);
}

/* Without a tree, the match is the whole file. */
static void print_matches(struct picker *picker, const struct tree *tree,
			  const struct config *config)
{
	struct tsvget_run *run = picker->run;
	struct error error = {0};
	struct match_printer printer = {&run->match_output, tree, config, picker->output,
					.error = &error};

	if (tree)
		find_matches(picker, tree, &error);
	if (!error_is_set(&error) && (!tree || picker->matches.count)) {
		atomic_store_explicit(&run->matched, true, memory_order_relaxed);
		printer.out = output_buffer(picker);
		if (tree)
			match_print(&printer, &picker->matches);
		else
			match_print_file(&printer);
	}
	if (error_is_set(&error))
		report(picker, &error);
}

static bool prints_whole_files(const struct tsvget_run *run)
{
	return run->options->text && !run->where.count && run->selectors.count == 1 &&
	       !run->selectors.at[0].steps.count;
}

static void print_in_config(void *context, void *state, const struct config *config,
			    struct task_output *output)
{
	struct tsvget_run *run = context;
	struct picker *picker = state;

	picker->run = run;
	picker->output = output;
	if (prints_whole_files(run)) {
		print_matches(picker, NULL, config);
		return;
	}
	for (uint32_t doc = config->first_doc; doc < config->end_doc; doc++) {
		struct tree tree = match_tree(config, doc, &picker->arena, run->pruning);

		print_matches(picker, &tree, config);
		arena_reset(&picker->arena);
	}
	if (wants_hints(run))
		unmatched_offer_config(&run->unmatched, config);
}

static void print_in_document(void *context, struct tree *tree, struct arena *unused,
			      const struct config *config)
{
	struct tsvget_run *run = context;

	(void)unused;
	print_matches(&run->row_picker, tree, config);
	if (wants_hints(run))
		unmatched_offer_document(&run->unmatched, tree);
}

static bool file_may_match(void *context, struct str name, const struct file *file)
{
	struct tsvget_run *run = context;
	struct str text = buf_str(&file->text);
	bool may_match = false;

	for (size_t i = 0; i < run->selectors.count && !may_match; i++)
		may_match = prefilter_may_match(text, &run->selectors.at[i],
						run->selectors.at[i].steps.count);
	if ((may_match && prefilter_may_pass(text, &run->where)) ||
	    negated_paths_may_be_in(&run->unmatched.negated, text))
		return true;
	if (wants_hints(run))
		unmatched_offer_file(&run->unmatched, name);
	return false;
}

static void pick_row(void *context, const struct row *row)
{
	struct tsvget_run *run = context;

	run->has_seen_rename |= row->type == TYPE_RENAME;
	selection_add(&run->row_picker.selection, row);
	if (run->gives_hints && !run->matched)
		unmatched_offer_path(&run->unmatched, row->path);
}

static void pick_row_without_tree(void *context, const struct row *row)
{
	selection_add_untested(&((struct tsvget_run *)context)->row_picker.selection, row);
}

static void pick_in_document(void *context, struct tree *tree, struct arena *arena,
			     const struct config *config)
{
	struct tsvget_run *run = context;
	struct selection *selection = &run->row_picker.selection;

	(void)config;
	if (!enter_document(&run->row_picker, tree))
		return;
	if (!selection_is_empty(selection))
		tree_to_rows(&run->sink, tree, arena);
	selection_flush(selection);
	if (wants_hints(run))
		unmatched_offer_document(&run->unmatched, tree);
}

/* Other trouble explains a pattern that matches nothing, and is then reported alone. */
static void finish(void *context, arg_list hidden_directories)
{
	struct tsvget_run *run = context;
	bool writes_rows = !prints_values(run->options) && !prints_matches(run->options);
	bool is_fine = diag_status() == STATUS_FINE;
	bool has_false_matches;

	selection_flush(&run->row_picker.selection);
	has_false_matches = run->matched && unmatched_has_false_matches(&run->unmatched);
	if (!has_false_matches)
		release_output(run);
	if (is_fine && (has_false_matches || (run->gives_hints && !run->matched))) {
		unmatched_report(&run->unmatched, has_false_matches,
				 has_false_matches && writes_rows);
		unmatched_name_hidden(hidden_directories);
	}
	if (is_fine && !run->matched && run->has_seen_rename)
		diag_note(
			STR_NONE, 0,
			"rows keep their old paths after a rename; name the old key, or use --json "
			"or --field, which see the new one");
	if (is_fine && run->matched && !has_false_matches)
		match_report_missing_fields(&run->match_output);
	diag_raise(run->matched ? STATUS_FINE : STATUS_FINDINGS);
}

static void read_input(struct tsvget_run *run, arg_list files)
{
	bool needs_tree = run->row_picker.selection.needs_tree;
	struct input input = {.context = run,
			      .config = pick_in_config,
			      .state_size = sizeof(struct picker),
			      .release = picker_free,
			      .splits_streams = !prints_whole_files(run),
			      .document = needs_tree ? pick_in_document : NULL,
			      .row = needs_tree ? pick_row_without_tree : pick_row,
			      .wants_spans = run->options->text,
			      .may_matter = run->options->invert ? NULL : file_may_match,
			      .finish = finish};

	if (prints_matches(run->options)) {
		input.config = print_in_config;
		input.document = print_in_document;
		input.row = NULL;
	}
	input_read(&input, files);
}

/* Such a word could be a pattern in jq's style, but hardly if there is a file of that name. */
static bool is_dot_file(const char *operand)
{
	return operand[0] == '.' && access(operand, F_OK) == 0;
}

static void check_operands(const struct tsvget_options *options, const struct operands *operands)
{
	operands_check_in(operands);
	if (operands->own.count == 0 && options->where.count == 0 &&
	    (!prints_matches(options) || options->invert))
		options_refuse("give at least one PATTERN");
	for (size_t i = 0; i < operands->own.count; i++) {
		const char *operand = operands->own.at[i];

		if (operand[0] == '.' ? operand[1] && !operands->has_in && is_dot_file(operand)
				      : operand[0] != '/' && input_names_config(operand))
			options_refuse("'%s' is no pattern; files come after --in", operand);
	}
}

static void check_options(const struct tsvget_options *options, const struct operands *operands)
{
	if (prints_values(options) + (options->fields.count > 0) + options->json + options->text >
	    1)
		options_refuse("give only one of --values or -0, --field, --json and --text");
	if (options->header && !options->fields.count)
		options_refuse("--header needs --field");
	if (options->version && !options->fields.count && !options->json)
		options_refuse("--yaml needs --json or --field");
	if (options->invert && prints_matches(options) && operands->own.count)
		options_refuse("--invert with a PATTERN selects rows and no matches; "
			       "pipe the rows into a second tsvget");
}

static void start_match_output(struct tsvget_run *run)
{
	const struct tsvget_options *options = run->options;
	struct match_output *output = &run->match_output;
	struct buf *out = run->withholds ? &run->withheld : &stdout_buffer;
	struct error error = {0};

	output->form = options->text   ? MATCH_AS_TEXT
		       : options->json ? MATCH_AS_JSON
				       : MATCH_AS_FIELDS;
	if (!scalar_parse_version(options->version, &output->table.version))
		options_refuse("--yaml takes " YAML_VERSION_NAMES);
	for (size_t i = 0; i < options->fields.count; i++)
		if (!table_fields_add(&output->table, str_from(options->fields.at[i]), &error))
			diag_die_of(&error);
	if (options->header) {
		table_fields_add_header(out, &output->table);
		buf_add_char(out, '\n');
	}
}

/* A field may lead out of the match, and a negated test's path is looked for everywhere. */
static bool needs_whole_documents(const struct tsvget_run *run)
{
	const struct table_fields *table = &run->match_output.table;

	for (size_t i = 0; i < table->fields.count; i++)
		if (table->fields.at[i].is_from_root || table->fields.at[i].levels_up)
			return true;
	return run->options->invert || run->unmatched.negated.count;
}

void tsvget_run(const struct tsvget_options *options, const struct operands *operands)
{
	static const char *root[] = {"."};
	struct tsvget_run run = {options, .gives_hints = !options->invert && isatty(STDERR_FILENO),
				 .match_output.table = TABLE_FIELDS_INIT};

	if (prints_values(options) || prints_matches(options))
		diag_set_forwarding(NULL);
	check_options(options, operands);
	check_operands(options, operands);
	selectors_from_arguments(&run.selectors,
				 operands->own.count ? operands->own : (arg_list){root, 1});
	tests_from_arguments(&run.where, options->where);
	unmatched_start(&run.unmatched, &run.where, false);
	for (size_t i = 0; i < run.selectors.count; i++)
		unmatched_add(&run.unmatched, &run.selectors.at[i]);
	run.withholds = run.unmatched.negated.count > 0;
	run.match_output.only_input = operands_only_input(operands);
	start_match_output(&run);
	if (!needs_whole_documents(&run))
		run.pruning = pruner_start(&run.pruner, &run.selectors, &run.where);
	picker_start(&run.row_picker, &run);
	run.sink = (struct row_sink){selection_add, &run.row_picker.selection};
	read_input(&run, operands->files);
	picker_free(NULL, &run.row_picker);
	table_fields_free(&run.match_output.table);
	unmatched_free(&run.unmatched);
	selectors_free(&run.selectors);
	tests_free(&run.where);
	buf_free(&run.withheld);
	buf_free(&run.sink.path);
}
