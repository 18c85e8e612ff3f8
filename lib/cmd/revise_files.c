#include "cmd/revise_files.h"

#include <pthread.h>
#include <stdatomic.h>

#include "cli/editor.h"
#include "model/source_to_tree.h"
#include "query/edit_plan.h"

enum { MOST_FILES_FOR_HINTS = 1000, MOST_DIRECTORIES_NAMED = 5 };

struct file_revision {
	bool optional;
	const struct edit_script *script;
	struct editor *editor;
	atomic_bool has_failed; /* the editor has an error to report, which explains any miss */
	bool is_writing; /* a file is now looked at only if it has changed since the first look */

	pthread_mutex_t mutex; /* guards the rest */
	struct misses *misses;
	struct arena arena;
	struct table files; /* of struct matches_in_file */
	arg_list names;     /* of the first files, for hints */
};

struct matches_in_file {
	struct str name;
	bool matched[]; /* for each edit */
};

static bool file_may_match(void *context, struct str name, struct str text)
{
	struct file_revision *revision = context;

	pthread_mutex_lock(&revision->mutex);
	if (revision->names.count < MOST_FILES_FOR_HINTS)
		VEC_PUSH(revision->names, arena_copy(&revision->arena, name).ptr);
	else
		revision->misses->some_passed = true;
	pthread_mutex_unlock(&revision->mutex);
	return script_may_match(revision->script, text);
}

/* A second count for a file replaces the first. */
static void count_matches(struct file_revision *revision, struct str name, const bool *matched)
{
	size_t edits = revision->script->commands.count;
	struct matches_in_file *file;

	pthread_mutex_lock(&revision->mutex);
	file = table_intern(&revision->files, &revision->arena, name,
			    sizeof(*file) + edits * sizeof(bool));
	for (size_t i = 0; i < edits; i++) {
		revision->misses->matches[i] -= file->matched[i];
		revision->misses->matches[i] += matched[i];
		file->matched[i] = matched[i];
	}
	pthread_mutex_unlock(&revision->mutex);
}

static void format_row(void *rows, const struct row *row)
{
	row_format(rows, row);
}

static bool plan_file(struct edit_plan *plan, const struct config *config, struct buf *rows,
		      struct error *error)
{
	struct row_sink sink = {format_row, rows};
	struct arena arena = {0};
	bool ok = true;

	for (uint32_t doc = config->first_doc; ok && doc < config->end_doc; doc++) {
		struct tree tree = source_to_tree(config->source, config->name, doc, &arena);

		ok = plan_make(plan, &tree, error);
		if (ok)
			plan_write(plan, &sink);
		arena_reset(&arena);
	}
	arena_free(&arena);
	buf_free(&sink.path);
	return ok;
}

static bool make_rows(void *context, void *state, const struct config *config, struct buf *rows,
		      struct error *error)
{
	struct file_revision *revision = context;
	const struct edit_command *lost;
	struct edit_plan plan;
	bool ok;

	(void)state;
	plan_init(&plan, revision->script);
	ok = plan_file(&plan, config, rows, error);
	count_matches(revision, config->name, plan.matched);
	plan_free(&plan);
	if (!ok)
		revision->has_failed = true;
	if (!ok || !revision->is_writing || revision->optional)
		return ok;
	lost = misses_first(revision->misses);
	return !lost || FAIL(error, config->name, 0,
			     "'%.*s' no longer matches, as the file has just been changed",
			     STR_ARG(lost->selector.text));
}

static void revise_file(void *context, void *bench, const struct config *config, struct turn *turn)
{
	struct file_revision *revision = context;

	if (str_is(config->name, "-") || !S_ISREG(config->file->status.st_mode))
		revision->has_failed = true;
	editor_take(revision->editor, bench, NULL, config, turn);
}

static void release_bench(void *unused, void *bench)
{
	(void)unused;
	bench_free(bench);
}

static void name_hidden_directories(arg_list names)
{
	struct buf list = {0};

	for (size_t i = 0; i < names.count && i <= MOST_DIRECTORIES_NAMED; i++)
		buf_printf(&list, "%s%s", i ? ", " : "",
			   i < MOST_DIRECTORIES_NAMED ? names.at[i] : "...");
	if (names.count)
		diag_note(STR_NONE, 0, "not searched without --hidden: %s", buf_cstr(&list));
	buf_free(&list);
}

static int compare_names(const void *left, const void *right)
{
	return strcmp(*(const char *const *)left, *(const char *const *)right);
}

static void report_misses(struct file_revision *revision, const struct walk *walk)
{
	arg_list names = revision->names;

	/* The threads have listed them in any order. */
	if (names.count)
		qsort(names.at, names.count, sizeof(*names.at), compare_names);
	for (size_t i = 0; i < names.count; i++)
		misses_offer_file(revision->misses, names.at[i]);
	misses_report(revision->misses, false);
	name_hidden_directories(walk->passed_over);
}

static void finish_files(void *context, const struct walk *walk)
{
	struct file_revision *revision = context;
	bool has_misses = !revision->optional && diag_status() == STATUS_FINE &&
			  !revision->has_failed && misses_first(revision->misses);

	if (has_misses)
		report_misses(revision, walk);
	revision->is_writing = true;
	editor_finish(revision->editor, has_misses);
}

void revise_files(const struct patch_options *options, bool optional, struct misses *misses,
		  arg_list files)
{
	struct file_revision revision = {optional, misses->script,
					 .mutex = PTHREAD_MUTEX_INITIALIZER, .misses = misses};

	revision.editor = editor_new(options, make_rows, &revision);
	files_run(&(struct file_job){.wants_spans = true,
				     .context = &revision,
				     .state_size = sizeof(struct bench),
				     .may_matter = file_may_match,
				     .handle = revise_file,
				     .release = release_bench,
				     .finish = finish_files},
		  files);
	free(revision.names.at);
	arena_free(&revision.arena);
}
