/*
 * A manifest may come before the file that defines its kind. So all files are listed first, and
 * pipes are read then. After that each file is one task of the scheduler.
 */
#include "cmd/confcheck_auto.h"

#include <errno.h>

#include "base/filename.h"
#include "cli/input.h"
#include "cli/stdout.h"
#include "format/detect.h"
#include "format/other_languages.h"
#include "model/source_to_tree.h"
#include "schema/defaults.h"
#include "schema/discovery.h"
#include "schema/strict_syntax.h"
#include "schema/validate.h"

/* A file has the highest of its documents' outcomes. */
enum file_outcome {
	OUTCOME_SKIPPED,
	OUTCOME_NO_SCHEMA,
	OUTCOME_VALID,
	OUTCOME_NOT_CHECKED,
	OUTCOME_INVALID,
	OUTCOME_COUNT
};

struct listed_file {
	struct str name;
	struct catalog_matches entries;
	struct file stream; /* its text, if `is_stream` */
	bool is_stream, is_only_parsed;
	bool is_for_catalog; /* it was found in a directory, and only a catalog makes it a config */
};

struct auto_checker {
	const struct confcheck_options *options;
	struct confcheck_report *report;
	struct catalog catalog;
	struct discovery *discovery;
	struct file_search search;
	struct buf directory, absolute;
	struct arena arena;
	VEC(struct listed_file *) files;
	size_t taken, threads;
	size_t outcomes[OUTCOME_COUNT];
};

struct file_check {
	struct task_output output;
	struct auto_checker *checker;
	const struct listed_file *file;
	enum file_outcome outcome;
	struct buf schema_names; /* for -v */
};

/* A thread's memory, which serves one file after another. */
struct auto_worker {
	struct file file;
	struct source source;
	const struct format *format;
	struct arena arena;
	struct problems problems;
};

static void raise_outcome(struct file_check *check, enum file_outcome outcome)
{
	check->outcome = outcome > check->outcome ? outcome : check->outcome;
}

static void note_schema(struct file_check *check, struct str name)
{
	struct buf *names = &check->schema_names;

	for (struct str rest = buf_str(names); rest.len;)
		if (str_equal(str_trim(str_cut(&rest, ',')), name))
			return;
	buf_add_cstr(names, names->len ? ", " : "");
	buf_add(names, name);
}

static bool blames(const struct problems *problems, const struct node *node)
{
	for (size_t i = 0; i < problems->list.count; i++)
		if (problems->list.at[i].invalid == node)
			return true;
	return false;
}

/*
 * The key $schema is for editors, and many a schema does not foresee it. Unless the schema has a
 * rule for its value, or needs it, the document is judged without it.
 */
static bool validate(const struct discovered_schema *found, struct node *root,
		     struct problems *problems, struct error *error)
{
	struct node *key = node_get(root, "$schema");
	struct problems without = {problems->arena};
	bool ok = schema_validate(found->registry, found->schema, root, problems, error);

	if (!ok || !key || problems->list.count == 0 || blames(problems, key))
		return ok;
	node_remove(problems->arena, key);
	ok = schema_validate(found->registry, found->schema, root, &without, error);
	if (without.list.count < problems->list.count) {
		problems_free(problems);
		*problems = without;
	} else {
		problems_free(&without);
	}
	return ok;
}

static enum file_outcome judge(struct file_check *check, struct auto_worker *worker,
			       struct tree *tree, const struct discovered_schema *found,
			       struct error *error)
{
	struct problems *problems = &worker->problems;

	problems_start(problems, &worker->arena, NULL);
	if (found->is_built_in_kind)
		kubernetes_drop_nulls(&worker->arena, tree->root);
	if (found->is_for_chart && tree->root->type == TYPE_NULL)
		node_set(&worker->arena, tree->root, TYPE_MAP, STR_NONE, STR_NONE);
	if ((check->checker->options->fills_defaults &&
	     !defaults_fill(found->registry, found->schema, tree, &worker->arena, error)) ||
	    !validate(found, tree->root, problems, error))
		return OUTCOME_NOT_CHECKED;
	if (problems->list.count == 0)
		return OUTCOME_VALID;
	/* A patch is only a part of a manifest, with directives of its own. */
	if (found->is_by_kind && kubernetes_is_patch(tree->file.ptr))
		return OUTCOME_NO_SCHEMA;
	task_output_flush(&check->output);
	confcheck_report_problems(check->checker->report, tree, problems);
	return OUTCOME_INVALID;
}

static enum file_outcome report_lacking_key(struct file_check *check, struct auto_worker *worker,
					    const struct tree *tree, struct str key)
{
	if (kubernetes_is_patch(tree->file.ptr))
		return OUTCOME_NO_SCHEMA;
	problems_start(&worker->problems, &worker->arena, NULL);
	problems_add_missing(&worker->problems, tree->root, key);
	task_output_flush(&check->output);
	confcheck_report_problems(check->checker->report, tree, &worker->problems);
	return OUTCOME_INVALID;
}

static void check_syntax(struct file_check *check, struct auto_worker *worker,
			 const struct schema *schema)
{
	const struct listed_file *file = check->file;
	struct syntax_rules rules = {schema, confcheck_wants_toml_1_0(check->checker->options)};

	problems_start(&worker->problems, &worker->arena, NULL);
	strict_syntax_check(&worker->problems, &rules, file->name,
			    file->is_stream ? &file->stream : &worker->file, worker->format,
			    &worker->source);
	if (worker->problems.list.count == 0)
		return;
	task_output_flush(&check->output);
	confcheck_report_problems(check->checker->report, &(struct tree){file->name},
				  &worker->problems);
	raise_outcome(check, OUTCOME_INVALID);
}

static void check_document(struct file_check *check, struct auto_worker *worker,
			   const struct discovery_query *query)
{
	struct auto_checker *checker = check->checker;
	struct tree tree = {query->name, query->doc, .root = query->root};
	struct discovered_schema found;
	struct error error = {0};
	enum file_outcome outcome =
		discovery_find(checker->discovery, query, &worker->arena, &found, &error)
			? OUTCOME_NO_SCHEMA
			: OUTCOME_NOT_CHECKED;

	if (error_is_set(&found.missing) && !checker->options->allow_missing) {
		task_output_flush(&check->output);
		buf_add_cstr(&found.missing.message, " (--allow-missing lets this pass)");
		diag_report(&found.missing);
	}
	error_free(&found.missing);
	if (query->doc == 0 && !query->root->parent)
		check_syntax(check, worker, found.schema);
	if (found.schema)
		outcome = judge(check, worker, &tree, &found, &error);
	else if (found.lacking_key.len)
		outcome = report_lacking_key(check, worker, &tree, found.lacking_key);
	if (checker->options->verbose && found.schema && outcome != OUTCOME_NO_SCHEMA)
		note_schema(check, found.name);
	if (error_is_set(&error)) {
		task_output_flush(&check->output);
		confcheck_report_schema_fault(checker->report, tree.file, &error);
	}
	raise_outcome(check, outcome);
	FOR_CHILDREN (item, found.schema ? NULL : kubernetes_list_items(tree.root))
		check_document(
			check, worker,
			&(struct discovery_query){query->name, .doc = query->doc, .root = item});
}

static bool holds_rows(struct str text)
{
	struct error ignored = {0};
	struct buf scratch = {0};
	struct row row;
	bool is_row = row_parse(&row, str_cut(&text, '\n'), &scratch, &ignored);

	error_free(&ignored);
	buf_free(&scratch);
	return is_row;
}

/* A catalog has globs such as *.patch, for JSON Patch, which also fit files that are no configs. */
static bool is_other_language(const struct listed_file *file, struct str text)
{
	const struct format *format = format_of_name(file->name);

	if (format)
		return format->front && format->front(text).len == 0;
	return other_language_of_text(text) || str_contains(text, STR("\n+++ ")) ||
	       str_has(text, '\0');
}

/* Nothing is edited here, so a file that a catalog names may be taken for what it parses as. */
static bool parse(const struct file_check *check, struct auto_worker *worker, struct str text,
		  struct error *error)
{
	const struct listed_file *file = check->file;
	struct format_hints hints = {check->checker->search.given_format,
				     .is_stream = file->is_stream || file->entries.count};

	worker->source.wants_spans = discovery_needs_comments(text);
	worker->source.threads = check->checker->threads;
	worker->format = detect_and_parse(&hints, &worker->source, file->name, text, error);
	if (!worker->format && hints.is_stream && !hints.given && !format_of_name(file->name) &&
	    !char_in(str_at(str_trim(text), 0), "{[/")) {
		error_free(error);
		hints.given = &yaml_format;
		worker->format = detect_and_parse(&hints, &worker->source, file->name, text, error);
	}
	return worker->format != NULL;
}

/* A file that nothing says is a config may be right in its own language. */
static void report_unparsed(struct file_check *check, struct error *error)
{
	const struct listed_file *file = check->file;

	task_output_flush(&check->output);
	if (format_of_name(file->name) || file->is_stream || file->entries.count ||
	    check->checker->search.given_format) {
		confcheck_report_problem(check->checker->report, file->name, error->line,
					 buf_str(&error->message));
		check->outcome = OUTCOME_INVALID;
	} else {
		diag_report(error);
	}
	error_free(error);
}

static void check_text(struct file_check *check, struct auto_worker *worker, struct str text)
{
	const struct listed_file *file = check->file;
	const struct source *source = &worker->source;
	struct error error = {0};

	if (!parse(check, worker, text, &error)) {
		report_unparsed(check, &error);
		return;
	}
	check->outcome = OUTCOME_NO_SCHEMA;
	for (uint32_t doc = 0; doc < source_count_documents(source) && !file->is_only_parsed;
	     doc++) {
		struct node *root =
			source_to_unstamped_tree(source, file->name, doc, &worker->arena).root;

		if (!node_is_empty_document(root) || source->docs.count <= 1)
			check_document(check, worker,
				       &(struct discovery_query){file->name, file->entries, source,
								 doc, root});
		arena_reset(&worker->arena);
	}
}

static void check_file(void *context, void *state, void *task)
{
	struct auto_checker *checker = context;
	struct auto_worker *worker = state;
	struct file_check *check = task;
	const struct listed_file *file = check->file;
	struct error *error = &check->output.error;
	struct str text;

	check->outcome = OUTCOME_NOT_CHECKED;
	if (!file->is_stream && !file_read(&worker->file, file->name.ptr, error))
		return;
	text = buf_str(file->is_stream ? &file->stream.text : &worker->file.text);
	if (file->is_stream && text.len == 0)
		error_format(error, file->name, 0,
			     "nothing came in: did the program before this one fail?");
	else if (!format_of_name(file->name) && holds_rows(text))
		error_format(error, file->name, 0,
			     "this holds rows, and --auto needs the configs themselves");
	else if (file_search_skips_text(&checker->search, text) ||
		 (file->is_for_catalog && is_other_language(file, text)))
		check->outcome = OUTCOME_SKIPPED;
	else
		check_text(check, worker, text);
}

static bool take_file(void *context, void *unused, void *task)
{
	struct auto_checker *checker = context;
	struct file_check *check = task;

	(void)unused;
	if (checker->taken == checker->files.count)
		return false;
	check->checker = checker;
	check->file = checker->files.at[checker->taken++];
	check->schema_names.len = 0;
	check->output.task.is_last = checker->taken == checker->files.count;
	return true;
}

static void finish_file(void *context, void *task)
{
	struct auto_checker *checker = context;
	struct file_check *check = task;

	task_output_finish(NULL, task);
	checker->outcomes[check->outcome]++;
	if (checker->options->verbose && check->schema_names.len)
		diag_note(check->file->name, 0, "checked against %s",
			  buf_cstr(&check->schema_names));
	else if (checker->options->verbose && check->outcome == OUTCOME_NO_SCHEMA)
		diag_note(check->file->name, 0, "no schema");
}

static void free_worker(void *unused, void *state)
{
	struct auto_worker *worker = state;

	(void)unused;
	buf_free(&worker->file.text);
	source_free(&worker->source);
	arena_free(&worker->arena);
	problems_free(&worker->problems);
}

static void free_check(void *task)
{
	task_output_free(task);
	buf_free(&((struct file_check *)task)->schema_names);
}

static void list_file(struct auto_checker *checker, struct listed_file file,
		      enum walk_result origin)
{
	struct error error = {0};
	struct listed_file *kept;

	if (origin == WALK_FILE && str_contains(file.name, STR("/.git/")))
		return;
	filename_absolute(&checker->absolute, buf_str(&checker->directory), file.name);
	file.entries = catalog_match(&checker->catalog, buf_str(&checker->absolute), &error);
	if (error_is_set(&error))
		diag_report(&error);
	file.is_for_catalog = origin == WALK_FILE && !file_search_wants(file.name);
	if (file.is_for_catalog && (file.entries.count == 0 || other_language_of_name(file.name)))
		return;
	file.name = arena_copy(&checker->arena, file.name);
	file.is_stream = origin == WALK_NAMED &&
			 (str_is(file.name, "-") || !filename_is_regular(file.name.ptr));
	if (file.is_stream && !file_read(&file.stream, file.name.ptr, &error)) {
		diag_report(&error);
		buf_free(&file.stream.text);
		checker->outcomes[OUTCOME_NOT_CHECKED]++;
		return;
	}
	kept = ARENA_NEW(&checker->arena, struct listed_file);
	*kept = file;
	VEC_PUSH(checker->files, kept);
	kind_index_add_input(discovery_kinds(checker->discovery), kept->name,
			     kept->is_stream ? &kept->stream.text : NULL);
}

static bool any_name(struct str name)
{
	(void)name;
	return true;
}

static bool holds_configs(void *catalog, struct str directory)
{
	return str_is(directory, ".github") || catalog_names_directory(catalog, directory);
}

static void list_files(struct auto_checker *checker, arg_list operands)
{
	struct walk *walk = &checker->search.walk;
	struct error error = {0};
	struct buf name = {0};
	enum walk_result origin;
	enum file_use use;

	file_search_start(&checker->search, operands, true, NULL);
	walk->wants = checker->catalog.globs.count ? any_name : walk->wants;
	walk->enters = holds_configs;
	walk->context = &checker->catalog;
	while ((origin = file_search_next(&checker->search, &name, &use, &error)) != WALK_END)
		if (origin == WALK_TROUBLE)
			diag_report(&error);
		else if (use != FILE_EXCLUDED)
			list_file(checker,
				  (struct listed_file){buf_str(&name),
						       .is_only_parsed = use == FILE_ONLY_PARSED},
				  origin);
	buf_free(&name);
}

static void summarize(const struct auto_checker *checker)
{
	const size_t *counts = checker->outcomes;
	arg_list hidden = checker->search.walk.passed_over;
	struct buf line = {0};

	if (hidden.count)
		diag_note(STR_NONE, 0,
			  "%s%s not searched; --git or --hidden takes dot-directories too",
			  hidden.at[0], hidden.count > 1 ? " and others were" : " was");
	if (counts[OUTCOME_SKIPPED] == checker->files.count && diag_status() != STATUS_TROUBLE)
		diag_trouble(STR_NONE, 0, "there is no config to check");
	buf_printf(&line, "%zu valid, %zu invalid, %zu without a schema", counts[OUTCOME_VALID],
		   counts[OUTCOME_INVALID], counts[OUTCOME_NO_SCHEMA]);
	if (counts[OUTCOME_NOT_CHECKED])
		buf_printf(&line, ", %zu not checked", counts[OUTCOME_NOT_CHECKED]);
	stdout_flush();
	diag_note(STR_NONE, 0, "%s", buf_cstr(&line));
	buf_free(&line);
}

static void free_checker(struct auto_checker *checker)
{
	discovery_free(checker->discovery);
	for (size_t i = 0; i < checker->files.count; i++)
		buf_free(&checker->files.at[i]->stream.text);
	free(checker->files.at);
	catalog_free(&checker->catalog);
	file_search_free(&checker->search);
	buf_free(&checker->directory);
	buf_free(&checker->absolute);
	arena_free(&checker->arena);
}

void confcheck_auto_run(const struct confcheck_options *options, const struct registry *settings,
			struct confcheck_report *report, arg_list operands)
{
	struct auto_checker checker = {options, report, .discovery = discovery_new(settings)};
	struct error error = {0};

	for (size_t i = 0; i < options->catalogs.count; i++)
		if (!catalog_read(&checker.catalog, options->catalogs.at[i], &error))
			diag_die_of(&error);
	if (!filename_resolve(&checker.directory, "."))
		diag_die("cannot find the current directory: %s", strerror(errno));
	checker.threads = input_threads();
	list_files(&checker, operands);
	scheduler_run(&(struct schedule){
		.context = &checker,
		.threads = checker.threads,
		.task_size = sizeof(struct file_check),
		.state_size = sizeof(struct auto_worker),
		.take = take_file,
		.work = check_file,
		.finish = finish_file,
		.free_state = free_worker,
		.free_task = free_check,
	});
	summarize(&checker);
	free_checker(&checker);
}
