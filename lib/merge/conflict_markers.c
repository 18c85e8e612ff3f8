#include "merge/conflict_markers.h"

#include "diff/changed_lines.h"
#include "format/lines.h"

/* Parsing the file twice for each conflict is quadratic, so it ends after this many bytes. */
enum { TRIAL_BYTES = 32 << 20 };

struct hunk {
	struct text_range ours, theirs;
};

typedef VEC(struct hunk) hunk_list;

static hunk_list find_hunks(const struct conflict_texts *texts)
{
	struct text_edits edits = {0};
	struct hunk hunk = {0};
	hunk_list hunks = {0};

	changed_lines_find(&edits, texts->ours, texts->theirs);
	for (size_t i = 0; i < edits.list.count; i++) {
		const struct text_edit *edit = &edits.list.at[i];
		size_t start = hunk.theirs.end + (edit->start - hunk.ours.end);

		hunk = (struct hunk){{edit->start, edit->end}, {start, start + edit->length}};
		VEC_PUSH(hunks, hunk);
	}
	text_edits_free(&edits);
	return hunks;
}

struct trial {
	const struct conflict_texts *texts;
	struct source source;
	struct buf text;
	size_t bytes;
};

/* Whether the outer text parses with a range of the inner one in place of its own. */
static bool parses_with(struct trial *trial, struct str outer, struct text_range gone,
			struct str inner, struct text_range taken)
{
	struct error error = {0};
	bool ok;

	buf_set(&trial->text, str_slice(outer, 0, gone.start));
	buf_add(&trial->text, str_slice(inner, taken.start, taken.end));
	buf_add(&trial->text, str_slice(outer, gone.end, outer.len));
	trial->bytes += trial->text.len;
	ok = format_parse(trial->texts->format, &trial->source, STR_NONE, buf_str(&trial->text),
			  &error);
	error_free(&error);
	return ok;
}

static bool stands_alone(struct trial *trial, const struct hunk *hunk)
{
	const struct conflict_texts *texts = trial->texts;

	return !texts->format || trial->bytes > TRIAL_BYTES ||
	       (parses_with(trial, texts->ours, hunk->ours, texts->theirs, hunk->theirs) &&
		parses_with(trial, texts->theirs, hunk->theirs, texts->ours, hunk->ours));
}

static void join_dependent(const struct conflict_texts *texts, hunk_list *hunks)
{
	struct trial trial = {texts};
	size_t count = 0;
	size_t unit = 0;

	for (size_t i = 0; i < hunks->count; i++) {
		struct hunk next = hunks->at[i];
		struct hunk *last = count ? &hunks->at[count - 1] : NULL;

		while (unit < texts->units.count && texts->units.at[unit].end < next.ours.start)
			unit++;
		if (!last || ((unit == texts->units.count ||
			       texts->units.at[unit].start >= last->ours.end) &&
			      stands_alone(&trial, last))) {
			hunks->at[count++] = next;
			continue;
		}
		last->ours.end = next.ours.end;
		last->theirs.end = next.theirs.end;
	}
	for (; count > 1 && !stands_alone(&trial, &hunks->at[count - 1]); count--) {
		hunks->at[count - 2].ours.end = hunks->at[count - 1].ours.end;
		hunks->at[count - 2].theirs.end = hunks->at[count - 1].theirs.end;
	}
	hunks->count = count;
	source_free(&trial.source);
	buf_free(&trial.text);
}

static void add_marker(struct buf *out, const struct conflict_texts *texts, char mark,
		       const char *label)
{
	buf_add_repeated(out, mark, texts->marker_size);
	buf_add_cstr(out, label);
	buf_add(out, line_break(texts->ours, 0));
}

static void add_lines(struct buf *out, const struct conflict_texts *texts, struct str lines)
{
	buf_add(out, lines);
	if (lines.len && !str_ends(lines, STR("\n")))
		buf_add(out, line_break(texts->ours, 0));
}

void conflict_markers_add(struct buf *out, const struct conflict_texts *texts)
{
	hunk_list hunks = find_hunks(texts);
	size_t at = 0;

	join_dependent(texts, &hunks);
	for (size_t i = 0; i < hunks.count; i++) {
		struct hunk hunk = hunks.at[i];

		buf_add(out, str_slice(texts->ours, at, hunk.ours.start));
		add_marker(out, texts, '<', " ours");
		add_lines(out, texts, str_slice(texts->ours, hunk.ours.start, hunk.ours.end));
		add_marker(out, texts, '=', "");
		add_lines(out, texts, str_slice(texts->theirs, hunk.theirs.start, hunk.theirs.end));
		add_marker(out, texts, '>', " theirs");
		at = hunk.ours.end;
	}
	buf_add(out, str_slice(texts->ours, at, texts->ours.len));
	free(hunks.at);
}
