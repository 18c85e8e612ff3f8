/* How confcheck reports, with or without --auto. One thread at a time, in the files' order. */
#ifndef CONFTSV_CMD_CONFCHECK_REPORT_H
#define CONFTSV_CMD_CONFCHECK_REPORT_H

#include "schema/problems.h"

/* The caller sets the first two members; the rest starts as zero. */
struct confcheck_report {
	bool for_github, writes_rows;
	struct table schema_faults; /* those that have been reported */
	struct arena arena;
	struct buf text;
};

/* Makes trouble, too, come out in the form that is asked for. */
void confcheck_report_start(const struct confcheck_report *report);

/* One reason why a file is invalid. */
void confcheck_report_problem(const struct confcheck_report *report, struct str file, uint32_t line,
			      struct str text);

/* A document's problems, which it then forgets, and the document's error row. */
void confcheck_report_problems(struct confcheck_report *report, const struct tree *tree,
			       struct problems *problems);

/* Why a schema gave no verdict on the file. Each reason is said once. Frees the error. */
void confcheck_report_schema_fault(struct confcheck_report *report, struct str file,
				   struct error *error);

void confcheck_report_free(struct confcheck_report *report);

#endif
