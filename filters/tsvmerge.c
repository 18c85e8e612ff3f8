#include "cmd/tsvmerge.h"
#include "cli/input_options.h"
#include "cli/row_output.h"

static struct tsvmerge_options chosen;

static const struct option_spec options[] = {
	{0, "list-key", "KEY", "merge lists of mappings by these fields, as in port,protocol",
	 .list = &chosen.list_keys},
	{0, "doc-key", "KEY", "merge documents by these fields, as in kind,metadata/name",
	 .list = &chosen.document_keys},
	{0, "null-deletes", NULL, "a null in a layer or a setting removes its key",
	 .flag = &chosen.null_deletes},
	{0, "env", "PREFIX", "then take the variables PREFIXKEY__KEY", .list = &chosen.prefixes},
	{0, "set", "PATH=VALUE", "then set this value", .list = &chosen.assignments,
	 .shares_list = true},
	{0, "set:str", "PATH=VALUE", "the same, as a string", .list = &chosen.assignments,
	 .shares_list = true},
	{0, "set:yaml", "PATH=VALUE", "the same, read as YAML", .list = &chosen.assignments,
	 .shares_list = true},
	{0, "explain", NULL, "list where each value comes from, not rows", .flag = &chosen.explain},
	{0},
};

static const struct program program = {
	.name = "tsvmerge",
	.usage = "[OPTION]... BASE [LAYER]...",
	.summary = "Write the rows of BASE with each LAYER laid over it.\n"
		   "Mappings merge, lists and scalars are replaced, and the last layer wins.",
	.example = "tsvmerge --env APP_ --set /seed=4 defaults.yaml site.toml | tsv2yaml",
	.options = options,
	.shared_options = input_options,
	.forwarding = &forward_as_error_rows,
};

int main(int argc, char **argv)
{
	tsvmerge_run(&chosen, options_parse(&program, argc, argv));
	return diag_finish();
}
