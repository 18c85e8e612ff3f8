#include "format/yaml/splice.h"

#include "model/scalar.h"

bool splice_removes(const struct splicer *splicer, const struct entry *entry)
{
	const struct node *node = splicer->homes[entry->item];

	return node && node->flags & NODE_DELETED;
}

/* A merged key that changes here alone becomes a key of the mapping's own. */
bool splice_adds(const struct node *child)
{
	return child->flags & (NODE_ADDED | NODE_BORROWED) && child->flags & NODE_DIRTY &&
	       !(child->flags & NODE_SHARED);
}

struct node *splice_first_addition(const struct node *node)
{
	FOR_CHILDREN (child, node)
		if (splice_adds(child))
			return child;
	return NULL;
}

static void copy_style(const struct splicer *splicer, uint32_t index, bool in_flow,
		       enum style *style)
{
	const struct item *item = layout_item(&splicer->layout, index);
	struct str text;

	if (item->flags & ITEM_ALIAS || item->type != TYPE_STR || item_is_block_scalar(item))
		return;
	text = source_text(splicer->layout.source, item);
	if (quote_allows_plain(text, in_flow) && scalar_plain_type(text) == TYPE_STR)
		*style = item->style;
}

void splice_copy_quoting(const struct splicer *splicer, const struct entry *sibling,
			 struct manner *manner)
{
	if (manner->json)
		return;
	if (sibling->key != NO_ITEM)
		copy_style(splicer, sibling->key, sibling->in_flow, &manner->key_style);
	copy_style(splicer, sibling->item, sibling->in_flow, &manner->value_style);
}

void splice_fit_manner(const struct splicer *splicer, size_t at, size_t indent,
		       struct manner *manner)
{
	struct str text = splicer->layout.text;

	manner->newline = line_break(text, at);
	manner->no_literals = lines_join_block(text, line_next(text, at), indent + 1);
	manner->no_keeping = true;
}

void splice_entry(struct splicer *splicer, const struct entry *entry)
{
	const struct item *item = layout_item(&splicer->layout, entry->item);
	const struct node *node = splicer->homes[entry->item];

	if (node && (!(node->flags & NODE_DIRTY) || node->flags & NODE_SHARED))
		return;
	if (node && (node->flags & NODE_REWRITTEN || item->flags & ITEM_ALIAS))
		splice_rewrite(splicer, entry, node);
	else if (item_is_block_collection(item))
		splice_block(splicer, entry, node);
	else if (item_is_collection(item))
		splice_flow(splicer, entry, node);
}
