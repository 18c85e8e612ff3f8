/* Removing and adding the entries of a collection in brackets. */
#include "format/yaml/splice.h"

/* What follows an entry. */
struct tail {
	size_t end;   /* of its value */
	size_t comma; /* 0 if it has none */
	size_t after; /* past the comma, or the end */
};

struct survey {
	struct span brackets;
	struct entry survivor; /* the last that stays; its item is NO_ITEM if none does */
	bool trailing_comma;
	bool tight; /* no space follows the commas */
	struct manner manner;
};

static struct tail tail_of(const struct splicer *splicer, const struct entry *entry)
{
	size_t end = layout_span(&splicer->layout, entry->item).end;
	size_t next = skip_gap(splicer->layout.text, end);

	if (str_at(splicer->layout.text, next) == ',')
		return (struct tail){end, next, next + 1};
	return (struct tail){end, 0, end};
}

static struct survey survey_entries(const struct splicer *splicer, uint32_t collection)
{
	struct survey survey = {layout_span(&splicer->layout, collection), .survivor.item = NO_ITEM,
				.manner = splicer->layout.manner};
	struct entry entry = {.item = NO_ITEM};

	while (layout_next_entry(&splicer->layout, collection, &entry)) {
		survey.tight = splicer->layout.text.ptr[entry.start - 1] == ',';
		survey.trailing_comma = tail_of(splicer, &entry).comma != 0;
		if (!splice_removes(splicer, &entry))
			survey.survivor = entry;
		splice_copy_quoting(splicer, &entry, &survey.manner);
	}
	return survey;
}

static bool has_own_lines(const struct splicer *splicer, const struct entry *entry)
{
	struct str text = splicer->layout.text;

	return line_starts_at(text, entry->start) &&
	       line_ends_at(text, tail_of(splicer, entry).after);
}

/* Blanks after a comma go with it, unless they set off a comment. */
static size_t past_comma(struct str text, struct tail tail)
{
	return tail.comma && !line_ends_at(text, tail.after) ? skip_blanks(text, tail.after)
							     : tail.after;
}

static void remove_entry(struct splicer *splicer, const struct entry *entry)
{
	struct str text = splicer->layout.text;
	struct tail tail = tail_of(splicer, entry);

	if (has_own_lines(splicer, entry))
		edits_replace(splicer->edits, line_start(text, entry->start),
			      line_next(text, tail.after), STR_NONE);
	else
		edits_replace(splicer->edits, entry->start, past_comma(text, tail), STR_NONE);
}

/* libyaml takes "a:," for a mistake. */
static struct str comma_after(const struct splicer *splicer, const struct entry *entry)
{
	struct span span = layout_span(&splicer->layout, entry->item);

	return span.start == span.end && !entry->lacks_colon ? STR(" ,") : STR(",");
}

static struct str margin_at(struct str text, size_t at)
{
	size_t start = line_start(text, at);

	return str_between(text.ptr + start, text.ptr + skip_blanks(text, start));
}

/* Adds the new entries as lines that go in at `at`, each starting with the manner's margin. */
static void add_lines(struct splicer *splicer, const struct node *node, const struct survey *survey,
		      size_t at)
{
	const struct manner *manner = &survey->manner;
	struct buf *lines = &splicer->lines;

	lines->len = 0;
	FOR_CHILDREN (child, node) {
		if (!splice_adds(child))
			continue;
		buf_add(lines, manner->margin);
		emit_flow_entry(lines, child, manner);
		buf_add_char(lines, ',');
		buf_add(lines, manner->newline);
	}
	if (!survey->trailing_comma) {
		lines->len -= manner->newline.len + 1;
		buf_add(lines, manner->newline);
	}
	edits_replace(splicer->edits, at, at, buf_str(lines));
}

/* In JSON, what is new is spread over lines as its siblings are. */
static void take_margin(const struct splicer *splicer, struct manner *manner, struct str margin,
			size_t bracket)
{
	size_t outer = margin_at(splicer->layout.text, bracket).len;

	manner->newline = line_break(splicer->layout.text, bracket);
	manner->margin = margin;
	if (manner->json && outer < margin.len)
		manner->unit = str_skip(margin, outer);
}

static void add_on_own_lines(struct splicer *splicer, const struct node *node,
			     struct survey *survey)
{
	struct str text = splicer->layout.text;
	struct tail tail = tail_of(splicer, &survey->survivor);

	if (!tail.comma)
		edits_replace(splicer->edits, tail.end, tail.end,
			      comma_after(splicer, &survey->survivor));
	take_margin(splicer, &survey->manner, margin_at(text, survey->survivor.start),
		    survey->brackets.body);
	add_lines(splicer, node, survey, line_next(text, tail.after));
}

/* With no entry left to follow, the new ones go above the closing bracket, one step further in. */
static void add_above_bracket(struct splicer *splicer, const struct node *node,
			      struct survey *survey)
{
	struct str text = splicer->layout.text;
	size_t closing = survey->brackets.end - 1;
	struct str outer = margin_at(text, closing);

	buf_set(&splicer->head, outer);
	buf_add_repeated(&splicer->head, ' ', survey->manner.step);
	take_margin(splicer, &survey->manner, buf_str(&splicer->head), survey->brackets.body);
	add_lines(splicer, node, survey,
		  line_starts_at(text, closing) ? closing - outer.len : closing);
}

static void add_on_same_line(struct splicer *splicer, const struct node *node,
			     const struct survey *survey)
{
	size_t end = tail_of(splicer, &survey->survivor).end;
	struct str comma = comma_after(splicer, &survey->survivor);

	splicer->lines.len = 0;
	FOR_CHILDREN (child, node) {
		if (!splice_adds(child))
			continue;
		buf_add(&splicer->lines, comma);
		buf_add_repeated(&splicer->lines, ' ', !survey->tight);
		emit_flow_entry(&splicer->lines, child, &survey->manner);
		comma = STR(",");
	}
	edits_replace(splicer->edits, end, end, buf_str(&splicer->lines));
}

/* Deals with the end of the list: new entries, and a comma that is no longer followed by any. */
static void finish(struct splicer *splicer, const struct node *node, struct survey *survey)
{
	struct tail tail = tail_of(splicer, &survey->survivor);
	bool adds = splice_first_addition(node);

	if (adds && has_own_lines(splicer, &survey->survivor)) {
		add_on_own_lines(splicer, node, survey);
		return;
	}
	if (adds)
		add_on_same_line(splicer, node, survey);
	if (tail.comma && !survey->trailing_comma)
		edits_replace(splicer->edits, tail.comma, past_comma(splicer->layout.text, tail),
			      STR_NONE);
}

/* Whether a comment stands between the brackets, outside any entry. */
static bool has_comments(const struct splicer *splicer, uint32_t collection)
{
	struct span span = layout_span(&splicer->layout, collection);
	const char *text = splicer->layout.text.ptr;
	struct entry entry = {.item = NO_ITEM};
	size_t at = span.body;

	for (; layout_next_entry(&splicer->layout, collection, &entry);
	     at = tail_of(splicer, &entry).end)
		if (str_has(str_between(text + at, text + entry.start), '#'))
			return true;
	return str_has(str_between(text + at, text + span.end), '#');
}

void splice_flow(struct splicer *splicer, const struct entry *owner, const struct node *node)
{
	struct survey survey = survey_entries(splicer, owner->item);
	bool none_stays = survey.survivor.item == NO_ITEM;
	bool needs_braces = layout_is_bare_pair(&splicer->layout, owner->item) && node &&
			    (node->flags & NODE_RETAGGED || splice_first_addition(node));
	struct entry entry = {.item = NO_ITEM};

	if (node && ((none_stays && !has_comments(splicer, owner->item)) || needs_braces)) {
		splice_rewrite(splicer, owner, node);
		return;
	}
	if (node && node->flags & NODE_RETAGGED)
		splice_properties(splicer, owner, node, false);
	while (layout_next_entry(&splicer->layout, owner->item, &entry))
		(splice_removes(splicer, &entry) ? remove_entry : splice_entry)(splicer, &entry);
	if (!none_stays)
		finish(splicer, node, &survey);
	else if (splice_first_addition(node))
		add_above_bracket(splicer, node, &survey);
}
