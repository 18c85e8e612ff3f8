#include "edit/serialize.h"

#include "edit/place_comments.h"
#include "format/yaml/emit.h"
#include "model/number.h"
#include "model/row_sink.h"
#include "row/path.h"

static bool is_yaml(const struct serializer *serializer)
{
	return serializer->options->format == &yaml_format;
}

static bool refuse_row(const struct row *row, const char *reason, struct error *error)
{
	return FAIL(error, row->file, row->line, "%.*s: %s", STR_ARG(row->path), reason);
}

static bool settle_number(struct row *row, enum yaml_version version, struct arena *arena,
			  struct error *error)
{
	struct number number;
	const char *fault = number_adapt_row(row, version, &number_yaml_notation, arena);

	if (!fault)
		return true;
	refuse_row(row, fault, error);
	if (number_read(&number, row->type, row->value, version) == NUMBER_AMBIGUOUS)
		buf_add(&error->message, STR("; choose with --yaml 1.1 or --yaml 1.2"));
	return false;
}

/* Gives a bare value, and one such as !!bool yes, a type and a spelling that leave no doubt. */
static bool settle(struct row *row, enum yaml_version version, struct arena *arena,
		   struct error *error)
{
	enum type type = scalar_type_under(row->type, row->value, version);

	if ((type == TYPE_INT || type == TYPE_FLOAT) &&
	    (scalar_core_type(row->value) != type || scalar_has_leading_zero(row->value)))
		return settle_number(row, version, arena, error);
	if (type == TYPE_BOOL && scalar_core_type(row->value) != type)
		row->value = scalar_is_true(row->value) ? STR("true") : STR("false");
	row->type = type;
	return true;
}

static bool put_data(struct serializer *serializer, struct row row, struct error *error)
{
	const struct serialize_options *options = serializer->options;
	bool settles = !is_yaml(serializer) || options->version != YAML_UNSTATED;
	struct str path = row.path;
	const char *obstacle;

	arena_reset(&serializer->scratch);
	if (!scalar_check_row(&row, true, error) ||
	    (settles && !row.tag.len &&
	     !settle(&row, options->version, &serializer->scratch, error)))
		return false;
	serializer->has_typed_keys |= !is_yaml(serializer) && str_contains(path, STR("/~="));
	/* The format does not get to refuse keys, since make_keys_strings deals with them. */
	row.path = PATH_ROOT;
	obstacle = options->format->adapt(&row, &serializer->scratch);
	row.path = path;
	if (obstacle)
		return refuse_row(&row, obstacle, error);
	document_set_put(&serializer->documents, &row);
	return true;
}

static bool put_comment(struct serializer *serializer, struct row row, struct error *error)
{
	struct arena *arena = &serializer->documents.arena;
	const char *obstacle;

	row.value = str_trim(row.value);
	if (serializer->options->format->comments_are_foreign || row.value.len == 0)
		return true;
	obstacle = comment_check_text(row.value);
	if (obstacle)
		return refuse_row(&row, obstacle, error);
	row.file = arena_copy(arena, row.file);
	row.path = arena_copy(arena, row.path);
	row.value = arena_copy(arena, row.value);
	VEC_PUSH(serializer->comments, row);
	return true;
}

bool serialize_put(struct serializer *serializer, const struct row *row, struct error *error)
{
	if (row->type == TYPE_COMMENT)
		return put_comment(serializer, *row, error);
	return !type_is_data(row->type) || put_data(serializer, *row, error);
}

static int compare_to_tree(const void *row_pointer, const void *tree_pointer)
{
	const struct row *row = row_pointer;
	const struct tree *tree = *(struct tree *const *)tree_pointer;

	return position_compare((struct position){row->doc, row->new_doc},
				(struct position){tree->doc, tree->new_doc});
}

/* For a documents that is finished. NULL if the row's document or path is not in it. */
static struct node *node_of_row(const struct document_set *documents, const struct row *row)
{
	const struct document_file *file = table_find(&documents->by_name, row->file);
	struct tree **tree = file ? bsearch(row, file->docs.at, file->docs.count,
					    sizeof(struct tree *), compare_to_tree)
				  : NULL;

	return tree ? node_at((*tree)->root, row->path) : NULL;
}

/* A comment whose entry is not among the rows has gone with that entry. */
static void attach_comments(struct serializer *serializer)
{
	for (size_t i = 0; i < serializer->comments.count; i++) {
		const struct row *row = &serializer->comments.at[i];
		struct node *node = node_of_row(&serializer->documents, row);

		if (node)
			node_set_comment(&serializer->documents.arena, node, row->value);
	}
}

static bool make_key_string(struct arena *arena, struct node *child)
{
	struct buf segment = {0};
	bool has_twin;

	segment_encode(&segment, node_key_text(arena, child), false);
	has_twin = node_find(child->parent, buf_str(&segment));
	if (!has_twin)
		node_set_key(arena, child, buf_str(&segment));
	buf_free(&segment);
	return !has_twin;
}

/* Outside YAML, 200 and '200' are the same key. Returns a key that has such a twin, or NULL. */
static const struct node *make_keys_strings(struct arena *arena, struct node *node)
{
	VEC(struct node *) children = {0};
	const struct node *twin = NULL;

	FOR_CHILDREN (child, node) {
		if (!twin)
			twin = make_keys_strings(arena, child);
		if (!twin && segment_is_typed(node_key(child)) && !make_key_string(arena, child))
			twin = child;
		VEC_PUSH(children, child);
	}
	if (children.count)
		node_set_children(arena, node, children.at, children.count);
	free(children.at);
	return twin;
}

/* A collection at the root has no line of its own, so its comment goes above it. */
static void lift_root_comment(struct serializer *serializer, struct node *root)
{
	if (node_is_collection(root) && node_comment(root).len) {
		emit_comment(&serializer->text, node_comment(root));
		node_set_comment(&serializer->documents.arena, root, STR_NONE);
	}
}

/* One document at a time, so that a long stream is never held in parsed form. */
static bool confirm_document(struct serializer *serializer, const struct tree *tree,
			     struct error *error)
{
	const struct serialize_options *options = serializer->options;
	struct reparse reparse = {options->format, options->spelling.name, &serializer->parsed,
				  error};

	if (serializer->comments.count) {
		reparse.name = tree->file;
		serializer->parsed.wants_spans = true;
		return place_comments_in_new_text(&reparse, &serializer->document, &tree->root, 1);
	}
	return reparse.name.len == 0 ||
	       reparse_and_compare(&reparse, buf_str(&serializer->document), &tree->root, 1);
}

static bool separate(struct serializer *serializer, const struct tree *tree, struct error *error)
{
	const struct format *format = serializer->options->format;

	if (format->separator)
		buf_printf(&serializer->text, "%s\n", format->separator);
	return format != &toml_format ||
	       FAIL(error, tree->file, tree->root->line,
		    "this is a second document, and a TOML file holds one; choose one with tsvget "
		    "--where, or join files with tsvmerge");
}

/* A document may be huge, so it is copied only if some text comes before it. */
static void take_document(struct serializer *serializer)
{
	struct buf before = serializer->text;

	if (before.len) {
		buf_add(&serializer->text, buf_str(&serializer->document));
		return;
	}
	serializer->text = serializer->document;
	serializer->document = before;
}

static bool add_document(struct serializer *serializer, const struct tree *tree,
			 struct error *error)
{
	const struct serialize_options *options = serializer->options;
	const struct node *twin =
		serializer->has_typed_keys
			? make_keys_strings(&serializer->documents.arena, tree->root)
			: NULL;

	if (twin)
		return intent_refuse(twin, tree->file,
				     "the mapping also has this key as a string, and only YAML "
				     "tells the two apart",
				     error);
	lift_root_comment(serializer, tree->root);
	serializer->document.len = 0;
	if (!options->format->spell(&serializer->document, tree, &options->spelling, error) ||
	    !confirm_document(serializer, tree, error))
		return false;
	take_document(serializer);
	return true;
}

static bool can_fail_late(const struct serializer *serializer)
{
	const struct serialize_options *options = serializer->options;

	return options->format == &toml_format || options->spelling.name.len ||
	       serializer->comments.count || serializer->has_typed_keys;
}

static bool add_next_document(struct serializer *serializer, const struct tree *tree,
			      struct error *error)
{
	if (serializer->options->write_early && !can_fail_late(serializer)) {
		serializer->options->write_early(buf_str(&serializer->text));
		serializer->text.len = 0;
	}
	return separate(serializer, tree, error) && add_document(serializer, tree, error);
}

bool serialize_finish(struct serializer *serializer, struct error *error)
{
	struct document_set *documents = &serializer->documents;

	if (!document_set_finish(documents))
		return FAIL(error, buf_str(&documents->error.file), documents->error.line, "%s",
			    buf_cstr(&documents->error.message));
	attach_comments(serializer);
	emit_comment(&serializer->text, serializer->options->heading);
	for (size_t i = 0; i < documents->files.count; i++) {
		const struct document_file *file = documents->files.at[i];

		for (size_t k = 0; k < file->docs.count; k++)
			if (!(i || k ? add_next_document : add_document)(serializer,
									 file->docs.at[k], error))
				return false;
	}
	return true;
}

void serialize_free(struct serializer *serializer)
{
	buf_free(&serializer->text);
	document_set_free(&serializer->documents);
	free(serializer->comments.at);
	arena_free(&serializer->scratch);
	source_free(&serializer->parsed);
	buf_free(&serializer->document);
}

struct feed {
	struct serializer serializer;
	struct error *error;
	bool failed;
};

static void feed_row(void *context, const struct row *row)
{
	struct feed *feed = context;

	feed->failed = feed->failed || !serialize_put(&feed->serializer, row, feed->error);
}

bool serialize_tree(struct buf *out, const struct tree *tree,
		    const struct serialize_options *options, struct error *error)
{
	struct feed feed = {{options}, error};
	struct row_sink sink = {feed_row, &feed};
	bool ok;

	sink_enter_tree(&sink, tree);
	sink_node(&sink, tree->root);
	ok = !feed.failed && serialize_finish(&feed.serializer, error);
	if (ok)
		buf_add(out, buf_str(&feed.serializer.text));
	buf_free(&sink.path);
	serialize_free(&feed.serializer);
	return ok;
}
