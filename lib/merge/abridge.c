#include "merge/abridge.h"

#include "model/comments.h"

enum {
	BLOCK_BYTES = 1 << 10,   /* a block is whole entries of one level, and at least so long */
	LONG_ENTRY = 16 << 10,   /* a longer one is cut at the level below */
	SEARCH_BYTES = 64 << 10, /* how much a side may have put in at one place */
	MOST_MISSES = 256,       /* blocks in a row that a side may have changed */
};

#define STAND_IN " conftsv: unchanged entries"
#define NO_LEVEL SIZE_MAX

static size_t next_line(struct str text, size_t at)
{
	const char *end = memchr(text.ptr + at, '\n', text.len - at);

	return end ? (size_t)(end - text.ptr) + 1 : text.len;
}

/*
 * How deep the entry lies that the line seems to start; a closing bracket counts as its contents.
 * In TOML, only the headers of arrays count, and a longer one is deeper.
 */
static size_t level_of(const struct format *format, struct str text, size_t at)
{
	size_t column = 0;
	char first;

	if (format->root_is_table)
		return str_starts(str_skip(text, at), STR("[[")) ? next_line(text, at) - at
								 : NO_LEVEL;
	while (char_is_blank(str_at(text, at + column)))
		column++;
	first = str_at(text, at + column);
	if (!first || char_in(first, "\r\n#/"))
		return NO_LEVEL;
	return 2 * column + char_in(first, "-]}");
}

/* The next block from `at` on, which is empty at the end. A shallower line starts it afresh. */
static struct text_range next_block(const struct format *format, struct str text, size_t at)
{
	struct text_range block = {at, at};
	size_t level = NO_LEVEL;

	for (; at < text.len; at = next_line(text, at)) {
		size_t own = level_of(format, text, at);

		if (own == level && own != NO_LEVEL && at - block.start >= BLOCK_BYTES)
			return (struct text_range){block.start, at};
		if (own < level ||
		    (own > level && own != NO_LEVEL && at - block.start > LONG_ENTRY)) {
			level = own;
			block.start = at;
		}
	}
	return (struct text_range){text.len, text.len};
}

/* Where the part starts, from `at` on and within `reach` bytes; else SIZE_MAX. */
static size_t find(struct str text, size_t at, struct str part, size_t reach)
{
	struct str rest = str_skip(text, at);
	const char *found;

	if (str_starts(rest, part))
		return at;
	found = memmem(rest.ptr, rest.len > reach + part.len ? reach + part.len : rest.len,
		       part.ptr, part.len);
	return found ? (size_t)(found - text.ptr) : SIZE_MAX;
}

/* Blocks that follow one another in all three texts. */
struct common_blocks {
	size_t count;
	size_t first_length, last_length;
	size_t start[THEIRS + 1], end[THEIRS + 1];
};

static void add_cut(struct abridgement *abridgement, struct str base,
		    const struct common_blocks *blocks)
{
	const char *start = base.ptr + blocks->start[BASE];
	const char *end = base.ptr + blocks->end[BASE];
	struct cut cut;

	if (blocks->count < 3)
		return;
	cut = (struct cut){{start, blocks->first_length},
			   str_between(start + blocks->first_length, end - blocks->last_length),
			   {end - blocks->last_length, blocks->last_length}};
	for (enum side side = OURS; side <= THEIRS; side++)
		cut.start[side] = blocks->start[side] + blocks->first_length;
	VEC_PUSH(abridgement->cuts, cut);
}

/* Returns whether both sides have the block. */
static bool add_block(struct abridgement *abridgement, const struct str *texts,
		      struct common_blocks *blocks, struct text_range block)
{
	struct str part = {texts[BASE].ptr + block.start, block.end - block.start};
	size_t reach = block.start - blocks->end[BASE] + SEARCH_BYTES;
	size_t at[] = {find(texts[OURS], blocks->end[OURS], part, reach), block.start,
		       find(texts[THEIRS], blocks->end[THEIRS], part, reach)};

	if (at[OURS] == SIZE_MAX || at[THEIRS] == SIZE_MAX)
		return false;
	if (blocks->count == 0 || memcmp(at, blocks->end, sizeof(at)) != 0) {
		add_cut(abridgement, texts[BASE], blocks);
		*blocks = (struct common_blocks){.first_length = part.len};
		memcpy(blocks->start, at, sizeof(at));
	}
	blocks->count++;
	blocks->last_length = part.len;
	for (enum side side = OURS; side <= THEIRS; side++)
		blocks->end[side] = at[side] + part.len;
	return true;
}

static void add_stand_in(struct buf *out, const struct abridgement *abridgement, size_t index)
{
	buf_printf(out, "%s" STAND_IN " %zu%s", abridgement->format->comment_mark, index,
		   str_ends(abridgement->cuts.at[index].before, STR("\r\n")) ? "\r\n" : "\n");
}

static void shorten(struct abridgement *abridgement, enum side side, struct str text)
{
	struct buf *out = &abridgement->texts[side];
	size_t at = 0;

	for (size_t i = 0; i < abridgement->cuts.count; i++) {
		struct cut *cut = &abridgement->cuts.at[i];

		buf_add(out, str_slice(text, at, cut->start[side]));
		cut->stand_in[side] = out->len;
		add_stand_in(out, abridgement, i);
		at = cut->start[side] + cut->run.len;
	}
	buf_add(out, str_skip(text, at));
}

static const struct format *guess_format(struct str text)
{
	if (char_in(str_at(text, 0), "{[") && str_at(text, 1) != '[')
		return &json_format;
	text.len = text.len < SEARCH_BYTES ? text.len : SEARCH_BYTES;
	return str_contains(text, STR("\n[[")) ? &toml_format : &yaml_format;
}

bool abridge_sides(struct abridgement *abridgement, const struct str *texts,
		   const struct format *format)
{
	struct common_blocks blocks = {0};
	struct text_range block = {0};
	size_t saved = 0;

	if (format && format->base)
		return false;
	abridgement->format = format ? format : guess_format(texts[BASE]);
	for (size_t misses = 0; misses < MOST_MISSES;) {
		block = next_block(abridgement->format, texts[BASE], block.end);
		if (block.start == block.end)
			break;
		misses = add_block(abridgement, texts, &blocks, block) ? 0 : misses + 1;
	}
	add_cut(abridgement, texts[BASE], &blocks);
	for (size_t i = 0; i < abridgement->cuts.count; i++)
		saved += abridgement->cuts.at[i].run.len;
	if (saved < texts[BASE].len / 2)
		return false;
	for (enum side side = OURS; side <= THEIRS; side++)
		shorten(abridgement, side, texts[side]);
	return true;
}

bool abridge_result(struct abridgement *abridgement, struct str text)
{
	size_t at = 0;

	for (size_t i = 0; i < abridgement->cuts.count; i++) {
		struct cut *cut = &abridgement->cuts.at[i];

		at = find(text, at, cut->before, text.len);
		if (at == SIZE_MAX || !str_starts(str_skip(text, at + cut->before.len), cut->run))
			return false;
		cut->start[RESULT] = at + cut->before.len;
		at = cut->start[RESULT] + cut->run.len;
	}
	shorten(abridgement, RESULT, text);
	return true;
}

bool abridge_holds(const struct abridgement *abridgement, enum side side,
		   const struct source *source)
{
	for (size_t i = 0; i < abridgement->cuts.count; i++) {
		size_t at = abridgement->cuts.at[i].stand_in[side];

		if (!comments_between(source, at, at + 1))
			return false;
	}
	return !source->has_aliases;
}

typedef VEC(size_t) line_numbers;

/* An alias or a repeated key may tie a run to the changes, which the short texts would hide. */
static bool has_entries_on(const struct format *format, struct str text, const line_numbers *lines)
{
	size_t last = lines->at[lines->count - 1];
	bool *starts = mem_zeroed(last + 1, sizeof(*starts));
	struct source source = {0};
	struct error error = {0};
	bool ok = format_parse(format, &source, STR_NONE, text, &error) && !source.has_aliases;

	for (size_t i = 0; ok && i < source.items.count; i++) {
		if (source.items.at[i].line <= last)
			starts[source.items.at[i].line] = true;
		ok = !(source.items.at[i].flags & ITEM_OVERRIDDEN);
	}
	for (size_t i = 0; ok && i < lines->count; i++)
		ok = starts[lines->at[i]];
	error_free(&error);
	source_free(&source);
	free(starts);
	return ok;
}

static void add_lines(struct buf *whole, struct str text, line_numbers *ends)
{
	size_t line = (ends->count ? ends->at[ends->count - 1] : 1) + str_count(text, '\n');

	buf_add(whole, text);
	VEC_PUSH(*ends, line);
}

bool abridge_restore(const struct abridgement *abridgement, struct str text, struct buf *whole)
{
	line_numbers ends = {0};
	struct buf stand_in = {0};
	bool ok = true;

	whole->len = 0;
	for (size_t i = 0; ok && i < abridgement->cuts.count; i++) {
		const struct cut *cut = &abridgement->cuts.at[i];
		struct str kept = text;

		stand_in.len = 0;
		add_stand_in(&stand_in, abridgement, i);
		kept.len = find(text, 0, buf_str(&stand_in), text.len);
		ok = kept.len != SIZE_MAX && str_ends(kept, cut->before) &&
		     !str_contains(kept, STR(STAND_IN));
		if (!ok)
			break;
		text = str_skip(text, kept.len + stand_in.len);
		ok = str_starts(text, cut->after);
		add_lines(whole, kept, &ends);
		add_lines(whole, cut->run, &ends);
	}
	buf_add(whole, text);
	ok = ok && ends.count && !str_contains(text, STR(STAND_IN)) &&
	     has_entries_on(abridgement->format, buf_str(whole), &ends);
	buf_free(&stand_in);
	free(ends.at);
	return ok;
}

void abridgement_free(struct abridgement *abridgement)
{
	for (int side = 0; side < SIDE_COUNT; side++)
		buf_free(&abridgement->texts[side]);
	free(abridgement->cuts.at);
}
