/* Removing and adding the entries of a block collection. */
#include "format/yaml/splice.h"

struct survey {
	struct entry first, last;
	struct entry survivor; /* the first that stays; its item is NO_ITEM if none does */
	bool comments_before_survivor;
	struct manner manner;
};

/* Where the entry's last line ends. Comments that follow it further in than its key are its own. */
static size_t own_lines_end(const struct layout *layout, const struct entry *entry)
{
	struct str text = layout->text;
	size_t end = line_end(text, layout_span(layout, entry->item).end);

	for (;;) {
		size_t line = skip_blank_lines(text, line_next(text, end));
		size_t first = skip_blanks(text, line);

		if (str_at(text, first) != '#' || first - line <= entry->indent)
			return end;
		end = line_end(text, first);
	}
}

static struct survey survey_entries(const struct splicer *splicer, uint32_t collection)
{
	const struct layout *layout = &splicer->layout;
	struct survey survey = {.survivor.item = NO_ITEM, .manner = layout->manner};
	struct entry entry = {.item = NO_ITEM};

	for (bool is_first = true; layout_next_entry(layout, collection, &entry);
	     is_first = false) {
		if (is_first) {
			survey.first = entry;
		} else if (survey.survivor.item == NO_ITEM) {
			size_t gap = line_next(layout->text, own_lines_end(layout, &survey.last));

			survey.comments_before_survivor |=
				skip_blanks(layout->text, gap) != entry.start;
		}
		if (survey.survivor.item == NO_ITEM && !splice_removes(splicer, &entry))
			survey.survivor = entry;
		survey.last = entry;
		layout_learn(layout, &entry, &survey.manner);
		splice_copy_quoting(splicer, &entry, &survey.manner);
	}
	return survey;
}

static void remove_entry(struct splicer *splicer, const struct entry *entry)
{
	struct str text = splicer->layout.text;
	size_t start = skip_blanks_back(text, entry->start);
	size_t end = own_lines_end(&splicer->layout, entry);

	edits_replace(splicer->edits, start,
		      line_starts_at(text, start) ? line_next(text, end) : end, STR_NONE);
}

/* A block scalar that ends the file without a newline would gain one from a line after it. */
static void protect_last_scalar(struct splicer *splicer, const struct entry *last)
{
	const struct layout *layout = &splicer->layout;
	uint32_t final = source_next(layout->source, last->item) - 1;
	struct node *node = splicer->homes[final];

	if (node && layout_span(layout, final).end == layout->text.len &&
	    item_is_block_scalar(layout_item(layout, final)))
		intent_mark(node, NODE_REWRITTEN);
}

static void add_entries(struct splicer *splicer, const struct node *node, struct survey *survey)
{
	struct str text = splicer->layout.text;
	size_t end = own_lines_end(&splicer->layout, &survey->last);
	size_t indent = survey->last.indent;

	splice_fit_manner(splicer, end, indent, &survey->manner);
	splicer->lines.len = 0;
	FOR_CHILDREN (child, node) {
		if (!splice_adds(child))
			continue;
		buf_add_repeated(&splicer->lines, ' ', indent);
		emit_entry(&splicer->lines, child, indent, &survey->manner);
	}
	edits_replace_lines(splicer->edits, line_next(text, end), line_next(text, end),
			    buf_str(&splicer->lines), survey->manner.newline);
}

/* Returns where the entries start that still need looking at. */
static size_t pull_up_survivor(struct splicer *splicer, const struct survey *survey)
{
	if (survey->comments_before_survivor)
		return 0;
	edits_replace(splicer->edits, survey->first.start, survey->survivor.start, STR_NONE);
	return survey->survivor.start;
}

void splice_block(struct splicer *splicer, const struct entry *owner, const struct node *node)
{
	struct survey survey = survey_entries(splicer, owner->item);
	bool shares_line = !line_starts_at(splicer->layout.text, survey.first.start);
	bool none_stays = survey.survivor.item == NO_ITEM;
	bool adds = splice_first_addition(node);
	struct entry entry = {.item = NO_ITEM};
	size_t from = 0;

	if (node && none_stays && shares_line) {
		splice_rewrite(splicer, owner, node);
		return;
	}
	if (node && (node->flags & NODE_RETAGGED || (none_stays && !adds)))
		splice_properties(splicer, owner, node, none_stays && !adds);
	if (shares_line && !none_stays)
		from = pull_up_survivor(splicer, &survey);
	if (adds)
		protect_last_scalar(splicer, &survey.last);
	while (layout_next_entry(&splicer->layout, owner->item, &entry))
		if (entry.start >= from)
			(splice_removes(splicer, &entry) ? remove_entry : splice_entry)(splicer,
											&entry);
	if (adds)
		add_entries(splicer, node, &survey);
}
