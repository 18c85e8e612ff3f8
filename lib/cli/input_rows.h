/* The input loop of every program that reads rows. */
#ifndef CONFTSV_CLI_INPUT_ROWS_H
#define CONFTSV_CLI_INPUT_ROWS_H

#include "cli/options.h"
#include "row/row.h"

/*
 * Hands the rows of the operands, or of stdin without any, to `handle`. Returns how many there
 * were, error rows included. An operand may also be a config file, known by its suffix, or a
 * directory. The calls then come from several threads, but one at a time and in order.
 *
 * Trouble is dealt with here, and shows in diag_status. An error row never reaches the handler:
 * a program with a forwarding passes it on. A malformed row is reported and ends that input.
 */
size_t rows_read(arg_list operands, row_handler *handle, void *context);

/* The same where every operand is a file of rows, whatever its name. */
size_t rows_read_stored(arg_list operands, row_handler *handle, void *context);

/* As rows_read, for one operand; "-" is stdin. */
size_t rows_read_file(const char *name, row_handler *handle, void *context);

/* For programs to which an empty input must mean that the producer died: reports trouble. */
void rows_require_some(size_t count);

#endif
