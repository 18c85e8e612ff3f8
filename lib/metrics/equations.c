#include "metrics/equations.h"

#include <unistd.h>

#include "base/file.h"
#include "base/utf8.h"
#include "cmd/arguments.h"
#include "cmd/input.h"
#include "cmd/out.h"
#include "cmd/output.h"
#include "metrics/lint.h"
#include "metrics/names.h"
#include "metrics/normalize.h"
#include "row/path.h"
#include "row/pattern.h"

struct run {
	const struct equation_options *options;
	bool reports; /* findings go to stdout, and no rows */
	bool passes_rows;
	struct arena arena;
	VEC(struct str) keys;
	pattern_list under;
	struct normalizer normalizer;
	struct linter linter;
	struct buf value;
	size_t equations, findings;
	struct buf file; /* for --verbose: the latest, and the findings before it */
	size_t findings_before_file;
};

static bool has_equation_key(const struct run *run, struct str path)
{
	struct str key = segment_unmarked(path_last(path));

	for (size_t i = 0; i < run->keys.count; i++)
		if (str_equal(key, run->keys.at[i]))
			return true;
	return false;
}

static bool is_literal(struct str text)
{
	static const char *const literals[] = {
		"N/A", "None", "null", "true", "false", "Peak (Empirical)", NULL};

	return text.len == 0 || text.ptr[0] == '"' || text.ptr[0] == '\'' ||
	       str_lookup(text, literals) >= 0;
}

static bool is_under_header(struct str path)
{
	const struct str header = STR("/header/");

	for (const char *h; (h = memchr(path.ptr + 1, 'h', path.len - 1));) {
		path = str_between(h - 1, path.ptr + path.len);
		if (str_starts(path, header))
			return true;
		path = str_skip(path, 1);
	}
	return false;
}

static bool is_equation(const struct run *run, const struct row *row)
{
	return row->type == TYPE_STR && row->tag.len == 0 && has_equation_key(run, row->path) &&
	       !is_under_header(row->path) && patterns_cover(&run->under, row->path) &&
	       !is_literal(str_trim(row->value));
}

static void report_malformed(struct run *run, const struct row *row, struct str equation)
{
	struct expr_fault fault = run->normalizer.fault;

	diag_note(row->file, row->line, "%.*s: malformed equation: %s", STR_ARG(row->path),
		  fault.reason);
	run->value.len = 0;
	expr_add_caret(&run->value, equation, fault);
	file_write_all(STDERR_FILENO, buf_str(&run->value));
	run->findings++;
	diag_raise(STATUS_FINDINGS);
}

static void print_text(const char *lead, struct str text)
{
	buf_add_cstr(&out_buffer, lead);
	utf8_add_printable(&out_buffer, text);
	buf_add_char(&out_buffer, '\n');
}

static void report_change(struct run *run, const struct row *row, struct str equation)
{
	out_report(row->file, row->line, row->path);
	if (run->options->diff) {
		print_text("- ", equation);
		print_text("+ ", buf_str(&run->normalizer.text));
	}
	out_commit();
	run->findings++;
	diag_raise(STATUS_FINDINGS);
}

/* The white space around the equation stays. */
static void write_changed(struct run *run, const struct row *row, struct str equation)
{
	struct row changed = *row;

	buf_set(&run->value, str_between(row->value.ptr, equation.ptr));
	buf_add(&run->value, buf_str(&run->normalizer.text));
	buf_add(&run->value,
		str_between(equation.ptr + equation.len, row->value.ptr + row->value.len));
	changed.value = buf_str(&run->value);
	row_write(&changed);
}

/* Returns whether it wrote the row anew. */
static bool handle_equation(struct run *run, const struct row *row)
{
	struct str equation = str_trim(row->value);

	run->equations++;
	if (!normalize(&run->normalizer, equation)) {
		report_malformed(run, row, equation);
	} else if (run->options->lint) {
		run->findings += lint_equation(&run->linter, row, run->normalizer.tree);
	} else if (run->options->names) {
		names_write(row, run->normalizer.tree, &run->normalizer.arena);
	} else if (!str_equal(equation, buf_str(&run->normalizer.text))) {
		(run->reports ? report_change : write_changed)(run, row, equation);
		return true;
	}
	return false;
}

static void begin_file(struct run *run, struct str name)
{
	if (run->file.len && run->findings == run->findings_before_file)
		out_report(buf_str(&run->file), 0, STR("OK"));
	buf_set(&run->file, name);
	run->findings_before_file = run->findings;
}

static void handle_row(void *context, const struct row *row)
{
	struct run *run = context;

	if (run->options->verbose && !str_equal(row->file, buf_str(&run->file)))
		begin_file(run, row->file);
	if (!(is_equation(run, row) && handle_equation(run, row)) && run->passes_rows)
		row_pass(row);
}

static void choose_equations(struct run *run)
{
	static const char *const usual[] = {"avg", "min",  "max",     "value",   "peak",
					    "pop", "expr", "std dev", "formula", "peak_empirical"};
	arg_list more = run->options->keys;

	for (size_t i = 0; i < COUNT_OF(usual) + more.count; i++) {
		run->value.len = 0;
		segment_encode(
			&run->value,
			str_from(i < COUNT_OF(usual) ? usual[i] : more.at[i - COUNT_OF(usual)]),
			false);
		VEC_PUSH(run->keys,
			 arena_copy(&run->arena, segment_unmarked(buf_str(&run->value))));
	}
	run->under = patterns_from_arguments(run->options->under);
	if (run->under.count == 0)
		VEC_PUSH(run->under, STR("/Panel Config"));
}

static void sum_up(struct run *run, size_t rows)
{
	if (!run->options->allow_empty)
		rows_require_some(rows);
	if (diag_status() == STATUS_TROUBLE || rows == 0)
		return;
	if (run->options->verbose)
		begin_file(run, STR_NONE);
	if (run->equations == 0)
		diag_note(STR_NONE, 0, "saw no equation%s",
			  run->options->under.count
				  ? ""
				  : " below /Panel Config; --under names other places");
	if (run->options->count && (run->findings || run->options->verbose))
		buf_printf(&out_buffer, "%zu finding%s in %zu equation%s\n", run->findings,
			   run->findings == 1 ? "" : "s", run->equations,
			   run->equations == 1 ? "" : "s");
}

void equations_run(const struct equation_options *options, arg_list operands)
{
	struct run run = {
		.options = options,
		.reports = options->check || options->diff || options->lint,
		.normalizer.keep_order = options->keep_order,
		.linter.functions = options->functions,
	};
	size_t rows;

	run.passes_rows = !run.reports && !options->changed && !options->names;
	if (run.reports)
		diag_set_relay(NULL);
	if ((options->check || options->diff) + options->changed + options->lint + options->names >
	    1)
		options_refuse("choose one of --check, --changed, --lint and --names");
	if ((options->verbose || options->count) && !run.reports)
		options_refuse("--verbose and --count go with --check, --diff or --lint");
	choose_equations(&run);
	rows = rows_read(operands, handle_row, &run);
	if (run.reports)
		sum_up(&run, rows);
	free(run.keys.at);
	free(run.under.at);
	arena_free(&run.arena);
	normalizer_free(&run.normalizer);
	linter_free(&run.linter);
	buf_free(&run.value);
	buf_free(&run.file);
}
