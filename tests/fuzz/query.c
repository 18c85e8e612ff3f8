/*
 * Input: an edit's words, one a line, then an empty line and a YAML document. An edit that matches
 * is never ruled out by the document's text, and its rows have valid paths and values.
 */
#include "base/utf8.h"
#include "edit/settle.h"
#include "format/load_tree.h"
#include "fuzz.h"
#include "patch/draft_to_rows.h"
#include "query/apply_script.h"
#include "query/parse_script.h"

static void check_row(void *unused, const struct row *row)
{
	struct error error = {0};

	(void)unused;
	REQUIRE(path_check(row->path, &error));
	REQUIRE(utf8_valid_length(row->value) == row->value.len);
}

static void check_script(const struct edit_script *script, const struct tree *tree, struct str text,
			 struct arena *arena)
{
	struct edit_outcome *outcomes =
		arena_zeroed(arena, script->commands.count * sizeof(*outcomes));
	struct row_sink sink = {.handle = check_row};
	struct error error = {0};
	struct draft draft = {&(struct draft_options){0}, tree->file, .arena = arena,
			      .error = &error};
	struct node *root = draft_from_tree(&draft, tree->root);

	if (script_apply(script, &draft, &(struct tree){tree->file, .root = root}, outcomes) &&
	    draft_settle(&draft))
		draft_to_rows(&sink, &draft, tree, root);
	for (size_t i = 0; i < script->commands.count; i++)
		REQUIRE(!outcomes[i].has_matched || script_may_match(script, text));
	draft_free(&draft);
	buf_free(&sink.path);
	error_free(&error);
}

/* Random words must not run commands or read files. */
static bool reaches_outside(arg_list words)
{
	for (size_t i = 0; i < words.count; i++)
		if (str_starts(str_from(words.at[i]), STR("pipe")) ||
		    str_ends(str_from(words.at[i]), STR(":file")))
			return true;
	return false;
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
	if (words.count && !reaches_outside(words) && script_parse(&script, words, &error) &&
	    load_text(&tree, &arena, STR("f"), input, &error))
		check_script(&script, &tree, input, &arena);
	script_free(&script);
	free(words.at);
	arena_free(&arena);
	error_free(&error);
}
