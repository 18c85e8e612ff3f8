/* A spec is accepted or refused with a line. One that is accepted works, also as a JSON Schema. */
#include "format/load_tree.h"
#include "fuzz.h"
#include "schema/compile.h"
#include "spec/parse_setting.h"
#include "spec/to_json_schema.h"
#include "spec/validate_config.h"

/* Each parameter's help text serves as a value that someone typed. */
static void check_settings(struct spec *spec)
{
	struct problems problems = {.arena = &spec->registry.arena};
	struct tree config = {.root = node_new(problems.arena, STR_NONE, 1)};
	struct error error = {0};

	for (size_t i = 0; i < spec->params.count && !error_is_set(&error); i++) {
		const struct param *param = spec->params.at[i];
		size_t known = problems.list.count;
		const struct node *value =
			setting_parse(spec, param, param->help, &problems, &error);

		REQUIRE(value || problems.list.count > known || error_is_set(&error));
		if (value && !param->is_env)
			setting_store(spec, &config, param, value);
	}
	spec_validate_config(spec, &config, false, &problems, &error);
	problems_free(&problems);
	error_free(&error);
}

static void check_published(struct spec *spec)
{
	struct registry registry = {.version = YAML_1_2, .reads_no_files = true};
	struct error error = {0};
	struct tree schema;

	if (spec_to_json_schema(spec, &schema, &error))
		REQUIRE(compile_file(&registry, &schema, DRAFT_2020, &error));
	registry_free(&registry);
	error_free(&error);
}

void fuzz_spec(struct str input)
{
	struct error error = {0};
	struct spec spec = {0};
	struct tree tree;

	if (load_text(&tree, &spec.registry.arena, STR("f"), input, &error) &&
	    spec_read(&spec, &tree, &error)) {
		check_settings(&spec);
		check_published(&spec);
	} else {
		REQUIRE(error_is_set(&error) && error.line > 0);
	}
	spec_free(&spec);
	error_free(&error);
}
