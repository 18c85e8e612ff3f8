/* The command line of a program whose own operands come before --in, and its files after. */
#ifndef CONFTSV_CLI_OPERANDS_H
#define CONFTSV_CLI_OPERANDS_H

#include "cli/options.h"

struct operands {
	const struct program *program;
	arg_list own, files;
	bool has_in;
	VEC(struct option_spec) for_files; /* the program's shared options */
};

/*
 * In place of options_parse, for a program that has the flag --in. If `argument_count` is not NULL,
 * it says how many words after one of the program's own operands are taken as they are.
 */
void operands_parse(struct operands *operands, const struct program *program, int argc, char **argv,
		    size_t (*argument_count)(const char *operand));

/* Ends the program if --in has no files, or an option that chooses files has no --in. */
void operands_check_in(const struct operands *operands);

/* The name of the only file or directory to be read, which may be "-"; NULL if there are more. */
const char *operands_only_input(const struct operands *operands);

void operands_free(struct operands *operands);

#endif
