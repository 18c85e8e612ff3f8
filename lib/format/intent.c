#include "format/intent.h"

#include "row/path.h"

bool intent_refuse(const struct node *node, struct str file, const char *reason,
		   struct error *error)
{
	struct buf path = {0};

	node_add_path(&path, node);
	error_format(error, file, node->line, "%.*s: %s", STR_ARG(path_of(&path)), reason);
	buf_free(&path);
	return false;
}
