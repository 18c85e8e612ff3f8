#include "format/load_tree.h"

#include "base/file.h"
#include "format/detect.h"
#include "format/origin.h"
#include "model/source_to_tree.h"

static bool load(struct tree *tree, struct arena *arena, struct str name, struct str text,
		 struct format_hints hints, struct error *error)
{
	struct source source = {0};
	bool ok = detect_and_parse(&hints, &source, name, text, error) != NULL;

	/* These files are never edited, so a wrong guess can damage nothing. */
	if (!ok && !hints.given && !format_of_name(name)) {
		error_free(error);
		hints.given = &yaml_format;
		ok = detect_and_parse(&hints, &source, name, text, error) != NULL;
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
	return load(tree, arena, name, text, (struct format_hints){.given = &yaml_format}, error);
}

bool load_file(struct tree *tree, struct arena *arena, const char *name, struct error *error)
{
	struct file file = {0};
	bool ok = file_read(&file, name, error) &&
		  load(tree, arena, str_from(name), buf_str(&file.text),
		       (struct format_hints){.is_stream = strcmp(name, "-") == 0 ||
							  !S_ISREG(file.status.st_mode)},
		       error);

	buf_free(&file.text);
	return ok;
}

static void *keep(struct arena *arena, const void *memory, size_t size)
{
	return memcpy(arena_alloc(arena, size), memory, size);
}

/* A copy that needs no freeing. The source has a document and comments, so no list is empty. */
static const struct source *keep_source(struct arena *arena, const struct source *source)
{
	struct source *copy = keep(arena, source, sizeof(*source));

	copy->text = arena_copy(arena, source->text);
	copy->items.at = keep(arena, source->items.at, source->items.count * sizeof(struct item));
	copy->spans.at = keep(arena, source->spans.at, source->spans.count * sizeof(struct span));
	copy->docs.at = keep(arena, source->docs.at, sizeof(struct source_doc));
	copy->comments.at =
		keep(arena, source->comments.at, source->comments.count * sizeof(struct comment));
	copy->pool.ptr = keep(arena, buf_str(&source->pool).ptr, source->pool.len);
	return copy;
}

struct node *load_yaml_value(struct arena *arena, struct str name, struct str text,
			     struct error *error)
{
	struct source source = {.wants_spans = true};
	struct tree tree;

	if (!load_text(&tree, arena, name, text, error))
		return NULL;
	if (str_has(text, '#') && format_parse(&yaml_format, &source, name, text, error) &&
	    source.docs.count && source.comments.count)
		tree.root = origin_tree(arena, &yaml_format, keep_source(arena, &source),
					source.docs.at[0].root);
	source_free(&source);
	node_index_all(tree.root);
	return tree.root;
}
