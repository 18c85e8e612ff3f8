#include "cmd/enumq.h"

static struct enumq_options chosen;

static const struct option_spec options[] = {
	{'f', "file", "SPEC", "read the spec from this file, not from stdin", .text = &chosen.spec},
	{0, "match", "REGEX", "list only the options that match", .text = &chosen.match},
	{0},
};

static const struct program program = {
	.name = "enumq",
	.usage = "[OPTION]... COMMAND [ARGUMENT]...",
	.summary = "Answer a question about a parameter spec.\n"
		   "\n"
		   "Commands:\n"
		   "  keys [arguments|envs]     the parameters' names\n"
		   "  options KEY               the values that KEY allows\n"
		   "  default KEY               its default\n"
		   "  type KEY                  its type\n"
		   "  describe [KEY]            a table of all that\n"
		   "  check KEY=VALUE...        validate, and print the pairs as the spec spells "
		   "them\n"
		   "  env                       validate the environment, and print export lines\n"
		   "  make                      print the defaults for a Makefile\n"
		   "  schema                    print the arguments as a JSON Schema",
	.example = "enumq -f spec.yaml options log_level",
	.options = options,
};

int main(int argc, char **argv)
{
	enumq_run(&chosen, options_parse(&program, argc, argv));
	return diag_finish();
}
