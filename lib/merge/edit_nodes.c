#include "merge/edit_nodes.h"

#include "edit/splice.h"
#include "format/origin.h"

struct node_editor {
	struct merge_plan *plan;
	enum merge_method method;
	struct draft draft;
};

static bool is_alias(const struct merge_plan *plan, const struct merge_entry *entry, enum side side)
{
	return entry->parent && entry_is_in(entry, side) &&
	       plan->versions[side]->source.items.at[entry->at[side].value].flags & ITEM_ALIAS;
}

static bool is_in_brackets(const struct merge_plan *plan, const struct merge_entry *entry,
			   enum side side)
{
	return entry->parent->parent &&
	       !version_is_block(plan->versions[side], entry->parent->at[side].value);
}

bool their_text_fits(const struct merge_plan *plan, const struct merge_entry *entry, enum side side)
{
	const struct file_version *theirs = plan->versions[THEIRS];

	if (entry->at[side].borrowed || entry->at[THEIRS].borrowed ||
	    is_alias(plan, entry->parent, side) || is_alias(plan, entry->parent, THEIRS))
		return false;
	if (theirs->format->scatters)
		return !version_is_block(theirs, entry->at[THEIRS].value) &&
		       !version_is_block(plan->versions[side], entry->at[side].value);
	return is_in_brackets(plan, entry, side) == is_in_brackets(plan, entry, THEIRS);
}

/* Whether the entry is left to the text that it comes with, or to an anchor elsewhere. */
static bool is_left_to_text(const struct node_editor *editor, const struct merge_entry *entry)
{
	const struct merge_plan *plan = editor->plan;
	bool is_ours = entry_is_in(entry, OURS);

	if (editor->method != METHOD_TEXT)
		return false;
	if ((!is_ours || entry->at[OURS].borrowed) &&
	    (!entry_is_in(entry, THEIRS) || entry->at[THEIRS].borrowed))
		return true;
	return is_ours && (entry->text == OUTCOME_OURS ||
			   (entry->text == OUTCOME_THEIRS && their_text_fits(plan, entry, OURS)));
}

static bool needs_value_edit(const struct node_editor *editor, const struct merge_entry *entry);

static bool needs_edit(const struct node_editor *editor, const struct merge_entry *entry)
{
	if (!entry_is_in(entry, OURS))
		return entry->data != OUTCOME_DROPPED && !is_left_to_text(editor, entry);
	return entry->takes_their_key || entry->takes_their_place ||
	       needs_value_edit(editor, entry);
}

static bool needs_value_edit(const struct node_editor *editor, const struct merge_entry *entry)
{
	if (is_left_to_text(editor, entry))
		return false;
	for (uint32_t i = 0; i < entry->count; i++)
		if (needs_edit(editor, &entry->children[i]))
			return true;
	return entry->data == OUTCOME_THEIRS || entry->data == OUTCOME_DROPPED;
}

static struct node *their_tree(struct node_editor *editor, const struct merge_entry *entry)
{
	const struct file_version *theirs = editor->plan->versions[THEIRS];

	return origin_tree(editor->draft.arena, theirs->format, &theirs->source,
			   entry->at[THEIRS].value);
}

static struct str their_segment(struct node_editor *editor, const struct merge_entry *entry)
{
	struct buf segment = {0};

	if (entry->at[THEIRS].key == NO_ITEM)
		return PATH_APPEND;
	expand_add_segment(&segment, &editor->plan->versions[THEIRS]->source, &entry->at[THEIRS]);
	return arena_take(editor->draft.arena, &segment);
}

static bool edit_children(struct node_editor *editor, const struct merge_entry *parent,
			  struct node *collection);

/* An alias below the node is then written out, rather than changed with its anchor. */
static void pin_all(struct node *node)
{
	draft_pin(node);
	intent_of(node)->flags |= DRAFT_REPLACED;
	FOR_CHILDREN (child, node)
		pin_all(child);
}

static bool edit_old(struct node_editor *editor, const struct merge_entry *entry, struct node *node)
{
	const struct file_version *theirs = editor->plan->versions[THEIRS];

	if (entry->takes_their_key)
		draft_rename(
			&editor->draft, node,
			source_text(&theirs->source, version_item(theirs, entry->at[THEIRS].key)));
	if (editor->method == METHOD_NODES_ONLY && editor->draft.source->has_aliases &&
	    !needs_value_edit(editor, entry))
		pin_all(node);
	if (!needs_value_edit(editor, entry))
		return true;
	if (entry->data == OUTCOME_CHILDREN)
		return edit_children(editor, entry, node);
	if (entry->data == OUTCOME_THEIRS)
		return draft_replace(&editor->draft, node, their_tree(editor, entry));
	draft_remove(node);
	return true;
}

/* From the end backwards, each entry with a new place goes before the one that follows it. */
static void put_in_order(struct node_editor *editor, const struct merge_entry *parent,
			 struct node *const *nodes)
{
	struct node *next = NULL;
	bool precedes_old = false;

	for (uint32_t i = parent->count; i--;) {
		const struct merge_entry *entry = &parent->children[i];
		bool is_old = entry_is_in(entry, OURS);

		if (!nodes[i] || entry->data == OUTCOME_DROPPED || entry->at[OURS].borrowed)
			continue;
		if (entry->takes_their_place && (is_old || precedes_old))
			draft_move(&editor->draft, nodes[i], next);
		precedes_old |= is_old;
		next = nodes[i];
	}
}

/* A new document is made at the end, and then moved like any other entry. */
static struct node *add_new(struct node_editor *editor, const struct merge_entry *entry,
			    struct node *collection)
{
	struct draft *draft = &editor->draft;
	struct position end = {(uint32_t)draft_count_documents(draft),
			       (uint32_t)draft->new_roots.count + 1};
	struct node *root;

	if (collection)
		return draft_add(draft, collection, their_segment(editor, entry),
				 their_tree(editor, entry));
	root = draft_new_root(draft, end, true);
	return draft_replace(draft, root, their_tree(editor, entry)) ? root : NULL;
}

/* For a stream, the collection is NULL. */
static bool edit_children(struct node_editor *editor, const struct merge_entry *parent,
			  struct node *collection)
{
	struct node **nodes = mem_zeroed((size_t)parent->count + 1, sizeof(struct node *));
	node_list old = {0};
	bool ok = true;

	FOR_CHILDREN (child, collection)
		VEC_PUSH(old, child);
	for (uint32_t i = 0; ok && i < parent->count; i++) {
		const struct merge_entry *entry = &parent->children[i];
		uint32_t position = entry->at[OURS].position;

		if (entry_is_in(entry, OURS)) {
			nodes[i] = position < old.count ? old.at[position]
							: draft_root(&editor->draft, position);
			ok = edit_old(editor, entry, nodes[i]);
		} else if (needs_edit(editor, entry)) {
			nodes[i] = add_new(editor, entry, collection);
			ok = nodes[i] != NULL;
		}
	}
	if (ok)
		put_in_order(editor, parent, nodes);
	free(old.at);
	free(nodes);
	return ok;
}

bool edit_nodes(struct merge_plan *plan, enum merge_method method, struct buf *text, bool *changes)
{
	const struct file_version *ours = plan->versions[OURS];
	struct draft_options options = {.follow_aliases = method != METHOD_NODES};
	struct arena arena = {0};
	struct error error = {0};
	struct spliced_text spliced = {0};
	struct node_editor editor = {
		plan,
		method,
		{&options, plan->name, ours->format, &ours->source, false, &arena, &error}};
	bool ok = !needs_value_edit(&editor, &plan->stream) ||
		  (edit_children(&editor, &plan->stream, NULL) &&
		   splice_draft(&editor.draft, ours->source.text, &spliced));

	*changes = spliced.edits.list.count > 0;
	if (ok && *changes)
		buf_set(text, buf_str(&spliced.text));
	spliced_text_free(&spliced);
	draft_free(&editor.draft);
	error_free(&error);
	arena_free(&arena);
	return ok;
}
