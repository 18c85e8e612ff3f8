#include "format/yaml/splice_block.h"

#include "format/blank_lines.h"
#include "format/lines.h"
#include "format/rearrangement.h"
#include "format/yaml/rewrite_value.h"
#include "model/comments.h"

/* An entry with the lines that belong to it. */
struct entry_lines {
	struct entry entry;
	size_t top, bottom; /* from the comments above it to the start of the line after it */
	struct str moved;   /* if it moves: its new text */
};

struct block {
	struct splicer *splicer;
	struct str text;
	struct rearrangement plan;
	struct entry_lines *entries; /* one for each slot */
	size_t count, indent;
	size_t inserted; /* how many insertions have been written */
	struct emit_options options;
	struct buf lines;
	struct line_remover remover;
};

/* Comments that follow the entry further in than its key are its own. */
static size_t own_lines_end(const struct block *block, const struct entry *entry, size_t limit)
{
	struct str text = block->text;
	size_t end = line_next(text, layout_span(&block->splicer->layout, entry->item).end);

	for (;;) {
		size_t line = skip_blank_lines(text, end);
		size_t first = skip_blanks(text, line);

		if (line >= limit || str_at(text, first) != '#' || first - line <= entry->indent)
			return end;
		end = line_next(text, first);
	}
}

/* How far in a comment right above an entry may stand, and still not belong to the one before. */
static size_t comment_column(const struct block *block, const struct entry *first)
{
	const struct source *source = block->splicer->layout.source;
	bool indents_comments = first->lead == LEAD_DASH &&
				comments_above(source, first->start, SIZE_MAX) <
					comments_above(source, first->start, block->indent);

	return indents_comments ? SIZE_MAX : block->indent;
}

static void survey(struct block *block, uint32_t collection)
{
	const struct layout *layout = &block->splicer->layout;
	struct entry_lines *all = mem_zeroed(block->count, sizeof(*all));
	struct entry entry = {.item = NO_ITEM};
	size_t column = SIZE_MAX;

	for (size_t i = 0; layout_next_entry(layout, collection, &entry); i++) {
		all[i] = (struct entry_lines){entry,
					      comments_above(layout->source, entry.start, column)};
		block->indent = entry.indent;
		column = i ? column : comment_column(block, &entry);
		layout_learn(layout, &entry, &block->options);
		if (block->plan.insertions.count)
			layout_learn_quoting(layout, &entry, &block->options);
	}
	for (size_t i = 0; i < block->count; i++)
		all[i].bottom = own_lines_end(block, &all[i].entry,
					      i + 1 < block->count ? all[i + 1].top
								   : block->splicer->limit);
	block->entries = all;
}

static void descend(struct block *block, size_t index)
{
	struct splicer *splicer = block->splicer;
	size_t limit = splicer->limit;

	splicer->limit = block->entries[index].bottom;
	splicer->descend(splicer, &block->entries[index].entry);
	splicer->limit = limit;
}

/* The block scalar with which the entry's text ends, or NO_ITEM. */
static uint32_t final_block_scalar(const struct block *block, size_t index)
{
	const struct layout *layout = &block->splicer->layout;
	uint32_t final = source_next(layout->source, block->entries[index].entry.item) - 1;

	return item_is_block_scalar(layout_item(layout, final)) ? final : NO_ITEM;
}

/* Whether blank lines from `at` on would become a part of the entry's last value. */
static bool would_take_blank_lines(const struct block *block, size_t index, size_t at)
{
	const struct layout *layout = &block->splicer->layout;
	uint32_t final = final_block_scalar(block, index);
	const struct node *node =
		final == NO_ITEM ? NULL : block->splicer->splicing->nodes_by_item[final];

	if (final == NO_ITEM)
		return false;
	return layout_block_header(layout, &(struct entry){.item = final}).keeps ||
	       (node && quote_needs_keeping(node_value(node))) ||
	       lines_join_block(block->text, at, block->indent + 1);
}

/* Whether the blank lines from `at` on have white space that a block scalar would take in. */
static bool has_wide_blank_lines(const struct block *block, size_t at)
{
	return lines_join_block((struct str){block->text.ptr, skip_blank_lines(block->text, at)},
				at, block->indent + 1);
}

/* Whether blank lines after the entry may change its value, once the edits inside it are made. */
static bool ends_openly(const struct block *block, size_t index, size_t at)
{
	const struct layout *layout = &block->splicer->layout;
	const struct node *node =
		block->splicer->splicing->nodes_by_item[block->entries[index].entry.item];
	uint32_t last;

	if (would_take_blank_lines(block, index, at) || has_wide_blank_lines(block, at))
		return true;
	while (node_first(node))
		node = node_last(node);
	if (!node || intent_has(node, INTENT_ADDED))
		return false;
	last = intent_of(node)->item;
	return quote_needs_keeping(node_value(node)) ||
	       (item_is_block_scalar(layout_item(layout, last)) &&
		layout_block_header(layout, &(struct entry){.item = last}).keeps);
}

static bool shares_line(const struct block *block, size_t index)
{
	return index == 0 && !line_starts_at(block->text, block->entries[0].entry.start);
}

static void cut(struct block *block, size_t index)
{
	struct entry_lines *old = &block->entries[index];
	struct splicer *splicer = block->splicer;
	size_t made = splicer->edits->list.count;

	descend(block, index);
	old->bottom = text_edits_take(splicer->edits, made, block->text, old->top, old->bottom,
				      &splicer->lines);
	block->lines.len = 0;
	buf_add_repeated(&block->lines, ' ', shares_line(block, index) ? block->indent : 0);
	buf_add(&block->lines, buf_str(&splicer->lines));
	if (line_start(buf_str(&block->lines), block->lines.len) != block->lines.len)
		buf_add(&block->lines, line_break(block->text, old->top));
	old->moved = arena_copy(splicer->splicing->arena, buf_str(&block->lines));
}

static bool insertion_ends_openly(const struct block *block, const struct insertion *insertion)
{
	return insertion->from != NO_SLOT &&
	       ends_openly(block, insertion->from, block->entries[insertion->from].bottom);
}

/* Sets `lines` to the entries that are inserted before a slot. */
static struct str emit_insertions(struct block *block, size_t before, struct opening opening)
{
	const struct insertion *insertions = block->plan.insertions.at;
	const struct insertion *previous = NULL;
	struct emit_options *options = &block->options;

	block->lines.len = 0;
	for (; block->inserted < block->plan.insertions.count &&
	       insertions[block->inserted].before == before;
	     previous = &insertions[block->inserted++]) {
		const struct insertion *insertion = &insertions[block->inserted];

		if (!previous)
			layout_fit_options(&block->splicer->layout, opening.at, block->indent,
					   options);
		else if (!insertion_ends_openly(block, previous))
			opening.above = blank_lines_above(options->neighbours, insertion->node);
		blank_lines_add(&block->lines, opening.above, options->newline);
		opening.above = 0;
		if (insertion->from != NO_SLOT) {
			buf_add(&block->lines, block->entries[insertion->from].moved);
			continue;
		}
		buf_add_repeated(&block->lines, ' ', block->indent);
		emit_entry(&block->lines, insertion->node, block->indent, options);
	}
	if (previous && !insertion_ends_openly(block, previous))
		blank_lines_add(&block->lines, opening.below, options->newline);
	return buf_str(&block->lines);
}

/* `previous` is the last slot before them that stays, or NO_SLOT. `at` is their usual place. */
static struct opening opening_of(const struct block *block, size_t previous, size_t before,
				 size_t at)
{
	const struct insertion *first = &block->plan.insertions.at[block->inserted];
	const struct insertion *end = block->plan.insertions.at + block->plan.insertions.count;
	const struct insertion *last = first;
	size_t bottom = previous == NO_SLOT ? NO_ENTRY : block->entries[previous].bottom;
	struct neighbours *neighbours = block->options.neighbours;
	struct opening opening;

	while (last + 1 < end && last[1].before == before)
		last++;
	if (previous == NO_SLOT ? before == block->count : ends_openly(block, previous, bottom))
		return (struct opening){at};
	if (before == block->count)
		return blank_lines_open(neighbours, first->node, at, NO_ENTRY);
	opening = blank_lines_open(neighbours, first->node, bottom, at);
	return insertion_ends_openly(block, last) ? (struct opening){at} : opening;
}

static void insert_entries(struct block *block, size_t previous, size_t before, size_t at)
{
	struct opening opening;
	struct str lines;

	if (block->inserted == block->plan.insertions.count ||
	    block->plan.insertions.at[block->inserted].before != before)
		return;
	opening = opening_of(block, previous, before, at);
	lines = emit_insertions(block, before, opening);
	text_edits_replace_lines(block->splicer->edits, opening.at, opening.at, lines,
				 block->options.newline);
}

static bool has_gaps_before(const struct block *block, size_t index)
{
	for (size_t i = 1; i <= index; i++)
		if (block->entries[i - 1].bottom != block->entries[i].top)
			return true;
	return index && skip_blanks(block->text, block->entries[index].top) !=
				block->entries[index].entry.start;
}

/* Writes lines where an entry stood after a dash. A comment cannot take its place there. */
static void put_after_dash(struct block *block, struct str lines, size_t end)
{
	size_t start = block->entries[0].entry.start;
	struct text_edits *edits = block->splicer->edits;
	size_t first = skip_blanks(lines, 0);

	if (lines.len && str_at(lines, first) != '#') {
		text_edits_replace(edits, start, end, str_skip(lines, first));
		return;
	}
	text_edits_replace(edits, skip_blanks_back(block->text, start), start,
			   line_break(block->text, start));
	text_edits_replace(edits, start, end, lines);
}

/* For a first entry that shares its line with a dash. Returns the next slot to deal with. */
static size_t splice_after_dash(struct block *block, size_t staying)
{
	const struct entry_lines *first = &block->entries[0];
	struct str lines = emit_insertions(
		block, staying,
		(struct opening){staying ? first->bottom : line_start(block->text, first->top)});

	if (staying == 0 && lines.len) {
		buf_add_repeated(&block->lines, ' ', block->indent);
		put_after_dash(block, buf_str(&block->lines), first->top);
	}
	if (staying == 0)
		return 0;
	if (lines.len || has_gaps_before(block, staying)) {
		put_after_dash(block, lines, first->bottom);
		return 1;
	}
	text_edits_replace(block->splicer->edits, first->top, block->entries[staying].entry.start,
			   STR_NONE);
	return staying;
}

/* `previous` is the last slot before this one that stays, or NO_SLOT. */
static void remove_slot(struct block *block, size_t index, size_t previous, bool has_next)
{
	struct entry_lines *old = &block->entries[index];

	if (previous == NO_SLOT || !ends_openly(block, previous, old->bottom)) {
		blank_lines_remove_entry(&block->remover, old->top, old->bottom,
					 previous != NO_SLOT, has_next);
		return;
	}
	old->bottom = skip_blank_lines(block->text, old->bottom);
	text_edits_replace(block->splicer->edits, old->top, old->bottom, STR_NONE);
}

static size_t end_for_insertions(const struct block *block)
{
	size_t from = block->plan.insertions.at[block->plan.insertions.count - 1].from;
	size_t end = block->entries[block->count - 1].bottom;

	return from != NO_SLOT && would_take_blank_lines(block, from, end)
		       ? skip_blank_lines(block->text, end)
		       : end;
}

static void splice_slots(struct block *block, size_t staying)
{
	const struct slot *slots = block->plan.slots.at;
	size_t previous = NO_SLOT;
	size_t end = block->count; /* after the last slot that stays */

	while (end && !slot_stays(&slots[end - 1]))
		end--;
	if (block->plan.insertions.count &&
	    (slots[block->count - 1].moved ||
	     block->plan.insertions.at[block->plan.insertions.count - 1].before == block->count))
		splicing_prepare_end(block->splicer->splicing, slots[block->count - 1].item);
	for (size_t i = 0; i < block->count; i++)
		if (slots[i].moved)
			cut(block, i);
	for (size_t i = shares_line(block, 0) ? splice_after_dash(block, staying) : 0;
	     i < block->count; i++) {
		if (!slot_stays(&slots[i])) {
			remove_slot(block, i, previous, i < end);
			continue;
		}
		insert_entries(block, previous, i, block->entries[i].top);
		descend(block, i);
		previous = i;
	}
	if (block->inserted < block->plan.insertions.count)
		insert_entries(block, previous, block->count, end_for_insertions(block));
}

/* Where no entry comes, goes or moves, only those that change need looking at. */
static void splice_in_place(struct block *block, uint32_t collection)
{
	struct splicer *splicer = block->splicer;
	const struct slot *slots = block->plan.slots.at;
	struct entry entry = layout_entry(&splicer->layout, collection, slots[0].item);
	size_t limit = splicer->limit;
	size_t column;

	block->indent = entry.indent;
	column = comment_column(block, &entry);
	for (size_t i = 0; i < block->count; i++) {
		const struct node *node = splicer->splicing->nodes_by_item[slots[i].item];

		if (node && !intent_has(node, INTENT_DIRTY))
			continue;
		layout_move_entry(&splicer->layout, &entry, slots[i].item, slots[i].start);
		splicer->limit = i + 1 < block->count ? comments_above(splicer->layout.source,
								       slots[i + 1].start, column)
						      : limit;
		splicer->descend(splicer, &entry);
	}
	splicer->limit = limit;
}

static void splice_rearranged(struct block *block, const struct entry *owner,
			      const struct node *node)
{
	size_t staying = 0;
	bool is_emptied;

	survey(block, owner->item);
	while (staying < block->count && !slot_stays(&block->plan.slots.at[staying]))
		staying++;
	is_emptied = staying == block->count && block->plan.insertions.count == 0;
	if (node && staying == block->count && shares_line(block, 0)) {
		rewrite_value(block->splicer, owner, node);
		return;
	}
	if (node && (intent_has(node, INTENT_RETAGGED) || is_emptied))
		rewrite_properties(block->splicer, owner, node, is_emptied);
	splice_slots(block, staying < block->count ? staying : 0);
}

void block_splice(struct splicer *splicer, const struct entry *owner, const struct node *node)
{
	struct block block = {splicer, splicer->layout.text,
			      rearrangement_of(splicer->splicing, owner->item, node),
			      .options = splicer->layout.options,
			      .remover = {splicer->layout.text, splicer->edits}};

	block.count = block.plan.slots.count;
	if (rearrangement_is_needed(&block.plan) || intent_has(node, INTENT_RETAGGED))
		splice_rearranged(&block, owner, node);
	else
		splice_in_place(&block, owner->item);
	rearrangement_free(&block.plan);
	free(block.entries);
	buf_free(&block.lines);
}
