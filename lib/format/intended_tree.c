#include "format/intended_tree.h"

#include "row/path.h"

void splicing_prepare_end(const struct splicing *splicing, uint32_t value)
{
	const struct source *source = splicing->source;
	uint32_t final = source_next(source, value) - 1;

	if (splicing->nodes_by_item[final] && source->items.at[final].style >= STYLE_LITERAL &&
	    source->spans.at[final].end == source->text.len)
		intent_mark(splicing->nodes_by_item[final], INTENT_REWRITTEN);
}

bool intent_refuse(const struct node *node, struct str file, const char *reason,
		   struct error *error)
{
	struct buf path = {0};

	node_add_path(&path, node);
	error_format(error, file, node->line, "%.*s: %s", STR_ARG(path_of(&path)), reason);
	buf_free(&path);
	return false;
}
