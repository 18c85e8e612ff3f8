#include "diff/item_key.h"

#include "base/nearest_word.h"
#include "row/path.h"

/* Takes the path out of the buffer. */
static void add_path(struct item_key *key, struct key_field *field, struct buf *path)
{
	field->paths[field->path_count++] = arena_take(&key->arena, path);
}

/* A key may itself hold commas, slashes or dots, as app.kubernetes.io/name does. */
static void add_literal_key(struct item_key *key, struct key_field *field, struct str text)
{
	struct buf path = {0};

	buf_add_char(&path, '/');
	segment_encode(&path, str_skip(text, str_starts(text, STR("/"))), false);
	add_path(key, field, &path);
}

/* Without a slash, dots part the keys, as in jq. */
static void spell_path(struct buf *path, struct str name)
{
	bool is_dotted = !str_has(name, '/') && !str_equal(name, PATH_ROOT);

	if (!char_in(name.ptr[0], is_dotted ? "." : "/") && !str_equal(name, PATH_ROOT))
		buf_add_char(path, '/');
	for (size_t i = 0; i < name.len; i++)
		buf_add_char(path, (char)(is_dotted && name.ptr[i] == '.' ? '/' : name.ptr[i]));
}

static bool add_field(struct item_key *key, struct key_field field, struct error *error)
{
	struct buf path = {0};

	if (!field.name.len)
		return FAIL(error, STR_NONE, 0,
			    "needs a field, or several with commas between them");
	if (str_has(field.name, '*'))
		return FAIL(error, STR_NONE, 0,
			    "takes a path within an item, such as /name, and no pattern");
	spell_path(&path, field.name);
	if (field.name.ptr[0] != '/' && (str_has(field.name, '/') || str_has(field.name, '.')))
		add_literal_key(key, &field, field.name);
	add_path(key, &field, &path);
	VEC_PUSH(key->fields, field);
	if (path_check(field.paths[field.path_count - 1], error))
		return true;
	return FAIL(error, STR_NONE, 0, "has a bad path: %.*s", STR_ARG(buf_str(&error->message)));
}

bool item_key_add(struct item_key *key, struct str text, struct error *error)
{
	struct str rest = arena_copy(&key->arena, text);
	size_t commas = str_count(text, ',');

	for (size_t i = 0; i <= commas; i++) {
		struct key_field field = {str_trim(str_cut(&rest, ','))};

		if (i == 0 && commas)
			add_literal_key(key, &field, text);
		if (!add_field(key, field, error))
			return false;
	}
	return true;
}

const struct node *key_field_find(const struct key_field *field, const struct node *item)
{
	for (size_t i = 0; i < field->path_count; i++) {
		const struct node *node = item;
		struct str segment;

		for (struct str rest = field->paths[i]; node && path_next(&rest, &segment);)
			node = node_first(node) ? node_find_unmarked(node, segment) : NULL;
		if (node_has_text(node))
			return node;
	}
	return NULL;
}

struct str key_field_nearest(const struct key_field *field, struct node *item)
{
	struct str missing = field->paths[field->path_count - 1];
	const struct node *parent = node_follow(item, &missing);
	struct nearest nearest = {0};

	if (parent->type != TYPE_MAP || !path_next(&missing, &nearest.word))
		return STR_NONE;
	FOR_CHILDREN (child, parent)
		nearest_offer(&nearest, node_key(child));
	return str_equal(nearest.best, nearest.word) ? STR_NONE : nearest.best;
}

void item_key_describe(struct buf *message, const struct item_key *key, const struct node *item)
{
	for (size_t i = 0; i < key->fields.count; i++) {
		const struct node *value = key_field_find(&key->fields.at[i], item);

		buf_printf(message, "%s'%.*s' is ", i ? " and " : "",
			   STR_ARG(key->fields.at[i].name));
		if (value)
			buf_printf(message, "'%.*s'", STR_ARG(node_value(value)));
		else
			buf_add_cstr(message, "missing");
	}
}

void item_key_free(struct item_key *key)
{
	free(key->fields.at);
	arena_free(&key->arena);
}
