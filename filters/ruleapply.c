#include "cmd/ruleapply.h"
#include "cli/input_options.h"
#include "cli/row_output.h"

static struct ruleapply_options chosen = {.name_field = "name"};

static const struct option_spec options[] = {
	{0, "override-dims", "REGEX:DIMS", "a rule for both sides",
	 .list = &chosen.dims[SIDE_BOTH]},
	{0, "override-baseline-dims", "REGEX:DIMS", "a rule for the baseline side",
	 .list = &chosen.dims[SIDE_BASELINE]},
	{0, "override-target-dims", "REGEX:DIMS", "a rule for the target side",
	 .list = &chosen.dims[SIDE_TARGET]},
	{0, "override-config", "FILE", "rules that come after those", .list = &chosen.configs},
	{0, "side", "SIDE", "baseline or target (default: each record's side field)",
	 .text = &chosen.side},
	{0, "name-field", "KEY", "the key that names a record (default: name)",
	 .text = &chosen.name_field},
	{0, "records", "PATTERN", "the records are the mappings at these paths",
	 .list = &chosen.records},
	{0, "where", "TEST", "only in documents that pass the test", .list = &chosen.where},
	{0, "changed", NULL, "write only the rows that tsvpatch needs", .flag = &chosen.changed},
	{0, "explain", NULL, "list each record with its rule, not rows", .flag = &chosen.explain},
	{0, "strict", NULL, "fail, and stop the write, if a rule never fired",
	 .flag = &chosen.strict},
	{0},
};

static const struct program program = {
	.name = "ruleapply",
	.usage = "[OPTION]... [ROWS|FILE|DIR]...",
	.summary =
		"Override fields of records by the first rule whose pattern is found in the name.",
	.example = "yaml2tsv meta.yaml | ruleapply --override-dims 'q_proj:b s h' | tsvpatch",
	.options = options,
	.shared_options = input_options,
	.forwarding = &forward_as_error_rows,
};

int main(int argc, char **argv)
{
	ruleapply_run(&chosen, options_parse(&program, argc, argv));
	return diag_finish();
}
