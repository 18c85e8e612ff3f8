#include "merge/conflict_markers.h"

#include "base/hash.h"
#include "diff/subsequence.h"
#include "format/lines.h"

/* Parsing the file twice for each conflict is quadratic, so it ends after this many bytes. */
enum { TRIAL_BYTES = 32 << 20 };

struct hunk {
	struct text_range ours, theirs;
};

typedef VEC(struct hunk) hunk_list;

struct line_hashes {
	VEC(uint64_t) hashes;
	VEC(size_t) starts; /* and then the end of the text */
};

static struct line_hashes hash_lines(struct str text)
{
	struct line_hashes lines = {0};

	for (struct str rest = text; rest.len;) {
		const char *start = rest.ptr;

		str_cut(&rest, '\n');
		VEC_PUSH(lines.starts, (size_t)(start - text.ptr));
		VEC_PUSH(lines.hashes,
			 hash_text(0, str_between(start, text.ptr + text.len - rest.len)) | 1);
	}
	VEC_PUSH(lines.starts, text.len);
	return lines;
}

static struct str slice(struct str text, size_t start, size_t end)
{
	return (struct str){text.ptr + start, end - start};
}

static hunk_list find_hunks(const struct conflict_texts *texts)
{
	struct line_hashes ours = hash_lines(texts->ours);
	struct line_hashes theirs = hash_lines(texts->theirs);
	uint32_t count = (uint32_t)theirs.hashes.count;
	uint32_t *partners = mem_resize(NULL, (size_t)count + 1, sizeof(*partners));
	struct hunk hunk = {0};
	hunk_list hunks = {0};

	subsequence_common(ours.hashes.at, (uint32_t)ours.hashes.count, theirs.hashes.at, count,
			   partners);
	partners[count] = (uint32_t)ours.hashes.count;
	for (uint32_t i = 0; i <= count; i++) {
		if (partners[i] == ENTRY_NONE)
			continue;
		hunk.ours.end = ours.starts.at[partners[i]];
		hunk.theirs.end = theirs.starts.at[i];
		if (hunk.ours.start < hunk.ours.end || hunk.theirs.start < hunk.theirs.end)
			VEC_PUSH(hunks, hunk);
		hunk.ours.start = ours.starts.at[partners[i] + (i < count)];
		hunk.theirs.start = theirs.starts.at[i + (i < count)];
	}
	free(partners);
	free(ours.hashes.at);
	free(ours.starts.at);
	free(theirs.hashes.at);
	free(theirs.starts.at);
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

	buf_set(&trial->text, slice(outer, 0, gone.start));
	buf_add(&trial->text, slice(inner, taken.start, taken.end));
	buf_add(&trial->text, slice(outer, gone.end, outer.len));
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

		buf_add(out, slice(texts->ours, at, hunk.ours.start));
		add_marker(out, texts, '<', " ours");
		add_lines(out, texts, slice(texts->ours, hunk.ours.start, hunk.ours.end));
		add_marker(out, texts, '=', "");
		add_lines(out, texts, slice(texts->theirs, hunk.theirs.start, hunk.theirs.end));
		add_marker(out, texts, '>', " theirs");
		at = hunk.ours.end;
	}
	buf_add(out, slice(texts->ours, at, texts->ours.len));
	free(hunks.at);
}
