#include "cmd/tsvmerge.h"

#include <unistd.h>

#include "cli/input.h"
#include "cli/row_output.h"
#include "cli/stdout.h"
#include "edit/settle.h"
#include "patch/draft_to_rows.h"
#include "query/merge_settings.h"

struct tsvmerge_run {
	const struct tsvmerge_options *options;
	struct arena arena;
	struct overlay overlay;
	struct tree base, result;
	const struct format *format; /* of the base, or NULL */
	struct buf requests;         /* the base's rows that are in no tree */
};

/* Such as a file of comments only, or what follows a last "---". */
static bool is_empty(const struct node *root)
{
	return root->type == TYPE_NULL;
}

static void take_base(void *context, struct tree *tree, struct arena *unused,
		      const struct config *config)
{
	struct tsvmerge_run *run = context;

	(void)unused;
	if (diag_status() != STATUS_FINE || (run->base.root && is_empty(tree->root)))
		return;
	if (run->base.root && !is_empty(run->base.root)) {
		diag_trouble(tree->file, tree->root->line,
			     "a second document; the base may have only one");
		return;
	}
	run->base = *tree;
	run->format = config ? config->format : format_of_name(tree->file);
}

static void keep_request(void *context, const struct row *row)
{
	struct tsvmerge_run *run = context;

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
	struct node *result = run->result.root;
	struct error error = {0};

	(void)unused;
	(void)config;
	if (diag_status() != STATUS_FINE || is_empty(tree->root))
		return;
	if (str_equal(tree->file, run->overlay.source)) {
		diag_trouble(tree->file, tree->root->line,
			     "a second document; a layer may have only one");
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

/* A row about nothing in the layer is one of a list of changes, and those are no layer. */
static void refuse_request(void *unused, const struct row *row)
{
	(void)unused;
	if (diag_status() == STATUS_FINE && row->type != TYPE_COMMENT &&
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
	if (!read_operand(operands.at[0],
			  &(struct input){run, .document = take_base, .row = keep_request,
					  .keep = &run->arena}))
		return false;
	if (!run->base.root)
		diag_die("the base has no data");
	run->result = run->base;
	run->result.root = overlay_copy(&run->overlay, run->base.root);
	for (size_t i = 1; i < operands.count; i++) {
		run->overlay.source = STR_NONE;
		if (!read_operand(operands.at[i], &(struct input){run, .document = take_layer,
								  .row = refuse_request}))
			return false;
	}
	return true;
}

static bool apply_settings(struct tsvmerge_run *run)
{
	const struct tsvmerge_options *options = run->options;
	struct error error = {0};
	struct settings settings = {&run->overlay, &run->result, run->format, &error};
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

static void explain(const struct tsvmerge_run *run, const struct node *node, struct buf *path)
{
	size_t length = path->len;

	if (!node_first(node)) {
		const struct str *source = overlay_source_of(&run->overlay, node);

		stdout_report(source ? *source : run->base.file, node->line, path_of(path));
	}
	FOR_CHILDREN (child, node) {
		path_push(path, node_key(child));
		explain(run, child, path);
		path->len = length;
	}
}

static void write_rows(struct tsvmerge_run *run, struct row_sink *sink)
{
	struct error error = {0};
	struct draft draft = {.name = run->base.file, .arena = &run->arena, .error = &error};
	struct node *root = draft_from_tree(&draft, run->base.root);

	stdout_write(buf_str(&run->requests));
	if (overlay_apply(&run->overlay, &draft, root, run->result.root) && draft_settle(&draft))
		draft_to_rows(sink, &draft, &run->base, root);
	else
		diag_report(&error);
	draft_free(&draft);
}

static void write_result(struct tsvmerge_run *run)
{
	struct row_sink sink = {.handle = row_write_handler};

	if (run->options->explain)
		explain(run, run->result.root, &sink.path);
	else
		write_rows(run, &sink);
	buf_free(&sink.path);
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
	run.overlay = (struct overlay){&run.arena, options->list_keys, options->null_deletes};
	if (read_files(&run, operands) && apply_settings(&run))
		write_result(&run);
	arena_free(&run.arena);
	buf_free(&run.requests);
}
