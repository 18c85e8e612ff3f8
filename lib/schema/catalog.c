#include "schema/catalog.h"

#include "format/load_tree.h"
#include "regex/glob_dialect.h"

struct catalog_glob {
	char last; /* of every name that matches, or NUL */
	bool is_exclusion, is_malformed;
	uint32_t line;
	size_t file_number;
	struct str text;
	struct glob_literals literals;
	struct regex *regex; /* NULL until a name has the literals */
	const struct catalog_entry *entry;
};

typedef VEC(const struct catalog_glob *) glob_list;

static void add_glob(struct catalog *catalog, const struct catalog_entry *entry,
		     const struct node *node)
{
	struct str text = node_value(node);
	struct catalog_glob glob = {
		.line = node->line, .file_number = catalog->file_count, .entry = entry};

	glob.is_exclusion = str_at(text, 0) == '!' && str_at(text, 1) != '(';
	text = str_skip(text, glob.is_exclusion);
	/* Editors let every glob start in any directory, whatever it begins with. */
	while (str_starts(text, STR("/")) || str_starts(text, STR("./")) ||
	       str_starts(text, STR("**/")))
		str_cut(&text, '/');
	glob.text = text;
	glob.literals = glob_find_literals(text);
	glob.last = str_at(glob.literals.ending, glob.literals.ending.len - 1);
	if (text.len)
		VEC_PUSH(catalog->globs, glob);
}

bool catalog_read(struct catalog *catalog, const char *name, struct error *error)
{
	const struct node *schemas;
	struct tree tree;

	if (!load_file(&tree, &catalog->arena, name, error))
		return false;
	schemas = node_get(tree.root, "schemas");
	if (!schemas || schemas->type != TYPE_SEQ)
		return FAIL(error, tree.file, 0, "this is no catalog: it has no list 'schemas'");
	FOR_CHILDREN (schema, schemas) {
		const struct node *globs = node_get(schema, "fileMatch");
		const struct node *address = node_get(schema, "url");
		struct catalog_entry *entry = ARENA_NEW(&catalog->arena, struct catalog_entry);

		if (!globs)
			continue;
		if (globs->type != TYPE_SEQ || !node_has_text(address))
			return FAIL(error, tree.file, globs->line,
				    "fileMatch takes a list of globs, and needs a url beside it");
		*entry = (struct catalog_entry){node_value(address), tree.file};
		FOR_CHILDREN (glob, globs)
			add_glob(catalog, entry, glob);
	}
	catalog->file_count++;
	return true;
}

static bool glob_matches(struct catalog_glob *glob, struct str name, struct error *error)
{
	if ((glob->last && glob->last != name.ptr[name.len - 1]) || glob->is_malformed ||
	    !str_ends(name, glob->literals.ending) || !str_contains(name, glob->literals.longest))
		return false;
	if (!glob->regex)
		glob->regex = regex_compile_in(&glob_dialect, glob->text, glob->entry->file,
					       glob->line, error);
	glob->is_malformed = !glob->regex;
	return glob->regex && regex_search(glob->regex, name, error) == REGEX_MATCH;
}

static int compare_globs(const void *left, const void *right)
{
	const struct catalog_glob *a = *(const struct catalog_glob *const *)left;
	const struct catalog_glob *b = *(const struct catalog_glob *const *)right;

	if (a->file_number == b->file_number && a->literals.length != b->literals.length)
		return a->literals.length > b->literals.length ? -1 : 1;
	return (a > b) - (a < b);
}

static bool is_excluded(const glob_list *found, const struct catalog_entry *entry)
{
	for (size_t i = 0; i < found->count; i++)
		if (found->at[i]->entry == entry && found->at[i]->is_exclusion)
			return true;
	return false;
}

struct catalog_matches catalog_match(struct catalog *catalog, struct str absolute_name,
				     struct error *error)
{
	struct catalog_matches matches = {0};
	glob_list found = {0};

	for (size_t i = 0; i < catalog->globs.count && absolute_name.len; i++)
		if (glob_matches(&catalog->globs.at[i], absolute_name, error))
			VEC_PUSH(found, &catalog->globs.at[i]);
	if (found.count == 0)
		return matches;
	qsort(found.at, found.count, sizeof(*found.at), compare_globs);
	matches.at = arena_alloc(&catalog->arena, found.count * sizeof(*matches.at));
	for (size_t i = 0; i < found.count; i++)
		if (!is_excluded(&found, found.at[i]->entry))
			matches.at[matches.count++] = found.at[i]->entry;
	free(found.at);
	return matches;
}

bool catalog_names_directory(const struct catalog *catalog, struct str name)
{
	for (size_t i = 0; i < catalog->globs.count; i++)
		for (struct str rest = catalog->globs.at[i].text; str_has(rest, '/');)
			if (str_equal(str_cut(&rest, '/'), name))
				return true;
	return false;
}

void catalog_free(struct catalog *catalog)
{
	for (size_t i = 0; i < catalog->globs.count; i++)
		if (catalog->globs.at[i].regex)
			regex_free(catalog->globs.at[i].regex);
	free(catalog->globs.at);
	arena_free(&catalog->arena);
}
