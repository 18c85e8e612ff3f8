#include "cmd/tsvmerge.h"

#include <unistd.h>

#include "cli/input.h"
#include "cli/pattern_arguments.h"
#include "cli/row_output.h"
#include "cli/stdout.h"
#include "edit/settle.h"
#include "model/tree_stamps.h"
#include "patch/draft_to_rows.h"
#include "query/merge_settings.h"

struct tsvmerge_run {
	const struct tsvmerge_options *options;
	struct arena arena;
	struct overlay overlay;
	struct criteria document_criteria;
	merged_documents documents;
	struct position end; /* past the last document that the base was seen to have */
	struct buf requests; /* the base's rows that are in no tree */
	node_list layer;     /* with --doc-key: the documents of the file at hand */
};

/* Such as a file of comments only, or what follows a last "---". */
static bool is_empty(const struct node *root)
{
	return root->type == TYPE_NULL;
}

static bool merges_streams(const struct tsvmerge_run *run)
{
	return run->options->document_keys.count > 0;
}

/* The rows of an earlier filter may add documents too, and ours go after those. */
static void note_position(struct tsvmerge_run *run, uint32_t doc, uint32_t new_doc)
{
	struct position end = {doc + !new_doc, new_doc};

	if (end.index > run->end.index || (end.index == run->end.index && end.rank > run->end.rank))
		run->end = end;
}

/* An empty document is kept only as long as there is no other, for the layers to fill. */
static void take_base(void *context, struct tree *tree, struct arena *unused,
		      const struct config *config)
{
	struct tsvmerge_run *run = context;
	struct merged_document document = {
		*tree, config ? config->format : format_of_name(tree->file), tree->root};

	(void)unused;
	note_position(run, tree->doc, tree->new_doc);
	if (diag_status() != STATUS_FINE || (run->documents.count && is_empty(tree->root)))
		return;
	if (run->documents.count && is_empty(run->documents.at[0].original))
		run->documents.count = 0;
	if (run->documents.count && !merges_streams(run)) {
		diag_trouble(tree->file, tree->root->line,
			     "a second document; without --doc-key, the base may have only one");
		return;
	}
	document.result.root = overlay_copy(&run->overlay, tree->root);
	VEC_PUSH(run->documents, document);
}

static void keep_request(void *context, const struct row *row)
{
	struct tsvmerge_run *run = context;

	note_position(run, row->doc, row->new_doc);
	row_add(&run->requests, row);
}

static const char *kind_of(const struct node *node)
{
	return node->type == TYPE_MAP ? "mapping" : node->type == TYPE_SEQ ? "sequence" : "scalar";
}

/* A file of the wrong kind, such as .env, may well parse as one scalar. It must not replace all. */
static void take_layer(void *context, struct tree *tree, struct arena *unused,
		       const struct config *config)
{
	struct tsvmerge_run *run = context;
	struct node *result = run->documents.at[0].result.root;
	struct error error = {0};

	(void)unused;
	(void)config;
	if (diag_status() != STATUS_FINE || is_empty(tree->root))
		return;
	if (str_equal(tree->file, run->overlay.source)) {
		diag_trouble(tree->file, tree->root->line,
			     "a second document; without --doc-key, a layer may have only one");
	} else if (!is_empty(result) && strcmp(kind_of(result), kind_of(tree->root)) != 0) {
		diag_trouble(tree->file, tree->root->line,
			     "this layer is a %s, and the base is a %s", kind_of(tree->root),
			     kind_of(result));
	} else {
		run->overlay.source = arena_copy(&run->arena, tree->file);
		if (!overlay_merge(&run->overlay, result, tree->root, &error))
			diag_report(&error);
	}
}

static void add_document(struct tsvmerge_run *run, struct node *root)
{
	struct merged_document first = run->documents.at[0];

	if (is_empty(first.result.root)) {
		run->documents.at[0].result.root = root;
	} else if (!str_equal(first.result.file,
			      run->documents.at[run->documents.count - 1].result.file)) {
		diag_trouble(
			run->overlay.source, root->line,
			"this document is new, and the base has several files that could take it");
	} else {
		struct tree tree = {first.result.file, run->end.index, ++run->end.rank, root};

		VEC_PUSH(run->documents, (struct merged_document){tree, first.format});
	}
}

static void merge_stream(struct tsvmerge_run *run)
{
	struct error error = {0};
	node_list roots = {0};
	size_t known = run->documents.count;

	for (size_t i = 0; i < known; i++)
		VEC_PUSH(roots, run->documents.at[i].result.root);
	if (diag_status() == STATUS_FINE &&
	    !overlay_merge_documents(&run->overlay, &run->document_criteria, &roots, &run->layer,
				     &error))
		diag_report(&error);
	for (size_t i = known; i < roots.count && diag_status() == STATUS_FINE; i++)
		add_document(run, roots.at[i]);
	run->layer.count = 0;
	free(roots.at);
}

static void take_layer_document(void *context, struct tree *tree, struct arena *unused,
				const struct config *config)
{
	struct tsvmerge_run *run = context;

	(void)unused;
	(void)config;
	if (run->layer.count && !str_equal(tree->file, run->overlay.source))
		merge_stream(run);
	run->overlay.source = tree->file;
	if (!is_empty(tree->root))
		VEC_PUSH(run->layer, tree->root);
}

/* A row about nothing in the layer is one of a list of changes, and those are no layer. */
static void refuse_request(void *unused, const struct row *row)
{
	(void)unused;
	if (diag_status() == STATUS_FINE && !type_is_comment(row->type) &&
	    !str_equal(row->path, PATH_ROOT))
		diag_trouble(row->file, row->line,
			     "%.*s: the layer has no such path for its %s row", STR_ARG(row->path),
			     type_name(row->type).ptr);
}

/* An input without a row most likely comes from a program that has died. */
static bool read_operand(const char *operand, const struct input *input)
{
	if (input_read_operand(input, operand) == 0 && diag_status() == STATUS_FINE)
		diag_trouble(str_from(operand), 0, "there are no rows");
	return diag_status() == STATUS_FINE;
}

static bool read_files(struct tsvmerge_run *run, arg_list operands)
{
	struct input layer = {run, .document = take_layer, .row = refuse_request};
	struct input stream = {run, .document = take_layer_document, .row = refuse_request,
			       .keep = &run->arena};

	if (!read_operand(operands.at[0],
			  &(struct input){run, .document = take_base, .row = keep_request,
					  .keep = &run->arena}))
		return false;
	if (!run->documents.count)
		diag_die("the base has no data");
	for (size_t i = 1; i < operands.count; i++) {
		run->overlay.source = STR_NONE;
		if (read_operand(operands.at[i], merges_streams(run) ? &stream : &layer) &&
		    run->layer.count)
			merge_stream(run);
		if (diag_status() != STATUS_FINE)
			return false;
	}
	return true;
}

static bool apply_settings(struct tsvmerge_run *run)
{
	const struct tsvmerge_options *options = run->options;
	struct error error = {0};
	struct settings settings = {&run->overlay, &run->documents, &error};
	bool ok = true;

	for (size_t i = 0; ok && i < options->prefixes.count; i++)
		ok = settings_from_environment(&settings, str_from(options->prefixes.at[i]),
					       environ);
	for (size_t i = 0; ok && i < options->assignments.count; i += 2)
		ok = settings_assign(&settings, str_from(options->assignments.at[i]),
				     str_from(options->assignments.at[i + 1]));
	if (!ok)
		diag_report(&error);
	return ok;
}

static void explain(const struct tsvmerge_run *run, struct str file, const struct node *node,
		    struct buf *path)
{
	size_t length = path->len;

	if (!node_first(node)) {
		const struct str *source = overlay_source_of(&run->overlay, node);

		stdout_report(source ? *source : file, node->line, path_of(path));
	}
	FOR_CHILDREN (child, node) {
		path_push(path, node_key(child));
		explain(run, file, child, path);
		path->len = length;
	}
}

static void write_changed(struct tsvmerge_run *run, const struct merged_document *document,
			  struct row_sink *sink)
{
	struct error error = {0};
	struct tree base = document->result;
	struct arena arena = {0};
	struct draft draft = {.name = base.file, .arena = &arena, .error = &error};
	struct node *root = draft_from_tree(&draft, document->original);

	base.root = document->original;
	if (overlay_apply(&run->overlay, &draft, root, document->result.root) &&
	    draft_settle(&draft))
		draft_to_rows(sink, &draft, &base, root);
	else
		diag_report(&error);
	draft_free(&draft);
	arena_free(&arena);
}

static void write_result(struct tsvmerge_run *run)
{
	struct row_sink sink = {.handle = row_write_handler};

	if (!run->options->explain)
		stdout_write(buf_str(&run->requests));
	for (size_t i = 0; i < run->documents.count; i++) {
		const struct merged_document *document = &run->documents.at[i];

		if (run->options->explain) {
			explain(run, document->result.file, document->result.root, &sink.path);
		} else if (document->original) {
			write_changed(run, document, &sink);
		} else {
			sink_enter_tree(&sink, &document->result);
			sink_new_node(&sink, document->result.root,
				      stamp_for_new_document(run->end.index));
		}
	}
	buf_free(&sink.path);
}

static void parse_keys(struct tsvmerge_run *run)
{
	const struct tsvmerge_options *options = run->options;

	for (size_t i = 0; i < options->list_keys.count; i++) {
		VEC_PUSH(run->overlay.list_keys, (struct criteria){0});
		item_key_from_argument(&run->overlay.list_keys.at[i].key, "--list-key",
				       options->list_keys.at[i]);
	}
	for (size_t i = 0; i < options->document_keys.count; i++)
		item_key_from_argument(&run->document_criteria.key, "--doc-key",
				       options->document_keys.at[i]);
}

void tsvmerge_run(const struct tsvmerge_options *options, arg_list operands)
{
	struct tsvmerge_run run = {.options = options};

	if (options->explain)
		diag_set_forwarding(NULL);
	if (operands.count == 0)
		options_refuse("give a BASE");
	for (size_t i = 0; i < options->prefixes.count; i++)
		if (!options->prefixes.at[i][0])
			options_refuse("--env needs a PREFIX that is not empty");
	run.overlay = (struct overlay){&run.arena, .null_deletes = options->null_deletes};
	parse_keys(&run);
	if (read_files(&run, operands) && apply_settings(&run))
		write_result(&run);
	for (size_t i = 0; i < run.overlay.list_keys.count; i++)
		criteria_free(&run.overlay.list_keys.at[i]);
	free(run.overlay.list_keys.at);
	criteria_free(&run.document_criteria);
	free(run.documents.at);
	free(run.layer.at);
	arena_free(&run.arena);
	buf_free(&run.requests);
}
