#include "cmd/tsvget.h"

#include <unistd.h>

#include "cli/pattern_arguments.h"
#include "cli/stdout.h"
#include "cli/unmatched_patterns.h"
#include "model/flatten.h"
#include "model/source_to_tree.h"
#include "patch/draft_to_rows.h"
#include "query/prefilter.h"
#include "query/row_selection.h"

/* What one thread works with. */
struct picker {
	struct tsvget_run *run;
	struct selection selection;
	struct task_output *output; /* NULL for stdout */
	struct arena arena;
};

struct tsvget_run {
	const struct tsvget_options *options;
	selector_list selectors;
	test_list where;
	struct unmatched_patterns unmatched;
	bool gives_hints;
	atomic_bool matched;

	/* The output waits here until the path of each negated test has been seen. */
	atomic_bool withholds;
	struct buf withheld;

	/* These are for input that is rows. */
	struct picker row_picker;
	struct row_sink sink;
};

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
	if (options->values || options->nul_separated)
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
	struct flattening flattening = {config->source, config->name, selection_add, selection};

	if (!picker->run)
		picker_start(picker, run);
	picker->output = output;
	for (uint32_t doc = config->first_doc; doc < config->end_doc; doc++) {
		if (selection->needs_tree) {
			struct tree tree;

			arena_reset(&picker->arena);
			tree = source_to_tree(config->source, config->name, doc, &picker->arena);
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
	bool writes_rows = !run->options->values && !run->options->nul_separated;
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
	diag_raise(run->matched ? STATUS_FINE : STATUS_FINDINGS);
}

static void read_input(struct tsvget_run *run, arg_list files)
{
	bool needs_tree = run->row_picker.selection.needs_tree;

	input_read(&(struct input){.context = run,
				   .config = pick_in_config,
				   .state_size = sizeof(struct picker),
				   .release = picker_free,
				   .splits_streams = true,
				   .document = needs_tree ? pick_in_document : NULL,
				   .row = needs_tree ? pick_row_without_tree : pick_row,
				   .may_matter = run->options->invert ? NULL : file_may_match,
				   .finish = finish},
		   files);
}

/* Such a word could be a pattern in jq's style, but hardly if there is a file of that name. */
static bool is_dot_file(const char *operand)
{
	return operand[0] == '.' && access(operand, F_OK) == 0;
}

static void check_operands(const struct tsvget_options *options, const struct operands *operands)
{
	operands_check_in(operands);
	if (operands->own.count == 0 && options->where.count == 0)
		options_refuse("give at least one PATTERN");
	for (size_t i = 0; i < operands->own.count; i++) {
		const char *operand = operands->own.at[i];

		if (operand[0] == '.' ? operand[1] && !operands->has_in && is_dot_file(operand)
				      : operand[0] != '/' && input_names_config(operand))
			options_refuse("'%s' is no pattern; files come after --in", operand);
	}
}

void tsvget_run(const struct tsvget_options *options, const struct operands *operands)
{
	static const char *root[] = {"."};
	struct tsvget_run run = {options, .gives_hints = !options->invert && isatty(STDERR_FILENO)};

	if (options->values || options->nul_separated)
		diag_set_forwarding(NULL);
	check_operands(options, operands);
	selectors_from_arguments(&run.selectors,
				 operands->own.count ? operands->own : (arg_list){root, 1});
	tests_from_arguments(&run.where, options->where);
	unmatched_start(&run.unmatched, &run.where);
	for (size_t i = 0; i < run.selectors.count; i++)
		unmatched_add(&run.unmatched, &run.selectors.at[i]);
	run.withholds = run.unmatched.negated.count > 0;
	picker_start(&run.row_picker, &run);
	run.sink = (struct row_sink){selection_add, &run.row_picker.selection};
	read_input(&run, operands->files);
	picker_free(NULL, &run.row_picker);
	unmatched_free(&run.unmatched);
	selectors_free(&run.selectors);
	tests_free(&run.where);
	buf_free(&run.withheld);
	buf_free(&run.sink.path);
}
