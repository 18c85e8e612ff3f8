#include "format/toml/layout.h"

#include "format/lines.h"
#include "model/comments.h"

void toml_list_pairs(const struct source *source, uint32_t table, toml_items *pairs)
{
	FOR_VALUES (value, source, table) {
		if (toml_form_of(source, value) == TOML_INLINE)
			VEC_PUSH(*pairs, value);
		else if (toml_form_of(source, value) == TOML_DOTTED)
			toml_list_pairs(source, value, pairs);
	}
}

void toml_list_headers(const struct source *source, uint32_t value, toml_items *headers)
{
	FOR_VALUES (child, source, value) {
		if (toml_form_of(source, child) == TOML_HEADED)
			VEC_PUSH(*headers, child);
		if (toml_form_of(source, child) != TOML_INLINE)
			toml_list_headers(source, child, headers);
	}
}

static void widen(struct toml_extent *extent, struct toml_extent other)
{
	if (other.end && (!extent->end || other.start < extent->start))
		extent->start = other.start;
	if (other.end > extent->end)
		extent->end = other.end;
}

static struct toml_extent statement_extent(const struct source *source, uint32_t statement)
{
	return (struct toml_extent){source->spans.at[statement].entry,
				    source->spans.at[statement].end};
}

static bool has_header(const struct source *source, uint32_t value)
{
	return value != source->docs.at[0].root && toml_form_of(source, value) == TOML_HEADED;
}

struct toml_extent toml_body_extent(const struct source *source, uint32_t table)
{
	struct toml_extent extent = {0};

	if (has_header(source, table))
		return statement_extent(source, table);
	FOR_VALUES (value, source, table) {
		if (toml_form_of(source, value) == TOML_INLINE)
			widen(&extent, statement_extent(source, value));
		else if (toml_form_of(source, value) == TOML_DOTTED)
			widen(&extent, toml_body_extent(source, value));
	}
	return extent;
}

struct toml_extent toml_sections_extent(const struct source *source, uint32_t value)
{
	struct toml_extent extent = {0};

	if (has_header(source, value))
		extent = toml_body_extent(source, value);
	FOR_VALUES (child, source, value)
		if (toml_form_of(source, child) != TOML_INLINE)
			widen(&extent, toml_sections_extent(source, child));
	return extent;
}

static int compare_extents(const void *left, const void *right)
{
	const struct toml_extent *a = left;
	const struct toml_extent *b = right;

	return (a->start > b->start) - (a->start < b->start);
}

void toml_sort_extents(struct toml_extent *extents, size_t count)
{
	if (count)
		qsort(extents, count, sizeof(*extents), compare_extents);
}

size_t toml_top(const struct source *source, size_t start)
{
	return comments_above(source, start, SIZE_MAX);
}

/* Not line_next: U+2028 in a comment ends no line in TOML. */
size_t toml_bottom(const struct source *source, size_t end)
{
	struct str rest = str_skip(source->text, end);

	str_cut(&rest, '\n');
	return source->text.len - rest.len;
}

size_t toml_section_bottom(const struct source *source, size_t end)
{
	size_t bottom = toml_bottom(source, end);
	size_t at = bottom;

	while (str_at(source->text, skip_blanks(source->text, at)) == '#')
		at = toml_bottom(source, at);
	return str_at(source->text, skip_blanks(source->text, at)) == '[' ? bottom : at;
}

struct str toml_margin(const struct source *source, uint32_t statement)
{
	size_t start = source->spans.at[statement].entry;

	return str_slice(source->text, skip_blanks_back(source->text, start), start);
}

struct str toml_newline(const struct source *source)
{
	return source->has_crlf ? STR("\r\n") : STR("\n");
}
