#include "regex/substitute.h"

struct group_reference {
	size_t offset; /* in the replacement's text */
	uint32_t group;
};

struct replacement_reader {
	struct substitution *substitution;
	struct str pattern, whole, rest;
	struct error *error;
};

#define BAD_REPLACEMENT(reader, format, ...) \
	FAIL((reader)->error, STR_NONE, 0, "bad replacement '%.*s': " format, \
	     STR_ARG((reader)->whole), __VA_ARGS__)

static struct str take(struct replacement_reader *reader, size_t count)
{
	struct str taken = {reader->rest.ptr, count};

	reader->rest = str_skip(reader->rest, count);
	return taken;
}

static size_t count_digits(struct str text, unsigned radix, size_t most)
{
	size_t count = 0;

	while (count < most && char_digit_value(str_at(text, count)) < radix)
		count++;
	return count;
}

/* `name` is the group's name or number. */
static bool find_group(const struct regex *regex, struct str name, uint32_t *group)
{
	struct buf terminated = {0};

	buf_add(&terminated, name);
	if (!str_to_u32(name, group))
		*group = (uint32_t)regex_group_number(regex, buf_cstr(&terminated));
	buf_free(&terminated);
	return *group <= regex_group_count(regex);
}

static bool add_reference(struct replacement_reader *reader, struct str name)
{
	struct substitution *substitution = reader->substitution;
	uint32_t group;

	if (!find_group(substitution->regex, name, &group))
		return BAD_REPLACEMENT(reader, "there is no group '%.*s'", STR_ARG(name));
	VEC_PUSH(substitution->references, (struct group_reference){substitution->text.len, group});
	return true;
}

static bool add_octal(struct replacement_reader *reader, struct str digits)
{
	struct buf *text = &reader->substitution->text;
	unsigned code = 0;

	for (size_t i = 0; i < digits.len; i++)
		code = code * 8 + char_digit_value(digits.ptr[i]);
	if (code > 0xff)
		return BAD_REPLACEMENT(reader, "\\%.*s is above \\377", STR_ARG(digits));
	if (code >= 0x80)
		buf_add_char(text, (char)(0xc0 | code >> 6));
	buf_add_char(text, (char)(code >= 0x80 ? 0x80 | (code & 0x3f) : code));
	return true;
}

/* The name or number in $1, $name or ${name}. Some tools read $12 as $1 and a 2. */
static struct str name_after_dollar(struct str text)
{
	struct str name = {text.ptr, 0};

	if (str_at(text, 0) == '{' && str_has(text, '}'))
		return str_skip(str_cut(&text, '}'), 1);
	if (char_is_digit(str_at(text, 0)))
		return (struct str){text.ptr, 1};
	while (char_is_alnum(str_at(text, name.len)) || str_at(text, name.len) == '_')
		name.len++;
	return name;
}

/* As in old-& or "&", and unlike a=1&b=2, this & that, &amp; or &&. */
static bool is_sed_ampersand(const struct replacement_reader *reader)
{
	struct str rest = reader->rest;

	return reader->whole.len > 1 && !str_has(reader->pattern, '&') &&
	       (rest.ptr == reader->whole.ptr || !char_in(rest.ptr[-1], "& ")) &&
	       (rest.len == 1 || char_in(rest.ptr[1], "-_./:@\"')]}"));
}

/* The group that yq, Perl or sed would put for what comes next, or else an empty text. */
static struct str foreign_reference(const struct replacement_reader *reader)
{
	struct str name;
	uint32_t group;

	if (str_at(reader->rest, 0) == '&')
		return is_sed_ampersand(reader) ? STR("0") : STR_NONE;
	if (str_at(reader->rest, 0) != '$')
		return STR_NONE;
	name = name_after_dollar(str_skip(reader->rest, 1));
	return name.len && find_group(reader->substitution->regex, name, &group) ? name : STR_NONE;
}

/*
 * Reads what follows a backslash. Three octal digits, or fewer after a 0, are a character, and
 * other digits name a group.
 */
static bool read_escape(struct replacement_reader *reader)
{
	static const char letters[] = "abfnrtv\\";
	struct buf *text = &reader->substitution->text;
	size_t octal = count_digits(reader->rest, 8, 3);
	char c = str_at(reader->rest, 0);

	if (c == '0' || octal == 3)
		return add_octal(reader, take(reader, octal));
	if (char_is_digit(c))
		return add_reference(reader, take(reader, count_digits(reader->rest, 10, 2)));
	if (str_starts(reader->rest, STR("g<")) && str_has(reader->rest, '>'))
		return add_reference(reader, str_skip(str_cut(&reader->rest, '>'), 2));
	if (char_in(c, letters)) {
		buf_add_char(text, "\a\b\f\n\r\t\v\\"[strchr(letters, c) - letters]);
		take(reader, 1);
		return true;
	}
	if (reader->rest.len == 0 || char_is_letter(c))
		return BAD_REPLACEMENT(reader, "\\%.*s is no escape; write a backslash as \\\\",
				       reader->rest.len > 0, reader->rest.ptr);
	buf_add(text, foreign_reference(reader).len ? take(reader, 1) : STR("\\"));
	return true;
}

static bool read_piece(struct replacement_reader *reader)
{
	struct str group = foreign_reference(reader);
	char c = take(reader, 1).ptr[0];

	if (group.len)
		return BAD_REPLACEMENT(reader, "write \\g<%.*s> for %s, or \\%c for a plain %c",
				       STR_ARG(group),
				       str_is(group, "0") ? "the match" : "the group", c, c);
	if (c == '\\')
		return read_escape(reader);
	buf_add_char(&reader->substitution->text, c);
	return true;
}

bool substitution_compile(struct substitution *substitution, struct str pattern,
			  struct str replacement, struct error *error)
{
	struct replacement_reader reader = {substitution, pattern, replacement, replacement, error};

	substitution->regex = regex_compile(pattern, STR_NONE, 0, error);
	if (!substitution->regex)
		return false;
	while (reader.rest.len)
		if (!read_piece(&reader))
			return false;
	return true;
}

struct substituter {
	const struct substitution *substitution;
	const char *copied; /* the end of what has gone to `out` */
	struct buf *out;
};

static void replace_match(void *context, const struct str *groups)
{
	struct substituter *substituter = context;
	const struct substitution *substitution = substituter->substitution;
	struct str text = buf_str(&substitution->text);
	size_t done = 0;

	buf_add(substituter->out, str_between(substituter->copied, groups[0].ptr));
	substituter->copied = groups[0].ptr + groups[0].len;
	for (size_t i = 0; i < substitution->references.count; i++) {
		const struct group_reference *reference = &substitution->references.at[i];

		buf_add(substituter->out, str_slice(text, done, reference->offset));
		buf_add(substituter->out, groups[reference->group]);
		done = reference->offset;
	}
	buf_add(substituter->out, str_skip(text, done));
}

enum regex_result substitution_apply(const struct substitution *substitution, struct str text,
				     struct buf *out, struct error *error)
{
	struct substituter substituter = {substitution, text.ptr, out};
	enum regex_result result =
		regex_find_all(substitution->regex, text, replace_match, &substituter, error);

	buf_add(out, str_between(substituter.copied, text.ptr + text.len));
	return result;
}

void substitution_free(struct substitution *substitution)
{
	regex_free(substitution->regex);
	buf_free(&substitution->text);
	free(substitution->references.at);
}
