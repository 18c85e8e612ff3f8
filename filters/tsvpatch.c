#include "cmd/tsvpatch.h"
#include "cli/options.h"

static struct transaction_options chosen;

static const struct option_spec options[] = {
	{0, "diff", NULL, "write no file; print a unified diff", .flag = &chosen.diff},
	{'v', "verbose", NULL, "name each file that was written", .flag = &chosen.verbose},
	{0, "force", NULL, "write rows that are in conflict or out of date too",
	 .flag = &chosen.draft.force},
	{0, "follow-aliases", NULL, "let aliases follow a change to their anchor",
	 .flag = &chosen.draft.follow_aliases},
	{0, "create", NULL, "make missing files, directories and documents",
	 .flag = &chosen.draft.create},
	{0, "comment", "TEXT", "start each file that is made with this comment",
	 .text = &chosen.draft.heading},
	{0},
};

static const struct program program = {
	.name = "tsvpatch",
	.usage = "[OPTION]... [ROWS]...",
	.summary = "Make the files say what the rows say, changing no other byte.\n"
		   "After one bad row, no file is written.",
	.example = "yaml2tsv configs/ | sed 's/\\tstr\\tdebug$/\\tstr\\tinfo/' | tsvpatch",
	.options = options,
	.shared_options = input_format_option,
};

int main(int argc, char **argv)
{
	tsvpatch_run(&chosen, options_parse(&program, argc, argv));
	return diag_finish();
}
