#include "format/other_languages.h"

#include "base/filename.h"
#include "base/mem.h"
#include "base/utf8.h"

/*
 * Suffixes and names, each between blanks. A name also stands for those that add a suffix to it,
 * such as Dockerfile.dev. Neither .conf nor .cfg is here, because some of those are YAML.
 */
static const struct {
	const char *language, *suffixes, *names;
} languages[] = {
	{"an environment file", "env envrc", ".env"},
	{"an INI file", "ini editorconfig gitconfig gitmodules npmrc flake8 pylintrc coveragerc",
	 "pylintrc"},
	{"a properties file", "properties", ""},
	{"a shell script", "sh bash zsh ksh fish bashrc zshrc profile bash_profile", ""},
	{"a Makefile", "mk mak make d", "Makefile GNUmakefile justfile"},
	{"a Dockerfile", "dockerfile", "Dockerfile Containerfile"},
	{"JSON5", "json5", ""},
	{"CSV", "csv", ""},
	{"XML or HTML", "xml html htm svg plist", ""},
	{"source code", "py js mjs cjs ts rb pl lua css tf tfvars hcl nix", ""},
	{"prose", "rst adoc org tex", "README CHANGELOG LICENSE NEWS TODO NOTES AUTHORS"},
};

static bool is_listed(struct str word, const char *list)
{
	for (struct str rest = str_from(list); rest.len;)
		if (str_equal_folded(word, str_cut(&rest, ' ')))
			return true;
	return false;
}

const char *other_language_of_name(struct str name)
{
	struct str base = filename_last(name);
	struct str stem = {base.ptr, base.len > 0};
	struct str suffix = base;

	while (stem.len < base.len && base.ptr[stem.len] != '.')
		stem.len++;
	while (str_has(suffix, '.'))
		str_cut(&suffix, '.');
	for (size_t i = 0; i < COUNT_OF(languages); i++)
		if ((suffix.len < base.len && is_listed(suffix, languages[i].suffixes)) ||
		    is_listed(stem, languages[i].names))
			return languages[i].language;
	return NULL;
}

/* Not every #! line: an Ansible playbook may start with one, and is YAML. */
static bool names_interpreter(struct str line)
{
	while (line.len) {
		struct str word = filename_last(str_trim(str_cut(&line, ' ')));

		if (str_ends(word, STR("sh")) || str_starts(word, STR("python")) ||
		    is_listed(word, "make perl ruby node awk"))
			return true;
	}
	return false;
}

/* As in PORT=80, which is also TOML, though nobody writes TOML so. */
static bool sets_variable(struct str line)
{
	size_t at = 0;

	while ((str_at(line, at) >= 'A' && line.ptr[at] <= 'Z') ||
	       char_in(str_at(line, at), "_0123456789"))
		at++;
	return at && str_at(line, at) == '=';
}

const char *other_language_of_text(struct str text)
{
	struct str line = STR_NONE;

	text = utf8_skip_bom(text);
	if (str_starts(text, STR("#!")) && names_interpreter(str_cut(&text, '\n')))
		return "a script";
	while (text.len && (line.len == 0 || line.ptr[0] == '#'))
		line = str_trim(str_cut(&text, '\n'));
	if (sets_variable(line) || (str_starts(line, STR("export ")) && str_has(line, '=')))
		return "an environment file";
	if (str_starts(line, STR("```")))
		return "a Markdown code block, with its ``` lines";
	return str_at(line, 0) == '<' && str_at(line, 1) != '<' ? "XML or HTML" : NULL;
}
