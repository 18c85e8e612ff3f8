#include "model/row_sink.h"

#include "row/path.h"

void sink_enter_tree(struct row_sink *sink, const struct tree *tree)
{
	sink->file = tree->file;
	sink->doc = tree->doc;
	sink->new_doc = tree->new_doc;
	sink->path.len = 0;
}

void sink_row(struct row_sink *sink, struct row row)
{
	row.file = sink->file;
	row.doc = sink->doc;
	row.new_doc = sink->new_doc;
	row.path = path_of(&sink->path);
	sink->handle(sink->context, &row);
}

/* `new_stamp` is NULL if the nodes keep their lines and stamps. */
static void hand_over(struct row_sink *sink, const struct node *node, const uint32_t *new_stamp)
{
	size_t length = sink->path.len;
	struct row row = node_row(node);

	if (new_stamp) {
		row.line = 0;
		row.stamp = *new_stamp;
	}
	/* Without its own row, a new mapping with the key "-" would be taken for a sequence. */
	if (node_has_row(node) ||
	    (row.line == 0 && node->type == TYPE_MAP && node_find(node, PATH_APPEND)))
		sink_row(sink, row);
	FOR_CHILDREN (child, node) {
		path_push(&sink->path, node_key(child));
		hand_over(sink, child, new_stamp);
		sink->path.len = length;
	}
}

void sink_node(struct row_sink *sink, const struct node *node)
{
	hand_over(sink, node, NULL);
}

void sink_new_node(struct row_sink *sink, const struct node *node, uint32_t stamp)
{
	hand_over(sink, node, &stamp);
}
