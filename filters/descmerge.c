#include "cmd/output.h"
#include "metrics/merge.h"

static struct merge_options chosen;

static const struct option_spec options[] = {
	{0, "docs", "FILE", "the descriptions in the docs", .text = &chosen.docs},
	{0, "previous", "FILE", "this architecture's earlier result", .text = &chosen.previous},
	{0, "pending", "ROWS", "take the docs as these --docs-patch rows leave them",
	 .text = &chosen.pending},
	{0, "sections", "FILE", "another map from table ids to sections", .text = &chosen.sections},
	{0, "role", "NAME", "one more RST role that is known", .list = &chosen.roles},
	{0, "replace", NULL, "start with a del row, for tsvpatch", .flag = &chosen.replace},
	{0, "docs-patch", NULL, "write the rows that update the docs", .flag = &chosen.docs_patch},
	{0, "explain", NULL, "list where each value comes from", .flag = &chosen.explain},
	{0, "validate", NULL, "list errors and warnings", .flag = &chosen.validate},
	{0, "stale", NULL, "list the docs' entries that no panel has", .flag = &chosen.stale},
	{0},
};

static const struct program program = {
	.name = "descmerge",
	.usage = "[OPTION]... [ROWS]...",
	.summary = "From the rows of one architecture's panels, write each metric's rst and unit.",
	.example = "yaml2tsv configs/gfx950 | descmerge --docs docs.yaml | tsv2yaml",
	.options = options,
	.relay = &row_relay,
};

int main(int argc, char **argv)
{
	merge_run(&chosen, options_parse(&program, argc, argv));
	return diag_finish();
}
