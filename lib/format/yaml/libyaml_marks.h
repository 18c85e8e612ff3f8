/* From libyaml's marks, which count code points and Unicode line breaks, to bytes and lines. */
#ifndef CONFTSV_FORMAT_YAML_LIBYAML_MARKS_H
#define CONFTSV_FORMAT_YAML_LIBYAML_MARKS_H

#include <yaml.h>

#include "base/str.h"

/* A cursor in the text: a conversion costs as much as the distance from the one before. */
struct marks {
	struct str text;
	bool ascii, has_unicode_breaks;
	size_t index, offset;
	size_t unicode_breaks; /* before the cursor */
};

void marks_start(struct marks *marks, struct str text);
size_t marks_seek(struct marks *marks, const yaml_mark_t *mark);

static inline size_t marks_offset(struct marks *marks, const yaml_mark_t *mark)
{
	return marks->ascii ? mark->index : marks_seek(marks, mark);
}

/* From 1, as an editor counts. */
static inline uint32_t marks_line(struct marks *marks, const yaml_mark_t *mark)
{
	if (marks->has_unicode_breaks)
		marks_offset(marks, mark);
	return (uint32_t)(mark->line + 1 - marks->unicode_breaks);
}

#endif
