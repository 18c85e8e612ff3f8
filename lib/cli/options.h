/* A program's command line, from one table that drives both parsing and --help. */
#ifndef CONFTSV_CLI_OPTIONS_H
#define CONFTSV_CLI_OPTIONS_H

#include "base/mem.h"
#include "cli/diagnostics.h"

/* Exactly one of flag, text and list is set. A table ends with {0}. */
// NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): the tables read best in this order.
struct option_spec {
	char letter;          /* 0: none */
	const char *name;     /* without the dashes */
	const char *argument; /* its name in --help; NULL for a flag */
	const char *help;
	bool *flag;
	const char **text; /* the last one given wins */
	arg_list *list;    /* repeatable */
	bool shares_list;  /* the option's name goes into the list before each argument */
};

struct program {
	const char *name;
	const char *usage;   /* what follows the name */
	const char *summary; /* a sentence or a few lines, without a final newline */
	const char *example;
	const struct option_spec *options;
	const struct option_spec *shared_options;  /* a second table, such as files_options */
	const struct error_forwarding *forwarding; /* &forward_as_error_rows if it writes rows */
};

/*
 * The first call of main. Sets the program up, fills the options and returns the operands.
 * --help, --version and a bad option end the program here.
 */
arg_list options_parse(const struct program *program, int argc, char **argv);

/* Whether the word is one of the program's long options in full, with any argument after =. */
bool options_has_long(const struct program *program, struct str word);

/* Ends the program over a wrong command line, pointing to --help. */
_Noreturn void options_refuse(const char *format, ...) PRINTF(1, 2);

#endif
