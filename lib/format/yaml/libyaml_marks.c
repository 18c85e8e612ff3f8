#include "format/yaml/libyaml_marks.h"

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
