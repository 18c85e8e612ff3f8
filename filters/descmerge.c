#include "cmd/descmerge.h"
#include "cli/input_options.h"
#include "cli/row_output.h"

static struct descmerge_options chosen;

static const struct option_spec options[] = {
	{0, "docs", "FILE", "the descriptions in the docs", .text = &chosen.docs},
	{0, "previous", "FILE", "this architecture's earlier result", .text = &chosen.previous},
	{0, "pending", "ROWS", "take the docs as these --docs-patch rows leave them",
	 .text = &chosen.pending},
	{0, "sections", "FILE", "another map from table ids to sections", .text = &chosen.sections},
	{0, "role", "NAME", "one more RST role that is known", .list = &chosen.roles},
	{0, "plain", NULL, "make a new file one that is kept by hand", .flag = &chosen.plain},
	{0, "replace", NULL, "also remove what only the previous file has",
	 .flag = &chosen.replace},
	{0, "docs-patch", NULL, "write the rows that update the docs", .flag = &chosen.docs_patch},
	{0, "explain", NULL, "list where each value comes from", .flag = &chosen.explain},
	{0, "validate", NULL, "list errors and warnings", .flag = &chosen.validate},
	{0, "stale", NULL, "list the docs' entries that no panel has", .flag = &chosen.stale},
	{0, "drift", NULL, "warn of old entries, and of units unlike the docs'",
	 .flag = &chosen.drift},
	{0, "per-arch-output", "DIR", "update the file of each architecture in DIR",
	 .text = &chosen.per_arch_output},
	{0, "latest-arch", "ARCH", "and the docs, from the panels of this one",
	 .text = &chosen.latest_arch},
	{0, "docs-output-dir", "DIR", "read such files, and update their docs in DIR",
	 .text = &chosen.docs_output_dir},
	{0, "arch", "ARCH", "update the file of this architecture only", .list = &chosen.archs},
	{0},
};

static const struct program program = {
	.name = "descmerge",
	.usage = "[OPTION]... [ROWS|FILE|DIR]...",
	.summary = "From one architecture's panels, write each metric's rst and unit.",
	.example = "descmerge --docs docs.yaml configs/gfx950 | tsv2yaml",
	.options = options,
	.shared_options = input_options,
	.forwarding = &forward_as_error_rows,
};

int main(int argc, char **argv)
{
	descmerge_run(&chosen, options_parse(&program, argc, argv));
	return diag_finish();
}
