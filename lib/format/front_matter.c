#include "format/front_matter.h"

#include "base/file.h"
#include "base/utf8.h"
#include "format/lines.h"

static bool is_fence(struct str text, size_t at, const char *fence)
{
	return str_starts(str_skip(text, at), str_from(fence)) &&
	       skip_blanks(text, at + strlen(fence)) == line_end(text, at);
}

bool front_matter_is_toml(struct str text)
{
	return is_fence(text, utf8_bom_length(text), "+++");
}

struct str front_matter_of(struct str text)
{
	bool is_toml = front_matter_is_toml(text);
	size_t at = utf8_bom_length(text);

	if (is_toml || is_fence(text, at, "---"))
		while ((at = line_next(text, at)) < text.len)
			if (is_toml ? is_fence(text, at, "+++")
				    : is_fence(text, at, "---") || is_fence(text, at, "..."))
				return (struct str){text.ptr, at};
	return (struct str){text.ptr, 0};
}

static size_t skip_word(struct str text, size_t at)
{
	while (char_is_alnum(str_at(text, at)) || char_in(str_at(text, at), "_-\"'"))
		at++;
	return at;
}

/* A --- line is also Markdown's thematic break. It opens front matter if a key follows it. */
static bool opens_front_matter(struct str text, size_t at)
{
	size_t key = skip_gap(text, line_next(text, at));
	size_t colon = skip_word(text, key);

	return is_fence(text, at, "+++") ||
	       (is_fence(text, at, "---") && colon > key && str_at(text, colon) == ':' &&
		(colon + 1 == text.len || space_length(text, colon + 1)));
}

/* Past blank lines, and past headings, which YAML would take for comments. */
static size_t next_content(struct str text, size_t at)
{
	while ((at = skip_blank_lines(text, at)) < text.len && text.ptr[at] == '#')
		at = line_next(text, at);
	return at;
}

static bool has_key(struct str text, size_t at)
{
	struct str line = str_slice(text, at, line_end(text, at));

	return str_ends(line, STR(":")) || str_contains(line, STR(": "));
}

/* One line without a colon could be a slip in YAML, but then keys would follow it. */
static bool is_sentence(struct str text, size_t at)
{
	struct str line = str_slice(text, at, line_end(text, at));

	return line.len && !char_in(line.ptr[0], "-?{[&!%\"'| \t") &&
	       str_has(str_trim(line), ' ') && !has_key(text, at) &&
	       !has_key(text, line_next(text, at));
}

bool front_matter_precedes_prose(struct str text)
{
	size_t at = line_next(text, front_matter_of(text).len);

	if (front_matter_of(text).len == 0 || front_matter_is_toml(text))
		return front_matter_of(text).len > 0;
	if (!is_sentence(text, next_content(text, at)))
		return false;
	for (; at < text.len && !str_starts(str_skip(text, at), STR("```"));
	     at = line_next(text, at))
		if (opens_front_matter(text, at))
			return false;
	return true;
}

/* As in ---toml, or `--- # comment`. */
static bool is_labelled_fence(struct str text, size_t at)
{
	struct str rest = str_skip(text, at);
	size_t label;

	if (!str_starts(rest, STR("---")) && !str_starts(rest, STR("+++")))
		return false;
	label = skip_blanks(text, at + strlen("---"));
	return char_in(str_at(text, label), "#!") ||
	       (char_is_letter(str_at(text, label)) &&
		skip_blanks(text, skip_word(text, label)) == line_end(text, at));
}

/* Templates and MDX start with a brace too, but not with a key after it. */
static bool opens_json(struct str text, size_t at)
{
	return is_fence(text, at, ";;;") ||
	       (str_at(text, at) == '{' && str_at(str_trim(str_skip(text, at + 1)), 0) == '"');
}

static const char *unread_form(struct str text, size_t at)
{
	if (opens_json(text, at))
		return "front matter in JSON is not read; only YAML between --- lines and TOML "
		       "between +++ lines are";
	if (is_labelled_fence(text, at))
		return "front matter is read only if its first line is --- or +++ and nothing else";
	if (!opens_front_matter(text, at))
		return NULL;
	return at == utf8_bom_length(text)
		       ? "the front matter that starts here is never closed"
		       : "front matter is read only at the very start of the file; "
			 "remove the white space before it";
}

bool front_matter_check(struct str name, struct str text, struct error *error)
{
	size_t at = skip_blanks(text, skip_blank_lines(text, utf8_bom_length(text)));
	const char *fault = front_matter_of(text).len ? NULL : unread_form(text, at);

	return !fault || FAIL(error, name, file_line_at(text, at), "%s", fault);
}
