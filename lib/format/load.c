#include "format/load.h"

#include "base/file.h"
#include "format/format.h"
#include "model/source_to_tree.h"

static bool load(struct tree *tree, struct arena *arena, struct str name, struct str text,
		 bool is_stream, struct error *error)
{
	struct source source = {0};
	struct format_hints hints = {.is_stream = is_stream};
	bool ok = format_read_with(&hints, &source, name, text, error) != NULL;

	/* These files are never edited, so a wrong guess can damage nothing. */
	if (!ok && !format_of_name(name)) {
		error_free(error);
		hints.given = &yaml_format;
		ok = format_read_with(&hints, &source, name, text, error) != NULL;
	}
	if (ok && source.docs.count > 1)
		ok = FAIL(error, name, source.items.at[source.docs.at[1].root].line,
			  "a second document; this file may hold only one");
	if (ok)
		*tree = source_to_tree(&source, arena_copy(arena, name), 0, arena);
	source_free(&source);
	return ok;
}

bool load_text(struct tree *tree, struct arena *arena, struct str name, struct str text,
	       struct error *error)
{
	return load(tree, arena, name, text, false, error);
}

bool load_file(struct tree *tree, struct arena *arena, const char *name, struct error *error)
{
	struct file file = {0};
	bool ok = file_read(&file, name, error) &&
		  load(tree, arena, str_from(name), buf_str(&file.text),
		       strcmp(name, "-") == 0 || !S_ISREG(file.status.st_mode), error);

	buf_free(&file.text);
	return ok;
}
