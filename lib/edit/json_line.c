#include "edit/json_line.h"

#include "edit/serialize.h"
#include "model/row_sink.h"
#include "row/path.h"

/* Most values are spelled as JSON spells them, and need not be copied to be converted. */
static bool is_spelled_as_json(const struct node *node, struct arena *scratch)
{
	struct row row = node_row(node);

	if (node->type == TYPE_BARE || row.tag.len)
		return false;
	FOR_CHILDREN (child, node)
		if (segment_is_typed(node_key(child)) || !is_spelled_as_json(child, scratch))
			return false;
	if (node->type == TYPE_STR || !node_has_text(node))
		return true;
	row.path = PATH_ROOT;
	return scalar_fits(row.type, row.value) && !json_format.adapt(&row, scratch) &&
	       row.type == node->type && str_equal(row.value, node_value(node));
}

static const struct node *find_tagged(const struct node *node)
{
	const struct node *found = node_tag(node).len ? node : NULL;

	for (const struct node *child = node_first(node); child && !found; child = node_next(child))
		found = find_tagged(child);
	return found;
}

/* The message starts with a path from the node, and the user knows paths from the root. */
static void complete_path(const struct node *node, struct error *error)
{
	struct str message = buf_str(&error->message);
	struct buf whole = {0};

	if (!node->parent || !char_in(str_at(message, 0), "/."))
		return;
	node_add_path(&whole, node);
	buf_add(&whole, str_skip(message, str_starts(message, PATH_ROOT)));
	buf_free(&error->message);
	error->message = whole;
}

static bool add_converted(struct buf *out, const struct tree *tree, struct node *node,
			  enum yaml_version version, struct error *error)
{
	const struct node *tagged = find_tagged(node);

	if (tagged)
		return intent_refuse(tagged, tree->file,
				     "JSON has no tags; --text prints the value with its tag",
				     error);
	if (!serialize_tree(out, &(struct tree){tree->file, .root = node},
			    &(struct serialize_options){&json_format, .version = version}, error)) {
		complete_path(node, error);
		return false;
	}
	return true;
}

bool json_line_add(struct buf *out, const struct tree *tree, struct node *node,
		   enum yaml_version version, struct error *error)
{
	struct arena scratch = {0};
	bool is_ready = is_spelled_as_json(node, &scratch);

	arena_free(&scratch);
	if (is_ready ? !json_format.emit(out, &(struct tree){tree->file, .root = node},
					 &(struct emit_target){STR_NONE}, error)
		     : !add_converted(out, tree, node, version, error))
		return false;
	out->len -= strlen("\n");
	return true;
}
