#include "edit/compose.h"

#include "edit/annotate.h"
#include "format/yaml/emit.h"
#include "model/number.h"
#include "model/sink.h"
#include "row/path.h"

static bool is_yaml(const struct composition *composition)
{
	return composition->options->format == &yaml_format;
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

static bool put_data(struct composition *composition, struct row row, struct error *error)
{
	const struct compose_options *options = composition->options;
	bool settles = !is_yaml(composition) || options->version != YAML_UNSTATED;
	struct str path = row.path;
	const char *obstacle;

	arena_reset(&composition->scratch);
	if (!scalar_check_row(&row, true, error) ||
	    (settles && !row.tag.len &&
	     !settle(&row, options->version, &composition->scratch, error)))
		return false;
	composition->has_typed_keys |= !is_yaml(composition) && str_contains(path, STR("/~="));
	/* The format does not get to refuse keys, since make_keys_strings deals with them. */
	row.path = PATH_ROOT;
	obstacle = options->format->adapt(&row, &composition->scratch);
	row.path = path;
	if (obstacle)
		return refuse_row(&row, obstacle, error);
	forest_put(&composition->forest, &row);
	return true;
}

static bool put_comment(struct composition *composition, struct row row, struct error *error)
{
	struct arena *arena = &composition->forest.arena;
	const char *obstacle;

	row.value = str_trim(row.value);
	if (composition->options->format->comments_are_foreign || row.value.len == 0)
		return true;
	obstacle = annotate_check(row.value);
	if (obstacle)
		return refuse_row(&row, obstacle, error);
	row.file = arena_copy(arena, row.file);
	row.path = arena_copy(arena, row.path);
	row.value = arena_copy(arena, row.value);
	VEC_PUSH(composition->comments, row);
	return true;
}

bool compose_put(struct composition *composition, const struct row *row, struct error *error)
{
	if (row->type == TYPE_COMMENT)
		return put_comment(composition, *row, error);
	return !type_is_data(row->type) || put_data(composition, *row, error);
}

static int compare_to_tree(const void *row_pointer, const void *tree_pointer)
{
	const struct row *row = row_pointer;
	const struct tree *tree = *(struct tree *const *)tree_pointer;

	return position_compare((struct position){row->doc, row->new_doc},
				(struct position){tree->doc, tree->new_doc});
}

/* For a forest that is finished. NULL if the row's document or path is not in it. */
static struct node *node_of_row(const struct forest *forest, const struct row *row)
{
	const struct forest_file *file = table_find(&forest->by_name, row->file);
	struct tree **tree = file ? bsearch(row, file->docs.at, file->docs.count,
					    sizeof(struct tree *), compare_to_tree)
				  : NULL;

	return tree ? node_at((*tree)->root, row->path) : NULL;
}

/* A comment whose entry is not among the rows has gone with that entry. */
static void attach_comments(struct composition *composition)
{
	for (size_t i = 0; i < composition->comments.count; i++) {
		const struct row *row = &composition->comments.at[i];
		struct node *node = node_of_row(&composition->forest, row);

		if (node)
			node_set_comment(&composition->forest.arena, node, row->value);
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
static void lift_root_comment(struct composition *composition, struct node *root)
{
	if (node_is_collection(root) && node_comment(root).len) {
		emit_comment(&composition->text, node_comment(root));
		node_set_comment(&composition->forest.arena, root, STR_NONE);
	}
}

/* One document at a time, so that a long stream is never held in parsed form. */
static bool confirm_document(struct composition *composition, const struct tree *tree,
			     struct error *error)
{
	const struct compose_options *options = composition->options;
	struct confirmation confirmation = {options->format, options->spelling.name,
					    &composition->parsed, error};

	if (composition->comments.count) {
		confirmation.name = tree->file;
		composition->parsed.wants_spans = true;
		return annotate_text(&confirmation, &composition->document, &tree->root, 1);
	}
	return confirmation.name.len == 0 ||
	       confirm_data(&confirmation, buf_str(&composition->document), &tree->root, 1);
}

static bool separate(struct composition *composition, const struct tree *tree, struct error *error)
{
	const struct format *format = composition->options->format;

	if (format->separator)
		buf_printf(&composition->text, "%s\n", format->separator);
	return format != &toml_format ||
	       FAIL(error, tree->file, tree->root->line,
		    "this is a second document, and a TOML file holds one; choose one with tsvget "
		    "--where, or join files with tsvmerge");
}

/* A document may be huge, so it is copied only if some text comes before it. */
static void take_document(struct composition *composition)
{
	struct buf before = composition->text;

	if (before.len) {
		buf_add(&composition->text, buf_str(&composition->document));
		return;
	}
	composition->text = composition->document;
	composition->document = before;
}

static bool add_document(struct composition *composition, const struct tree *tree,
			 struct error *error)
{
	const struct compose_options *options = composition->options;
	const struct node *twin =
		composition->has_typed_keys
			? make_keys_strings(&composition->forest.arena, tree->root)
			: NULL;

	if (twin)
		return intent_refuse(twin, tree->file,
				     "the mapping also has this key as a string, and only YAML "
				     "tells the two apart",
				     error);
	lift_root_comment(composition, tree->root);
	composition->document.len = 0;
	if (!options->format->spell(&composition->document, tree, &options->spelling, error) ||
	    !confirm_document(composition, tree, error))
		return false;
	take_document(composition);
	return true;
}

static bool can_fail_late(const struct composition *composition)
{
	const struct compose_options *options = composition->options;

	return options->format == &toml_format || options->spelling.name.len ||
	       composition->comments.count || composition->has_typed_keys;
}

static bool add_next_document(struct composition *composition, const struct tree *tree,
			      struct error *error)
{
	if (composition->options->write_early && !can_fail_late(composition)) {
		composition->options->write_early(buf_str(&composition->text));
		composition->text.len = 0;
	}
	return separate(composition, tree, error) && add_document(composition, tree, error);
}

bool compose_finish(struct composition *composition, struct error *error)
{
	struct forest *forest = &composition->forest;

	if (!forest_finish(forest))
		return FAIL(error, buf_str(&forest->error.file), forest->error.line, "%s",
			    buf_cstr(&forest->error.message));
	attach_comments(composition);
	emit_comment(&composition->text, composition->options->heading);
	for (size_t i = 0; i < forest->files.count; i++) {
		const struct forest_file *file = forest->files.at[i];

		for (size_t k = 0; k < file->docs.count; k++)
			if (!(i || k ? add_next_document : add_document)(composition,
									 file->docs.at[k], error))
				return false;
	}
	return true;
}

void compose_free(struct composition *composition)
{
	buf_free(&composition->text);
	forest_free(&composition->forest);
	free(composition->comments.at);
	arena_free(&composition->scratch);
	source_free(&composition->parsed);
	buf_free(&composition->document);
}

struct feed {
	struct composition composition;
	struct error *error;
	bool failed;
};

static void feed_row(void *context, const struct row *row)
{
	struct feed *feed = context;

	feed->failed = feed->failed || !compose_put(&feed->composition, row, feed->error);
}

bool compose_tree(struct buf *out, const struct tree *tree, const struct compose_options *options,
		  struct error *error)
{
	struct feed feed = {{options}, error};
	struct row_sink sink = {feed_row, &feed};
	bool ok;

	sink_enter_tree(&sink, tree);
	sink_node(&sink, tree->root);
	ok = !feed.failed && compose_finish(&feed.composition, error);
	if (ok)
		buf_add(out, buf_str(&feed.composition.text));
	buf_free(&sink.path);
	compose_free(&feed.composition);
	return ok;
}
