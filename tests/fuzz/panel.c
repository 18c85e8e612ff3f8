/* Any document can be checked as a panel, and each finding names a rule and a line. */
#include "metrics/panel.h"
#include "format/load_tree.h"
#include "fuzz.h"
#include "metrics/metric_sets.h"
#include "metrics/panel_check.h"

static void require_place(void *context, const struct finding *finding)
{
	(void)context;
	REQUIRE(finding->rule < LINT_RULE_COUNT && finding->line > 0 && finding->text.len > 0);
}

/* The document serves as its own file of sets. */
static void check(const struct tree *tree, struct error *error)
{
	struct architectures all = {.directory = STR("/gfx1")};
	struct architecture *architecture = architectures_enter(&all, tree);
	struct known_names known_names = {.knows_counters = true};
	struct findings findings = {require_place};
	struct metric_checker checker;

	metric_checker_start(&checker, &known_names, &findings);
	panel_check(&checker, architecture, panel_of(tree));
	REQUIRE(metric_sets_check(tree, architecture, &findings, NULL, NULL, error) ||
		error_is_set(error));
	metric_checker_free(&checker);
	findings_free(&findings);
	architectures_free(&all);
}

void fuzz_panel(struct str input)
{
	struct error error = {0};
	struct arena arena = {0};
	struct tree tree;

	if (load_text(&tree, &arena, STR("f"), input, &error) && panel_of(&tree))
		check(&tree, &error);
	arena_free(&arena);
	error_free(&error);
}
