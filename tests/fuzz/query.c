/*
 * Input: an edit's words, one a line, then an empty line and a YAML document. An edit that matches
 * is never ruled out by the document's text, and its rows have valid paths and values.
 */
#include "base/utf8.h"
#include "format/load.h"
#include "fuzz.h"
#include "query/edit_plan.h"

static void check_row(void *unused, const struct row *row)
{
	struct error error = {0};

	(void)unused;
	REQUIRE(path_check(row->path, &error));
	REQUIRE(utf8_valid_length(row->value) == row->value.len);
}

static void check_plan(const struct edit_script *script, const struct tree *tree, struct str text)
{
	struct edit_plan plan;
	struct row_sink sink = {.handle = check_row};
	struct error error = {0};

	plan_init(&plan, script);
	if (plan_make(&plan, tree, &error))
		plan_write(&plan, &sink);
	for (size_t i = 0; i < script->commands.count; i++)
		REQUIRE(!plan.matched[i] || script_may_match(script, text));
	plan_free(&plan);
	buf_free(&sink.path);
	error_free(&error);
}

void fuzz_query(struct str input)
{
	struct edit_script script = {0};
	struct arena arena = {0};
	struct error error = {0};
	arg_list words = {0};
	struct tree tree;

	for (struct str word; (word = str_cut(&input, '\n')).len;)
		VEC_PUSH(words, arena_copy(&arena, word).ptr);
	if (words.count && script_parse(&script, words, &error) &&
	    load_text(&tree, &arena, STR("f"), input, &error))
		check_plan(&script, &tree, input);
	script_free(&script);
	free(words.at);
	arena_free(&arena);
	error_free(&error);
}
