#include "schema/kind_index.h"

#include <pthread.h>

#include "base/file.h"
#include "base/filename.h"
#include "format/detect.h"
#include "model/source_to_tree.h"
#include "schema/compile.h"
#include "schema/mentions.h"

struct kind_file {
	struct str name;
	const struct buf *text; /* or NULL */
	bool is_parsed;
	struct table definitions;   /* by key_of_kind */
	struct table groups, kinds; /* of those */
};

struct definition {
	struct str key;
	struct node *root; /* of a CustomResourceDefinition's schema, or else of the file */
	struct node *schema;
	bool is_custom;
};

struct file_group {
	VEC(struct kind_file *) files;
	struct table by_mentioned_kind;
	bool is_scanned;
};

struct kind_index {
	struct registry *registry;
	pthread_mutex_t lock; /* for all below */
	struct arena arena;
	struct file_group input, store;
	struct table by_name;    /* the store's files, by the letters that their names start with */
	struct table groups;     /* the files of both, by the groups that they mention */
	struct table translated; /* the addresses of roots */
	struct buf key;
};

static struct kind_file *add_file(struct kind_index *index, struct file_group *group,
				  struct str name)
{
	struct kind_file *file = ARENA_NEW(&index->arena, struct kind_file);

	file->name = name;
	VEC_PUSH(group->files, file);
	return file;
}

struct kind_index *kind_index_new(struct registry *registry)
{
	struct kind_index *index = mem_zeroed(1, sizeof(*index));

	index->registry = registry;
	pthread_mutex_init(&index->lock, NULL);
	return index;
}

void kind_index_free(struct kind_index *index)
{
	pthread_mutex_destroy(&index->lock);
	arena_free(&index->arena);
	free(index->input.files.at);
	free(index->store.files.at);
	buf_free(&index->key);
	free(index);
}

void kind_index_add_input(struct kind_index *index, struct str name, const struct buf *text)
{
	add_file(index, &index->input, name)->text = text;
}

/* These two keys last until the next is made. */
static struct str key_of_kind(struct kind_index *index, struct kubernetes_kind kind)
{
	index->key.len = 0;
	buf_printf(&index->key, "%.*s/%.*s %.*s", STR_ARG(kind.group), STR_ARG(kind.version),
		   STR_ARG(kind.kind));
	return buf_str(&index->key);
}

/* Both Deployment and deployment-apps-v1.json give "deployment". */
static struct str key_of_name(struct kind_index *index, struct str name)
{
	index->key.len = 0;
	for (size_t at = 0; char_is_alnum(str_at(name, at)); at++)
		buf_add_char(&index->key, char_lower(name.ptr[at]));
	return buf_str(&index->key);
}

static void list_store(struct kind_index *index)
{
	arg_list names = store_files(index->registry->store);

	for (size_t i = index->store.files.count; i < names.count; i++) {
		struct kind_file *file = add_file(index, &index->store, str_from(names.at[i]));

		mentions_add(&index->by_name, &index->arena,
			     key_of_name(index, filename_last(file->name)), file);
	}
}

/* Empty if it cannot be read. If the file is part of the input, that is reported there. */
static struct str text_of_file(const struct kind_file *file, struct file *memory)
{
	struct error ignored = {0};
	bool is_read = !file->text && file_read(memory, file->name.ptr, &ignored);

	error_free(&ignored);
	return file->text ? buf_str(file->text) : is_read ? buf_str(&memory->text) : STR_NONE;
}

static void scan(struct kind_index *index, struct file_group *group)
{
	struct file memory = {0};
	struct str word;

	for (size_t i = 0; i < group->files.count && !group->is_scanned; i++) {
		struct kind_file *file = group->files.at[i];
		struct str text = text_of_file(file, &memory);

		if (!str_contains(text, STR(KUBERNETES_KIND_KEYWORD)) &&
		    !str_contains(text, STR(KUBERNETES_CUSTOM_KIND)))
			continue;
		for (struct str rest = text; mentions_next_value(&rest, STR("kind"), &word);)
			mentions_add(&group->by_mentioned_kind, &index->arena, word, file);
		for (struct str rest = text; mentions_next_value(&rest, STR("group"), &word);)
			mentions_add(&index->groups, &index->arena, word, file);
	}
	group->is_scanned = true;
	buf_free(&memory.text);
}

static void define(struct kind_index *index, struct kind_file *file, struct kubernetes_kind kind,
		   struct definition given)
{
	struct str key = key_of_kind(index, kind);
	struct definition *entry;

	if (table_find(&file->definitions, key))
		return;
	entry = table_intern(&file->definitions, &index->arena, key, sizeof(*entry));
	given.key = entry->key;
	*entry = given;
	table_add_key(&file->groups, &index->arena, kind.group);
	table_add_key(&file->kinds, &index->arena, kind.kind);
}

/* Before apiextensions.k8s.io/v1, the versions could share one schema, and one needed no list. */
static void define_custom(struct kind_index *index, struct kind_file *file, const struct node *spec)
{
	struct kubernetes_kind kind = {node_get_text(spec, "group"), node_get_text(spec, "version"),
				       node_get_text(node_get(spec, "names"), "kind")};
	struct node *shared = node_get(node_get(spec, "validation"), "openAPIV3Schema");

	FOR_CHILDREN (version, node_get(spec, "versions")) {
		struct node *own = node_get(node_get(version, "schema"), "openAPIV3Schema");
		struct node *schema = own ? own : shared;
		struct str served = node_get_text(version, "served");

		if (schema && (served.len == 0 || scalar_is_true(served)))
			define(index, file,
			       (struct kubernetes_kind){kind.group, node_get_text(version, "name"),
							kind.kind},
			       (struct definition){
				       .root = schema, .schema = schema, .is_custom = true});
	}
	if (shared && kind.version.len)
		define(index, file, kind,
		       (struct definition){.root = shared, .schema = shared, .is_custom = true});
}

static void define_built_in(struct kind_index *index, struct kind_file *file, struct node *root,
			    struct node *schema)
{
	FOR_CHILDREN (name, node_get(schema, KUBERNETES_KIND_KEYWORD))
		define(index, file,
		       (struct kubernetes_kind){node_get_text(name, "group"),
						node_get_text(name, "version"),
						node_get_text(name, "kind")},
		       (struct definition){.root = root, .schema = schema});
}

static void define_all(struct kind_index *index, struct kind_file *file, struct node *root)
{
	if (str_is(node_get_text(root, "kind"), KUBERNETES_CUSTOM_KIND))
		define_custom(index, file, node_get(root, "spec"));
	FOR_CHILDREN (item, kubernetes_list_items(root))
		define_all(index, file, item);
	define_built_in(index, file, root, root);
	FOR_CHILDREN (schema, kubernetes_definitions(root))
		define_built_in(index, file, root, schema);
}

static void parse(struct kind_index *index, struct kind_file *file)
{
	struct error ignored = {0};
	struct source source = {0};
	struct file memory = {0};

	if (!file->is_parsed && detect_and_parse(&(struct format_hints){.is_stream = true}, &source,
						 file->name, text_of_file(file, &memory), &ignored))
		for (uint32_t doc = 0; doc < source.docs.count; doc++) {
			struct arena before = index->arena;
			size_t known = file->definitions.count;

			define_all(index, file,
				   source_to_unstamped_tree(&source, file->name, doc, &index->arena)
					   .root);
			if (file->definitions.count == known)
				arena_rewind(&index->arena, &before);
		}
	file->is_parsed = true;
	error_free(&ignored);
	source_free(&source);
	buf_free(&memory.text);
}

static const struct definition *search(struct kind_index *index, const struct mention *candidate,
				       const struct kubernetes_kind *kind, struct str *name)
{
	const struct definition *found = NULL;

	for (; candidate && !found; candidate = candidate->next) {
		struct kind_file *file = candidate->file;

		parse(index, file);
		found = table_find(&file->definitions, key_of_kind(index, *kind));
		*name = file->name;
	}
	return found;
}

static const struct definition *
find_definition(struct kind_index *index, const struct kubernetes_kind *kind, struct str *name)
{
	const struct definition *found;

	scan(index, &index->input);
	found = search(index, mentions_of(&index->input.by_mentioned_kind, kind->kind), kind, name);
	if (found)
		return found;
	list_store(index);
	found = search(index, mentions_of(&index->by_name, key_of_name(index, kind->kind)), kind,
		       name);
	if (found)
		return found;
	scan(index, &index->store);
	return search(index, mentions_of(&index->store.by_mentioned_kind, kind->kind), kind, name);
}

/* The text only suggests a group or a kind, so the files are parsed until one confirms it. */
static bool is_confirmed(struct kind_index *index, struct table *mentions, struct str word,
			 bool is_group)
{
	bool is_found = false;

	pthread_mutex_lock(&index->lock);
	list_store(index);
	scan(index, &index->input);
	scan(index, &index->store);
	for (const struct mention *at = mentions_of(mentions, word); at && !is_found;
	     at = at->next) {
		struct kind_file *file = at->file;

		parse(index, file);
		is_found = table_find(is_group ? &file->groups : &file->kinds, word) != NULL;
	}
	pthread_mutex_unlock(&index->lock);
	return is_found;
}

bool kind_index_knows_group(struct kind_index *index, struct str group)
{
	return is_confirmed(index, &index->groups, group, true);
}

bool kind_index_knows_kind(struct kind_index *index, struct str kind)
{
	return is_confirmed(index, &index->input.by_mentioned_kind, kind, false) ||
	       is_confirmed(index, &index->store.by_mentioned_kind, kind, false);
}

static const struct schema *compile(struct kind_index *index, const struct definition *definition,
				    struct str file, struct error *error)
{
	struct registry *registry = index->registry;
	struct node *root = definition->root;
	const struct schema *schema = registry_schema_of(registry, root);

	if (table_add_key(&index->translated, &index->arena, STR_OF_BYTES(root)))
		(definition->is_custom ? kubernetes_translate_custom
				       : kubernetes_translate_file)(&index->arena, root);
	if (!schema)
		schema = compile_file(registry, &(struct tree){.file = file, .root = root}, DRAFT_7,
				      error);
	return schema ? compile_part(registry, schema->resource, definition->schema, error) : NULL;
}

bool kind_index_find(struct kind_index *index, const struct kubernetes_kind *kind,
		     struct kind_schema *found, struct error *error)
{
	const struct definition *definition;

	*found = (struct kind_schema){0};
	pthread_mutex_lock(&index->lock);
	definition = find_definition(index, kind, &found->file);
	if (definition) {
		registry_lock();
		found->schema = compile(index, definition, found->file, error);
		registry_unlock();
		found->is_custom = definition->is_custom;
	}
	pthread_mutex_unlock(&index->lock);
	return !definition || found->schema;
}
