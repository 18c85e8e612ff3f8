/* What each of eqnorm's modes does with a row. */
#ifndef CONFTSV_CMD_EQUATIONS_H
#define CONFTSV_CMD_EQUATIONS_H

#include "cli/task_output.h"
#include "edit/draft.h"
#include "metrics/equation.h"
#include "metrics/equation_normalize.h"
#include "metrics/sibling_cache.h"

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

/* A row_handler for a struct equation_pass. It leaves the exit status to the caller. */
void equations_take_row(void *context, const struct row *row);

/* Adds "file: OK" to the list. */
void equations_name_fine_file(struct equation_pass *pass, struct str file);

void equations_free(struct equation_pass *pass);

#endif
