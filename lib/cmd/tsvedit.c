#include "cmd/tsvedit.h"

#include <unistd.h>

#include "cli/pattern_arguments.h"
#include "cli/row_output.h"
#include "cli/unmatched_patterns.h"
#include "edit/settle.h"
#include "patch/draft_to_rows.h"
#include "query/apply_script.h"
#include "query/parse_script.h"
#include "query/typed_value.h"

struct tsvedit {
	const struct tsvedit_options *options;
	struct edit_script script;
	bool is_filter; /* it reads standard input alone, and may so get rows */
	struct transaction transaction;
	bool has_rows, is_committing, has_noted_comments;
	struct unmatched_patterns unmatched;

	pthread_mutex_t mutex; /* guards the rest */
	unsigned *typings;     /* for each edit, from all files */
};

struct script_file {
	struct edited_file edited;
	struct edit_outcome outcomes[]; /* for each edit */
};

static bool file_may_match(void *context, struct str name, const struct file *file)
{
	struct tsvedit *run = context;

	if (script_may_match(&run->script, buf_str(&file->text)) ||
	    negated_paths_may_be_in(&run->unmatched.negated, buf_str(&file->text)))
		return true;
	unmatched_offer_file(&run->unmatched, name);
	return false;
}

static void count_matches(struct tsvedit *run, const struct edit_outcome *outcomes, bool takes_back)
{
	pthread_mutex_lock(&run->mutex);
	for (size_t i = 0; i < run->script.commands.count; i++) {
		if (outcomes[i].has_matched)
			run->unmatched.patterns.at[i].matches += takes_back ? (size_t)-1 : 1;
		run->typings[i] |= outcomes[i].typings;
	}
	pthread_mutex_unlock(&run->mutex);
}

/* Only when all files have been seen is it known whether an edit would write two types. */
static bool check_typings(const struct tsvedit *run, struct error *error)
{
	for (size_t i = 0; i < run->script.commands.count; i++) {
		const struct edit_command *command = &run->script.commands.at[i];

		if (!typed_value_check_typings(command->text, run->typings[i], error))
			return FAIL(error, STR_NONE, 0, "%.*s %.*s: %.*s", STR_ARG(command->name),
				    STR_ARG(command->selector.text),
				    STR_ARG(buf_str(&error->message)));
	}
	return true;
}

/* A negated test's path may be one that an edit replaces, or one that it adds. */
static bool apply_to_document(struct tsvedit *run, struct draft *draft, struct tree tree,
			      struct node *root, struct edit_outcome *outcomes)
{
	tree.root = root;
	negated_paths_search(&run->unmatched.negated, &tree);
	if (!script_apply(&run->script, draft, &tree, outcomes))
		return false;
	negated_paths_search(&run->unmatched.negated, &tree);
	return true;
}

static bool apply_to_draft(void *context, void *state, struct edited_file *edited,
			   struct draft *draft)
{
	struct tsvedit *run = context;
	struct edit_outcome *outcomes = ((struct script_file *)edited)->outcomes;
	const struct selector *lost;
	bool ok;

	(void)state;
	count_matches(run, outcomes, true);
	memset(outcomes, 0, run->script.commands.count * sizeof(struct edit_outcome));
	ok = script_move_documents(&run->script, draft, outcomes);
	for (size_t doc = 0; ok && doc < draft_count_documents(draft); doc++) {
		ok = apply_to_document(run, draft, (struct tree){draft->name},
				       draft_root(draft, doc), outcomes);
		draft_forget_untouched(draft, doc);
	}
	count_matches(run, outcomes, false);
	ok = ok && (!run->is_committing || check_typings(run, draft->error));
	if (!ok || !run->is_committing || run->options->optional)
		return ok;
	lost = unmatched_first(&run->unmatched);
	return !lost || FAIL(draft->error, draft->name, 0,
			     "'%.*s' no longer matches, as the file has just been changed",
			     STR_ARG(lost->text));
}

static void edit_config(void *context, void *workspace, const struct config *config,
			struct task_output *output)
{
	struct tsvedit *run = context;

	transaction_take(&run->transaction, workspace, config, output->task.number, NULL);
	unmatched_offer_config(&run->unmatched, config);
}

static void release_workspace(void *unused, void *workspace)
{
	(void)unused;
	workspace_free(workspace);
}

static void note_comments_left(struct tsvedit *run, const struct edit_outcome *outcomes)
{
	for (size_t i = 0; i < run->script.commands.count && !run->has_noted_comments; i++) {
		if (!outcomes[i].has_matched || !outcomes[i].leaves_comments)
			continue;
		diag_note(
			STR_NONE, 0,
			"%.*s: in rows, a value leaves behind its quotes and any comment that has "
			"no row; use --in to keep them",
			STR_ARG(run->script.commands.at[i].name));
		run->has_noted_comments = true;
	}
}

static void edit_rows(void *context, struct tree *tree, struct arena *arena,
		      const struct config *unused)
{
	struct tsvedit *run = context;
	struct edit_outcome *outcomes =
		arena_zeroed(arena, run->script.commands.count * sizeof(struct edit_outcome));
	struct row_sink sink = {.handle = row_write_handler};
	struct error error = {0};
	struct draft draft = {&run->options->writing.draft, tree->file, format_of_name(tree->file),
			      .arena = arena, .error = &error};
	struct node *root = draft_from_tree(&draft, tree->root);

	(void)unused;
	run->has_rows = true;
	if (apply_to_document(run, &draft, *tree, root, outcomes) && draft_settle(&draft))
		draft_to_rows(&sink, &draft, tree, root);
	else
		diag_report(&error);
	if (diag_status() == STATUS_FINE)
		note_comments_left(run, outcomes);
	count_matches(run, outcomes, false);
	unmatched_offer_document(&run->unmatched, tree);
	draft_free(&draft);
	buf_free(&sink.path);
}

static void pass_other_row(void *unused, const struct row *row)
{
	(void)unused;
	row_pass(row);
}

/* Reports each copy whose FROM is not in the file of --from. False if there is none. */
static bool report_missing_sources(const struct tsvedit *run, bool writes_rows)
{
	const struct copy_file *from = &run->script.from;
	struct unmatched_patterns unmatched;
	test_list no_tests = {0};
	bool lacks;

	unmatched_start(&unmatched, &no_tests, false);
	for (size_t i = 0; run->options->from && i < run->script.commands.count; i++) {
		const struct edit_command *command = &run->script.commands.at[i];

		if (command->verb == VERB_COPY && !command->sources.all.first)
			unmatched_add(&unmatched, &command->selector);
	}
	lacks = unmatched.patterns.count > 0;
	for (size_t doc = 0; lacks && doc < from->roots.count; doc++)
		unmatched_offer_document(&unmatched,
					 &(struct tree){from->name, .root = from->roots.at[doc]});
	if (lacks) {
		unmatched_report(&unmatched, false, writes_rows);
		diag_note(from->name, 0, "with --from, FROM is looked up in this file");
	}
	unmatched_free(&unmatched);
	return lacks;
}

static bool has_unmatched_pattern(const struct tsvedit *run)
{
	return unmatched_has_false_matches(&run->unmatched) ||
	       (!run->options->optional && unmatched_first(&run->unmatched));
}

/* The causes that the pattern's own message cannot know. */
static void explain_unmatched(const struct tsvedit *run, bool writes_rows)
{
	const struct edit_command *commands = run->script.commands.at;
	bool follows_rename = false;
	size_t i = 0;

	if (writes_rows && !run->has_rows)
		diag_note(STR_NONE, 0, "standard input holds no data; files come after --in");
	for (; i < run->script.commands.count && run->unmatched.patterns.at[i].matches; i++)
		follows_rename |= commands[i].verb == VERB_RENAME;
	if (i == run->script.commands.count || run->options->optional)
		return;
	if (follows_rename)
		diag_note(STR_NONE, 0, "after a rename, patterns still name the old key");
}

/* Other trouble explains a pattern that matches nothing, and is then reported alone. */
static void finish(void *context, arg_list hidden_directories)
{
	struct tsvedit *run = context;
	bool writes_rows = run->is_filter && run->transaction.files.count == 0;
	bool is_fine = diag_status() == STATUS_FINE && !run->transaction.has_failed;
	struct error error = {0};

	if (is_fine && !check_typings(run, &error)) {
		diag_report(&error);
	} else if (is_fine && has_unmatched_pattern(run)) {
		if (!report_missing_sources(run, writes_rows))
			unmatched_report(&run->unmatched, run->options->optional, writes_rows);
		explain_unmatched(run, writes_rows);
		unmatched_name_hidden(hidden_directories);
	} else if (!writes_rows) {
		run->is_committing = true;
		transaction_commit(&run->transaction);
	}
}

static void check_options(const struct tsvedit_options *options, const struct operands *operands)
{
	const struct transaction_options *writing = &options->writing;

	if (!options->in_files && writing->verbose)
		options_refuse("--verbose needs --in");
	if (writing->diff && writing->to_stdout)
		options_refuse("give --diff or --stdout, not both");
	operands_check_in(operands);
	if (operands->own.count == 0)
		options_refuse("give at least one EDIT%s",
			       operands->files.count > 1 ? ", before --in" : "");
}

/* An empty shell variable without quotes would make `set /a $A --diff` write that word. */
static void check_arguments(const struct edit_script *script, const struct program *program)
{
	for (size_t i = 0; i < script->commands.count; i++) {
		const struct edit_command *command = &script->commands.at[i];
		struct str name = command->name;
		struct str verb = str_cut(&name, ':');

		if (!str_is(name, "str") && options_has_long(program, command->last_argument))
			diag_die("'%.*s' is an option; if a value is missing before it, write an "
				 "empty one as '', and to have it as the value, use %.*s:str",
				 STR_ARG(command->last_argument), STR_ARG(verb));
	}
}

static void read_input(struct tsvedit *run, arg_list files)
{
	const struct transaction_options *writing = &run->options->writing;
	bool takes_rows = run->is_filter && !writing->diff && !writing->to_stdout &&
			  !writing->draft.follow_aliases;

	input_read(&(struct input){.context = run,
				   .config = edit_config,
				   .state_size = sizeof(struct workspace),
				   .release = release_workspace,
				   .document = takes_rows ? edit_rows : NULL,
				   .row = takes_rows ? pass_other_row : NULL,
				   .expects_config = run->options->in_files,
				   .wants_spans = true,
				   .writes_text = true,
				   .may_matter = writing->to_stdout ? NULL : file_may_match,
				   .finish = finish},
		   files);
}

/* Whatever follows in the pipe expects text if text came in, and could do nothing with a row. */
static void forward_unless_text(struct str file, uint32_t line, struct str message)
{
	if (!isatty(STDOUT_FILENO) && !input_stdin_holds_config())
		row_write_error(file, 0, line, message);
}

const struct error_forwarding *tsvedit_early_forwarding(char **argv)
{
	static struct error_forwarding forwarding;

	for (; *argv; argv++)
		if (strcmp(*argv, "--in") == 0 && !(argv[1] && strcmp(argv[1], "-") == 0))
			return NULL;
	forwarding = forward_as_error_rows;
	forwarding.write = forward_unless_text;
	return &forwarding;
}

static void parse_edits(struct tsvedit *run, const struct operands *operands)
{
	struct error error = {0};

	tests_from_arguments(&run->script.where, run->options->where);
	run->script.from_name = run->options->from;
	run->script.is_sorted = run->options->sorted;
	run->script.stdin_is_taken = !run->options->in_files;
	for (size_t i = 0; i < operands->files.count; i++)
		run->script.stdin_is_taken |= strcmp(operands->files.at[i], "-") == 0;
	if (!script_parse(&run->script, operands->own, &error))
		diag_die_of(&error);
	check_arguments(&run->script, operands->program);
	diag_set_forwarding(run->is_filter ? &forward_as_error_rows : NULL);
}

/* In --where '!tags' rename /tag tags, the key that is nearly the same is no sign of a slip. */
static bool may_rename(const struct edit_script *script)
{
	for (size_t i = 0; i < script->commands.count; i++)
		if (script->commands.at[i].verb == VERB_RENAME ||
		    script->commands.at[i].verb == VERB_MOVE)
			return true;
	return false;
}

static void watch_patterns(struct tsvedit *run)
{
	unmatched_start(&run->unmatched, &run->script.where, !may_rename(&run->script));
	for (size_t i = 0; i < run->script.commands.count; i++) {
		const struct edit_command *command = &run->script.commands.at[i];
		bool watches_target =
			run->options->from && command->verb == VERB_COPY && !command->is_relative;
		struct buf *condition =
			&unmatched_add(&run->unmatched,
				       watches_target ? &command->second : &command->selector)
				 ->condition;

		if (!watches_target &&
		    (command->selector.steps.count || edit_has(command, TAKES_TARGET)))
			negated_paths_add_operand(&run->unmatched.negated, &command->selector,
						  &command->second);
		if (run->options->from && command->verb == VERB_COPY)
			buf_printf(condition, " that %s has a value for", run->options->from);
		else if (command->verb == VERB_SUB)
			buf_printf(condition, " in which '%.*s' is found", STR_ARG(command->text));
		else if (command->verb == VERB_SORT_BY)
			buf_printf(condition, " whose children have '%.*s'",
				   STR_ARG(command->text));
		else if (edit_has(command, TAKES_PATH))
			buf_printf(condition, " that has the sibling '%.*s'",
				   STR_ARG(command->text));
		else if (edit_has(command, TAKES_TARGET))
			buf_printf(condition, " that has a place at '%.*s'",
				   STR_ARG(command->text));
		else
			buf_printf(condition, " that %.*s can work on", STR_ARG(command->name));
	}
}

void tsvedit_run(const struct tsvedit_options *options, const struct operands *operands)
{
	struct tsvedit run = {options, .mutex = PTHREAD_MUTEX_INITIALIZER};

	run.is_filter = !options->in_files ||
			(operands->files.count == 1 && strcmp(operands->files.at[0], "-") == 0);
	check_options(options, operands);
	parse_edits(&run, operands);
	run.typings = mem_zeroed(run.script.commands.count, sizeof(*run.typings));
	watch_patterns(&run);
	run.transaction = (struct transaction){&options->writing, apply_to_draft, &run,
					       sizeof(struct script_file) +
						       run.script.commands.count *
							       sizeof(struct edit_outcome)};
	transaction_begin(&run.transaction);
	read_input(&run, operands->files);
	transaction_free(&run.transaction);
	unmatched_free(&run.unmatched);
	script_free(&run.script);
	free(run.typings);
}
