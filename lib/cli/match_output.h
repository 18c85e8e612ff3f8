/*
 * Printing each match as a line of a table, as a line of JSON, or as text. Tasks that run side by
 * side share one output, and what they print adds up to the same stream in any timing.
 */
#ifndef CONFTSV_CLI_MATCH_OUTPUT_H
#define CONFTSV_CLI_MATCH_OUTPUT_H

#include "cli/input.h"
#include "model/expand_aliases.h"
#include "query/table_fields.h"

enum match_form { MATCH_AS_FIELDS, MATCH_AS_JSON, MATCH_AS_TEXT };

/* The caller sets the members above the blank line. */
struct match_output {
	enum match_form form;
	struct table_fields table; /* its version holds for JSON too */
	const char *only_input;    /* the operand, if there is no other; else NULL */

	/* Of the text so far, or NULL. Only the oldest task sets it. */
	_Atomic(const struct format *) syntax;
};

/* Where one document's matches come from, and where they go. */
struct match_printer {
	struct match_output *output;
	const struct tree *tree;
	const struct config *config; /* NULL for rows; otherwise the tree is from match_tree */
	struct task_output *task;    /* NULL for stdout */
	struct buf *out;             /* the text of that, or some other buffer */
	struct error *error;
};

/* A document whose nodes lead back to their text. */
struct tree match_tree(const struct config *config, uint32_t doc, struct arena *arena,
		       const struct pruning *pruning);

/* Both stop at the first failure. The second prints the whole config as text, without a tree. */
bool match_print(const struct match_printer *printer, const node_list *matches);
bool match_print_file(const struct match_printer *printer);

/* After some matches: names the fields that none of them had. A likely mistake is a finding. */
void match_report_missing_fields(const struct match_output *output);

#endif
