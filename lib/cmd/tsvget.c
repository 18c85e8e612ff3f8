#include "cmd/tsvget.h"

#include <stdatomic.h>

#include "cli/input_documents.h"
#include "cli/input_files.h"
#include "cli/input_rows.h"
#include "cli/pattern_arguments.h"
#include "cli/stdout.h"
#include "model/flatten.h"
#include "model/row_sink.h"
#include "model/source_to_tree.h"
#include "model/unflatten.h"
#include "query/prefilter.h"
#include "query/row_selection.h"

struct tsvget_run {
	const struct tsvget_options *options;
	selector_list selectors;
	test_list where;
	atomic_bool matched;
};

/* What one thread works with. */
struct picker {
	struct tsvget_run *run;
	struct selection selection;
	struct turn *turn; /* where the output goes; NULL for stdout */
	struct arena arena;
	/* Lines of rows that are not data, which wait for their document: see release_held_rows. */
	struct buf held, held_longer;
	struct row_sink sink;
};

static void add_value(const struct tsvget_options *options, const struct row *row, struct buf *out,
		      struct error *error)
{
	if (type_is_collection(row->type) || !type_is_data(row->type))
		return;
	if (options->nul_separated && str_has(row->value, '\0')) {
		error_format(error, row->file, row->line,
			     "%.*s holds a NUL, which -0 would take for its end",
			     STR_ARG(row->path));
		return;
	}
	buf_add(out, row->value);
	buf_add_char(out, options->nul_separated ? '\0' : '\n');
}

static void report(const struct picker *picker, struct error *error)
{
	if (picker->turn)
		turn_wait(picker->turn);
	diag_report(error);
}

static void put_row(struct picker *picker, const struct row *row)
{
	const struct tsvget_options *options = picker->run->options;
	struct turn *turn = picker->turn;
	struct buf *out = turn ? &turn->text : &stdout_buffer;
	struct error error = {0};

	atomic_store_explicit(&picker->run->matched, true, memory_order_relaxed);
	if (options->values || options->nul_separated)
		add_value(options, row, out, &error);
	else
		row_add(out, row);
	if (error_is_set(&error))
		report(picker, &error);
	if (turn)
		turn_commit(turn);
	else
		stdout_commit();
}

static void pick_row(void *context, const struct row *row)
{
	struct picker *picker = context;

	if (selection_has(&picker->selection, row->path) != picker->run->options->invert)
		put_row(picker, row);
}

static bool may_pick(const struct picker *picker)
{
	return picker->run->options->invert || !selection_is_empty(&picker->selection);
}

static void hold_row(void *context, const struct row *row)
{
	struct picker *picker = context;

	row_add(&picker->held, row);
}

/* Picks among the lines. Those of another document than `tree` go to `later`, unless it is NULL. */
static void pick_held(struct picker *picker, struct buf *lines, const struct tree *tree,
		      struct buf *later)
{
	const struct selection *selection = &picker->selection;
	struct buf scratch = {0};
	struct error error = {0};
	struct row row;

	for (struct str rest = buf_str(lines);
	     rest.len && row_parse(&row, str_cut(&rest, '\n'), &scratch, &error);) {
		if (tree && tree_has_place_of(tree, &row))
			pick_row(picker, &row);
		else if (later)
			row_add(later, &row);
		else if (selection_has_untested(selection, row.path) !=
			 picker->run->options->invert)
			put_row(picker, &row);
	}
	lines->len = 0;
	buf_free(&scratch);
	error_free(&error);
}

/*
 * A document ends when the next one's first row of data comes, so a held row may belong to that
 * next one. If not to that either, its document has no data, and passes no test.
 */
static void release_held_rows(struct picker *picker, const struct tree *tree)
{
	pick_held(picker, &picker->held_longer, tree, NULL);
	pick_held(picker, &picker->held, tree, tree ? &picker->held_longer : NULL);
}

static bool enter_document(struct picker *picker, const struct tree *tree)
{
	struct error error = {0};

	if (selection_enter(&picker->selection, tree, &error))
		return true;
	report(picker, &error);
	return false;
}

static void pick_document(void *context, struct tree *tree, struct arena *unused)
{
	struct picker *picker = context;

	(void)unused;
	if (!enter_document(picker, tree))
		return;
	release_held_rows(picker, tree);
	sink_enter_tree(&picker->sink, tree);
	if (may_pick(picker))
		sink_node(&picker->sink, tree->root);
}

static void picker_start(struct picker *picker, struct tsvget_run *run)
{
	*picker = (struct picker){run, .sink = {pick_row, picker}};
	selection_init(&picker->selection, &run->selectors, &run->where);
}

static void picker_free(void *unused, void *state)
{
	struct picker *picker = state;

	(void)unused;
	selection_free(&picker->selection);
	arena_free(&picker->arena);
	buf_free(&picker->held);
	buf_free(&picker->held_longer);
	buf_free(&picker->sink.path);
}

static void select_in_rows(struct tsvget_run *run)
{
	struct picker picker;

	picker_start(&picker, run);
	if (selection_has_tests(&picker.selection))
		documents_read((arg_list){0},
			       &(struct document_handler){pick_document, hold_row, &picker});
	else
		rows_read_file("-", pick_row, &picker);
	release_held_rows(&picker, NULL);
	picker_free(NULL, &picker);
}

static bool file_may_match(void *context, struct str name, struct str text)
{
	const struct tsvget_run *run = context;

	(void)name;
	for (size_t i = 0; i < run->selectors.count; i++)
		if (prefilter_may_match(text, &run->selectors.at[i],
					run->selectors.at[i].steps.count))
			return prefilter_may_pass(text, &run->where);
	return false;
}

static void pick_in_file(void *context, void *state, const struct config *config, struct turn *turn)
{
	struct picker *picker = state;
	struct flattening flattening = {config->source, config->name, pick_row, picker};

	if (!picker->run)
		picker_start(picker, context);
	picker->turn = turn;
	for (uint32_t doc = config->first_doc; doc < config->end_doc; doc++) {
		if (selection_has_tests(&picker->selection)) {
			struct tree tree;

			arena_reset(&picker->arena);
			tree = source_to_tree(config->source, config->name, doc, &picker->arena);
			if (!enter_document(picker, &tree))
				continue;
		}
		if (may_pick(picker))
			flatten_documents(&flattening, doc, doc + 1);
	}
}

static void check_operands(const struct tsvget_options *options, const struct operands *operands)
{
	operands_check_in(operands);
	if (operands->own.count == 0 && options->where.count == 0)
		options_refuse("give at least one PATTERN");
	for (size_t i = 0; i < operands->own.count; i++) {
		const char *operand = operands->own.at[i];

		if (operand[0] != '/' && strcmp(operand, ".") != 0 && files_is_config(operand))
			options_refuse("'%s' is no pattern; files come after --in", operand);
	}
}

void tsvget_run(const struct tsvget_options *options, const struct operands *operands)
{
	static const char *root[] = {"."};
	struct tsvget_run run = {.options = options};

	if (options->values || options->nul_separated)
		diag_set_forwarding(NULL);
	check_operands(options, operands);
	selectors_from_arguments(&run.selectors,
				 operands->own.count ? operands->own : (arg_list){root, 1});
	tests_from_arguments(&run.where, options->where);
	if (options->in_files)
		files_run(&(struct file_job){.pace = PACE_BY_PARTS,
					     .context = &run,
					     .state_size = sizeof(struct picker),
					     .may_matter = options->invert ? NULL : file_may_match,
					     .handle = pick_in_file,
					     .release = picker_free},
			  operands->files);
	else
		select_in_rows(&run);
	diag_raise(run.matched ? STATUS_FINE : STATUS_FINDINGS);
	selectors_free(&run.selectors);
	tests_free(&run.where);
}
