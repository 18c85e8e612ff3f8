#include "model/anchors.h"

#include "base/limits.h"

struct anchor *anchors_define(struct anchors *anchors, const char *name, uint32_t item)
{
	struct anchor *anchor =
		table_intern(&anchors->by_name, &anchors->arena, str_from(name), sizeof(*anchor));

	anchor->item = item;
	anchor->complete = false;
	return anchor;
}

const char *anchors_use(struct anchors *anchors, const char *name, size_t path_bytes,
			const struct anchor **found)
{
	const struct anchor *anchor = table_find(&anchors->by_name, str_from(name));

	if (!anchor)
		return "is undefined: no anchor of that name comes before it in this document";
	if (!anchor->complete)
		return "is recursive: it stands inside its own anchor";
	*found = anchor;
	anchors->added_rows += anchor->weight.rows;
	anchors->added_bytes += anchor->weight.bytes + anchor->weight.rows * path_bytes;
	if (anchors->added_rows > LIMIT_ALIAS_ROWS || anchors->added_bytes > LIMIT_ALIAS_BYTES)
		return "goes past the limit on what aliases may add to a file: "
		       "5 million rows or 1 GiB";
	return NULL;
}

void anchors_forget(struct anchors *anchors)
{
	anchors->by_name = (struct table){0};
	arena_reset(&anchors->arena);
}
