#include "cmd/confcheck.h"
#include "cli/input_options.h"
#include "cli/row_output.h"

static struct confcheck_options chosen;

static const struct option_spec options[] = {
	{0, "auto", NULL, "find each file's schema; there is no SPEC", .flag = &chosen.is_auto},
	{0, "catalog", "FILE", "with --auto: a SchemaStore catalog of file names",
	 .list = &chosen.catalogs},
	{0, "allow-missing", NULL, "with --auto: pass files whose schema is not found",
	 .flag = &chosen.allow_missing},
	{'v', "verbose", NULL, "with --auto: name each file's schema", .flag = &chosen.verbose},
	{'q', "quiet", NULL, "write no rows", .flag = &chosen.quiet},
	{0, "yaml", "VERSION", "read bare values as 1.1, 1.2 or kubernetes does",
	 .text = &chosen.yaml_version},
	{0, "allow-unknown", NULL, "pass keys that the spec does not name",
	 .flag = &chosen.allow_unknown},
	{0, "schema", NULL, "SPEC is a JSON Schema, even without $schema",
	 .flag = &chosen.is_schema},
	{0, "schema-dir", "DIR", "find schemas here, by $id or file name",
	 .list = &chosen.schema_directories},
	{0, "defaults", NULL, "fill in a JSON Schema's defaults", .flag = &chosen.fills_defaults},
	{0, "formats", NULL, "check the keyword format in every draft",
	 .flag = &chosen.checks_formats},
	{0, "no-formats", NULL, "never check the keyword format", .flag = &chosen.ignores_formats},
	{0, "toml", "VERSION", "1.0: report what only TOML 1.1 allows",
	 .text = &chosen.toml_version},
	{0, "github", NULL, "print problems as GitHub Actions annotations",
	 .flag = &chosen.for_github},
	{0, "list-schemas", NULL, "only list SPEC and the files that it refers to",
	 .flag = &chosen.lists_schemas},
	{0},
};

static const struct program program = {
	.name = "confcheck",
	.usage = "[OPTION]... SPEC [FILE]...",
	.summary =
		"Check configs against a spec or a JSON Schema, and write the valid ones as rows.\n"
		"A FILE is a config, a directory of them, or rows.\n"
		"With --auto there is no SPEC: each file is checked against its own schema.",
	.example = "confcheck -q github-workflow.json .github/workflows",
	.options = options,
	.shared_options = input_options,
	.forwarding = &forward_as_error_rows,
};

int main(int argc, char **argv)
{
	confcheck_run(&chosen, options_parse(&program, argc, argv));
	return diag_finish();
}
