#include "cmd/equations.h"

#include <unistd.h>

#include "base/file.h"
#include "base/utf8.h"
#include "cli/diagnostics.h"
#include "cli/stdout.h"
#include "row/path.h"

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

void equations_take_row(void *context, const struct row *row)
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

void equations_name_fine_file(struct equation_pass *pass, struct str file)
{
	diag_add_place(pass->out, file, 0);
	add_line(pass, "", STR("OK"));
	commit(pass);
}

void equations_free(struct equation_pass *pass)
{
	normalizer_free(&pass->normalizer);
	linter_free(&pass->linter);
	findings_free(&pass->lint_findings);
	sibling_cache_free(&pass->recent);
	buf_free(&pass->text);
}
