#include "cmd/eqnorm.h"

#include <stdatomic.h>

#include "cli/input.h"
#include "cli/pattern_arguments.h"
#include "cli/stdout.h"
#include "cli/transaction.h"
#include "cmd/equations.h"
#include "model/flatten.h"

struct eqnorm {
	const struct eqnorm_options *options;
	struct equation_settings settings;
	bool lists; /* findings go to stdout, and no rows */
	struct transaction transaction;
	atomic_size_t rows, equations, findings;

	/* For input that is rows, where a file is over when the next begins. */
	struct equation_pass row_pass;
	struct buf file;
	size_t findings_before_file;
};

static void add_totals(struct eqnorm *run, const struct equation_pass *pass)
{
	run->rows += pass->rows;
	run->equations += pass->equations;
	run->findings += pass->findings;
}

static void begin_file(struct eqnorm *run, struct str name)
{
	if (run->file.len && run->row_pass.findings == run->findings_before_file)
		equations_name_fine_file(&run->row_pass, buf_str(&run->file));
	buf_set(&run->file, name);
	run->findings_before_file = run->row_pass.findings;
}

static void take_row(void *context, const struct row *row)
{
	struct eqnorm *run = context;

	if (run->options->verbose && !str_equal(row->file, buf_str(&run->file)))
		begin_file(run, row->file);
	equations_take_row(&run->row_pass, row);
}

/* What each thread keeps from file to file. */
struct file_reading {
	struct equation_pass pass;
	struct workspace workspace;
};

static void read_config(void *context, void *state, const struct config *config,
			struct task_output *output)
{
	const struct eqnorm *run = context;
	struct equation_pass *pass = &((struct file_reading *)state)->pass;
	size_t findings_before = pass->findings;

	pass->settings = &run->settings;
	pass->out = &output->text;
	pass->output = output;
	flatten_all(&(struct flattening){config->source, config->name, equations_take_row, pass});
	if (run->options->verbose && pass->findings == findings_before)
		equations_name_fine_file(pass, config->name);
}

/* If the commit asks a second time, what is malformed has been reported already. */
static bool make_fixes(void *context, void *own_pass, struct edited_file *file, struct draft *draft)
{
	const struct eqnorm *run = context;
	struct equation_pass again = {.is_quiet = true};
	struct equation_pass *pass = own_pass ? own_pass : &again;

	pass->settings = &run->settings;
	pass->draft = draft;
	flatten_all(&(struct flattening){draft->source, file->name, equations_take_row, pass});
	equations_free(&again);
	return !error_is_set(draft->error);
}

static void fix_config(void *context, void *state, const struct config *config,
		       struct task_output *output)
{
	struct eqnorm *run = context;
	struct file_reading *reading = state;

	reading->pass.output = output;
	transaction_take(&run->transaction, &reading->workspace, config, output->task.number,
			 &reading->pass);
}

static void release_reading(void *context, void *state)
{
	struct file_reading *reading = state;

	add_totals(context, &reading->pass);
	equations_free(&reading->pass);
	workspace_free(&reading->workspace);
}

static void read_input(struct eqnorm *run, arg_list operands)
{
	const struct eqnorm_options *options = run->options;
	struct transaction_options writing = {.draft.follow_aliases = options->follow_aliases,
					      .verbose = options->verbose};
	struct input input = {
		.context = run,
		.config = options->fix ? fix_config : read_config,
		.state_size = sizeof(struct file_reading),
		.release = release_reading,
		.row = options->fix ? NULL : take_row,
		.wants_spans = options->fix,
	};

	run->transaction =
		(struct transaction){&writing, make_fixes, run, sizeof(struct edited_file)};
	transaction_begin(&run->transaction);
	run->row_pass = (struct equation_pass){&run->settings, &stdout_buffer};
	if (input_read(&input, operands) == 0 && options->if_no_files &&
	    diag_status() == STATUS_FINE)
		diag_note(STR_NONE, 0, "%s", options->if_no_files);
	if (options->fix)
		transaction_commit(&run->transaction);
	if (diag_status() != STATUS_TROUBLE)
		begin_file(run, STR_NONE);
	add_totals(run, &run->row_pass);
	transaction_free(&run->transaction);
	equations_free(&run->row_pass);
	buf_free(&run->file);
}

static void sum_up(const struct eqnorm *run)
{
	size_t findings = run->findings;
	size_t equations = run->equations;

	if (!run->options->allow_empty)
		input_require_some(run->rows);
	if (diag_status() == STATUS_TROUBLE || run->rows == 0)
		return;
	if (equations == 0)
		diag_note(STR_NONE, 0, "saw no equation%s",
			  run->options->under.count
				  ? ""
				  : " below /Panel Config; --under names other places");
	if (run->options->count && (findings || run->options->verbose))
		buf_printf(&stdout_buffer, "%zu finding%s in %zu equation%s\n", findings,
			   findings == 1 ? "" : "s", equations, equations == 1 ? "" : "s");
}

static enum equation_mode mode_of(const struct eqnorm_options *options)
{
	if (options->diff || options->check)
		return options->diff ? EQUATIONS_DIFF : EQUATIONS_CHECK;
	if (options->lint || options->names)
		return options->lint ? EQUATIONS_LINT : EQUATIONS_NAMES;
	return options->changed || options->fix ? EQUATIONS_CHANGED : EQUATIONS_REWRITE;
}

static void check_options(const struct eqnorm *run)
{
	const struct eqnorm_options *options = run->options;
	int modes = (options->check || options->diff) + options->changed + options->lint +
		    options->names + options->fix;

	if (modes > 1)
		options_refuse("choose one of --check, --changed, --fix, --lint and --names");
	if (options->count && !run->lists)
		options_refuse("--count goes with --check, --diff or --lint");
	if (options->verbose && !run->lists && !options->fix)
		options_refuse("--verbose goes with --check, --diff, --lint or --fix");
}

void eqnorm_run(const struct eqnorm_options *options, arg_list operands)
{
	struct eqnorm run = {
		.options = options,
		.settings = {mode_of(options), .functions = options->functions,
			     .keep_order = options->keep_order},
		.lists = options->check || options->diff || options->lint,
	};

	if (run.lists || options->fix)
		diag_set_forwarding(NULL);
	check_options(&run);
	equation_scope_start(&run.settings.scope, options->keys,
			     patterns_from_arguments(options->under));
	read_input(&run, operands);
	if (run.findings)
		diag_raise(STATUS_FINDINGS);
	if (run.lists)
		sum_up(&run);
	equation_scope_free(&run.settings.scope);
}
