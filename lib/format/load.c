#include "format/load.h"

#include "base/file.h"
#include "format/format.h"
#include "model/source_to_tree.h"

bool load_text(struct tree *tree, struct arena *arena, struct str name, struct str text,
	       struct error *error)
{
	struct source source = {0};
	struct format_hints hints = {.given = &yaml_format};
	bool ok = format_read_with(&hints, &source, name, text, error) != NULL;

	if (ok && source.docs.count > 1)
		ok = FAIL(error, name, source.items.at[source.docs.at[1].root].line,
			  "a second document; this file may hold only one");
	if (ok)
		*tree = source_to_tree(&source, arena_copy(arena, name), 0, arena);
	source_free(&source);
	return ok;
}

bool load_file(struct tree *tree, struct arena *arena, const char *name, struct error *error)
{
	struct file file = {0};
	bool ok = file_read(&file, name, error) &&
		  load_text(tree, arena, str_from(name), buf_str(&file.text), error);

	buf_free(&file.text);
	return ok;
}
