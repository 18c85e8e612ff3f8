#include "format/bracketed_list.h"

#include "format/blank_lines.h"
#include "format/bracket_style.h"
#include "format/lines.h"
#include "model/comments.h"

/* Where an entry and what belongs to it stand. */
struct extent {
	size_t comma; /* 0 if it has none */
	size_t after; /* past the comma, or the value */
	bool own_lines;
	bool owns_above; /* it starts its line, and only the closing bracket may follow it there */
	size_t top, bottom; /* with the comments that it owns, and with own lines, those whole */
};

struct list {
	const struct brackets *brackets;
	const struct slot *slots;
	size_t count;
	const struct source *source;
	struct str text;
	struct text_edits *edits;
	struct spacing spacing;
	bool last_comma;
	size_t inserted;  /* how many insertions have been written */
	struct str *cuts; /* for each slot that moves, its new text */
	struct buf out;
	size_t previous; /* the bottom of the last slot that stays on lines of its own, or NO_ENTRY
			  */
	struct line_remover remover;
	size_t width; /* if its lines are filled with several items each, theirs; else 0 */
};

/* Past blanks and the comments that start on this line. */
static size_t skip_line_comments(const struct list *list, size_t at)
{
	const struct source *source = list->source;
	size_t index = comments_from(source, at);

	at = skip_blanks(list->text, at);
	for (; index < source->comments.count && source->comments.at[index].start == at; index++)
		at = skip_blanks(list->text, source->comments.at[index].end);
	return at;
}

static bool is_line_end(struct str text, size_t at)
{
	return at == text.len || space_length(text, at) > char_is_blank(text.ptr[at]);
}

static struct extent extent_of(const struct list *list, const struct slot *slot)
{
	struct extent extent = {.after = slot->end};
	size_t next = comments_skip(list->source, slot->end);
	size_t end;

	if (str_at(list->text, next) == ',') {
		extent.comma = next;
		extent.after = next + 1;
	}
	end = skip_line_comments(list, extent.after);
	extent.own_lines = line_starts_at(list->text, slot->start) && is_line_end(list->text, end);
	extent.owns_above = extent.own_lines || (end == list->brackets->close &&
						 line_starts_at(list->text, slot->start));
	extent.top = extent.owns_above ? comments_above(list->source, slot->start, SIZE_MAX)
				       : slot->start;
	extent.bottom = extent.own_lines ? line_next(list->text, end) : slot->end;
	return extent;
}

/* Blanks after a comma go with it, unless they set off a comment. */
static size_t past_comma(const struct list *list, struct extent extent)
{
	size_t next = skip_blanks(list->text, extent.after);

	return !extent.comma || is_line_end(list->text, skip_line_comments(list, next))
		       ? extent.after
		       : next;
}

static void remove_slot(struct list *list, const struct slot *slot, bool has_previous,
			bool has_next)
{
	struct extent extent = extent_of(list, slot);

	if (extent.owns_above && !extent.own_lines)
		text_edits_replace(list->edits, extent.top, line_start(list->text, slot->start),
				   STR_NONE);
	if (extent.own_lines) {
		blank_lines_remove_entry(&list->remover, extent.top, extent.bottom, has_previous,
					 has_next);
	} else if (extent.comma && comments_between(list->source, slot->end, extent.comma)) {
		text_edits_replace(list->edits, slot->start, slot->end, STR_NONE);
		text_edits_replace(list->edits, extent.comma, past_comma(list, extent), STR_NONE);
	} else {
		text_edits_replace(list->edits, slot->start, past_comma(list, extent), STR_NONE);
	}
}

/*
 * Removes the slots that go from here to the end of a line that they share, so that no blanks are
 * left there. Returns how many: none if the line has more after them.
 */
static size_t remove_rest_of_line(struct list *list, const struct slot *first,
				  const struct slot *last_staying)
{
	const struct slot *slot = first;
	size_t start = skip_blanks_back(list->text, first->start);
	size_t end;

	for (;; slot++) {
		if (slot == list->slots + list->count || slot_stays(slot))
			return 0;
		end = skip_blanks(list->text, extent_of(list, slot).after);
		if (is_line_end(list->text, end))
			break;
	}
	if (extent_of(list, first).own_lines || comments_between(list->source, first->start, end))
		return 0;
	if (line_starts_at(list->text, first->start))
		blank_lines_remove_entry(&list->remover, start, line_next(list->text, end),
					 first > list->slots, first < last_staying);
	else if (first == last_staying + 1 && !list->last_comma)
		return 0; /* The blanks go with the comma before them. */
	else
		text_edits_replace(list->edits, start, end, STR_NONE);
	return (size_t)(slot - first) + 1;
}

/* libyaml takes "a:," for a mistake. */
static struct str comma_after(struct str entry)
{
	return str_ends(entry, STR(":")) ? STR(" ,") : STR(",");
}

static void take_margin(struct list *list, struct str margin)
{
	size_t outer = line_margin(list->text, list->brackets->open).len;

	list->spacing.own_lines = true;
	list->spacing.newline = line_break(list->text, list->brackets->open);
	list->spacing.margin = margin;
	list->spacing.unit = outer < margin.len ? str_skip(margin, outer) : STR_NONE;
}

static const struct insertion *next_insertion(const struct list *list, size_t before)
{
	const struct rearrangement *plan = list->brackets->plan;

	if (list->inserted == plan->insertions.count ||
	    plan->insertions.at[list->inserted].before != before)
		return NULL;
	return &plan->insertions.at[list->inserted];
}

static void add_entry(struct list *list, const struct insertion *insertion)
{
	if (insertion->from == NO_SLOT || !list->cuts)
		list->brackets->emit(list->brackets->context, &list->out, insertion->node,
				     &list->spacing);
	else
		buf_add(&list->out, list->cuts[insertion->from]);
	list->inserted++;
}

/* An entry that had lines of its own brings its comments along. */
static void add_line(struct list *list, const struct insertion *insertion, bool with_comma)
{
	const struct slot *slot = insertion->from == NO_SLOT ? NULL : &list->slots[insertion->from];
	struct extent extent = slot ? extent_of(list, slot) : (struct extent){0};
	bool has_comments = slot && extent.own_lines;

	buf_add(&list->out, slot && extent.owns_above
				    ? str_slice(list->text, extent.top, slot->start)
				    : list->spacing.margin);
	add_entry(list, insertion);
	if (has_comments && extent.comma)
		buf_add(&list->out, str_slice(list->text, slot->end, extent.comma));
	if (with_comma)
		buf_add(&list->out, comma_after(buf_str(&list->out)));
	buf_add(&list->out, has_comments ? str_slice(list->text, extent.after, extent.bottom)
					 : list->spacing.newline);
}

static bool is_last_insertion(const struct list *list)
{
	return list->inserted + 1 == list->brackets->plan->insertions.count;
}

static void insert_lines(struct list *list, struct opening opening, size_t before)
{
	struct neighbours *neighbours = list->brackets->splicing->neighbours;

	list->out.len = 0;
	for (const struct insertion *insertion; (insertion = next_insertion(list, before));) {
		blank_lines_add(&list->out,
				list->out.len ? blank_lines_above(neighbours, insertion->node)
					      : opening.above,
				list->spacing.newline);
		add_line(list, insertion,
			 before < list->count || !is_last_insertion(list) || list->last_comma);
	}
	blank_lines_add(&list->out, opening.below, list->spacing.newline);
	text_edits_replace(list->edits, opening.at, opening.at, buf_str(&list->out));
}

static struct opening open_lines(const struct list *list, size_t before, size_t previous,
				 size_t next)
{
	return blank_lines_open(list->brackets->splicing->neighbours,
				next_insertion(list, before)->node, previous, next);
}

static void add_separator(struct list *list, struct str entry)
{
	buf_add(&list->out, comma_after(entry));
	buf_add_repeated(&list->out, ' ', !list->spacing.tight);
}

/* The first of the next insertions that brings comments along, or NULL. */
static const struct slot *commented_insertion(const struct list *list, size_t before)
{
	const struct rearrangement *plan = list->brackets->plan;

	for (size_t i = list->inserted;
	     i < plan->insertions.count && plan->insertions.at[i].before == before; i++) {
		const struct slot *slot = plan->insertions.at[i].from == NO_SLOT
						  ? NULL
						  : &list->slots[plan->insertions.at[i].from];
		struct extent extent = slot ? extent_of(list, slot) : (struct extent){0};

		if (slot && (comments_between(list->source, extent.top, slot->start) ||
			     comments_between(list->source, slot->end, extent.bottom)))
			return slot;
	}
	return NULL;
}

/* Comments need lines of their own, so the line that they come to is broken. */
static void break_line(struct list *list, size_t at, size_t before, struct str previous)
{
	take_margin(list, line_margin(list->text, commented_insertion(list, before)->start));
	buf_set(&list->out, previous.len ? comma_after(previous) : STR_NONE);
	buf_add(&list->out, list->spacing.newline);
	for (const struct insertion *insertion; (insertion = next_insertion(list, before));)
		add_line(list, insertion, before < list->count || !is_last_insertion(list));
	buf_add(&list->out, list->spacing.margin);
	text_edits_replace(list->edits, at, at, buf_str(&list->out));
}

/* In a filled list, starts a new line if the item would not fit on this one. */
static void wrap_before(struct list *list, size_t at, const struct node *item)
{
	struct str out = buf_str(&list->out);
	size_t start = line_start(out, out.len);
	size_t column = out.len - start + (start ? 0 : line_column(list->text, at));

	if (out.len == 0 || column + bracket_width(item) < list->width)
		return;
	list->out.len = skip_blanks_back(out, out.len);
	buf_add(&list->out, line_break(list->text, list->brackets->open));
	buf_add(&list->out, line_margin(list->text, list->slots[list->count - 1].start));
}

/* `previous` is the entry that ends at `at`, if the new ones follow it on its line. */
static void insert_on_line(struct list *list, size_t at, size_t before, struct str previous)
{
	if (commented_insertion(list, before)) {
		break_line(list, at, before, previous);
		return;
	}
	list->out.len = 0;
	list->spacing.own_lines = false;
	for (const struct insertion *insertion; (insertion = next_insertion(list, before));) {
		if (previous.len || list->out.len)
			add_separator(list, list->out.len ? buf_str(&list->out) : previous);
		if (list->width)
			wrap_before(list, at, insertion->node);
		add_entry(list, insertion);
	}
	if (before < list->count)
		add_separator(list, buf_str(&list->out));
	text_edits_replace(list->edits, at, at, buf_str(&list->out));
}

/* Puts the insertions that go before `before` in front of this slot. */
static void insert_in_front(struct list *list, const struct slot *slot, size_t before)
{
	size_t top = comments_above(list->source, slot->start, SIZE_MAX);
	bool starts_line = line_starts_at(list->text, slot->start);

	if (starts_line && (extent_of(list, slot).owns_above || commented_insertion(list, before) ||
			    comments_between(list->source, top, slot->start))) {
		take_margin(list, line_margin(list->text, slot->start));
		insert_lines(list,
			     before < list->count ? open_lines(list, before, list->previous, top)
						  : (struct opening){top},
			     before);
	} else {
		insert_on_line(list, slot->start, before, STR_NONE);
	}
}

/* Deals with the end of the list: new entries, and a comma that no longer has one after it. */
static void finish_after(struct list *list, const struct slot *last)
{
	struct str entry = str_slice(list->text, last->start, last->end);
	struct extent extent = extent_of(list, last);
	bool adds = next_insertion(list, list->count);

	if (adds && extent.own_lines) {
		if (!extent.comma)
			text_edits_replace(list->edits, last->end, last->end, comma_after(entry));
		take_margin(list, line_margin(list->text, last->start));
		insert_lines(list, open_lines(list, list->count, extent.bottom, NO_ENTRY),
			     list->count);
		return;
	}
	if (adds)
		insert_on_line(list, last->end, list->count, entry);
	if (extent.comma && !list->last_comma)
		text_edits_replace(list->edits, extent.comma, past_comma(list, extent), STR_NONE);
}

/* With no entry to follow, the new ones go above the closing bracket, one step further in. */
static void fill_above_bracket(struct list *list)
{
	size_t close = list->brackets->close;
	struct str outer = line_margin(list->text, close);

	if (!line_starts_at(list->text, close)) {
		insert_on_line(list, close, list->count, STR_NONE);
		return;
	}
	buf_set(&list->out, outer);
	buf_add(&list->out, list->brackets->unit);
	take_margin(list, arena_copy(list->brackets->splicing->arena, buf_str(&list->out)));
	insert_lines(list, (struct opening){close - outer.len}, list->count);
}

/* Whether a comment would be left if every entry were removed. */
static bool has_free_comments(const struct list *list)
{
	size_t at = list->brackets->open;

	for (size_t i = 0; i < list->count; i++) {
		struct extent extent = extent_of(list, &list->slots[i]);

		if (comments_between(list->source, at, extent.top))
			return true;
		at = extent.bottom;
	}
	return comments_between(list->source, at, list->brackets->close);
}

static void replace_all(struct list *list)
{
	bool adds = next_insertion(list, list->count);

	if (!adds && !has_free_comments(list)) {
		text_edits_replace(list->edits, list->brackets->open + 1, list->brackets->close,
				   STR_NONE);
		return;
	}
	if (adds && list->count)
		insert_in_front(list, &list->slots[0], list->count);
	else if (adds)
		fill_above_bracket(list);
	for (size_t i = 0; i < list->count; i++)
		remove_slot(list, &list->slots[i], i > 0, false);
}

/* Takes the new text of those that move, or of all that are not removed. */
static void cut_slots(struct list *list, bool takes_all)
{
	const struct brackets *brackets = list->brackets;
	struct arena *arena = brackets->splicing->arena;

	for (size_t i = 0; i < list->count; i++) {
		const struct slot *slot = &list->slots[i];
		size_t made = list->edits->list.count;

		if (takes_all ? slot->removed : !slot->moved)
			continue;
		if (!list->cuts)
			list->cuts = arena_zeroed(arena, list->count * sizeof(*list->cuts));
		brackets->edit(brackets->context, slot);
		text_edits_take(list->edits, made, list->text, slot->start, slot->end, &list->out);
		list->cuts[i] = arena_copy(arena, buf_str(&list->out));
	}
}

/* Removes the slot, and perhaps the next ones on its line. Returns how many. */
static size_t remove_slots(struct list *list, const struct slot *slot, bool has_previous,
			   const struct slot *last_staying)
{
	bool starts_run = slot == list->slots || slot_stays(slot - 1) ||
			  line_starts_at(list->text, slot->start);
	size_t count = starts_run ? remove_rest_of_line(list, slot, last_staying) : 0;

	if (count == 0)
		remove_slot(list, slot, has_previous, slot < last_staying);
	return count ? count : 1;
}

static void splice_slots(struct list *list, const struct slot *last_staying)
{
	const struct slot *previous = NULL;

	cut_slots(list, false);
	for (size_t i = 0; i < list->count;) {
		const struct slot *slot = &list->slots[i];

		if (!slot_stays(slot)) {
			i += remove_slots(list, slot, previous, last_staying);
			continue;
		}
		if (next_insertion(list, i)) {
			struct extent extent =
				previous ? extent_of(list, previous) : (struct extent){0};

			list->previous = extent.own_lines ? extent.bottom : NO_ENTRY;
			insert_in_front(list, slot, i);
		}
		list->brackets->edit(list->brackets->context, slot);
		previous = slot;
		i++;
	}
	if (rearrangement_is_needed(list->brackets->plan))
		finish_after(list, last_staying);
}

/* The style for an array whose new items no longer fit on its line; else it keeps its one line. */
static struct bracket_style style_when_grown(const struct list *list)
{
	const struct brackets *brackets = list->brackets;
	struct bracket_style style = {BRACKETS_ON_ONE_LINE};
	size_t column;

	if (!brackets->array || list->count == 0 || brackets->plan->insertions.count == 0 ||
	    brackets->close - brackets->open > brackets->width ||
	    !line_starts_at(list->text,
			    list->source->spans.at[intent_of(brackets->array)->item].entry) ||
	    line_end(list->text, brackets->open) < brackets->close ||
	    comments_between(list->source, brackets->open, brackets->close))
		return style;
	column = line_column(list->text, brackets->open);
	if (column + brackets->close - brackets->open >= brackets->width ||
	    column + bracket_width(brackets->array) < brackets->width)
		return style;
	style = bracket_style_of(brackets->splicing->neighbours, brackets->array, column, false);
	if (style.lines == BRACKETS_UNDECIDED)
		return (struct bracket_style){BRACKETS_LINE_EACH, brackets->unit,
					      brackets->last_comma};
	return style;
}

/* Adds the comma after the item before, if any, and the space before this one. */
static void start_item(struct list *list, const struct bracket_style *style,
		       const struct node *item)
{
	buf_add_repeated(&list->out, ',', list->out.len > 0);
	if (bracket_breaks_before(style, &list->out, item)) {
		buf_add(&list->out, list->spacing.newline);
		buf_add(&list->out, list->spacing.margin);
	} else {
		buf_add_char(&list->out, ' ');
	}
}

/* Puts the items on several lines. The old ones keep their text. */
static void spread(struct list *list, const struct bracket_style *style)
{
	const struct brackets *brackets = list->brackets;
	struct str outer = line_margin(list->text, brackets->open);

	cut_slots(list, true);
	buf_set(&list->out, outer);
	buf_add(&list->out, style->unit);
	take_margin(list, arena_copy(brackets->splicing->arena, buf_str(&list->out)));
	list->out.len = 0;
	for (size_t i = 0; i <= list->count; i++) {
		for (const struct insertion *insertion; (insertion = next_insertion(list, i));) {
			start_item(list, style, insertion->node);
			add_entry(list, insertion);
		}
		if (i == list->count || !slot_stays(&list->slots[i]))
			continue;
		start_item(list, style, brackets->splicing->nodes_by_item[list->slots[i].item]);
		buf_add(&list->out, list->cuts[i]);
	}
	buf_add_repeated(&list->out, ',', style->last_comma);
	buf_add(&list->out, list->spacing.newline);
	buf_add(&list->out, outer);
	text_edits_replace(list->edits, brackets->open + 1, brackets->close, buf_str(&list->out));
}

/* The width of a list that has several lines, and several items on the first of them; else 0. */
static size_t filled_width(const struct list *list)
{
	size_t widest;

	if (list->count < 2 || list->brackets->plan->insertions.count == 0 ||
	    line_starts_at(list->text, list->slots[1].start) ||
	    line_end((struct str){list->text.ptr, list->slots[list->count - 1].start},
		     list->brackets->open) == list->slots[list->count - 1].start)
		return 0;
	for (size_t i = 0; i < list->count; i++)
		if (item_is_collection(&list->source->items.at[list->slots[i].item]))
			return 0;
	widest = lines_widest(list->text, list->slots[0].start, list->brackets->close);
	return widest > WIDEST_LINE ? 0 : widest > USUAL_WIDTH ? widest : USUAL_WIDTH;
}

/* One entry alone shows no comma, so the spacing of its colon is taken instead. */
static bool is_tight(const struct list *list)
{
	const struct slot *last = &list->slots[list->count - 1];
	size_t value = list->source->spans.at[last->item].start;

	if (list->count > 1)
		return list->text.ptr[last->start - 1] == ',';
	if (value == last->start)
		return list->brackets->tight;
	return value < last->end && list->text.ptr[value - 1] == ':';
}

bool brackets_splice(const struct brackets *brackets)
{
	const struct source *source = brackets->splicing->source;
	struct list list = {brackets,
			    brackets->plan->slots.at,
			    brackets->plan->slots.count,
			    source,
			    source->text,
			    brackets->splicing->edits,
			    .spacing.newline = STR("\n"),
			    .remover = {source->text, brackets->splicing->edits}};
	size_t staying = list.count;
	struct bracket_style style;

	if (list.count == 0 && !comments_between(source, brackets->open, brackets->close))
		return false;
	if (list.count) {
		list.spacing.tight = is_tight(&list);
		list.last_comma = extent_of(&list, &list.slots[list.count - 1]).comma != 0;
	}
	while (staying && !slot_stays(&list.slots[staying - 1]))
		staying--;
	style = style_when_grown(&list);
	list.width = filled_width(&list);
	if (style.lines != BRACKETS_ON_ONE_LINE)
		spread(&list, &style);
	else if (staying)
		splice_slots(&list, &list.slots[staying - 1]);
	else
		replace_all(&list);
	buf_free(&list.out);
	return true;
}
