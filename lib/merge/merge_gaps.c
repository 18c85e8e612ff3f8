#include "merge/merge_gaps.h"

#include "base/hash.h"
#include "diff/subsequence.h"
#include "format/lines.h"
#include "merge/carry_text.h"
#include "model/comments.h"

#define NOWHERE UINT32_MAX

/* How many lines are searched for a comment that both sides have added. */
enum { ECHO_REACH = 200 };

/* The lines above an entry, a document's separator, a closing bracket or the end of the file. */
struct comment_gap {
	struct merge_entry *entry;
	uint32_t below[SIDE_COUNT]; /* where that thing starts, or NOWHERE */
	bool is_reworded;           /* both sides have taken one of its comment lines away */
	bool is_kept[THEIRS + 1];   /* the side still has one of its lines in the base */
	bool has_new[THEIRS + 1];   /* the side has a comment line here that the other lacks */
};

enum line_kind { LINE_BLANK, LINE_COMMENT, LINE_ENTRY };

struct line {
	struct str text; /* without its line break; a comment in C's style may hold some */
	enum line_kind kind;
	enum side side;
	uint32_t gap;     /* the one that it stands in, or ends */
	uint32_t target;  /* the one that it goes to */
	uint32_t partner; /* in the base, or ENTRY_NONE */
	uint32_t order;
	bool is_echo; /* both sides have added it, and this is their copy */
};

typedef VEC(struct line) line_list;

struct line_merger {
	struct merge_plan *plan;
	VEC(struct comment_gap) gaps;
	line_list lines[THEIRS + 1], merged;
	uint32_t *kept[THEIRS + 1]; /* for each line of the base, the side's, or ENTRY_NONE */
};

typedef uint32_t place_finder(const struct file_version *version, const struct child *child);

static uint32_t start_of_entry(const struct file_version *version, const struct child *child)
{
	return version->source.spans.at[child->value].entry;
}

/* A root or a TOML table may start with its first entry, which then has the lines above. */
static uint32_t start_of_parent(const struct file_version *version, const struct child *child)
{
	return source_starts_with_child(&version->source, child->value)
		       ? NOWHERE
		       : start_of_entry(version, child);
}

static uint32_t start_of_separator(const struct file_version *version, const struct child *child)
{
	uint32_t start = version->source.docs.at[child->position].start;

	return version->format->separator &&
			       str_starts(str_skip(version->source.text, start), STR("---"))
		       ? start
		       : NOWHERE;
}

static uint32_t closing_bracket(const struct file_version *version, const struct child *child)
{
	if (child->value == STREAM_ITEM)
		return (uint32_t)version->source.text.len;
	return version_is_block(version, child->value)
		       ? NOWHERE
		       : version->source.spans.at[child->value].end - 1;
}

static void add_gap(struct line_merger *merger, struct merge_entry *entry, place_finder *find)
{
	struct comment_gap gap = {entry};

	for (enum side side = OURS; side < SIDE_COUNT; side++) {
		const struct file_version *version = merger->plan->versions[side];
		uint32_t at = entry_is_in(entry, side) && !entry->at[side].borrowed
				      ? find(version, &entry->at[side])
				      : NOWHERE;

		gap.below[side] =
			at != NOWHERE && line_starts_at(version->source.text, at) ? at : NOWHERE;
	}
	VEC_PUSH(merger->gaps, gap);
}

static void list_gaps(struct line_merger *merger, struct merge_entry *parent)
{
	for (uint32_t i = 0; i < parent->count; i++) {
		struct merge_entry *entry = &parent->children[i];
		bool is_open = merges_text_of_children(merger->plan, entry);

		if (!parent->parent)
			add_gap(merger, entry, start_of_separator);
		add_gap(merger, entry, is_open ? start_of_parent : start_of_entry);
		if (is_open)
			list_gaps(merger, entry);
	}
	add_gap(merger, parent, closing_bracket);
}

/* For the start of a line: the start of the blank line or the comment above it, or NOWHERE. */
static size_t line_above(const struct source *source, size_t at)
{
	size_t start = at ? line_start(source->text, at - 1) : 0;
	size_t index;

	/* Between the CR and the LF of one line break, the line starts further up. */
	if (start && start + 1 == at && source->text.ptr[start - 1] == '\r')
		start = line_start(source->text, start - 1);
	if (at == 0 || !char_in(source->text.ptr[at - 1], "\r\n"))
		return NOWHERE;
	if (skip_blanks(source->text, start) == line_end(source->text, start))
		return start;
	index = comments_from(source, at);
	if (index == 0 || source->comments.at[index - 1].end <= start ||
	    !line_starts_at(source->text, source->comments.at[index - 1].start) ||
	    skip_blanks(source->text, source->comments.at[index - 1].end) !=
		    line_end(source->text, start))
		return NOWHERE;
	return source->comments.at[index - 1].line_start;
}

static struct text_range range_of_gap(const struct source *source, size_t below)
{
	size_t end = line_start(source->text, below);
	struct text_range range = {end, end};

	for (size_t above; (above = line_above(source, range.start)) != NOWHERE;)
		range.start = above;
	return range;
}

static void list_lines(struct line_merger *merger, enum side side)
{
	const struct file_version *version = merger->plan->versions[side];
	const struct source *source = &version->source;

	for (uint32_t gap = 0; gap < merger->gaps.count; gap++) {
		struct line line = {.side = side, .gap = gap, .target = gap};
		struct text_range range;

		if (merger->gaps.at[gap].below[side] == NOWHERE)
			continue;
		range = range_of_gap(source, merger->gaps.at[gap].below[side]);
		for (size_t at = range.start, end; at < range.end;
		     at = line_next(source->text, end)) {
			end = line_end(source->text, at);
			line.kind =
				skip_blanks(source->text, at) == end ? LINE_BLANK : LINE_COMMENT;
			if (line.kind == LINE_COMMENT)
				end = line_end(source->text,
					       source->comments.at[comments_from(source, at)].end);
			line.text = str_slice(version->source.text, at, end);
			VEC_PUSH(merger->lines[side], line);
		}
		line.kind = LINE_ENTRY;
		VEC_PUSH(merger->lines[side], line);
	}
}

/* A comment is the same wherever it stands, but a blank line is a part of its gap. */
static uint64_t *hash_lines(const line_list *lines)
{
	uint64_t *hashes = mem_resize(NULL, lines->count + 1, sizeof(*hashes));

	for (size_t i = 0; i < lines->count; i++) {
		const struct line *line = &lines->at[i];

		hashes[i] = hash_finish(line->kind == LINE_COMMENT
						? hash_text(0, str_trim(line->text))
						: hash_number(line->kind + 1,
							      (uint64_t)line->gap << 8)) |
			    1;
	}
	return hashes;
}

static void pair_lines(struct line_merger *merger, enum side side)
{
	line_list *lines = &merger->lines[side];
	size_t old_count = merger->lines[BASE].count;
	uint64_t *old = hash_lines(&merger->lines[BASE]);
	uint64_t *new = hash_lines(lines);
	uint32_t *partners = mem_resize(NULL, lines->count + 1, sizeof(*partners));

	merger->kept[side] = mem_resize(NULL, old_count + 1, sizeof(uint32_t));
	memset(merger->kept[side], 0xff, old_count * sizeof(uint32_t));
	subsequence_common(old, (uint32_t)old_count, new, (uint32_t)lines->count, partners);
	for (uint32_t i = 0; i < lines->count; i++) {
		lines->at[i].partner = partners[i];
		if (partners[i] == ENTRY_NONE)
			continue;
		merger->kept[side][partners[i]] = i;
		merger->gaps.at[merger->lines[BASE].at[partners[i]].gap].is_kept[side] = true;
	}
	free(partners);
	free(old);
	free(new);
}

/* Chooses among a line's three gaps. The line stays with an entry whose removal is disputed. */
static uint32_t merge_places(const struct line_merger *merger, uint32_t own, uint32_t base,
			     uint32_t other)
{
	const struct merge_entry *entry = merger->gaps.at[base].entry;
	uint32_t gap = own == base || (other < own && other != base) ? other : own;
	bool is_removed = !entry_is_in(entry, OURS) || !entry_is_in(entry, THEIRS);

	return gap > base && is_removed && entry->is_disputed ? base : gap;
}

/*
 * A side that puts a new entry below a comment, or removes the entry below it, takes the comment to
 * another gap. The other side's lines that lead up to it must then go there too.
 */
static void follow_other_side(struct line_merger *merger, enum side side)
{
	enum side opposite = side_opposite(side);
	line_list *lines = &merger->lines[side];

	for (size_t i = lines->count; i--;) {
		struct line *line = &lines->at[i];
		uint32_t other = line->partner == ENTRY_NONE
					 ? ENTRY_NONE
					 : merger->kept[opposite][line->partner];

		if (line->kind == LINE_ENTRY)
			continue;
		if (other == ENTRY_NONE) {
			line->target = line[1].target;
			continue;
		}
		line->target =
			merge_places(merger, line->gap, merger->lines[BASE].at[line->partner].gap,
				     merger->lines[opposite].at[other].gap);
	}
}

/* So must a line that the side has put in the place of such a comment, or right below it. */
static void follow_paragraphs(struct line_merger *merger, enum side side)
{
	const line_list *base = &merger->lines[BASE];
	enum side opposite = side_opposite(side);
	size_t old = 0;

	for (size_t i = 0; i < merger->lines[side].count; i++) {
		struct line *line = &merger->lines[side].at[i];

		if (line->partner != ENTRY_NONE)
			old = line->partner + 1;
		if (line->partner != ENTRY_NONE || line->kind != LINE_COMMENT)
			continue;
		if (old < base->count && base->at[old].kind == LINE_COMMENT &&
		    base->at[old].gap == line->gap && merger->kept[side][old] == ENTRY_NONE &&
		    merger->kept[opposite][old] != ENTRY_NONE)
			line->target = merger->lines[opposite].at[merger->kept[opposite][old]].gap;
		else if (i && line[-1].kind == LINE_COMMENT)
			line->target = line[-1].target;
	}
}

static void add_merged(struct line_merger *merger, const struct line *line)
{
	if (line->kind == LINE_ENTRY)
		return;
	VEC_PUSH(merger->merged, *line);
	merger->merged.at[merger->merged.count - 1].order = (uint32_t)merger->merged.count;
}

/* Adds the side's new lines from `next` on, and returns the index of its next old one. */
static size_t add_new_lines(struct line_merger *merger, enum side side, size_t next)
{
	const line_list *lines = &merger->lines[side];

	for (; next < lines->count && lines->at[next].partner == ENTRY_NONE; next++)
		add_merged(merger, &lines->at[next]);
	return next;
}

static bool has_kind(const line_list *lines, size_t index, enum line_kind kind)
{
	return index < lines->count && lines->at[index].kind == kind;
}

/* Lines that a side has removed along with their entry stay if that removal is overruled. */
static bool survives_removal(const struct comment_gap *gap, enum side remover)
{
	return gap->entry->is_disputed && gap->entry->data != OUTCOME_DROPPED &&
	       !entry_is_in(gap->entry, remover) && !gap->is_kept[remover];
}

static void merge_lines(struct line_merger *merger)
{
	size_t next[THEIRS + 1] = {0};

	for (size_t i = 0;; i++) {
		struct comment_gap *gap;
		const struct line *old;
		uint32_t ours;
		uint32_t theirs;

		/* Ours come first, unless that would split a comment that they continue. */
		if (has_kind(&merger->lines[OURS], next[OURS], LINE_BLANK) &&
		    has_kind(&merger->lines[THEIRS], next[THEIRS], LINE_COMMENT))
			next[THEIRS] = add_new_lines(merger, THEIRS, next[THEIRS]);
		next[OURS] = add_new_lines(merger, OURS, next[OURS]);
		next[THEIRS] = add_new_lines(merger, THEIRS, next[THEIRS]);
		if (i == merger->lines[BASE].count)
			return;
		old = &merger->lines[BASE].at[i];
		ours = merger->kept[OURS][i];
		theirs = merger->kept[THEIRS][i];
		next[OURS] += ours != ENTRY_NONE;
		next[THEIRS] += theirs != ENTRY_NONE;
		gap = &merger->gaps.at[old->gap];
		if (ours != ENTRY_NONE && (theirs != ENTRY_NONE || survives_removal(gap, THEIRS)))
			add_merged(merger, &merger->lines[OURS].at[ours]);
		else if (theirs != ENTRY_NONE && survives_removal(gap, OURS))
			add_merged(merger, &merger->lines[THEIRS].at[theirs]);
		else if (ours == theirs && old->kind == LINE_COMMENT)
			gap->is_reworded = true;
	}
}

static int compare_lines(const void *left, const void *right)
{
	const struct line *a = left;
	const struct line *b = right;

	if (a->target != b->target)
		return a->target < b->target ? -1 : 1;
	return a->order < b->order ? -1 : 1;
}

static bool is_new_on(const struct line *line, enum side side)
{
	return line->partner == ENTRY_NONE && line->side == side;
}

/* Pairs the new lines of one gap that both sides have written, in order. */
static void find_echoes(struct comment_gap *gap, struct line *first, struct line *end)
{
	size_t counts[THEIRS + 1] = {0};
	struct line *next = first;

	for (struct line *line = first; line < end; line++) {
		struct line *ours = next;
		const struct line *limit = line - next > ECHO_REACH ? next + ECHO_REACH : line;

		if (line->partner != ENTRY_NONE || line->kind != LINE_COMMENT)
			continue;
		counts[line->side]++;
		if (line->side == OURS || counts[OURS] == 0)
			continue;
		while (ours < limit && !(is_new_on(ours, OURS) &&
					 str_equal(str_trim(ours->text), str_trim(line->text))))
			ours++;
		if (ours == limit)
			continue;
		line->is_echo = true;
		counts[OURS]--;
		counts[THEIRS]--;
		next = ours + 1;
	}
	for (struct line *line = end - 1; line > first; line--)
		if (line->is_echo && line[-1].kind == LINE_BLANK && is_new_on(line - 1, THEIRS))
			line[-1].is_echo = true;
	gap->has_new[OURS] = counts[OURS] > 0;
	gap->has_new[THEIRS] = counts[THEIRS] > 0;
}

/* The text of the gap that is being written. Lines without a place are left in it for the next. */
struct gap_writer {
	struct buf text;
	const struct line *last;
	struct str newline;
};

static struct str margin_at(const struct line_merger *merger, uint32_t gap, enum side side)
{
	uint32_t below = merger->gaps.at[gap].below[side];

	return below == NOWHERE ? STR_NONE
				: line_margin(merger->plan->versions[side]->source.text, below);
}

/* Blank lines from two places do not add up. */
static void write_line(const struct line_merger *merger, struct gap_writer *writer,
		       const struct line *line)
{
	const struct line *last = writer->last;
	struct str old_margin = margin_at(merger, line->gap, line->side);
	struct str new_margin = margin_at(merger, line->gap, RESULT);
	struct str text = line->text;
	size_t common = str_common_prefix(old_margin, new_margin);
	size_t outdent = str_common_prefix(text, str_skip(old_margin, common));

	if (line->kind == LINE_BLANK && last && last->kind == LINE_BLANK &&
	    (last->gap != line->gap || (is_new_on(line, THEIRS) && is_new_on(last, OURS))))
		return;
	if (line->kind == LINE_COMMENT && merger->gaps.at[line->gap].below[RESULT] != NOWHERE) {
		buf_add(&writer->text, str_skip(new_margin, common));
		text = str_skip(text, outdent);
	}
	version_add_fitted(&writer->text, text, old_margin, new_margin, writer->newline);
	buf_add(&writer->text, writer->newline);
	writer->last = line;
}

static void write_lines(struct line_merger *merger, struct gap_writer *writer, struct line *first,
			struct line *end)
{
	struct comment_gap *gap = &merger->gaps.at[first->target];
	enum side loser = SIDE_COUNT;

	find_echoes(gap, first, end);
	if (gap->is_reworded && gap->has_new[OURS] && gap->has_new[THEIRS])
		loser = side_opposite(plan_dispute(merger->plan, gap->entry));
	/* An entry that loses a dispute takes its side's new lines with it. */
	if (gap->entry->is_disputed && gap->entry->data == OUTCOME_DROPPED)
		loser = side_opposite(merger->plan->preferred);
	for (const struct line *line = first; line < end; line++)
		if (!is_new_on(line, loser) && (!line->is_echo || loser == OURS))
			write_line(merger, writer, line);
}

static const struct merge_entry *entry_before(const struct merge_entry *entry)
{
	while (entry != entry->parent->children)
		if ((--entry)->data != OUTCOME_DROPPED)
			return entry;
	return NULL;
}

/*
 * The blank line that parts two entries is kept in the gap of the second. So an entry that was its
 * side's first has none, and one that has become the first has one too many. There the edit engine
 * knows better.
 */
static void fit_leading_blank(const struct comment_gap *gap, struct gap_writer *writer,
			      struct str present)
{
	const struct merge_entry *entry = gap->entry;
	enum side side = entry->takes_their_place ? THEIRS : OURS;
	size_t old = skip_blank_lines(present, 0);
	size_t new = skip_blank_lines(buf_str(&writer->text), 0);
	struct buf text = {0};

	if (!entry->parent || (old > 0) == (new > 0) ||
	    (entry->at[side].position == 0) == (entry_before(entry) == NULL))
		return;
	buf_add(&text, (struct str){present.ptr, old});
	buf_add(&text, str_skip(buf_str(&writer->text), new));
	buf_free(&writer->text);
	writer->text = text;
}

static void write_gaps(struct line_merger *merger, struct text_edits *edits)
{
	const struct file_version *result = merger->plan->versions[RESULT];
	struct gap_writer writer = {.newline = line_break(result->source.text, 0)};
	size_t next = 0;

	for (uint32_t i = 0; i < merger->gaps.count; i++) {
		const struct comment_gap *gap = &merger->gaps.at[i];
		size_t first = next;
		struct text_range range;

		while (next < merger->merged.count && merger->merged.at[next].target == i)
			next++;
		if (first < next)
			write_lines(merger, &writer, merger->merged.at + first,
				    merger->merged.at + next);
		if (gap->below[RESULT] == NOWHERE)
			continue;
		range = range_of_gap(&result->source, gap->below[RESULT]);
		fit_leading_blank(gap, &writer, version_slice(result, range));
		if (!str_equal(buf_str(&writer.text), version_slice(result, range)))
			text_edits_replace(edits, range.start, range.end, buf_str(&writer.text));
		writer.text.len = 0;
		writer.last = NULL;
	}
	buf_free(&writer.text);
}

void merge_gaps(struct merge_plan *plan, struct text_edits *edits)
{
	struct line_merger merger = {plan};

	list_gaps(&merger, &plan->stream);
	for (enum side side = OURS; side <= THEIRS; side++)
		list_lines(&merger, side);
	pair_lines(&merger, OURS);
	pair_lines(&merger, THEIRS);
	follow_other_side(&merger, OURS);
	follow_other_side(&merger, THEIRS);
	follow_paragraphs(&merger, OURS);
	follow_paragraphs(&merger, THEIRS);
	merge_lines(&merger);
	if (merger.merged.count)
		qsort(merger.merged.at, merger.merged.count, sizeof(struct line), compare_lines);
	write_gaps(&merger, edits);
	for (enum side side = OURS; side <= THEIRS; side++) {
		free(merger.lines[side].at);
		free(merger.kept[side]);
	}
	free(merger.merged.at);
	free(merger.gaps.at);
}
