/*
 * Input: a line of actions, then a TOML file. Each action goes to one of the file's entries in
 * turn. tsvpatch confirms its own result, so the property is that this never fails: rows may
 * disagree, and a comment may have no place left, but the splicer's text is never wrong.
 */
#include "fuzz.h"
#include "model/expand_aliases.h"
#include "row/path.h"

#define NAME STR("f.toml")

struct toml_script {
	const struct source *source;
	struct str actions;
	size_t seen;
	struct buf path, rows;
};

static void ask(struct toml_script *script, const char *below, enum type type, struct str value)
{
	size_t length = script->path.len;

	buf_add_cstr(&script->path, below);
	row_format(&script->rows, &(struct row){.file = NAME,
						.path = path_of(&script->path),
						.type = type,
						.value = value});
	script->path.len = length;
}

/* Capitals remove the entry first, so that it can come back as another kind. */
static void act(struct toml_script *script, struct str sibling)
{
	char action = str_at(script->actions, script->seen++);
	char key[] = {'k', (char)('a' + script->seen % 26), '\0'};

	if (action == 'd' || (action >= 'A' && action <= 'Z'))
		ask(script, "", TYPE_DEL, STR_NONE);
	switch (char_lower(action)) {
	case 's':
		ask(script, "", TYPE_STR, STR("'a'\n\"\"\"\\"));
		break;
	case 'k':
		ask(script, "/new key", TYPE_INT, STR("7"));
		break;
	case 't':
		ask(script, "/new/deep/x", TYPE_BOOL, STR("true"));
		break;
	case 'a':
		ask(script, "/-/x", TYPE_DATE, STR("07:30"));
		break;
	case 'i':
		ask(script, "/~+0", TYPE_FLOAT, STR(".inf"));
		break;
	case 'r':
		ask(script, "", TYPE_RENAME, str_from(key));
		break;
	case 'b':
	case 'e':
		ask(script, "", TYPE_BEFORE, action == 'b' ? sibling : PATH_APPEND);
		break;
	default:
		break;
	}
}

struct toml_level {
	struct toml_script *script;
	struct buf previous; /* the segment of the entry before */
};

static void visit_children(struct toml_script *script, uint32_t collection);

static void visit_child(void *context, const struct child *child)
{
	struct toml_level *level = context;
	struct toml_script *script = level->script;
	size_t length = script->path.len;

	buf_add_char(&script->path, '/');
	expand_add_segment(&script->path, script->source, child);
	act(script, level->previous.len ? buf_str(&level->previous) : STR("new"));
	buf_set(&level->previous, str_skip(buf_str(&script->path), length + 1));
	visit_children(script, child->value);
	script->path.len = length;
}

static void visit_children(struct toml_script *script, uint32_t collection)
{
	struct toml_level level = {script};

	/* An action adds up to three levels. */
	if (item_is_collection(&script->source->items.at[collection]) &&
	    str_count(buf_str(&script->path), '/') < LIMIT_DEPTH - 4)
		expand_children(script->source, collection, visit_child, &level);
	buf_free(&level.previous);
}

static bool is_about_comment(struct str message)
{
	/* A long path cuts the message short, before its reason. */
	return message.len > 400 || str_contains(message, STR("it would lose its comment")) ||
	       str_contains(message, STR("exactly: the comment '"));
}

static void check_change(const struct source *source, struct str rows)
{
	struct spliced_text change = {0};
	struct error error = {0};

	if (!patch_source(NAME, source, rows, &change, &error)) {
		struct str message = buf_str(&error.message);

		REQUIRE(error_is_set(&error));
		REQUIRE(!str_starts(message, STR("cannot make this change exactly")) ||
			(source->comments.count && is_about_comment(message)));
	}
	spliced_text_free(&change);
	error_free(&error);
}

void fuzz_toml(struct str input)
{
	struct source source = {.wants_spans = true};
	struct toml_script script = {&source, str_cut(&input, '\n')};
	struct error error = {0};
	bool ok = format_parse(&toml_format, &source, NAME, input, &error);

	REQUIRE(ok != error_is_set(&error));
	REQUIRE(ok || (error.line >= 1 &&
		       error.line <= str_count(input, '\n') + str_count(input, '\r') + 1));
	if (ok) {
		act(&script, STR_NONE);
		visit_children(&script, source.docs.at[0].root);
		check_change(&source, buf_str(&script.rows));
	}
	source_free(&source);
	buf_free(&script.path);
	buf_free(&script.rows);
	error_free(&error);
}
