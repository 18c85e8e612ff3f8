/* A spec is accepted or refused with a line, and its checks evaluate on its own defaults. */
#include "spec/spec.h"
#include "expr/evaluate.h"
#include "format/load.h"
#include "fuzz.h"
#include "spec/options.h"

static void use(struct spec *spec)
{
	struct node *defaults = node_new(&spec->arena, STR_NONE, 0);
	struct evaluator evaluator = {defaults, &spec->arena, NULL};
	struct buf problem = {0};
	struct datum result;

	for (size_t i = 0; i < spec->params.count; i++) {
		const struct param *param = spec->params.at[i];
		struct node *typed = param_parse(param, param->help, &spec->arena);

		param_check(param, typed, READ_TYPED, &spec->arena, &problem);
		if (param->fallback) {
			struct node *copy = node_new(&spec->arena, STR_NONE, 0);

			*copy = *param->fallback;
			copy->key = param->name;
			copy->next = NULL;
			node_append(&spec->arena, defaults, copy);
		}
	}
	for (size_t i = 0; i < spec->checks.count; i++)
		REQUIRE(evaluate(&evaluator, spec->checks.at[i].assertion, &result) ||
			evaluator.fault);
	buf_free(&problem);
}

void fuzz_spec(struct str input)
{
	struct error error = {0};
	struct spec spec = {0};
	struct tree tree;

	if (load_text(&tree, &spec.arena, STR("f"), input, &error) &&
	    spec_read(&spec, &tree, &error))
		use(&spec);
	else
		REQUIRE(error_is_set(&error) && error.line > 0);
	spec_free(&spec);
	error_free(&error);
}
