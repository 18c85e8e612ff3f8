#include "schema/strict_syntax.h"

#include <fnmatch.h>

#include "base/filename.h"
#include "base/utf8.h"

/* Files whose readers take comments, trailing commas and a byte order mark. */
static const char *const lenient_names[] = {
	"tsconfig*.json",      "*.tsconfig.json",    "jsconfig*.json",
	"*.jsconfig.json",     "devcontainer*.json", "*.devcontainer.json",
	".eslintrc*.json",     "*.eslintrc.json",    ".babelrc.json",
	"babel.config.json",   "tslint.json",        "typedoc.json",
	"api-extractor*.json", "deno.json",          "turbo.json",
	"pyrightconfig.json",  "cspell.json",        ".cspell.json",
	".oxlintrc.json",      "appsettings*.json",  "language-configuration.json",
};

static const char *const lenient_directories[] = {".vscode", ".devcontainer", ".zed"};

static const char *const messages[] = {
	[EXTENSION_COMMENT] = "JSON has no comments; remove this one, or name the file .jsonc",
	[EXTENSION_TRAILING_COMMA] = "JSON allows no comma after the last entry",
	[EXTENSION_BROKEN_INLINE_TABLE] = "in TOML 1.0, an inline table must stay on one line",
	[EXTENSION_INLINE_TABLE_COMMA] =
		"TOML 1.0 allows no comma after the last pair of an inline table",
	[EXTENSION_ESCAPE_E] = "TOML 1.0 has no escape \\e; write \\u001B",
	[EXTENSION_ESCAPE_X] = "TOML 1.0 has no escape \\xHH; write \\u00HH",
	[EXTENSION_NO_SECONDS] = "in TOML 1.0, a time must have seconds",
};

static void report(struct problems *problems, uint32_t line, const char *message)
{
	buf_add_cstr(&problems->text, message);
	problems_add_at_line(problems, line);
}

static bool is_in_lenient_directory(struct str path)
{
	while (str_has(path, '/')) {
		struct str directory = str_cut(&path, '/');

		for (size_t i = 0; i < COUNT_OF(lenient_directories); i++)
			if (str_is(directory, lenient_directories[i]))
				return true;
	}
	return false;
}

/* The name alone does not show the directory of a file that is checked from within it. */
static bool has_lenient_reader(struct arena *arena, struct str name)
{
	const char *path = arena_copy(arena, name).ptr;
	struct buf real = {0};
	bool is_lenient;

	for (size_t i = 0; i < COUNT_OF(lenient_names); i++)
		if (fnmatch(lenient_names[i], path + filename_directory(name).len, 0) == 0)
			return true;
	is_lenient = is_in_lenient_directory(name) ||
		     (filename_resolve(&real, path) && is_in_lenient_directory(buf_str(&real)));
	buf_free(&real);
	return is_lenient;
}

static void check_leniencies(struct problems *problems, const struct schema *schema,
			     const struct source *source)
{
	bool allows_comments = schema && schema->allows_comments;
	bool allows_commas = schema && schema->allows_trailing_commas;

	if (source->docs.count == 0 && !(allows_comments && source->extensions.count))
		report(problems, 1, "the file has no value, and JSON needs one");
	for (size_t i = 0; i < source->extensions.count; i++) {
		struct extension use = source->extensions.at[i];

		if (!(use.kind == EXTENSION_COMMENT ? allows_comments : allows_commas))
			report(problems, use.line, messages[use.kind]);
	}
}

static void check_json(struct problems *problems, const struct schema *schema, struct str name,
		       const struct file *file, const struct source *source)
{
	bool is_marked = file->encoding || str_starts(source->text, UTF8_BOM);

	if (source->docs.count > 1)
		report(problems, source->items.at[source->docs.at[1].root].line,
		       "a second value starts here, and JSON allows only one; for one value on "
		       "each line, name the file .jsonl");
	if ((!is_marked && source->docs.count && source->extensions.count == 0) ||
	    has_lenient_reader(problems->arena, name))
		return;
	if (is_marked && !(schema && schema->allows_comments))
		report(problems, 1, "JSON must be saved as UTF-8 without a byte order mark");
	check_leniencies(problems, schema, source);
}

void strict_syntax_check(struct problems *problems, const struct syntax_rules *rules,
			 struct str name, const struct file *file, const struct format *format,
			 const struct source *source)
{
	if (str_ends_folded(name, STR(".json")))
		check_json(problems, rules->schema, name, file, source);
	if (rules->is_toml_1_0 && format_same_syntax(format, &toml_format))
		for (size_t i = 0; i < source->extensions.count; i++)
			report(problems, source->extensions.at[i].line,
			       messages[source->extensions.at[i].kind]);
}
