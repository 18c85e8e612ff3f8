#include "format/yaml/misread.h"

#include "base/file.h"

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
