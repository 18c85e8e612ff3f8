#include "cmd/panelcheck.h"
#include "cli/input_options.h"
#include "cli/row_output.h"

static struct panelcheck_options chosen;

static const struct option_spec options[] = {
	{0, "baseline", "FILE", "accept the findings that this file lists",
	 .text = &chosen.baseline},
	{0, "update-baseline", NULL, "make that file list the present findings",
	 .flag = &chosen.update_baseline},
	{0, "counters", "FILE", "check counters against these definitions",
	 .list = &chosen.counters},
	{0, "sets", "DIR", "check the files ARCH_sets.yaml in DIR", .text = &chosen.sets},
	{0, "limits", "FILE", "check that each set fits into one pass", .text = &chosen.limits},
	{0, "template", "FILE", "check panels and tables against a template",
	 .list = &chosen.templates},
	{0, "same", "ARCH,ARCH...", "these architectures must compute the same",
	 .list = &chosen.same},
	{0, "under", "PATTERN", "check equations here in files that are no panels",
	 .list = &chosen.under},
	{0, "names", "FILE", "more variables and other names that are known",
	 .list = &chosen.names},
	{0, "ignore", "RULE", "do not report what this rule finds", .list = &chosen.ignored},
	{0, "renumber", NULL, "write the rows that correct the ids in the sets",
	 .flag = &chosen.renumber},
	{0},
};

static const struct program program = {
	.name = "panelcheck",
	.usage = "[OPTION]... [ROWS|FILE|DIR]...",
	.summary = "List the likely mistakes in GPU metric panels. Give it whole architectures:\n"
		   "a file's architecture is the name of its directory.",
	.example = "panelcheck --counters counter_defs.yaml --sets sets/ analysis_configs/",
	.options = options,
	.shared_options = input_options,
	.forwarding = &forward_as_error_rows,
};

int main(int argc, char **argv)
{
	panelcheck_run(&chosen, options_parse(&program, argc, argv));
	return diag_finish();
}
