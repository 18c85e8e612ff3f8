#include "format/yaml/splice.h"

#include "format/yaml/rewrite_value.h"
#include "format/yaml/splice_block.h"
#include "format/yaml/splice_flow.h"

static void splice_entry(struct splicer *splicer, const struct entry *entry)
{
	const struct item *item = layout_item(&splicer->layout, entry->item);
	const struct node *node = splicer->splicing->nodes_by_item[entry->item];

	if (node && !intent_has(node, INTENT_DIRTY))
		return;
	if (intent_has(node, INTENT_RENAMED))
		rewrite_key(splicer, entry, node);
	if (node && (intent_has(node, INTENT_SHARED) || !intent_changes_value(node)))
		return;
	if (node && (intent_has(node, INTENT_REWRITTEN) || item->flags & ITEM_ALIAS))
		rewrite_value(splicer, entry, node);
	else if (item_is_block_collection(item))
		block_splice(splicer, entry, node);
	else if (item_is_collection(item))
		flow_splice(splicer, entry, node);
}

bool yaml_splice(struct splicing *splicing, const struct intent *root)
{
	struct splicer splicer = {splicing, layout_of(splicing->source, root->item),
				  splicing->edits, splice_entry, SIZE_MAX};
	struct entry entry = layout_root_entry(&splicer.layout, root->item);
	struct span span = layout_span(&splicer.layout, root->item);
	const char *text = splicing->source->text.ptr;

	splicer.layout.options.document = str_between(text + span.start, text + span.end);
	splicer.layout.options.neighbours = splicing->neighbours;
	splice_entry(&splicer, &entry);
	buf_free(&splicer.head);
	buf_free(&splicer.lines);
	return true;
}
