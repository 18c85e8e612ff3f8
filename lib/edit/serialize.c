#include "edit/serialize.h"

#include "diff/translate.h"
#include "edit/place_comments.h"
#include "model/comment_lines.h"
#include "model/number.h"
#include "model/row_sink.h"
#include "model/source_to_tree.h"
#include "row/path.h"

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

/* The new value lasts until the next call. */
static bool adapt(struct serializer *serializer, struct row *row, struct error *error)
{
	const struct serialize_options *options = serializer->options;
	bool settles = !options->format->bare_values || options->version != YAML_UNSTATED;
	struct str path = row->path;
	const char *obstacle;

	arena_reset(&serializer->scratch);
	if (!scalar_check_row(row, true, error) ||
	    (settles && !row->tag.len &&
	     !settle(row, options->version, &serializer->scratch, error)))
		return false;
	/* The format does not get to refuse keys, since translate_keys deals with them. */
	row->path = PATH_ROOT;
	obstacle = options->format->adapt(row, &serializer->scratch);
	row->path = path;
	return !obstacle || refuse_row(row, obstacle, error);
}

static bool put_data(struct serializer *serializer, struct row row, struct error *error)
{
	if (!adapt(serializer, &row, error))
		return false;
	serializer->has_typed_keys |=
		!serializer->options->format->typed_keys && str_contains(row.path, STR("/~="));
	document_set_put(&serializer->documents, &row);
	return true;
}

static bool put_comment(struct serializer *serializer, struct row row, struct error *error)
{
	const char *obstacle;

	row.value = comment_trim(row.type, row.value);
	if (serializer->options->format->comments_are_foreign || row.value.len == 0)
		return true;
	obstacle = comment_check(row.type, row.value);
	if (obstacle)
		return refuse_row(&row, obstacle, error);
	serializer->has_comments = true;
	document_set_put(&serializer->documents, &row);
	return true;
}

bool serialize_put(struct serializer *serializer, const struct row *row, struct error *error)
{
	if (type_is_data(row->type))
		return put_data(serializer, *row, error);
	if (type_is_comment(row->type))
		return put_comment(serializer, *row, error);
	document_set_put(&serializer->documents, row);
	return true;
}

struct source_adapter {
	struct serializer *serializer;
	bool failed;
};

/* Every format takes a string and a collection as they are, unless they have a tag. */
static void adapt_node(void *context, struct node *node, const struct child *child, bool is_copy)
{
	struct source_adapter *adapter = context;
	struct serializer *serializer = adapter->serializer;
	struct error ignored = {0};
	struct row row;

	(void)child;
	(void)is_copy;
	if (segment_is_typed(node_key(node)) && !serializer->options->format->typed_keys)
		serializer->has_typed_keys = true;
	if ((node->type == TYPE_STR || node_is_collection(node)) && !node_tag(node).len)
		return;
	row = node_row(node);
	if (!adapt(serializer, &row, &ignored)) {
		adapter->failed = true;
		error_free(&ignored);
	} else if (row.type != node->type || !str_equal(row.value, node_value(node))) {
		node_assign(&serializer->documents.arena, node, &row);
	}
}

bool serialize_put_source(struct serializer *serializer, const struct source *source,
			  struct str name)
{
	struct source_adapter adapter = {serializer};
	struct tree_conversion conversion = {source, &serializer->documents.arena,
					     .note = adapt_node, .context = &adapter,
					     .skips_identities = true};

	for (uint32_t doc = 0; doc < source->docs.count && !adapter.failed; doc++) {
		struct node *root = source_item_to_tree(&conversion, source->docs.at[doc].root);

		document_set_add(&serializer->documents, &(struct tree){name, doc, .root = root});
	}
	return source->docs.count && !adapter.failed;
}

/* A collection at the root has no line of its own, so its comment goes above it. */
static void lift_root_comment(struct serializer *serializer, struct node *root)
{
	if (node_is_collection(root) && node_comment(root).len) {
		format_add_comment(serializer->options->format, &serializer->text,
				   node_comment(root));
		node_set_comment(&serializer->documents.arena, root, STR_NONE);
	}
}

/* One document at a time, so that a long stream is never held in parsed form. */
static bool confirm_document(struct serializer *serializer, const struct tree *tree,
			     struct error *error)
{
	const struct serialize_options *options = serializer->options;
	struct reparse reparse = {options->format, options->target.name, &serializer->parsed,
				  error};

	if (serializer->has_comments) {
		reparse.name = tree->file;
		serializer->parsed.wants_spans = true;
		return place_comments_in_new_text(&reparse, &serializer->document, &tree->root, 1);
	}
	return reparse.name.len == 0 ||
	       reparse_and_compare(&reparse, buf_str(&serializer->document), &tree->root, 1);
}

static bool has_lines_above(const struct node *root)
{
	return node_comment_of(root, TYPE_ABOVE).len || node_comment_of(root, TYPE_DETACHED).len;
}

/* Comments stand on both sides of the separator, so it must be in the text that gets them. */
static bool separate(struct serializer *serializer, const struct tree *tree, struct error *error)
{
	const struct format *format = serializer->options->format;

	if (format->separator)
		buf_printf(serializer->has_comments ? &serializer->document : &serializer->text,
			   "%s\n", format->separator);
	return !format->root_is_table ||
	       FAIL(error, tree->file, tree->root->line,
		    "this is a second document, and a %s file holds one; choose one with tsvget "
		    "--where, or join files with tsvmerge",
		    format->name);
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
	const struct node *twin = serializer->has_typed_keys
					  ? translate_keys(&serializer->documents.arena, tree->root)
					  : NULL;

	if (twin)
		return intent_refuse(twin, tree->file,
				     "the mapping also has this key as a string, and only YAML "
				     "tells the two apart",
				     error);
	lift_root_comment(serializer, tree->root);
	/* Only a separator parts the header from other comments before the first entry. */
	if (options->format->separator && !serializer->document.len &&
	    has_lines_above(tree->root) && node_first(tree->root) &&
	    node_comment_of(node_first(tree->root), TYPE_DETACHED).len)
		buf_printf(&serializer->document, "%s\n", options->format->separator);
	if (!options->format->emit(&serializer->document, tree, &options->target, error) ||
	    !confirm_document(serializer, tree, error))
		return false;
	take_document(serializer);
	serializer->document.len = 0;
	return true;
}

static bool can_fail_late(const struct serializer *serializer)
{
	const struct serialize_options *options = serializer->options;

	return options->format->root_is_table || options->target.name.len ||
	       serializer->has_comments || serializer->has_typed_keys;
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
	const struct format *format = serializer->options->format;
	size_t count = 0;

	if (!document_set_finish(documents))
		return FAIL(error, buf_str(&documents->error.file), documents->error.line, "%s",
			    buf_cstr(&documents->error.message));
	format_add_comment(serializer->options->format, &serializer->text,
			   serializer->options->heading);
	for (size_t i = 0; i < documents->files.count; i++) {
		const struct document_file *file = documents->files.at[i];

		for (size_t k = 0; k < file->docs.count; k++)
			if (!(count++ ? add_next_document : add_document)(serializer,
									  file->docs.at[k], error))
				return false;
	}
	if (documents->files.count == 0)
		return FAIL(error, STR_NONE, 0, "%s", "none of the rows holds data");
	return count || format->separator || format->one_line ||
	       FAIL(error, documents->files.at[0]->name, 0,
		    "the rows leave no document, and a %s file needs one", format->name);
}

void serialize_free(struct serializer *serializer)
{
	buf_free(&serializer->text);
	document_set_free(&serializer->documents);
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
