#include "metrics/unit_spelling.h"

#include "metrics/panel.h"

void unit_spelling_expand(struct buf *out, struct str unit)
{
	struct str words;

	if (panel_unit_is_normalized(unit, &words))
		buf_printf(out, "%.*s%sper Normalization Unit", STR_ARG(words),
			   words.len ? " " : "");
	else
		buf_add(out, unit);
}

/* In lower case, with a slash for "per", and without spaces, dashes or an ending like "of peak". */
static struct str simplify(struct buf *out, struct str unit)
{
	size_t length = 0;

	unit_spelling_expand(out, unit);
	for (size_t i = 0; i < out->len; i++)
		out->ptr[i] = (char)(out->ptr[i] == '-' ? ' ' : char_lower(out->ptr[i]));
	for (size_t i = 0; i < out->len; i++) {
		struct str rest = str_skip(buf_str(out), i);

		if (str_starts(rest, STR(" of ")))
			break;
		if (str_starts(rest, STR(" per "))) {
			out->ptr[length++] = '/';
			i += STR(" per").len;
		} else if (rest.ptr[0] != ' ') {
			out->ptr[length++] = rest.ptr[0];
		}
	}
	out->len = length;
	return buf_str(out);
}

/* Whether it has the word's first letter, and some of the others in their order. */
static bool abbreviates(struct str brief, struct str word)
{
	size_t found = 0;

	for (size_t i = 0; i < word.len; i++)
		found += found < brief.len && word.ptr[i] == brief.ptr[found];
	return found == brief.len && str_at(brief, 0) == str_at(word, 0);
}

bool unit_spelling_agrees(struct str a, struct str b)
{
	struct buf left = {0};
	struct buf right = {0};
	bool agrees = true;

	a = simplify(&left, a);
	b = simplify(&right, b);
	while (agrees && (a.len || b.len)) {
		struct str here = str_cut(&a, '/');
		struct str there = str_cut(&b, '/');

		agrees = abbreviates(here, there) || abbreviates(there, here);
	}
	buf_free(&left);
	buf_free(&right);
	return agrees;
}
