#include "query/merge_settings.h"

#include "base/utf8.h"
#include "query/destination.h"
#include "row/path.h"

static void set_at(struct overlay *overlay, struct value_place place, struct str text)
{
	struct arena *arena = overlay->arena;
	struct node *value = value_from_text(arena, text, place.missing.len ? NULL : place.node);
	struct str key;

	if (place.node->type == TYPE_MAP && path_next(&place.missing, &key))
		place.node = node_ensure(arena, place.node, key);
	overlay_replace(overlay, place.node, value_below(arena, place.missing, value));
}

static bool set_matches(struct overlay *overlay, const struct tree *result,
			const struct selector *selector, struct str text, struct error *error)
{
	const struct node *replaced = NULL;
	place_list places = {0};

	if (places_find(result, selector, overlay->arena, &places, error) && places.count == 0)
		error_format(error, STR_NONE, 0, "'%.*s' matches nothing", STR_ARG(selector->text));
	for (size_t i = 0; i < places.count && !error_is_set(error); i++) {
		if (node_is_within(places.at[i].node, replaced))
			continue;
		set_at(overlay, places.at[i], text);
		replaced = places.at[i].missing.len ? replaced : places.at[i].node;
	}
	free(places.at);
	return !error_is_set(error);
}

static bool check_utf8(struct str text, struct error *error)
{
	return utf8_valid_length(text) == text.len || FAIL(error, STR_NONE, 0, "it is not UTF-8");
}

/* The nodes' lines may be those of any layer, so a failure names the setting instead. */
static bool blame_source(const struct overlay *overlay, struct error *error)
{
	buf_set(&error->file, overlay->source);
	error->line = 0;
	return false;
}

bool overlay_assignment(struct overlay *overlay, const struct tree *result, struct str assignment,
			struct error *error)
{
	struct selector selector = {0};
	struct str text;
	bool ok;

	overlay->source = STR("--set");
	ok = check_utf8(assignment, error) &&
	     selector_parse_assignment(&selector, assignment, &text, error) &&
	     set_matches(overlay, result, &selector, text, error);
	selector_free(&selector);
	return ok || blame_source(overlay, error);
}

/* A variable's name can hold neither a dash nor a dot, and has _ for them. */
static char as_in_name(char c)
{
	return (char)(char_in(c, "-.") ? '_' : char_lower(c));
}

static bool names_key(struct str word, struct str key)
{
	for (size_t i = 0; i < word.len && word.len == key.len; i++)
		if (as_in_name(word.ptr[i]) != as_in_name(key.ptr[i]))
			return false;
	return word.len == key.len;
}

/* Moves *node to the child that the word names, or to NULL. */
static bool descend(const struct node **node, struct str word, struct error *error)
{
	const struct node *parent = *node;

	*node = NULL;
	FOR_CHILDREN (child, parent) {
		if (!names_key(word, segment_unmarked(node_key(child))))
			continue;
		if (*node)
			return FAIL(error, STR_NONE, 0,
				    "%.*s may be the key '%.*s' or '%.*s'; use --set",
				    STR_ARG(word), STR_ARG(node_key(*node)),
				    STR_ARG(node_key(child)));
		*node = child;
	}
	return true;
}

static struct str take_word(struct str *name)
{
	struct str word = {name->ptr, 0};

	while (word.len < name->len && !str_starts(str_skip(*name, word.len), STR("__")))
		word.len++;
	*name = str_skip(*name, word.len < name->len ? word.len + 2 : word.len);
	return word;
}

static bool is_word(struct str word)
{
	for (size_t i = 0; i < word.len; i++)
		if (char_in(word.ptr[i], "/~*["))
			return false;
	return word.len > 0;
}

/* Keys that exist keep their spelling. New ones are in lower case. */
static bool path_of_name(const struct node *node, struct str name, struct buf *path,
			 struct error *error)
{
	do {
		struct str word = take_word(&name);

		if (!is_word(word))
			return FAIL(error, STR_NONE, 0, "'%.*s' cannot name a key", STR_ARG(word));
		if (!descend(&node, word, error))
			return false;
		path_push(path, node ? node_key(node) : STR_NONE);
		for (size_t i = 0; i < word.len && !node; i++)
			buf_add_char(path, char_lower(word.ptr[i]));
	} while (name.len);
	return true;
}

struct environment_reader {
	struct overlay *overlay;
	const struct tree *result;
	struct table paths; /* of struct path_in_environment */
	struct error *error;
};

struct path_in_environment {
	struct str path, variable;
};

static bool claim_path(struct environment_reader *reader, struct str path)
{
	struct path_in_environment *entry =
		table_intern(&reader->paths, reader->overlay->arena, path, sizeof(*entry));

	if (entry->variable.len)
		return FAIL(reader->error, STR_NONE, 0, "%.*s sets %.*s too",
			    STR_ARG(entry->variable), STR_ARG(path));
	entry->variable = reader->overlay->source;
	return true;
}

static bool set_variable(struct environment_reader *reader, struct str variable,
			 size_t prefix_length)
{
	struct overlay *overlay = reader->overlay;
	struct selector selector = {0};
	struct str text = variable;
	struct buf path = {0};
	bool ok;

	overlay->source = str_cut(&text, '=');
	ok = check_utf8(variable, reader->error) &&
	     path_of_name(reader->result->root, str_skip(overlay->source, prefix_length), &path,
			  reader->error) &&
	     claim_path(reader, buf_str(&path)) &&
	     selector_parse(&selector, buf_str(&path), reader->error) &&
	     set_matches(overlay, reader->result, &selector, text, reader->error);
	selector_free(&selector);
	buf_free(&path);
	return ok || blame_source(overlay, reader->error);
}

static int compare_variables(const void *left, const void *right)
{
	return strcmp(*(const char *const *)left, *(const char *const *)right);
}

/* The length of the prefix and the underscores after it; 0 if the variable is not meant. */
static size_t prefix_length(struct str variable, struct str prefix)
{
	struct str name = str_cut(&variable, '=');
	size_t length = prefix.len;

	if (!str_starts(name, prefix))
		return 0;
	if (!str_ends(prefix, STR("_")))
		length += strspn(name.ptr + length, "_");
	return name.ptr[length - 1] == '_' && length < name.len ? length : 0;
}

bool overlay_environment(struct overlay *overlay, const struct tree *result, struct str prefix,
			 char *const *variables, struct error *error)
{
	struct environment_reader reader = {overlay, result, .error = error};
	arg_list chosen = {0};
	bool ok = true;

	for (; *variables; variables++)
		if (prefix_length(str_from(*variables), prefix))
			VEC_PUSH(chosen, *variables);
	/* The order of new keys must not depend on that of the environment. */
	if (chosen.count)
		qsort(chosen.at, chosen.count, sizeof(*chosen.at), compare_variables);
	for (size_t i = 0; ok && i < chosen.count; i++)
		ok = set_variable(&reader, str_from(chosen.at[i]),
				  prefix_length(str_from(chosen.at[i]), prefix));
	free(chosen.at);
	return ok;
}
