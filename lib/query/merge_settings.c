#include "query/merge_settings.h"

#include "base/utf8.h"
#include "query/destination.h"
#include "query/negated_paths.h"
#include "query/typed_value.h"
#include "row/path.h"

/* One value on its way to the places of one pattern. */
struct assignment {
	struct selector selector;
	struct str text;
	const struct node *value; /* NULL if the text gets its type from each place */
	unsigned typings;
	size_t places;               /* found so far */
	const struct format *format; /* of the document at hand */
};

static bool refuse_value(const struct settings *settings, struct value_place place)
{
	struct buf path = {0};
	struct buf *message = &settings->error->message;

	node_add_path(&path, place.node);
	buf_add(&path, place.missing);
	error_format(settings->error, STR_NONE, 0, "%.*s: %.*s", STR_ARG(path_of(&path)),
		     STR_ARG(buf_str(message)));
	buf_free(&path);
	return false;
}

static bool set_at(const struct settings *settings, struct assignment *assignment,
		   struct value_place place)
{
	struct arena *arena = settings->overlay->arena;
	struct value_site site = {assignment->format, place.missing.len ? NULL : place.node,
				  .typings = &assignment->typings};
	struct node *value = assignment->value
				     ? overlay_copy(settings->overlay, assignment->value)
				     : typed_value(arena, assignment->text, site, settings->error);
	struct str key;

	if (!value)
		return refuse_value(settings, place);
	if (place.node->type == TYPE_MAP && path_next(&place.missing, &key))
		place.node = node_ensure(arena, place.node, key);
	overlay_replace(settings->overlay, place.node, value_below(arena, place.missing, value));
	return true;
}

/* A string in its place does not make null a string here. An empty variable is no null. */
static bool deletes_keys(const struct settings *settings, const struct assignment *assignment)
{
	if (assignment->value)
		return overlay_deletes(settings->overlay, assignment->value);
	return settings->overlay->null_deletes && assignment->text.len &&
	       scalar_core_type(assignment->text) == TYPE_NULL;
}

static bool set_places(const struct settings *settings, struct assignment *assignment,
		       const place_list *places)
{
	bool deletes = deletes_keys(settings, assignment);
	const struct node *replaced = NULL;
	node_list gone = {0};

	for (size_t i = 0; i < places->count && !error_is_set(settings->error); i++) {
		struct value_place place = places->at[i];

		if (node_is_within(place.node, replaced) || (deletes && place.missing.len))
			continue;
		if (deletes && place.node->parent && place.node->parent->type == TYPE_MAP)
			VEC_PUSH(gone, place.node);
		else
			set_at(settings, assignment, place);
		replaced = place.missing.len ? replaced : place.node;
	}
	overlay_remove(settings->overlay, &gone);
	free(gone.at);
	if (!error_is_set(settings->error) &&
	    typed_value_check_typings(assignment->text, assignment->typings, settings->error))
		return true;
	buf_add_cstr(&settings->error->message, " (the options are --set:str and --set:yaml)");
	return false;
}

static bool check_negated_paths(const struct settings *settings, const struct selector *selector)
{
	negated_paths paths = {0};
	const struct negated_path *missing;

	negated_paths_add(&paths, selector, false);
	for (size_t i = 0; i < settings->documents->count; i++) {
		negated_paths_search(&paths, &settings->documents->at[i].result);
		negated_paths_find_nearest(&paths, &settings->documents->at[i].result);
	}
	missing = negated_paths_missing(&paths);
	if (missing)
		negated_path_describe(&settings->error->message, missing);
	negated_paths_free(&paths);
	return !missing;
}

static bool set_in_document(const struct settings *settings, struct assignment *assignment,
			    const struct merged_document *document)
{
	place_list places = {0};
	bool ok = places_find(&document->result, &assignment->selector, settings->overlay->arena,
			      &places, settings->error);

	assignment->format = document->format;
	if (ok && places.count)
		ok = (assignment->places || check_negated_paths(settings, &assignment->selector)) &&
		     set_places(settings, assignment, &places);
	assignment->places += places.count;
	free(places.at);
	return ok;
}

static bool check_found(const struct settings *settings, const struct assignment *assignment)
{
	return assignment->places || FAIL(settings->error, STR_NONE, 0, "'%.*s' matches nothing",
					  STR_ARG(assignment->selector.text));
}

static bool check_utf8(struct str text, struct error *error)
{
	return utf8_valid_length(text) == text.len || FAIL(error, STR_NONE, 0, "it is not UTF-8");
}

/* The nodes' lines may be those of any layer, so a failure names the setting instead. */
static bool blame_source(const struct settings *settings)
{
	buf_set(&settings->error->file, settings->overlay->source);
	settings->error->line = 0;
	return false;
}

static bool read_fixed_value(const struct settings *settings, struct str option,
			     struct assignment *assignment)
{
	assignment->value = typed_value_by_suffix(settings->overlay->arena, option,
						  assignment->text, settings->error);
	return assignment->value != NULL;
}

bool settings_assign(const struct settings *settings, struct str option, struct str argument)
{
	struct assignment assignment = {0};
	bool ok;

	settings->overlay->source = STR("--set");
	ok = check_utf8(argument, settings->error) &&
	     selector_parse_assignment(&assignment.selector, argument, &assignment.text,
				       settings->error) &&
	     (!str_has(option, ':') || read_fixed_value(settings, option, &assignment));
	for (size_t i = 0; ok && i < settings->documents->count; i++)
		ok = set_in_document(settings, &assignment, &settings->documents->at[i]);
	ok = ok && check_found(settings, &assignment);
	selector_free(&assignment.selector);
	return ok || blame_source(settings);
}

struct environment_reader {
	const struct settings *settings;
	const struct merged_document *document;
	struct table paths;       /* of struct path_in_environment */
	struct table key_indexes; /* of struct key_index */
	struct buf word;
};

struct path_in_environment {
	struct str path, variable;
};

/* A collection's children by the word that names them. Variables add only to their end. */
struct key_index {
	struct str address;
	struct table words; /* of struct named_children */
	const struct node *last;
};

struct named_children {
	struct str word;
	const struct node *first, *second;
};

/* A variable's name can hold neither a dash nor a dot, and has _ for them. */
static struct str fold_word(struct environment_reader *reader, struct str word)
{
	reader->word.len = 0;
	for (size_t i = 0; i < word.len; i++)
		buf_add_char(&reader->word,
			     (char)(char_in(word.ptr[i], "-.") ? '_' : char_lower(word.ptr[i])));
	return buf_str(&reader->word);
}

static const struct table *index_keys(struct environment_reader *reader, const struct node *parent)
{
	struct arena *arena = reader->settings->overlay->arena;
	struct key_index *index =
		table_intern_address(&reader->key_indexes, arena, parent, sizeof(*index));

	for (const struct node *child = index->last ? node_next(index->last) : node_first(parent);
	     child; child = node_next(child)) {
		struct named_children *named = table_intern(
			&index->words, arena, fold_word(reader, segment_unmarked(node_key(child))),
			sizeof(*named));

		if (!named->first)
			named->first = child;
		else if (!named->second)
			named->second = child;
		index->last = child;
	}
	return &index->words;
}

/* Moves *node to the child that the word names, or to NULL. */
static bool descend(struct environment_reader *reader, const struct node **node, struct str word)
{
	const struct table *words = index_keys(reader, *node);
	const struct named_children *named = table_find(words, fold_word(reader, word));

	*node = named ? named->first : NULL;
	return !named || !named->second ||
	       FAIL(reader->settings->error, STR_NONE, 0,
		    "%.*s may be the key '%.*s' or '%.*s'; use --set", STR_ARG(word),
		    STR_ARG(node_key(named->first)), STR_ARG(node_key(named->second)));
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
static bool path_of_name(struct environment_reader *reader, struct str name, struct buf *path)
{
	const struct node *node = reader->document->result.root;

	do {
		struct str word = take_word(&name);

		if (!is_word(word))
			return FAIL(reader->settings->error, STR_NONE, 0,
				    "'%.*s' cannot name a key", STR_ARG(word));
		if (!descend(reader, &node, word))
			return false;
		path_push(path, node ? node_key(node) : STR_NONE);
		for (size_t i = 0; i < word.len && !node; i++)
			buf_add_char(path, char_lower(word.ptr[i]));
	} while (name.len);
	return true;
}

static bool claim_path(struct environment_reader *reader, struct str path)
{
	struct overlay *overlay = reader->settings->overlay;
	struct path_in_environment *entry =
		table_intern(&reader->paths, overlay->arena, path, sizeof(*entry));

	if (entry->variable.len)
		return FAIL(reader->settings->error, STR_NONE, 0, "%.*s sets %.*s too",
			    STR_ARG(entry->variable), STR_ARG(path));
	entry->variable = overlay->source;
	return true;
}

static bool set_variable(struct environment_reader *reader, struct str variable,
			 size_t prefix_length)
{
	const struct settings *settings = reader->settings;
	struct assignment assignment = {.text = variable};
	struct str name = str_cut(&assignment.text, '=');
	struct buf path = {0};
	bool ok;

	settings->overlay->source = name;
	ok = check_utf8(variable, settings->error) &&
	     path_of_name(reader, str_skip(name, prefix_length), &path) &&
	     claim_path(reader, buf_str(&path)) &&
	     selector_parse(&assignment.selector, buf_str(&path), settings->error) &&
	     set_in_document(settings, &assignment, reader->document) &&
	     check_found(settings, &assignment);
	selector_free(&assignment.selector);
	buf_free(&path);
	return ok || blame_source(settings);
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

bool settings_from_environment(const struct settings *settings, struct str prefix,
			       char *const *variables)
{
	struct environment_reader reader = {settings};
	arg_list chosen = {0};
	bool ok = true;

	for (; *variables; variables++)
		if (prefix_length(str_from(*variables), prefix))
			VEC_PUSH(chosen, *variables);
	/* The order of new keys must not depend on that of the environment. */
	if (chosen.count)
		qsort(chosen.at, chosen.count, sizeof(*chosen.at), compare_variables);
	for (size_t doc = 0; doc < settings->documents->count; doc++) {
		reader.document = &settings->documents->at[doc];
		reader.paths = (struct table){0};
		for (size_t i = 0; ok && i < chosen.count; i++)
			ok = set_variable(&reader, str_from(chosen.at[i]),
					  prefix_length(str_from(chosen.at[i]), prefix));
	}
	free(chosen.at);
	buf_free(&reader.word);
	return ok;
}
