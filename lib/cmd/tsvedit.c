#include "cmd/tsvedit.h"

#include "cli/input_documents.h"
#include "cli/pattern_arguments.h"
#include "cli/row_output.h"
#include "cmd/misses.h"
#include "cmd/revise_files.h"
#include "query/edit_plan.h"
#include "query/pending.h"

struct row_revision {
	struct edit_plan plan;
	struct misses *misses;
	struct row_sink sink;
	node_list pending;
};

/* tsvpatch gets only what this program writes, so the edits of earlier filters must be in it. */
static void pass_pending_rows(struct row_revision *revision, const struct tree *tree)
{
	pending_find(tree, &revision->pending);
	for (size_t i = 0; i < revision->pending.count; i++) {
		const struct node *node = revision->pending.at[i];

		if (plan_removes(&revision->plan, node))
			continue;
		sink_enter_tree(&revision->sink, tree);
		node_add_path(&revision->sink.path, node);
		sink_row(&revision->sink, node_row(node));
	}
}

static void revise_document(void *context, struct tree *tree, struct arena *unused)
{
	struct row_revision *revision = context;
	struct misses *misses = revision->misses;
	struct error error = {0};

	(void)unused;
	if (!plan_make(&revision->plan, tree, &error)) {
		diag_report(&error);
		return;
	}
	pass_pending_rows(revision, tree);
	plan_write(&revision->plan, &revision->sink);
	for (size_t i = 0; i < misses->script->commands.count; i++)
		misses->matches[i] = revision->plan.matched[i];
	if (misses_first(misses))
		misses_offer_document(misses, tree);
}

static void pass_other_row(void *unused, const struct row *row)
{
	(void)unused;
	row_pass(row);
}

static void revise_rows(const struct tsvedit_options *options, struct misses *misses)
{
	struct row_revision revision = {.misses = misses, .sink.handle = row_write_handler};

	plan_init(&revision.plan, misses->script);
	documents_read((arg_list){0},
		       &(struct document_handler){revise_document, pass_other_row, &revision});
	if (!options->optional && diag_status() == STATUS_FINE)
		misses_report(misses, true);
	plan_free(&revision.plan);
	buf_free(&revision.sink.path);
	free(revision.pending.at);
}

static void check_options(const struct tsvedit_options *options, const struct operands *operands)
{
	const struct patch_options *patch = &options->patch;

	if (options->in_files)
		diag_set_forwarding(NULL);
	else if (patch->target.diff || patch->verbose || patch->target.change.follow_aliases)
		options_refuse("--%s needs --in", patch->target.diff ? "diff"
						  : patch->verbose   ? "verbose"
								     : "follow-aliases");
	operands_check_in(operands);
	if (operands->own.count == 0)
		options_refuse("give at least one EDIT");
}

void tsvedit_run(const struct tsvedit_options *options, const struct operands *operands)
{
	struct edit_script script = {0};
	struct error error = {0};
	struct misses misses;

	check_options(options, operands);
	tests_from_arguments(&script.where, options->where);
	if (!script_parse(&script, operands->own, &error))
		diag_die_of(&error);
	misses_init(&misses, &script);
	if (options->in_files)
		revise_files(&options->patch, options->optional, &misses, operands->files);
	else
		revise_rows(options, &misses);
	misses_free(&misses);
	script_free(&script);
}
