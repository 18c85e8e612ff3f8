#include "metrics/rst.h"

#include "base/utf8.h"

#define DOCUTILS_ROLES \
	"ab abbreviation ac acronym code emphasis literal math pep pep-reference raw rfc " \
	"rfc-reference strong sub subscript sup superscript t title title-reference"
#define SPHINX_ROLES \
	"abbr any command cve cwe dfn download eq file guilabel index kbd mailheader makevar " \
	"manpage menuselection mimetype newsgroup program regexp samp"
#define STANDARD_ROLES "confval doc envvar keyword numref option ref term token"
#define PYTHON_ROLES "attr class const data deco exc func meth mod obj type"

static const struct {
	const char *domain;
	const char *roles;
} known[] = {
	{"", DOCUTILS_ROLES " " SPHINX_ROLES " " STANDARD_ROLES " " PYTHON_ROLES},
	{"std:", STANDARD_ROLES},
	{"py:", PYTHON_ROLES},
	{"c:", "data enum enumerator expr func macro member struct texpr type union var"},
	{"cpp:", "any class concept enum enumerator expr func member struct texpr type union var"},
	{"js:", "attr class data func meth mod"},
	{"rst:", "dir role"},
	{"math:", "numref"},
};

static bool is_among(struct str name, const char *words)
{
	for (struct str rest = str_from(words); rest.len;)
		if (str_equal_folded(str_cut(&rest, ' '), name))
			return true;
	return false;
}

/* Letter case does not count. */
static bool role_is_known(struct str name, arg_list more)
{
	for (size_t i = 0; i < more.count; i++)
		if (str_equal_folded(name, str_from(more.at[i])))
			return true;
	/* Intersphinx puts "external:" or "external+project:" before another role. */
	if (str_starts(name, STR("external:")) || str_starts(name, STR("external+")))
		str_cut(&name, ':');
	for (size_t i = 0; i < COUNT_OF(known); i++) {
		struct str domain = str_from(known[i].domain);

		if (name.len > domain.len &&
		    str_equal_folded((struct str){name.ptr, domain.len}, domain) &&
		    is_among(str_skip(name, domain.len), known[i].roles))
			return true;
	}
	return false;
}

#define INLINE_MARKUP "\\*`_|"

static bool consists_of(struct str text, const char *set)
{
	for (size_t i = 0; i < text.len; i++)
		if (!char_in(text.ptr[i], set))
			return false;
	return text.len > 0;
}

/* "1.", "(a)", "iv)" and the like start a list. */
static bool is_enumerator(struct str word)
{
	if (!str_ends(word, STR(".")) && !str_ends(word, STR(")")))
		return false;
	word.len--;
	word = str_skip(word, str_starts(word, STR("(")));
	return str_is_digits(word) || consists_of(word, "ivxlcdm") ||
	       consists_of(word, "IVXLCDM") ||
	       (word.len == 1 && (char_is_letter(word.ptr[0]) || word.ptr[0] == '#'));
}

/* docutils also takes a no-break space for white space. */
static struct str first_word(struct str line)
{
	struct str word = {line.ptr, 0};

	while (word.len < line.len && !char_is_space(line.ptr[word.len]) &&
	       !str_starts(str_skip(line, word.len), STR("\u00a0")))
		word.len++;
	return word;
}

/* Whether a line starts with a bullet, a number or a field name. */
static bool rst_starts_item(struct str line)
{
	static const char *const bullets[] = {"-", "+", "*", "\u2022", "\u2023", "\u2043", NULL};
	struct str word = first_word(str_trim(line));

	return str_lookup(word, bullets) >= 0 || is_enumerator(word) ||
	       (word.len > 2 && str_starts(word, STR(":")) && str_ends(word, STR(":")));
}

/* Lists, options, comments, underlines and tables are all known by a line's start. */
static bool starts_block(struct str line)
{
	struct str word = first_word(line);

	if (word.len == 0 || char_in(word.ptr[0], INLINE_MARKUP))
		return false;
	return char_in(word.ptr[0], "-+/:") || rst_starts_item(word) ||
	       consists_of(word, "!\"#$%&'(),.;<=>?@[]^{}~");
}

static void add_line(struct buf *out, struct str line)
{
	struct str words = str_trim(line);

	if (starts_block(words))
		buf_add_char(out, '\\');
	/* Doubled, these would be an underline. An escaped space shows as nothing. */
	if (consists_of(words, "\\"))
		buf_add(out, STR("\\ "));
	/* Indentation would start a block quote, so it is left out. */
	for (const char *at = words.ptr; at < line.ptr + line.len; at++) {
		bool announces_literal =
			str_ends(str_between(words.ptr, at + 1), STR("::")) &&
			first_word(str_between(at + 1, line.ptr + line.len)).len == 0;

		if (char_in(*at, INLINE_MARKUP) || announces_literal)
			buf_add_char(out, '\\');
		buf_add_char(out, *at);
	}
}

/* The bytes of the line break that the text starts with, or 0. docutils has those of Python. */
static size_t break_length(struct str text)
{
	return char_in(text.ptr[0], "\n\r\x1c\x1d\x1e") ? 1 : utf8_unicode_break_length(text);
}

void rst_add_escaped(struct buf *out, struct str text)
{
	while (text.len) {
		size_t length = 0;
		size_t end;

		while (length < text.len && !break_length(str_skip(text, length)))
			length++;
		end = length < text.len ? length + break_length(str_skip(text, length)) : length;
		add_line(out, (struct str){text.ptr, length});
		buf_add(out, (struct str){text.ptr + length, end - length});
		text = str_skip(text, end);
	}
}

#define NOT_FOUND SIZE_MAX

enum { QUOTED_BYTES = 30 };

static const struct markup {
	const char *opener, *closer;
	bool takes_role, takes_underscores;
	const char *fault;
} markups[] = {
	{"**", "**", false, false, "unclosed strong emphasis"},
	{"*", "*", false, false, "unclosed emphasis"},
	{"``", "``", false, false, "an unclosed literal"},
	{"`", "`", true, true, "an unclosed role or reference"},
	{"_`", "`", false, false, "an unclosed target"},
	{"|", "|", false, true, "an unclosed substitution"},
};

struct rst_checker {
	struct str text; /* one paragraph */
	size_t start; /* where the last markup ended: docutils goes on as if the text began there */
	arg_list roles;
	struct buf *fault;
};

/* The code point at this offset, or a space if that is past the end. */
static uint32_t code_at(struct str text, size_t at)
{
	uint32_t code = ' ';

	if (at < text.len)
		utf8_decode(str_skip(text, at), &code);
	return code;
}

static uint32_t code_before(struct str text, size_t at)
{
	return code_at(text, utf8_character_start(text, at - 1));
}

static bool is_space(uint32_t code)
{
	return (code < 0x80 && char_is_space((char)code)) || code == 0xa0 ||
	       (code >= 0x2000 && code <= 0x200a) || code == 0x202f || code == 0x3000;
}

/* Beyond ASCII, docutils goes by Unicode category. These are the blocks that prose uses. */
static bool is_boundary(uint32_t code, const char *ascii)
{
	if (code < 0x80)
		return is_space(code) || char_in((char)code, ascii);
	return is_space(code) || code == 0xa1 || code == 0xab || code == 0xb7 || code == 0xbb ||
	       code == 0xbf || (code >= 0x2010 && code <= 0x205e) ||
	       (code >= 0x3001 && code <= 0x301f) || (code >= 0xff01 && code <= 0xff0f) ||
	       code == 0xff1a || code == 0xff1b || code == 0xff1f;
}

static bool may_start(const struct rst_checker *checker, size_t at)
{
	return at == checker->start || is_boundary(code_before(checker->text, at), "\"'(<[{-/:");
}

static bool may_end(struct str text, size_t after)
{
	return is_boundary(code_at(text, after), "\"')>]}-/:\\.,;!?");
}

/* Whether the mark stands in brackets or quotes, as in (*), where it starts no markup. */
static bool is_quoted(const struct rst_checker *checker, size_t at, size_t after)
{
	static const uint32_t pairs[][2] = {{'"', '"'},       {'\'', '\''},     {'(', ')'},
					    {'<', '>'},       {'[', ']'},       {'{', '}'},
					    {0x2018, 0x2019}, {0x201c, 0x201d}, {0xab, 0xbb},
					    {0x201e, 0x201c}, {0x300c, 0x300d}, {0xff08, 0xff09}};

	if (at == checker->start)
		return false;
	for (size_t i = 0; i < COUNT_OF(pairs); i++)
		if (code_before(checker->text, at) == pairs[i][0] &&
		    code_at(checker->text, after) == pairs[i][1])
			return true;
	return after == checker->text.len;
}

static bool is_name_byte(char c)
{
	return char_is_alnum(c) || c & 0x80;
}

/* The end of ":name:" that starts at `at`, or `at`. The name may hold single punctuation marks. */
static size_t role_end(struct str text, size_t at)
{
	size_t end = at;

	if (str_at(text, at) != ':')
		return at;
	while (char_in(str_at(text, end), "-._+:") && is_name_byte(str_at(text, end + 1)))
		for (end++; is_name_byte(str_at(text, end));)
			end++;
	return end > at && str_at(text, end) == ':' ? end + 1 : at;
}

static size_t refuse(const struct rst_checker *checker, size_t at, const char *reason)
{
	struct str rest = str_skip(checker->text, at);

	if (rest.len > QUOTED_BYTES)
		rest.len = utf8_character_start(rest, QUOTED_BYTES);
	buf_printf(checker->fault, "%s at \"%.*s\"", reason, STR_ARG(rest));
	return NOT_FOUND;
}

/* After an end-string: where the markup ends with its suffixes, or NOT_FOUND if it cannot. */
static size_t suffix_end(struct str text, size_t after, const struct markup *markup)
{
	for (size_t at = markup->takes_role ? role_end(text, after) : after;; at = after) {
		size_t end = at;

		while (markup->takes_underscores && end < at + 2 && str_at(text, end) == '_')
			end++;
		if (may_end(text, end))
			return end;
		if (at == after)
			return NOT_FOUND;
	}
}

/* Finds the end-string. Backslashes mean nothing inside a literal. */
static size_t find_closer(struct str text, size_t from, const struct markup *markup)
{
	struct str closer = str_from(markup->closer);
	bool escapes = !str_is(closer, "``");
	bool after_escape = false;

	for (size_t at = from; at < text.len; at++) {
		if (escapes && text.ptr[at] == '\\') {
			at++;
			after_escape = markup->takes_role;
			continue;
		}
		if (str_starts(str_skip(text, at), closer) &&
		    (after_escape || !is_space(code_before(text, at))) &&
		    suffix_end(text, at + closer.len, markup) != NOT_FOUND)
			return at == from ? NOT_FOUND : at;
		after_escape = false;
	}
	return NOT_FOUND;
}

static size_t check_roles(const struct rst_checker *checker, size_t at, size_t tick, size_t after,
			  size_t end)
{
	struct str text = checker->text;
	struct str role = {text.ptr + at, tick - at};
	bool has_suffix_role = str_at(text, after) == ':' && end > after;

	if (role.len && has_suffix_role)
		return refuse(checker, at, "a role both before and after the text");
	if ((role.len || has_suffix_role) && text.ptr[end - 1] == '_')
		return refuse(checker, at, "a role on a reference");
	if (has_suffix_role)
		role = (struct str){text.ptr + after, end - after};
	if (role.len && !role_is_known((struct str){role.ptr + 1, role.len - 2}, checker->roles))
		return refuse(checker, has_suffix_role ? after : at,
			      "an unknown role (--role adds one)");
	return end;
}

static const struct markup *markup_at(struct str text)
{
	for (size_t i = 0; i < COUNT_OF(markups) && !str_starts(text, STR("||")); i++)
		if (str_starts(text, str_from(markups[i].opener)))
			return &markups[i];
	return NULL;
}

/* Returns where the markup that starts at `at` ends, `at` if none does, or NOT_FOUND. */
static size_t check_markup(const struct rst_checker *checker, size_t at)
{
	struct str text = checker->text;
	size_t opener = role_end(text, at);
	const struct markup *markup = markup_at(str_skip(text, opener));
	size_t inside;
	size_t closer;

	if (!markup || (opener > at && !markup->takes_role))
		return at;
	inside = opener + strlen(markup->opener);
	if ((inside < text.len && is_space(code_at(text, inside))) ||
	    (opener == at && is_quoted(checker, at, inside)))
		return at;
	closer = find_closer(text, inside, markup);
	if (closer == NOT_FOUND)
		return refuse(checker, at, markup->fault);
	closer += strlen(markup->closer);
	return check_roles(checker, at, opener, closer, suffix_end(text, closer, markup));
}

static bool check_paragraph(struct rst_checker *checker)
{
	struct str text = checker->text;

	checker->start = 0;
	for (size_t at = 0; at < text.len;) {
		size_t end = at;

		if (char_in(text.ptr[at], "*`_|:") && may_start(checker, at))
			end = check_markup(checker, at);
		if (end == NOT_FOUND)
			return false;
		if (end > at)
			at = checker->start = end;
		else
			at += text.ptr[at] == '\\' ? 2 : 1;
	}
	return true;
}

static size_t indentation(struct str line)
{
	return (size_t)(str_trim(line).ptr - line.ptr);
}

/* A transition, an underline or a table's border. */
static bool is_rule(struct str line)
{
	line = str_trim(line);
	return line.len >= 4 && !is_name_byte(line.ptr[0]) &&
	       str_count(line, line.ptr[0]) == line.len;
}

/* Markup cannot run on into a list's next item, or from a term into its definition. */
static bool starts_anew(struct str first_line, struct str line)
{
	if (rst_starts_item(first_line))
		return rst_starts_item(line) && indentation(line) <= indentation(first_line);
	return !str_starts(str_trim(first_line), STR("..")) &&
	       indentation(line) != indentation(first_line);
}

static struct str take_paragraph(struct str *rest)
{
	struct str paragraph = {rest->ptr, 0};
	struct str first_line = STR_NONE;

	for (struct str ahead = *rest; ahead.len; *rest = ahead) {
		struct str line = str_cut(&ahead, '\n');
		bool is_text = str_trim(line).len && !is_rule(line);

		if (paragraph.len && (!is_text || starts_anew(first_line, line)))
			break;
		if (is_text && paragraph.len == 0)
			first_line = line;
		if (is_text)
			paragraph = str_between(first_line.ptr, line.ptr + line.len);
	}
	return paragraph;
}

/* Comments and directives with code or formulas, whose text is no prose. */
static bool is_verbatim_block(struct str paragraph)
{
	static const char *const verbatim[] = {"code", "code-block",     "sourcecode", "math",
					       "raw",  "literalinclude", NULL};
	struct str rest = str_skip(paragraph, 3);
	struct str first_line = str_cut(&rest, '\n');

	return !str_contains(first_line, STR("::")) ||
	       str_lookup(str_trim(str_cut(&first_line, ':')), verbatim) >= 0;
}

bool rst_check(struct str text, arg_list roles, struct buf *fault)
{
	struct rst_checker checker = {.roles = roles, .fault = fault};
	size_t verbatim_beyond = SIZE_MAX;

	while (text.len) {
		struct str paragraph = take_paragraph(&text);
		size_t indent = indentation(paragraph);
		bool is_explicit;

		if (indent > verbatim_beyond)
			continue;
		checker.text = str_trim(paragraph);
		is_explicit = str_starts(checker.text, STR(".. "));
		if (is_explicit && is_verbatim_block(checker.text)) {
			verbatim_beyond = indent;
			continue;
		}
		verbatim_beyond =
			!is_explicit && str_ends(checker.text, STR("::")) ? indent : SIZE_MAX;
		if (!str_starts(checker.text, STR(">>> ")) && !check_paragraph(&checker))
			return false;
	}
	return true;
}
