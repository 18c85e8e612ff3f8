#include "schema/discovery.h"

#include <pthread.h>

#include "base/file.h"
#include "base/filename.h"
#include "format/load_tree.h"
#include "model/comments.h"
#include "schema/compile.h"
#include "schema/references.h"
#include "schema/uri.h"

#define YAML_DIRECTIVE STR("yaml-language-server")
#define TOML_DIRECTIVE STR("#:schema")

struct opened_schema {
	struct str key; /* the version, and the file's real name */
	pthread_mutex_t lock;
	struct registry registry;
	struct tree tree;
	const struct schema *root;
	struct error error;
};

struct discovery {
	struct registry settings, for_kinds;
	struct kind_index *kinds;
	pthread_mutex_t lock; /* for all below */
	struct arena arena;
	struct table by_key;
	VEC(struct opened_schema *) opened;
};

/* The work on one query. Each step returns true if it ends the search. */
struct schema_search {
	struct discovery *discovery;
	const struct discovery_query *query;
	struct arena *scratch;
	enum yaml_version version;
	struct discovered_schema *found;
	struct error *error;
};

struct discovery *discovery_new(const struct registry *settings)
{
	struct discovery *discovery = mem_zeroed(1, sizeof(*discovery));

	discovery->settings = discovery->for_kinds = *settings;
	if (settings->version == YAML_UNSTATED)
		discovery->for_kinds.version = YAML_KUBERNETES;
	kubernetes_prepare_registry(&discovery->for_kinds);
	discovery->kinds = kind_index_new(&discovery->for_kinds);
	pthread_mutex_init(&discovery->lock, NULL);
	return discovery;
}

void discovery_free(struct discovery *discovery)
{
	for (size_t i = 0; i < discovery->opened.count; i++) {
		struct opened_schema *opened = discovery->opened.at[i];

		pthread_mutex_destroy(&opened->lock);
		registry_free(&opened->registry);
		error_free(&opened->error);
	}
	free(discovery->opened.at);
	registry_free(&discovery->for_kinds);
	kind_index_free(discovery->kinds);
	pthread_mutex_destroy(&discovery->lock);
	arena_free(&discovery->arena);
	free(discovery);
}

struct kind_index *discovery_kinds(struct discovery *discovery)
{
	return discovery->kinds;
}

static struct opened_schema *entry_for(const struct schema_search *search, struct str name)
{
	struct discovery *discovery = search->discovery;
	struct opened_schema *opened;
	struct buf key = {0};

	if (!filename_resolve(&key, name.ptr))
		buf_set(&key, name);
	buf_add_char(&key, (char)search->version);
	pthread_mutex_lock(&discovery->lock);
	opened =
		table_intern(&discovery->by_key, &discovery->arena, buf_str(&key), sizeof(*opened));
	if (discovery->by_key.count > discovery->opened.count) {
		VEC_PUSH(discovery->opened, opened);
		pthread_mutex_init(&opened->lock, NULL);
		opened->registry = discovery->settings;
		opened->registry.version = search->version;
	}
	pthread_mutex_unlock(&discovery->lock);
	buf_free(&key);
	return opened;
}

/*
 * Files may spell a schema's name in several ways, and any of them may come first. So messages use
 * the real name, from the current directory if it lies below that.
 */
static void compile_opened(struct opened_schema *opened)
{
	struct registry *registry = &opened->registry;
	struct str name = {opened->key.ptr, opened->key.len - 1};
	enum schema_draft draft = DRAFT_2020;
	struct tree *tree = &opened->tree;
	struct buf here = {0};

	if (filename_resolve(&here, ".") && str_starts(name, buf_str(&here)) &&
	    str_at(name, here.len) == '/')
		name = str_skip(name, here.len + 1);
	buf_free(&here);
	if (!load_file(tree, &registry->arena, arena_copy(&registry->arena, name).ptr,
		       &opened->error))
		return;
	if (kubernetes_adopt_file(registry, tree->root))
		draft = DRAFT_7;
	opened->root = compile_file(registry, tree, draft, &opened->error);
}

/* `part` is empty, or starts with #. */
static bool use_file(const struct schema_search *search, struct str name, struct str part)
{
	struct opened_schema *opened = entry_for(search, name);
	struct discovered_schema *found = search->found;

	pthread_mutex_lock(&opened->lock);
	if (!opened->root && !error_is_set(&opened->error))
		compile_opened(opened);
	pthread_mutex_unlock(&opened->lock);
	if (!opened->root) {
		error_format(search->error, buf_str(&opened->error.file), opened->error.line,
			     "%.*s", (int)opened->error.message.len, opened->error.message.ptr);
		return true;
	}
	if (part.len <= 1 && !kubernetes_require_one_schema(&opened->tree, search->error))
		return true;
	found->registry = &opened->registry;
	found->name = opened->root->resource->file->name;
	found->schema = part.len > 1 ? references_find_part(found->registry, opened->root, part,
							    search->error)
				     : opened->root;
	return true;
}

/* The name of a regular file, or an empty one. */
static struct str file_beside(struct arena *arena, struct str base, struct str relative)
{
	struct buf path = {0};
	struct str name = STR_NONE;

	if (!str_starts(relative, STR("/")))
		buf_add(&path, filename_directory(base));
	buf_add(&path, relative);
	if (!str_has(relative, '\0') && filename_is_regular(buf_cstr(&path)))
		name = arena_copy(arena, buf_str(&path));
	buf_free(&path);
	return name;
}

/* A relative address starts at the file `base`. */
static bool use_address(const struct schema_search *search, struct str base, struct str whole)
{
	struct str rest = whole;
	struct str address = str_cut(&rest, '#');
	struct str path =
		uri_has_scheme(address) ? uri_file_name(search->scratch, address) : address;
	struct str name = file_beside(search->scratch, base, path);

	if (name.len == 0 && address.len)
		name = references_locate(search->discovery->settings.store, search->scratch,
					 address);
	return name.len && use_file(search, name, str_skip(whole, address.len));
}

static void note_missing(const struct schema_search *search, uint32_t line, struct str address,
			 const char *source)
{
	if (!error_is_set(&search->found->missing))
		error_format(&search->found->missing, search->query->name, line,
			     "cannot find the schema '%.*s'%s%s", STR_ARG(address), source,
			     str_contains(address, STR("://")) && !str_starts(address, STR("file:"))
				     ? "; nothing is downloaded, so put a copy under --schema-dir"
				     : "");
}

bool discovery_needs_comments(struct str text)
{
	return str_contains(text, YAML_DIRECTIVE) || str_contains(text, TOML_DIRECTIVE);
}

/* Empty unless the comment is "# yaml-language-server: $schema=ADDRESS" or "#:schema ADDRESS". */
static struct str address_in(const struct source *source, const struct comment *comment)
{
	struct str text = {source->text.ptr + comment->start, comment->end - comment->start};
	struct str words = str_trim(str_skip(text, 1));

	if (str_starts(text, TOML_DIRECTIVE) && char_is_blank(str_at(text, TOML_DIRECTIVE.len)))
		return str_trim(str_skip(text, TOML_DIRECTIVE.len));
	if (!str_starts(words, YAML_DIRECTIVE))
		return STR_NONE;
	for (str_cut(&words, ':'); words.len;) {
		struct str word = str_trim(str_cut(&words, ' '));

		if (str_starts(word, STR("$schema=")))
			return str_skip(word, strlen("$schema="));
	}
	return STR_NONE;
}

/* A document's comments start where the data of the one before it ends. */
static const struct comment *find_directive(const struct source *source, uint32_t doc)
{
	size_t end = source->comments.count;
	size_t at = 0;

	if (end && doc)
		at = comments_from(source, source->spans.at[source->docs.at[doc - 1].root].end);
	if (end && doc + 1 < source->docs.count)
		end = comments_from(source, source->spans.at[source->docs.at[doc].root].end);
	for (; at < end; at++)
		if (address_in(source, &source->comments.at[at]).len)
			return &source->comments.at[at];
	return NULL;
}

/* The first document's comment also holds for later ones, unless they are manifests. */
static bool by_comment(const struct schema_search *search, bool is_manifest)
{
	const struct source *source = search->query->source;
	const struct comment *comment = find_directive(source, search->query->doc);
	struct str address;

	if (!comment && !is_manifest)
		comment = find_directive(source, 0);
	if (!comment)
		return false;
	address = address_in(source, comment);
	if (str_is(address, "none") || use_address(search, search->query->name, address))
		return true;
	note_missing(search, file_line_at(source->text, comment->start), address, "");
	return false;
}

static bool by_key(const struct schema_search *search)
{
	const struct node *key = node_get(search->query->root, "$schema");

	if (!node_has_text(key) || node_value(key).len == 0)
		return false;
	if (use_address(search, search->query->name, node_value(key)))
		return true;
	note_missing(search, key->line, node_value(key), "");
	return false;
}

static bool by_kind(const struct schema_search *search, const struct kubernetes_kind *kind)
{
	struct discovered_schema *found = search->found;
	const struct node *root = search->query->root;
	struct kind_schema known;

	if (!kind_index_find(search->discovery->kinds, kind, &known, search->error))
		return true;
	if (known.schema) {
		found->schema = known.schema;
		found->registry = &search->discovery->for_kinds;
		found->name = known.file;
		found->is_by_kind = true;
		found->is_built_in_kind = !known.is_custom;
	} else if (!error_is_set(&found->missing) &&
		   kind_index_knows_group(search->discovery->kinds, kind->group)) {
		error_format(&found->missing, search->query->name, node_get(root, "kind")->line,
			     "cannot find a schema for the kind %.*s in %.*s, though others of its "
			     "group have one",
			     STR_ARG(kind->kind), STR_ARG(node_get_text(root, "apiVersion")));
	}
	return known.schema != NULL;
}

static bool by_catalog(const struct schema_search *search)
{
	struct catalog_matches entries = search->query->entries;

	for (size_t i = 0; i < entries.count; i++)
		if (use_address(search, entries.at[i]->file, entries.at[i]->address))
			return true;
	if (entries.count)
		note_missing(search, 0, entries.at[0]->address, " that the catalog gives it");
	return false;
}

/* Other tools' files have these keys too, so the one that is there must be known to Kubernetes. */
static struct str find_lacking_key(struct discovery *discovery, const struct node *root,
				   const struct kubernetes_kind *kind)
{
	/* Kustomize's own file needs no apiVersion, and Flux has a kind of the same name. */
	if (!node_get(node_get(root, "metadata"), "name") || str_is(kind->kind, "Kustomization"))
		return STR_NONE;
	if (kind->version.len && !kind->kind.len &&
	    kind_index_knows_group(discovery->kinds, kind->group))
		return STR("/kind");
	if (kind->kind.len && !kind->version.len &&
	    kind_index_knows_kind(discovery->kinds, kind->kind))
		return STR("/apiVersion");
	return STR_NONE;
}

static struct str find_chart_schema(struct arena *arena, struct str name)
{
	return str_is(filename_last(name), "values.yaml")
		       ? file_beside(arena, name, STR("values.schema.json"))
		       : STR_NONE;
}

bool discovery_find(struct discovery *discovery, const struct discovery_query *query,
		    struct arena *scratch, struct discovered_schema *found, struct error *error)
{
	struct schema_search search = {discovery, query, scratch, discovery->settings.version,
				       found,     error};
	struct str chart_schema = find_chart_schema(scratch, query->name);
	struct kubernetes_kind kind;
	bool is_manifest =
		kubernetes_kind_of(query->root, &kind) && !kubernetes_list_items(query->root);

	*found = (struct discovered_schema){0};
	found->is_for_chart =
		chart_schema.len || (str_starts(filename_last(query->name), STR("values")) &&
				     file_beside(scratch, query->name, STR("Chart.yaml")).len);
	if (search.version == YAML_UNSTATED)
		search.version = is_manifest || found->is_for_chart ? YAML_KUBERNETES : YAML_1_2;
	if (query->source && (by_comment(&search, is_manifest) || by_key(&search) ||
			      (chart_schema.len && use_file(&search, chart_schema, STR_NONE))))
		return !error_is_set(error);
	if (!(is_manifest && by_kind(&search, &kind)) && !by_catalog(&search))
		found->lacking_key = find_lacking_key(discovery, query->root, &kind);
	return !error_is_set(error);
}
