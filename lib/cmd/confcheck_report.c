#include "cmd/confcheck_report.h"

#include "cli/github_annotations.h"
#include "cli/row_output.h"

void confcheck_report_start(const struct confcheck_report *report)
{
	if (!report->writes_rows)
		diag_set_forwarding(report->for_github ? &forward_as_annotations : NULL);
}

void confcheck_report_problem(const struct confcheck_report *report, struct str file, uint32_t line,
			      struct str text)
{
	struct buf whole = {0};

	buf_add(&whole, text);
	if (report->for_github)
		annotation_write(file, line, text);
	else
		diag_note(file, line, "%s", buf_cstr(&whole));
	diag_raise(STATUS_FINDINGS);
	buf_free(&whole);
}

void confcheck_report_problems(struct confcheck_report *report, const struct tree *tree,
			       struct problems *problems)
{
	problems_sort(problems);
	for (size_t i = 0; i < problems->list.count; i++) {
		const struct problem *problem = &problems->list.at[i];

		report->text.len = 0;
		problem_add_text(&report->text, problem);
		confcheck_report_problem(report, tree->file, problem->line, buf_str(&report->text));
		if (i == 0 && report->writes_rows)
			row_write_error(tree->file, tree->doc, problem->line,
					buf_str(&report->text));
	}
	problems->list.count = 0;
}

void confcheck_report_schema_fault(struct confcheck_report *report, struct str file,
				   struct error *error)
{
	report->text.len = 0;
	diag_add_place(&report->text, buf_str(&error->file), error->line);
	buf_add(&report->text, buf_str(&error->message));
	buf_printf(&error->message, " (while checking %.*s)", STR_ARG(file));
	if (table_add_key(&report->schema_faults, &report->arena, buf_str(&report->text)))
		diag_report(error);
	else if (report->writes_rows)
		row_write_error(file, 0, 0, buf_str(&report->text));
	error_free(error);
}

void confcheck_report_free(struct confcheck_report *report)
{
	arena_free(&report->arena);
	buf_free(&report->text);
}
