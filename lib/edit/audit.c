#include "edit/audit.h"

#include "format/lines.h"
#include "model/comments.h"

struct audit {
	const struct draft *draft;
	const struct source *old, *new;
};

static bool refuse(const struct audit *audit, const struct node *node, const char *reason)
{
	return intent_refuse(node, audit->draft->name, reason, audit->draft->error);
}

static bool has_moved_child(const struct node *mapping)
{
	FOR_CHILDREN (child, mapping)
		if (intent_has(child, INTENT_MOVED))
			return true;
	return false;
}

/*
 * A new key that no row has placed goes where its format wants it, and a merged key where its <<
 * stands. A scattered table counts from its first part, which a removal may take away.
 */
static bool check_order(const struct audit *audit, const struct node *mapping)
{
	uint32_t previous = 0;

	if (mapping->type != TYPE_MAP || !intent_has(mapping, INTENT_DIRTY_BELOW) ||
	    (audit->draft->format->scatters && !has_moved_child(mapping)))
		return true;
	FOR_CHILDREN (child, mapping) {
		uint32_t item = draft_node_of(child)->new_item;

		if (item == NO_ITEM || (intent_has(child, INTENT_ADDED | INTENT_BORROWED) &&
					!intent_has(child, INTENT_MOVED)))
			continue;
		if (item < previous)
			return refuse(audit, child, "it would not stand in the intended order");
		previous = item;
	}
	return true;
}

static bool is_same(const struct audit *audit, const struct comment *old, const struct comment *new)
{
	return new &&str_equal(comment_text(audit->old, old), comment_text(audit->new, new));
}

/* A value that has grown to several lines may have pushed the comment to its last one. */
static bool keeps_own_comment(const struct audit *audit, const struct node *node, struct span old,
			      struct span new)
{
	const struct comment *comment = comments_ending_line(audit->old, old.entry);

	if (!(audit->old->items.at[intent_of(node)->item].flags & ITEM_COMMENTED) ||
	    (intent_has(node, INTENT_REWRITTEN) && old.body < comment->start &&
	     comment->start < old.end))
		return true;
	return is_same(audit, comment, comments_ending_line(audit->new, new.entry)) ||
	       is_same(audit, comment, comments_ending_line(audit->new, new.end - 1));
}

/* A table that is only named in its first entry's key has no comments of its own. */
static bool starts_with_child(const struct source *source, uint32_t item)
{
	uint32_t first = source_first_value(source, item);

	return first != NO_ITEM && source->spans.at[first].entry == source->spans.at[item].entry;
}

/* Its comments must be the last ones before it. Only an entry that it stands in may come between.
 */
static bool keeps_comments_above(const struct audit *audit, const struct node *node,
				 struct span old, struct span new)
{
	size_t old_end = comments_from(audit->old, old.entry);
	size_t new_end = comments_from(audit->new, new.entry);
	size_t count;

	if (!line_starts_at(audit->old->text, old.entry) ||
	    starts_with_child(audit->old, intent_of(node)->item))
		return true;
	count = old_end -
		comments_from(audit->old,
			      comments_above(audit->old, old.entry,
					     old.entry - line_start(audit->old->text, old.entry)));
	if (count == 0)
		return true;
	if (count > new_end ||
	    comments_skip(audit->new, audit->new->comments.at[new_end - 1].start) <
		    line_start(audit->new->text, new.entry))
		return false;
	for (size_t i = 1; i <= count; i++)
		if (!is_same(audit, &audit->old->comments.at[old_end - i],
			     &audit->new->comments.at[new_end - i]))
			return false;
	return true;
}

static bool check_own_comments(const struct audit *audit, const struct node *node)
{
	uint32_t item = intent_of(node)->item;
	struct span old;
	struct span new;

	if (item == NO_ITEM || audit->draft->nodes_by_item[item] != node ||
	    audit->old->comments.count == 0)
		return true;
	old = audit->old->spans.at[item];
	new = audit->new->spans.at[draft_node_of(node)->new_item];
	return (keeps_own_comment(audit, node, old, new) &&
		(!node->parent || keeps_comments_above(audit, node, old, new))) ||
	       refuse(audit, node, "it would lose its comment");
}

/* What has not changed keeps its bytes, so only the entries beside a change are looked at. */
static bool check_entries(const struct audit *audit, const struct node *node)
{
	if (draft_node_of(node)->new_item == NO_ITEM)
		return true;
	if (!check_own_comments(audit, node) || !check_order(audit, node))
		return false;
	FOR_CHILDREN (child, intent_has(node, INTENT_DIRTY) ? node : NULL)
		if (!check_entries(audit, child))
			return false;
	return true;
}

/* The old comments of a range, and which of them go with something that a row has removed. */
struct comment_tally {
	const struct source *source;
	size_t first, end;
	bool *is_excused;
};

static void excuse(const struct comment_tally *tally, size_t start, size_t end)
{
	size_t index = comments_from(tally->source, start);

	for (index = index < tally->first ? tally->first : index;
	     index < tally->end && tally->source->comments.at[index].start < end; index++)
		tally->is_excused[index - tally->first] = true;
}

/* Past the entry's comma, the comments on its last line, and those below that stand further in. */
static size_t end_with_comments(const struct source *source, struct span span)
{
	bool starts_line = line_starts_at(source->text, span.entry);
	size_t column = starts_line ? span.entry - line_start(source->text, span.entry) : 0;
	size_t limit = comments_skip(source, span.end);
	size_t end = span.end;

	if (str_at(source->text, limit) == ',')
		limit = comments_skip(source, limit + 1);
	for (size_t i = comments_from(source, end); i < source->comments.count; i++) {
		const struct comment *comment = &source->comments.at[i];

		if (comment->start >= limit || (comment->line_start >= span.end &&
						comment->start - comment->line_start <= column))
			break;
		end = comment->end;
	}
	return end;
}

static void excuse_removed(const struct comment_tally *tally, const struct draft *draft, size_t doc)
{
	const struct source *source = tally->source;
	uint32_t root = source->docs.at[doc].root;

	if (intent_has(draft->nodes_by_item[root], INTENT_REMOVED))
		excuse(tally, comments_above(source, source->docs.at[doc].start, SIZE_MAX),
		       source->docs.at[doc].end + 4);
	for (uint32_t item = root; item < source_next(source, root); item++) {
		struct span span = source->spans.at[item];

		if (intent_has(draft->nodes_by_item[item], INTENT_REMOVED))
			excuse(tally, comments_above(source, span.entry, SIZE_MAX),
			       end_with_comments(source, span));
		else if (intent_has(draft->nodes_by_item[item], INTENT_REWRITTEN))
			excuse(tally, span.start,
			       item_is_collection(&source->items.at[item])
				       ? end_with_comments(source, span)
				       : span.body);
	}
}

struct comment_count {
	struct str text;
	size_t count;
};

static bool check_all_comments(const struct audit *audit, const struct document_range *range)
{
	const struct draft *draft = audit->draft;
	struct comment_tally tally = {audit->old, comments_from(audit->old, range->start),
				      comments_from(audit->old, range->end)};
	struct table counts = {0};

	tally.is_excused = arena_zeroed(draft->arena, tally.end - tally.first);
	for (size_t doc = range->first;
	     tally.end > tally.first && doc < range->last && doc < audit->old->docs.count; doc++)
		if (intent_has(draft->roots[doc], INTENT_DIRTY | INTENT_REMOVED))
			excuse_removed(&tally, draft, doc);
	for (size_t i = 0; i < audit->new->comments.count; i++)
		((struct comment_count *)table_intern(
			 &counts, draft->arena,
			 comment_text(audit->new, &audit->new->comments.at[i]),
			 sizeof(struct comment_count)))
			->count++;
	for (size_t i = tally.first; i < tally.end; i++) {
		struct str text = comment_text(audit->old, &audit->old->comments.at[i]);
		struct comment_count *left = table_find(&counts, text);

		if (!tally.is_excused[i - tally.first] && (!left || left->count-- == 0))
			return FAIL(draft->error, draft->name, 0,
				    "the comment '%.*s' would be lost", STR_ARG(text));
	}
	return true;
}

bool audit_stretch(const struct draft *draft, const struct document_range *range,
		   const struct source *parsed)
{
	struct audit audit = {draft, draft->source, parsed};

	for (size_t i = 0; i < range->roots.count; i++)
		if (!check_entries(&audit, range->roots.at[i]))
			return false;
	return check_all_comments(&audit, range);
}
