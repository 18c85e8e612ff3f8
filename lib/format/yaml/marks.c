#include "format/yaml/marks.h"

#include "base/file.h"
#include "base/mem.h"
#include "base/utf8.h"

static bool has_unicode_break_from(struct str text, char lead)
{
	for (const char *found; (found = memchr(text.ptr, lead, text.len));) {
		text = str_between(found, text.ptr + text.len);
		if (utf8_unicode_break_length(text))
			return true;
		text = str_skip(text, 1);
	}
	return false;
}

void marks_start(struct marks *marks, struct str text)
{
	struct str rest = str_skip(text, utf8_ascii_length(text));

	*marks = (struct marks){.text = text, .ascii = rest.len == 0};
	marks->has_unicode_breaks =
		has_unicode_break_from(rest, '\xc2') || has_unicode_break_from(rest, '\xe2');
	if (str_starts(text, UTF8_BOM))
		marks->offset = UTF8_BOM.len;
}

static bool at_unicode_break(const struct marks *marks)
{
	return marks->has_unicode_breaks &&
	       utf8_unicode_break_length(str_skip(marks->text, marks->offset));
}

size_t marks_seek(struct marks *marks, const yaml_mark_t *mark)
{
	struct str text = marks->text;

	for (; marks->index < mark->index && marks->offset < text.len; marks->index++) {
		marks->unicode_breaks += at_unicode_break(marks);
		marks->offset = utf8_next_character(text, marks->offset);
	}
	for (; marks->index > mark->index; marks->index--) {
		marks->offset = utf8_character_start(text, marks->offset - 1);
		marks->unicode_breaks -= at_unicode_break(marks);
	}
	return marks->offset;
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

	if (offset < marks->text.len && marks->text.ptr[offset] == '\t')
		return "; YAML does not allow a tab here: indent with spaces";
	if (str_starts(line, STR("<<<<<<< ")) || str_contains(marks->text, STR("\n<<<<<<< ")))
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

void marks_explain(struct marks *marks, const yaml_parser_t *parser, struct str name,
		   struct error *error)
{
	/* Some of libyaml's allocations fail without setting an error. */
	if (parser->error == YAML_MEMORY_ERROR || !parser->problem)
		mem_exhausted();
	if (parser->error == YAML_READER_ERROR) {
		explain_bad_byte(marks->text, parser, name, error);
		return;
	}
	error_format(error, name, marks_line(marks, &parser->problem_mark), "%s", parser->problem);
	if (parser->context)
		buf_printf(&error->message, " (%s from line %u)", parser->context,
			   marks_line(marks, &parser->context_mark));
	buf_add_cstr(&error->message, likely_cause(marks, parser));
}
