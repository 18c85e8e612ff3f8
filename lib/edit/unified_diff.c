#include "edit/unified_diff.h"

#include "base/filename.h"
#include "base/simd.h"
#include "base/utf8.h"

enum { CONTEXT = 3 };

/* Whole lines of the old text, and those that take their place. */
struct line_change {
	struct str removed, added;
};

struct differ {
	struct buf *out;
	struct str old_text, new_text;
	VEC(struct line_change) changes;
	const char *counted; /* the old text's lines are counted up to here */
	size_t old_line, new_line;
};

static const char *end_of(struct str text)
{
	return text.ptr + text.len;
}

static struct str first_line(struct str text)
{
	const char *newline = text.len ? memchr(text.ptr, '\n', text.len) : NULL;

	return newline ? str_between(text.ptr, newline + 1) : text;
}

static struct str last_line(struct str text)
{
	size_t start = text.len - (text.len > 0);

	while (start >= sizeof(bytes) &&
	       !bytes_any(bytes_load(text.ptr + start - sizeof(bytes)) == '\n'))
		start -= sizeof(bytes);
	while (start && text.ptr[start - 1] != '\n')
		start--;
	return str_skip(text, start);
}

static size_t count_lines(struct str text)
{
	return str_count(text, '\n') + (text.len && !str_ends(text, STR("\n")));
}

static void add_change(struct differ *differ, struct str removed, struct str added)
{
	struct line_change *last =
		differ->changes.count ? &differ->changes.at[differ->changes.count - 1] : NULL;

	while (removed.len && str_equal(first_line(removed), first_line(added))) {
		added = str_skip(added, first_line(removed).len);
		removed = str_skip(removed, first_line(removed).len);
	}
	while (removed.len && str_equal(last_line(removed), last_line(added))) {
		added.len -= last_line(removed).len;
		removed.len -= last_line(removed).len;
	}
	if (last && end_of(last->removed) == removed.ptr) {
		last->removed.len += removed.len;
		last->added.len += added.len;
	} else if (removed.len || added.len) {
		VEC_PUSH(differ->changes, (struct line_change){removed, added});
	}
}

/* Widens the edits to whole lines. Those that share a line become one change. */
static void find_changes(struct differ *differ, const struct text_edit *edit,
			 const struct text_edit *end)
{
	struct str old = differ->old_text;

	while (edit < end) {
		size_t start = edit->start;
		size_t new_start = edit->new_start;
		size_t line_end = 0;
		size_t new_end;

		for (; start && old.ptr[start - 1] != '\n'; start--)
			new_start--;
		do {
			if (edit->end >= line_end)
				line_end = edit->end + first_line(str_skip(old, edit->end)).len;
			new_end = edit->new_end + line_end - edit->end;
			edit++;
		} while (edit < end && (edit->start < line_end || line_end == old.len));
		add_change(differ, (struct str){old.ptr + start, line_end - start},
			   (struct str){differ->new_text.ptr + new_start, new_end - new_start});
	}
}

static void add_lines(struct buf *out, char sign, struct str lines)
{
	while (lines.len) {
		struct str line = first_line(lines);

		buf_add_char(out, sign);
		buf_add(out, line);
		if (!str_ends(line, STR("\n")))
			buf_add(out, STR("\n\\ No newline at end of file\n"));
		lines = str_skip(lines, line.len);
	}
}

static void add_range(struct buf *out, char sign, size_t lines_before, size_t count)
{
	buf_printf(out, " %c%zu", sign, lines_before + (count > 0));
	if (count != 1)
		buf_printf(out, ",%zu", count);
}

static struct str with_context(struct str text, const char *start, const char *end)
{
	for (int i = 0; i < CONTEXT; i++) {
		start = last_line(str_between(text.ptr, start)).ptr;
		end = end_of(first_line(str_between(end, end_of(text))));
	}
	return str_between(start, end);
}

static void add_hunk(struct differ *differ, const struct line_change *first,
		     const struct line_change *last)
{
	struct str span = with_context(differ->old_text, first->removed.ptr, end_of(last->removed));
	size_t skipped = count_lines(str_between(differ->counted, span.ptr));
	size_t old_count = count_lines(span);
	size_t new_count = old_count;
	const char *at = span.ptr;

	for (const struct line_change *change = first; change <= last; change++)
		new_count = new_count + count_lines(change->added) - count_lines(change->removed);
	buf_add(differ->out, STR("@@"));
	add_range(differ->out, '-', differ->old_line + skipped, old_count);
	add_range(differ->out, '+', differ->new_line + skipped, new_count);
	buf_add(differ->out, STR(" @@\n"));
	for (const struct line_change *change = first; change <= last; change++) {
		add_lines(differ->out, ' ', str_between(at, change->removed.ptr));
		add_lines(differ->out, '-', change->removed);
		add_lines(differ->out, '+', change->added);
		at = end_of(change->removed);
	}
	add_lines(differ->out, ' ', str_between(at, end_of(span)));
	differ->counted = end_of(span);
	differ->old_line += skipped + old_count;
	differ->new_line += skipped + new_count;
}

static bool needs_quotes(struct str name)
{
	struct buf printable = {0};
	bool needed;

	utf8_add_printable(&printable, name);
	needed = printable.len != name.len || str_has(name, ' ') || str_has(name, '"');
	buf_free(&printable);
	return needed;
}

/* As GNU diff writes an awkward name, and as patch reads it. */
static void add_name(struct buf *out, const char *sign, struct str name)
{
	bool quoted = needs_quotes(name);

	buf_printf(out, "%s %s", sign, quoted ? "\"" : "");
	for (size_t i = 0; i < name.len; i++) {
		unsigned char c = (unsigned char)name.ptr[i];

		if (quoted && (c < ' ' || c > '~' || c == '"' || c == '\\'))
			buf_printf(out, "\\%03o", c);
		else
			buf_add_char(out, (char)c);
	}
	buf_add_cstr(out, quoted ? "\"\n" : "\n");
}

/* git apply refuses a name such as ./a.yaml. */
static void add_header(struct buf *out, struct str name, bool creates)
{
	struct buf tidy = {0};

	filename_add_tidy(&tidy, name);
	add_name(out, "---", creates ? STR("/dev/null") : buf_str(&tidy));
	add_name(out, "+++", buf_str(&tidy));
	buf_free(&tidy);
}

static bool share_context(const struct line_change *a, const struct line_change *b)
{
	return count_lines(str_between(end_of(a->removed), b->removed.ptr)) <= (size_t)CONTEXT * 2;
}

void unified_add(struct buf *out, struct str name, bool creates, const struct text_edits *edits,
		 struct str old_text, struct str new_text)
{
	struct differ differ = {out, old_text, new_text, .counted = old_text.ptr};
	const struct line_change *changes;

	if (edits->list.count)
		find_changes(&differ, edits->list.at, edits->list.at + edits->list.count);
	changes = differ.changes.at;
	add_header(out, name, creates);
	for (size_t first = 0, last = 0; first < differ.changes.count; first = ++last) {
		while (last + 1 < differ.changes.count &&
		       share_context(&changes[last], &changes[last + 1]))
			last++;
		add_hunk(&differ, &changes[first], &changes[last]);
	}
	free(differ.changes.at);
}
