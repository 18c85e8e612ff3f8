#include "cmd/tsvedit.h"
#include "cli/input_options.h"
#include "cli/row_output.h"
#include "query/edit_script.h"

static struct tsvedit_options chosen;

static const struct option_spec options[] = {
	{0, "where", "TEST", "only in documents that pass the test", .list = &chosen.where},
	{0, "optional", NULL, "allow patterns that match nothing", .flag = &chosen.optional},
	{0, "in", NULL, "edit the files and directories that follow", .flag = &chosen.in_files},
	{0, "stdout", NULL, "write no file; print the edited text",
	 .flag = &chosen.writing.to_stdout},
	{0, "diff", NULL, "write no file; print a unified diff", .flag = &chosen.writing.diff},
	{'v', "verbose", NULL, "name each file that was written", .flag = &chosen.writing.verbose},
	{0, "follow-aliases", NULL, "let aliases follow a change to their anchor",
	 .flag = &chosen.writing.draft.follow_aliases},
	{0},
};

static const struct program program = {
	.name = "tsvedit",
	.usage = "[OPTION]... EDIT... [--in FILE|DIR...]",
	.summary = "Edit configs by path: files in place with --in, or else a config or rows in a "
		   "pipe.\n"
		   "After a name, :str makes the VALUE a string, and :yaml reads it as YAML.\n"
		   "\n"
		   "Commands:\n"
		   "  set PATTERN VALUE         replace what is there\n"
		   "  put PATTERN VALUE         replace or add\n"
		   "  default PATTERN VALUE     add where it is missing\n"
		   "  append PATTERN VALUE      add an item to the sequence\n"
		   "  insert PATTERN VALUE      add an item before this one\n"
		   "  delete PATTERN            remove\n"
		   "  rename PATTERN KEY        change the key\n"
		   "  comment PATTERN TEXT      set the comment at the end of the line\n"
		   "  sub PATTERN REGEX TEXT    replace in values, as Python's re.sub does",
	.example = "tsvedit set '/**/containers/[name=web]/image' shop/web:2 --in k8s/",
	.options = options,
	.shared_options = input_options,
	.forwarding = &forward_as_error_rows,
};

int main(int argc, char **argv)
{
	struct operands operands;

	operands_parse(&operands, &program, argc, argv, script_argument_count);
	tsvedit_run(&chosen, &operands);
	operands_free(&operands);
	return diag_finish();
}
