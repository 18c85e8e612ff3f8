#include "query/copy_sources.h"

#include "format/detect.h"
#include "format/origin.h"
#include "query/match.h"

bool copy_file_read(struct copy_file *from, const char *name, struct arena *arena,
		    struct error *error)
{
	struct format_hints hints = {0};

	*from = (struct copy_file){str_from(name), .source.wants_spans = true, .arena = arena};
	if (!file_read(&from->file, name, error))
		return false;
	hints.is_stream = str_is(from->name, "-") || !S_ISREG(from->file.status.st_mode);
	from->format = detect_and_parse(&hints, &from->source, from->name,
					buf_str(&from->file.text), error);
	for (size_t doc = 0; from->format && doc < from->source.docs.count; doc++)
		VEC_PUSH(from->roots, origin_tree(arena, from->format, &from->source,
						  from->source.docs.at[doc].root));
	return from->format != NULL;
}

void copy_file_free(struct copy_file *from)
{
	buf_free(&from->file.text);
	source_free(&from->source);
	free(from->roots.at);
}

/* Empty if it has neither a kind nor a name. Its namespace may well differ between two files. */
static struct str name_document(struct buf *name, const struct node *root)
{
	const struct node *parts[] = {node_get(root, "kind"), node_get(root, "name"),
				      node_get(node_get(root, "metadata"), "name")};

	name->len = 0;
	for (size_t i = 0; i < COUNT_OF(parts); i++) {
		if (!node_has_text(parts[i]))
			continue;
		buf_add(name, node_value(parts[i]));
		buf_add_char(name, '\0');
	}
	return buf_str(name);
}

static void add_source(struct source_list *list, struct arena *arena, struct copy_source source)
{
	struct copy_source *added = ARENA_NEW(arena, struct copy_source);

	*added = source;
	*(list->last ? &list->last->next : &list->first) = added;
	list->last = added;
}

bool copy_sources_find(struct copy_sources *sources, const struct copy_file *from,
		       const struct selector *selector, const test_list *tests, struct error *error)
{
	node_list found = {0};
	struct buf name = {0};

	sources->is_stream = from->roots.count > 1;
	sources->has_tests = tests->count > 0;
	for (size_t doc = 0; doc < from->roots.count && !error_is_set(error); doc++) {
		struct tree tree = {from->name, .root = from->roots.at[doc]};
		bool passes = match_tests(&tree, tests, error);

		match_selector(&tree, selector, selector->steps.count, &found, error);
		name_document(&name, tree.root);
		for (size_t i = 0; i < found.count; i++) {
			struct copy_source source = {
				found.at[i], origin_tree(from->arena, from->format, &from->source,
							 node_origin(found.at[i])->item)};

			add_source(&sources->all, from->arena, source);
			if (passes)
				add_source(&sources->passing, from->arena, source);
			if (name.len)
				add_source(table_intern(&sources->by_document_name, from->arena,
							buf_str(&name), sizeof(struct source_list)),
					   from->arena, source);
		}
	}
	free(found.at);
	buf_free(&name);
	return !error_is_set(error);
}

const struct copy_source *copy_sources_for(const struct copy_sources *sources,
					   const struct node *root, bool is_alone)
{
	const struct source_list *namesakes;
	struct buf name = {0};

	if (!sources->is_stream)
		return sources->all.first;
	namesakes = table_find(&sources->by_document_name, name_document(&name, root));
	buf_free(&name);
	if (namesakes)
		return namesakes->first;
	if (!sources->has_tests && !is_alone)
		return NULL;
	return sources->passing.first ? sources->passing.first : sources->all.first;
}
