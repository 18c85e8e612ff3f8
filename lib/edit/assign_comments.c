#include "edit/assign_comments.h"

#include "format/lines.h"
#include "model/comment_lines.h"
#include "model/comments.h"

struct assigner {
	struct draft *draft;
	const struct source *parsed;
	annotation_list *list;
	struct buf wanted, present;
};

/* A new entry keeps the blank lines that the splicer has given it. */
static void restore(struct assigner *assigner, struct node *node, enum type type)
{
	bool is_old = draft_has_text_of(assigner->draft, node);
	struct str wanted;

	assigner->wanted.len = assigner->present.len = 0;
	if (is_old)
		comment_lines_read_spacing(&assigner->wanted, assigner->draft->source,
					   intent_of(node)->item, type);
	(is_old ? comment_lines_read_spacing : comment_lines_read)(
		&assigner->present, assigner->parsed, draft_node_of(node)->new_item, type);
	wanted = buf_str(&assigner->wanted);
	if (str_equal(wanted, buf_str(&assigner->present)))
		return;
	if (wanted.len == 0)
		wanted = is_old && type_holds_spacing(type) ? COMMENT_REMOVE_LINES : COMMENT_REMOVE;
	node_set_comment_of(assigner->draft->arena, node, type, wanted);
}

/* A value that has grown to several lines has pushed its comment behind the closing bracket. */
static void restore_first_line(struct assigner *assigner, struct node *node, enum type type)
{
	const struct draft *draft = assigner->draft;

	if (!node_first(node) || !intent_has(node, INTENT_REWRITTEN) ||
	    !draft_has_text_of(draft, node))
		return;
	assigner->wanted.len = 0;
	comment_lines_read(&assigner->wanted, draft->source, intent_of(node)->item, type);
	node_set_comment_of(draft->arena, node, type, buf_str(&assigner->wanted));
}

/* An entry that comes to stand first in a document finds the opening comment above it. */
static bool has_inherited_lines(struct assigner *assigner, const struct node *node)
{
	const struct draft *draft = assigner->draft;
	uint32_t owner = comment_lines_owner(assigner->parsed, draft_node_of(node)->new_item);
	uint32_t old_owner = draft_has_text_of(draft, node)
				     ? comment_lines_owner(draft->source, intent_of(node)->item)
				     : NO_ITEM;

	if (draft->pins_comments || node_origin(node) || !node->parent || owner == NO_ITEM)
		return false;
	assigner->wanted.len = assigner->present.len = 0;
	if (old_owner != NO_ITEM)
		comment_lines_read(&assigner->wanted, draft->source, old_owner, TYPE_ABOVE);
	comment_lines_read(&assigner->present, assigner->parsed, owner, TYPE_ABOVE);
	return assigner->present.len > assigner->wanted.len;
}

/* Whether the first line is the entry's alone, and ends outside its value. */
static bool can_end_line(const struct source *source, uint32_t item)
{
	const struct item *value = &source->items.at[item];
	struct span span = source->spans.at[item];
	size_t end = line_end(source->text, span.entry);

	return comment_lines_owner(source, item) != NO_ITEM &&
	       (item_is_collection(value) || value->style >= STYLE_LITERAL || span.body >= end ||
		span.end <= end);
}

/*
 * Whether an entry that starts on the node's line, as in "- a: 1", is to have a comment there. A
 * request to remove such a comment is dropped, since the node's comment will overwrite it.
 */
static bool line_is_taken(const struct assigner *assigner, struct node *node)
{
	const struct source *source = assigner->parsed;
	size_t end = line_end(source->text, source->spans.at[draft_node_of(node)->new_item].entry);

	while ((node = node_first(node))) {
		uint32_t item = draft_node_of(node)->new_item;

		if (item == NO_ITEM || source->spans.at[item].entry > end ||
		    comment_lines_owner(source, item) == NO_ITEM)
			break;
		if (str_equal(node_comment(node), COMMENT_REMOVE))
			node_set_comment(assigner->draft->arena, node, STR_NONE);
		else if (node_comment(node).len || source->items.at[item].flags & ITEM_COMMENTED)
			return true;
	}
	return false;
}

/* Without pinning, place_comments decides about a comment that is to end a line. */
static bool has_place(const struct assigner *assigner, struct node *node, enum type type)
{
	const struct source *source = assigner->parsed;
	uint32_t item = draft_node_of(node)->new_item;
	struct comment_lines lines;

	if (type == TYPE_COMMENT)
		return !assigner->draft->pins_comments ||
		       (can_end_line(source, item) && !line_is_taken(assigner, node)) ||
		       str_equal(comments_text_of_entry(source, item), node_comment(node));
	if (type != TYPE_BELOW)
		item = comment_lines_owner(source, item);
	/* Those above the dash of "- a: 1" are the item's, which must not lose them. */
	if (assigner->draft->pins_comments && item < draft_node_of(node)->new_item)
		return false;
	return item != NO_ITEM && comment_lines_find(source, item, type, &lines);
}

static bool has_line(struct str text, struct str line)
{
	while (text.len)
		if (str_equal(str_trim(str_cut(&text, '\n')), str_trim(line)))
			return true;
	return false;
}

/* Lines that it has already are not added again, so rows may be applied twice. */
static void add_above(struct assigner *assigner, struct node *node, struct str text,
		      bool has_bracket)
{
	struct str stated = node_comment_of(node, TYPE_ABOVE);
	struct buf *all = &assigner->wanted;
	uint32_t item = draft_node_of(node)->new_item;

	buf_set(all, str_equal(stated, COMMENT_REMOVE) ? STR_NONE : stated);
	if (stated.len == 0)
		comment_lines_read(all, assigner->parsed, item, TYPE_ABOVE);
	while (text.len) {
		struct str line = str_trim(str_cut(&text, '\n'));
		struct str mark = str_from(assigner->draft->format->comment_mark);

		if (char_in(str_at(line, 0), "]}") && has_bracket)
			line = str_trim(str_skip(line, 1));
		if (str_starts(line, mark) && str_at(line, mark.len) == ' ')
			line = str_skip(line, mark.len + 1);
		if (line.len == 0 || has_line(buf_str(all), line))
			continue;
		buf_add(all, all->len ? STR("\n") : STR_NONE);
		buf_add(all, line);
	}
	node_set_comment_of(assigner->draft->arena, node, TYPE_ABOVE, buf_str(all));
	VEC_PUSH(*assigner->list, (struct annotation){node, item});
}

static bool owns_line(const struct assigner *assigner, const struct node *node)
{
	uint32_t item = draft_node_of(node)->new_item;

	return comment_lines_owner(assigner->parsed, item) == item;
}

static void lift(struct assigner *assigner, struct node *node, enum type type)
{
	struct str text = node_comment_of(node, type);
	struct node *owner = node;

	if (str_trim(text).len == 0 || has_place(assigner, node, type))
		return;
	while (owner->parent && !owns_line(assigner, owner))
		owner = owner->parent;
	node_set_comment_of(assigner->draft->arena, node, type, STR_NONE);
	add_above(assigner, owner, text, type == TYPE_BELOW);
}

void assign_comments(struct draft *draft, const struct source *parsed, annotation_list *list)
{
	static const enum type in_order[] = {TYPE_DETACHED, TYPE_ABOVE, TYPE_COMMENT, TYPE_BELOW};
	struct assigner assigner = {draft, parsed, list};

	for (size_t i = 0, count = list->count; i < count; i++) {
		struct node *node = (struct node *)list->at[i].node;

		list->at[i].keeps_above = node_comment_of(node, TYPE_ABOVE).len &&
					  has_inherited_lines(&assigner, node);
		for (size_t k = 0; draft->pins_comments && k < COUNT_OF(in_order); k++)
			if (node_comment_of(node, in_order[k]).len == 0)
				(in_order[k] == TYPE_COMMENT ? restore_first_line : restore)(
					&assigner, node, in_order[k]);
		for (size_t k = 0; k < COUNT_OF(in_order); k++)
			lift(&assigner, node, in_order[k]);
	}
	buf_free(&assigner.wanted);
	buf_free(&assigner.present);
}

bool assign_comments_check_removals(const struct draft *draft)
{
	for (size_t i = 0; draft->pins_comments && i < draft->source->items.count; i++) {
		const struct node *node = draft->nodes_by_item[i];
		struct comment_lines lines;

		if (intent_has(node, INTENT_REMOVED) && node->parent &&
		    !intent_has(node->parent, INTENT_REMOVED | INTENT_REWRITTEN) &&
		    node_comment_of(node, TYPE_DETACHED).len == 0 &&
		    comment_lines_find(draft->source, (uint32_t)i, TYPE_DETACHED, &lines) &&
		    comments_between(draft->source, lines.start, lines.end))
			return intent_refuse(node, draft->name,
					     "no row says what becomes of the comments before it; "
					     "make the rows again",
					     draft->error);
	}
	return true;
}
