/* Rows to stdout. */
#ifndef CONFTSV_CLI_ROW_OUTPUT_H
#define CONFTSV_CLI_ROW_OUTPUT_H

#include "cli/diagnostics.h"
#include "row/row.h"

/* Makes trouble an error row: for struct program and diag_set_forwarding. */
extern const struct error_forwarding forward_as_error_rows;

/* Writes the row. It has the form of a row_handler. */
void row_write_handler(void *unused, const struct row *row);

/* Writes a row that has not been changed, as row_add does. */
void row_pass(const struct row *row);

void row_write_error(struct str file, uint32_t doc, uint32_t line, struct str message);

#endif
