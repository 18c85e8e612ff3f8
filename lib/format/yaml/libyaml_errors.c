#include "format/yaml/libyaml_errors.h"

#include "base/file.h"
#include "base/mem.h"

/* libyaml skips such a mark but counts it as a column, which can move a key a level down. */
const char *misread_text(const struct marks *marks, uint32_t *line)
{
	const struct str mark = STR("\n\xef\xbb\xbf");
	const char *found =
		marks->ascii ? NULL : memmem(marks->text.ptr, marks->text.len, mark.ptr, mark.len);

	if (!found)
		return NULL;
	*line = file_line_at(marks->text, (size_t)(found - marks->text.ptr) + 1);
	return "a byte order mark inside the file (files joined with cat?); remove it";
}

/* The text from the event's start to the end of the file. */
static struct str text_from(struct marks *marks, const yaml_event_t *event)
{
	return str_skip(marks->text, marks_offset(marks, &event->start_mark));
}

/* libyaml ends a name at some punctuation, and so reads "&x:y 1" as the value ":y 1". */
const char *misread_anchor(struct marks *marks, const yaml_event_t *event, const char *name)
{
	struct str rest = text_from(marks, event);

	do
		str_cut(&rest, '&');
	while (rest.len && !str_starts(rest, str_from(name)));
	return char_in(str_at(rest, strlen(name)), "?:%@`")
		       ? "libyaml would cut this anchor's name short; use only letters, digits, - "
			 "and _"
		       : NULL;
}

/* Inside brackets libyaml takes every leading ? for the key indicator. */
const char *misread_key_in_brackets(struct marks *marks, const yaml_event_t *event)
{
	size_t start = marks_offset(marks, &event->start_mark);

	if (start && marks->text.ptr[start - 1] == '?' &&
	    event->end_mark.index > event->start_mark.index)
		return "libyaml would drop the ? that starts this scalar; put it in quotes";
	return NULL;
}

/* A last line of spaces without a newline still ends a line, and libyaml does not count it. */
static bool loses_last_newline(struct marks *marks, const yaml_event_t *event, struct str value)
{
	struct str rest = text_from(marks, event);
	struct str before = rest;
	char chomping;

	while (str_ends(before, STR(" ")))
		before.len--;
	if (!str_ends(before, STR("\n")))
		return false;
	str_cut(&rest, event->data.scalar.style == YAML_LITERAL_SCALAR_STYLE ? '|' : '>');
	chomping = str_at(rest, char_is_digit(str_at(rest, 0)));
	return chomping == '+' || (chomping != '-' && str_ends(value, STR(" ")));
}

const char *misread_block_scalar(struct marks *marks, const yaml_event_t *event)
{
	struct str value = {(const char *)event->data.scalar.value, event->data.scalar.length};

	if (str_ends(marks->text, STR(" ")) &&
	    str_trim(str_skip(marks->text, marks_offset(marks, &event->end_mark))).len == 0 &&
	    loses_last_newline(marks, event, value))
		return "libyaml would drop this block scalar's last newline; end the file with one";
	return NULL;
}

/*
 * A block scalar may start with a tab, but libyaml cannot then find its indentation. If that is
 * what stopped it, returns the digit that states the indentation in the header, and otherwise 0.
 */
static int digit_for_leading_tab(struct marks *marks, const yaml_parser_t *parser)
{
	int digit = (int)parser->problem_mark.column - (parser->indent > 0 ? parser->indent : 0);
	struct str before = marks->text;
	struct str header;

	if (!strstr(parser->problem, "tab character") || !parser->context ||
	    !strstr(parser->context, "block scalar"))
		return 0;
	before.len = marks_offset(marks, &parser->problem_mark);
	before = str_skip(before, marks_offset(marks, &parser->context_mark));
	header = str_cut(&before, '\n');
	if (str_trim(before).len || char_is_digit(str_at(header, 1)) ||
	    char_is_digit(str_at(header, 2)))
		return 0;
	return digit >= 1 && digit <= 9 ? digit : 0;
}

static struct str line_around(struct str text, size_t offset)
{
	while (offset && text.ptr[offset - 1] != '\n')
		offset--;
	text = str_skip(text, offset);
	return str_cut(&text, '\n');
}

/* libyaml often reports the fault one line after the no-break space, so two lines are searched. */
static bool follows_no_break_space(struct str text, struct str line)
{
	size_t start = (size_t)(line.ptr - text.ptr);

	return str_contains(
		str_between(line_around(text, start - (start > 0)).ptr, line.ptr + line.len),
		STR("\u00a0"));
}

static const char *likely_cause(struct marks *marks, const yaml_parser_t *parser)
{
	size_t offset = marks_offset(marks, &parser->problem_mark);
	struct str line = line_around(marks->text, offset);

	if (str_at(marks->text, offset) == '\t')
		return "; YAML does not allow a tab here: indent with spaces";
	if (str_starts(marks->text, STR("<<<<<<< ")) ||
	    str_contains(marks->text, STR("\n<<<<<<< ")))
		return "; the file holds an unresolved merge conflict";
	if (str_contains(marks->text, STR("{{")) &&
	    (str_contains(line, STR("{{")) || str_contains(marks->text, STR("{{-"))))
		return "; if this is a template ({{ ... }}), render it first";
	if (str_contains(line, STR("{%")))
		return "; if this is a template ({% ... %}), render it first";
	if (follows_no_break_space(marks->text, line))
		return "; a no-break space, as text copied from a web page has, is not white space";
	if (strstr(parser->problem, "alphabetic or numeric") && offset &&
	    !char_in(marks->text.ptr[offset - 1], "&*"))
		return "; libyaml allows only ASCII letters, digits, - and _ in an anchor's name";
	if (str_at(marks->text, offset) == ':' && parser->context &&
	    strstr(parser->context, "flow"))
		return "; libyaml cannot read a value in brackets that starts with a colon: put it "
		       "in quotes";
	if (strstr(parser->problem, "Unicode character escape"))
		return "; write a surrogate pair as the character itself, or as \\UXXXXXXXX";
	return parser->error == YAML_SCANNER_ERROR ? "; if this is text, put it in single quotes"
						   : "";
}

static void explain_bad_byte(struct str text, const yaml_parser_t *parser, struct str name,
			     struct error *error)
{
	if (file_check_utf8(text, name, error))
		error_format(error, name, file_line_at(text, parser->problem_offset),
			     "YAML does not allow the character U+%04X%s",
			     (unsigned)parser->problem_value,
			     parser->problem_value
				     ? "; escape it inside double quotes"
				     : "; if this is UTF-16 or UTF-32, save it as UTF-8");
}

void libyaml_explain(struct marks *marks, const yaml_parser_t *parser, struct str name,
		     struct error *error)
{
	int digit;

	/* Some of libyaml's allocations fail without setting an error. */
	if (parser->error == YAML_MEMORY_ERROR || !parser->problem)
		mem_exhausted();
	if (parser->error == YAML_READER_ERROR) {
		explain_bad_byte(marks->text, parser, name, error);
		return;
	}
	digit = digit_for_leading_tab(marks, parser);
	if (digit) {
		char indicator = marks->text.ptr[marks_offset(marks, &parser->context_mark)];

		error_format(
			error, name, marks_line(marks, &parser->context_mark),
			"this block scalar starts with a tab, which is valid YAML, but libyaml "
			"then needs a digit in its header; write %c%d for %c, which keeps the "
			"value as it is",
			indicator, digit, indicator);
		return;
	}
	error_format(error, name, marks_line(marks, &parser->problem_mark), "%s", parser->problem);
	if (parser->context)
		buf_printf(&error->message, " (%s from line %u)", parser->context,
			   marks_line(marks, &parser->context_mark));
	buf_add_cstr(&error->message, likely_cause(marks, parser));
}
