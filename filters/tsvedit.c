#include "cmd/tsvedit.h"
#include "cli/input_options.h"
#include "query/edit_verbs.h"
#include "query/parse_script.h"

static struct tsvedit_options chosen;

static const struct option_spec options[] = {
	{0, "where", "TEST", "only in documents that pass the test", .list = &chosen.where},
	{0, "optional", NULL, "allow patterns that match nothing", .flag = &chosen.optional},
	{0, "sorted", NULL, "put new keys and items in their siblings' order",
	 .flag = &chosen.sorted},
	{0, "from", "FILE", "let copy look for FROM in this file", .text = &chosen.from},
	{0, "in", NULL, "edit the files and directories that follow", .flag = &chosen.in_files},
	{0, "stdout", NULL, "write no file; print the edited text",
	 .flag = &chosen.writing.to_stdout},
	{0, "diff", NULL, "write no file; print a unified diff", .flag = &chosen.writing.diff},
	{'v', "verbose", NULL, "name each file that was written", .flag = &chosen.writing.verbose},
	{0, "follow-aliases", NULL, "let aliases follow a change to their anchor",
	 .flag = &chosen.writing.draft.follow_aliases},
	{0},
};

static const char summary[] =
	"Edit configs by path: files in place with --in, or else a config or rows in a pipe.\n"
	"After a name, :str makes the VALUE a string, :yaml reads it as YAML, and :file\n"
	"takes it from a file.\n"
	"\n"
	"Commands:";

static struct program program = {
	.name = "tsvedit",
	.usage = "[OPTION]... EDIT... [--in FILE|DIR...]",
	.example = "tsvedit set '/**/containers/[name=web]/image' shop/web:2 --in k8s/",
	.options = options,
	.shared_options = input_options,
};

int main(int argc, char **argv)
{
	static struct buf help;
	struct operands operands;

	buf_add_cstr(&help, summary);
	verbs_add_help(&help);
	program.summary = buf_cstr(&help);
	program.forwarding = tsvedit_early_forwarding(argv);
	operands_parse(&operands, &program, argc, argv, script_argument_count);
	tsvedit_run(&chosen, &operands);
	operands_free(&operands);
	return diag_finish();
}
