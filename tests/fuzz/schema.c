/*
 * A JSON Schema is accepted or refused with a line. Its own `examples` then serve as documents:
 * each gets the same verdict from the quick pass as from the one that explains.
 */
#include "format/load_tree.h"
#include "fuzz.h"
#include "schema/compile.h"
#include "schema/defaults.h"
#include "schema/validate.h"

static void check_example(struct registry *registry, const struct schema *schema,
			  const struct node *example, struct error *error)
{
	struct arena arena = {0};
	struct problems problems = {.arena = &arena};
	struct tree tree = {.root = node_new(&arena, STR_NONE, 0)};
	struct schema_run run = {registry, &arena, error};

	node_copy_into(&arena, tree.root, example);
	if (schema_validate(registry, schema, tree.root, &problems, error)) {
		bool failed = schema_evaluate(&run, schema, tree.root, WANT_FAULTS).failed;

		REQUIRE(error_is_set(error) || failed == (problems.list.count > 0));
		problems_sort(&problems);
		defaults_fill(registry, schema, &tree, &arena, error);
	}
	problems_free(&problems);
	arena_free(&arena);
}

void fuzz_schema(struct str input)
{
	struct registry registry = {.version = YAML_1_2, .reads_no_files = true};
	const struct schema *schema = NULL;
	struct error error = {0};
	struct tree tree;

	if (load_text(&tree, &registry.arena, STR("f"), input, &error) && node_first(tree.root))
		schema = compile_file(&registry, &tree, DRAFT_2020, &error);
	FOR_CHILDREN (example, schema ? node_get(tree.root, "examples") : NULL)
		if (!error_is_set(&error))
			check_example(&registry, schema, example, &error);
	REQUIRE(!error_is_set(&error) || error.line > 0);
	registry_free(&registry);
	error_free(&error);
}
