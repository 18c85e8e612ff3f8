#include "cmd/eqnorm.h"

#include <stdatomic.h>
#include <unistd.h>

#include "base/file.h"
#include "base/utf8.h"
#include "cli/diagnostics.h"
#include "cli/input.h"
#include "cli/pattern_arguments.h"
#include "cli/stdout.h"
#include "cli/task_output.h"
#include "cli/transaction.h"
#include "edit/draft.h"
#include "metrics/equation.h"
#include "metrics/equation_normalize.h"
#include "metrics/sibling_cache.h"
#include "model/flatten.h"
#include "row/path.h"

enum equation_mode {
	EQUATIONS_REWRITE, /* write all rows */
	EQUATIONS_CHANGED, /* write the rows that change */
	EQUATIONS_NAMES,
	EQUATIONS_CHECK,
	EQUATIONS_DIFF,
	EQUATIONS_LINT,
};

/* The same for all threads. */
struct equation_settings {
	enum equation_mode mode;
	struct equation_scope scope;
	arg_list functions;
	bool keep_order;
};

/* One thread's work. The caller sets the members above the blank line; the rest starts as zero. */
struct equation_pass {
	const struct equation_settings *settings;
	struct buf *out; /* stdout_buffer, the output's text, or a buffer that only collects */
	struct task_output *output; /* of the file, if threads share standard output and error */
	struct draft *draft;        /* if set, the changes are made here, and no row is written */
	bool is_quiet;              /* about malformed equations */

	size_t rows, equations;
	size_t findings; /* what a list has named, and malformed equations in every mode */
	const struct row *row;
	struct normalizer normalizer;
	struct linter linter;
	struct findings lint_findings;
	struct sibling_cache recent;
	struct buf text;
};

static inline void commit(const struct equation_pass *pass)
{
	if (pass->out == &stdout_buffer)
		stdout_commit();
	else if (pass->output)
		task_output_commit(pass->output);
}

static void add_line(const struct equation_pass *pass, const char *lead, struct str text)
{
	buf_add_cstr(pass->out, lead);
	utf8_add_printable(pass->out, text);
	buf_add_char(pass->out, '\n');
}

static void report_malformed(struct equation_pass *pass, struct str equation)
{
	const struct row *row = pass->row;
	struct expr_fault fault = pass->normalizer.fault;

	pass->findings++;
	if (pass->is_quiet)
		return;
	if (pass->output)
		task_output_flush(pass->output);
	diag_note(row->file, row->line, "%.*s: malformed equation: %s", STR_ARG(row->path),
		  fault.reason);
	pass->text.len = 0;
	expr_add_caret(&pass->text, equation, fault);
	file_write_all(STDERR_FILENO, buf_str(&pass->text));
}

static void list_change(struct equation_pass *pass, struct str equation)
{
	diag_add_place(pass->out, pass->row->file, pass->row->line);
	add_line(pass, "", pass->row->path);
	if (pass->settings->mode == EQUATIONS_DIFF) {
		add_line(pass, "- ", equation);
		add_line(pass, "+ ", buf_str(&pass->normalizer.text));
	}
	pass->findings++;
}

static void list_finding(void *context, const struct finding *finding)
{
	struct equation_pass *pass = context;

	diag_add_place(pass->out, finding->file, finding->line);
	add_line(pass, "", finding->text);
	pass->findings++;
}

static void lint(struct equation_pass *pass)
{
	const struct row *row = pass->row;
	struct str key = path_last(row->path);

	pass->lint_findings = (struct findings){list_finding, pass, row->file, row->path,
						pass->lint_findings.text};
	pass->linter.findings = &pass->lint_findings;
	pass->linter.functions = pass->settings->functions;
	lint_equation(&pass->linter, pass->normalizer.tree, key, row->line,
		      lint_has_siblings(key) ? sibling_cache_get(&pass->recent, row) : NULL);
}

/* The row only reports, so it has no stamp. */
static void write_name(void *context, struct str name)
{
	const struct equation_pass *pass = context;
	struct row row = *pass->row;

	row.value = name;
	row.stamp = 0;
	row_format(pass->out, &row);
	commit(pass);
}

static void change_draft(struct draft *draft, const struct row *row)
{
	struct node *value = node_new(draft->arena, STR_NONE, 0);

	node_assign(draft->arena, value, row);
	if (!error_is_set(draft->error))
		draft_replace(draft, node_at(draft_root(draft, row->doc), row->path), value);
}

/* The white space around the equation stays, and so do the row's line and stamp. */
static void write_changed(struct equation_pass *pass, struct str equation)
{
	struct row row = *pass->row;

	if (equation.len == row.value.len) {
		row.value = buf_str(&pass->normalizer.text);
	} else {
		buf_set(&pass->text, str_between(row.value.ptr, equation.ptr));
		buf_add(&pass->text, buf_str(&pass->normalizer.text));
		buf_add(&pass->text,
			str_between(equation.ptr + equation.len, row.value.ptr + row.value.len));
		row.value = buf_str(&pass->text);
	}
	if (pass->draft)
		change_draft(pass->draft, &row);
	else
		row_format(pass->out, &row);
}

/* Returns whether the equation changes. */
static bool take_equation(struct equation_pass *pass)
{
	enum equation_mode mode = pass->settings->mode;
	struct normalizer *normalizer = &pass->normalizer;
	struct str equation = str_trim(pass->row->value);

	pass->equations++;
	normalizer->keep_order = pass->settings->keep_order;
	if (!normalize(normalizer, equation)) {
		report_malformed(pass, equation);
	} else if (mode == EQUATIONS_LINT) {
		lint(pass);
	} else if (mode == EQUATIONS_NAMES) {
		equation_each_name(normalizer->tree, &normalizer->arena, write_name, pass);
	} else if (!str_equal(equation, buf_str(&normalizer->text))) {
		if (mode == EQUATIONS_CHECK || mode == EQUATIONS_DIFF)
			list_change(pass, equation);
		else
			write_changed(pass, equation);
		return true;
	}
	return false;
}

/* A row_handler for a struct equation_pass. It leaves the exit status to the caller. */
static void equations_take_row(void *context, const struct row *row)
{
	struct equation_pass *pass = context;
	enum equation_mode mode = pass->settings->mode;
	bool changes;

	pass->rows++;
	pass->row = row;
	changes = equation_scope_holds(&pass->settings->scope, row) && take_equation(pass);
	/* Rows that are no data may ask for an edit, so --changed passes them on too. */
	if (mode == EQUATIONS_REWRITE ? !changes
				      : mode == EQUATIONS_CHANGED && !type_is_data(row->type))
		row_add(pass->out, row);
	commit(pass);
}

/* Adds "file: OK" to the list. */
static void equations_name_fine_file(struct equation_pass *pass, struct str file)
{
	diag_add_place(pass->out, file, 0);
	add_line(pass, "", STR("OK"));
	commit(pass);
}

static void equations_free(struct equation_pass *pass)
{
	normalizer_free(&pass->normalizer);
	linter_free(&pass->linter);
	findings_free(&pass->lint_findings);
	sibling_cache_free(&pass->recent);
	buf_free(&pass->text);
}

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
