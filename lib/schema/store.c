#include "schema/store.h"

#include <pthread.h>

#include "base/directory_walk.h"
#include "base/file.h"
#include "base/filename.h"
#include "format/format.h"
#include "format/load_tree.h"
#include "schema/mentions.h"

#define SCHEMASTORE STR("schemastore/")

struct stored_file {
	struct str name;
	struct str id; /* without its fragment */
	bool is_parsed;
};

struct schema_store {
	arg_list directories;
	pthread_mutex_t lock; /* for all below */
	struct arena arena;
	arg_list names;
	VEC(struct stored_file *) files;
	struct table by_stem, by_mentioned_id;
	bool is_listed, is_scanned;
};

struct schema_store *store_new(arg_list directories)
{
	struct schema_store *store = mem_zeroed(1, sizeof(*store));

	store->directories = directories;
	pthread_mutex_init(&store->lock, NULL);
	return store;
}

void store_free(struct schema_store *store)
{
	pthread_mutex_destroy(&store->lock);
	arena_free(&store->arena);
	free(store->names.at);
	free(store->files.at);
	free(store);
}

static struct str without_json(struct str name)
{
	name.len -= str_ends(name, STR(".json")) ? strlen(".json") : 0;
	return name;
}

static struct str stem_of(struct str address)
{
	return without_json(filename_last(str_cut(&address, '?')));
}

/* SchemaStore serves each schema from several hosts, and from its repository on GitHub. */
static bool is_at_schemastore(struct str address)
{
	return str_contains(address, STR("schemastore.")) ||
	       str_contains(address, STR("/schemastore/"));
}

/* What all spellings of the address have in common. */
static struct str normal_address(struct arena *arena, struct str address)
{
	struct buf normal = {0};

	address = without_json(str_cut(&address, '#'));
	if (is_at_schemastore(address)) {
		buf_add(&normal, SCHEMASTORE);
		address = filename_last(address);
	} else if (str_starts(address, STR("http:")) || str_starts(address, STR("https:"))) {
		str_cut(&address, ':');
	}
	/* JSON may have a backslash before each slash. */
	while (address.len)
		buf_add(&normal, str_cut(&address, '\\'));
	return arena_take(arena, &normal);
}

static bool is_config_name(struct str name)
{
	return format_is_found(NULL, name);
}

/* What cannot be read matters only if a schema is then not found, which is reported. */
static void list_files(struct schema_store *store)
{
	struct walk walk = {.operands = store->directories, .wants = is_config_name};
	struct error ignored = {0};
	struct buf name = {0};
	enum walk_result result;

	while (!store->is_listed && (result = walk_next(&walk, &name, &ignored)) != WALK_END) {
		struct stored_file *file;

		if (result != WALK_FILE)
			continue;
		file = ARENA_NEW(&store->arena, struct stored_file);
		file->name = arena_copy(&store->arena, buf_str(&name));
		VEC_PUSH(store->files, file);
		VEC_PUSH(store->names, file->name.ptr);
		mentions_add(&store->by_stem, &store->arena, stem_of(file->name), file);
	}
	store->is_listed = true;
	walk_free(&walk);
	error_free(&ignored);
	buf_free(&name);
}

arg_list store_files(struct schema_store *store)
{
	pthread_mutex_lock(&store->lock);
	list_files(store);
	pthread_mutex_unlock(&store->lock);
	return store->names;
}

static struct str id_of(struct schema_store *store, struct stored_file *file)
{
	struct arena scratch = {0};
	struct error ignored = {0};
	const struct node *id = NULL;
	struct tree tree;

	if (file->is_parsed)
		return file->id;
	if (load_file(&tree, &scratch, file->name.ptr, &ignored))
		id = node_get(tree.root, node_get(tree.root, "$id") ? "$id" : "id");
	file->id = id ? node_value(id) : STR_NONE;
	file->id = arena_copy(&store->arena, str_cut(&file->id, '#'));
	file->is_parsed = true;
	error_free(&ignored);
	arena_free(&scratch);
	return file->id;
}

static bool note_ids(struct schema_store *store, struct stored_file *file, struct str text,
		     struct str key)
{
	bool has_found = false;
	struct str id;

	for (; mentions_next_value(&text, key, &id); has_found = true)
		mentions_add(&store->by_mentioned_id, &store->arena,
			     normal_address(&store->arena, id), file);
	return has_found;
}

static void scan_files(struct schema_store *store)
{
	struct error ignored = {0};
	struct file read = {0};

	for (size_t i = 0; i < store->files.count && !store->is_scanned; i++) {
		struct stored_file *file = store->files.at[i];

		if (file_read(&read, file->name.ptr, &ignored) &&
		    !note_ids(store, file, buf_str(&read.text), STR("$id")))
			note_ids(store, file, buf_str(&read.text),
				 str_ends(file->name, STR(".json")) ? STR("\"id\"") : STR("id"));
	}
	store->is_scanned = true;
	error_free(&ignored);
	buf_free(&read.text);
}

/* A file with the very address comes before one with another spelling of it. */
static struct str choose_by_id(struct schema_store *store, const struct mention *candidate,
			       struct str address, struct str normal)
{
	struct str found = STR_NONE;

	for (; candidate; candidate = candidate->next) {
		struct stored_file *file = candidate->file;
		struct str id = id_of(store, file);

		if (str_equal(id, address))
			return file->name;
		if (!found.len && id.len && str_equal(normal_address(&store->arena, id), normal))
			found = file->name;
	}
	return found;
}

struct str store_find_by_id(struct schema_store *store, struct str address)
{
	struct str normal;
	struct str found;

	if (!store)
		return STR_NONE;
	pthread_mutex_lock(&store->lock);
	list_files(store);
	normal = normal_address(&store->arena, address);
	found = choose_by_id(store, mentions_of(&store->by_stem, stem_of(address)), address,
			     normal);
	if (found.len == 0) {
		scan_files(store);
		found = choose_by_id(store, mentions_of(&store->by_mentioned_id, normal), address,
				     normal);
	}
	pthread_mutex_unlock(&store->lock);
	return found;
}

static size_t common_ending(struct str a, struct str b)
{
	size_t length = 0;

	while (length < a.len && length < b.len &&
	       a.ptr[a.len - length - 1] == b.ptr[b.len - length - 1])
		length++;
	return length;
}

/*
 * Of several, the one whose directories are most like the address's is taken. SchemaStore's own
 * config.json is not what some other project publishes under that name.
 */
struct str store_find_by_name(struct schema_store *store, struct str address)
{
	struct str found = STR_NONE;
	size_t best = 0;

	if (!store)
		return STR_NONE;
	pthread_mutex_lock(&store->lock);
	list_files(store);
	for (const struct mention *at = mentions_of(&store->by_stem, stem_of(address)); at;
	     at = at->next) {
		struct stored_file *file = at->file;
		size_t likeness =
			1 + common_ending(without_json(file->name), without_json(address));

		if (likeness > best &&
		    (is_at_schemastore(address) || !is_at_schemastore(id_of(store, file)))) {
			best = likeness;
			found = file->name;
		}
	}
	pthread_mutex_unlock(&store->lock);
	return found;
}
