/* The input loop of every program that reads rows. */
#ifndef CONFTSV_CMD_INPUT_H
#define CONFTSV_CMD_INPUT_H

#include "cmd/options.h"
#include "row/row.h"

/*
 * Hands the rows of the operands, or of stdin without any, to `handle`. Returns how many there
 * were, error rows included.
 *
 * Trouble is dealt with here, and shows in diag_status. An error row never reaches the handler:
 * a program with a relay passes it on. A malformed row is reported and ends that input.
 */
size_t rows_read(arg_list operands, row_handler *handle, void *context);

/* The same for one input; "-" is stdin. */
size_t rows_read_file(const char *name, row_handler *handle, void *context);

/* For programs to which an empty input must mean that the producer died: reports trouble. */
void rows_require_some(size_t count);

#endif
