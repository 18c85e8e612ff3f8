#include "cli/editor.h"

#include <errno.h>
#include <pthread.h>

#include "base/filename.h"
#include "model/source_to_tree.h"

struct edited_file {
	struct target target;
	size_t number; /* in the order of the walk */
};

struct editor {
	struct patch_options options;
	row_maker *make;
	void *context;
	pthread_mutex_t mutex; /* guards the next three */
	struct arena arena;
	struct table by_real_name;
	target_list targets;
	struct bench bench;
};

struct editor *editor_new(const struct patch_options *options, row_maker *make, void *context)
{
	struct editor *editor = mem_zeroed(1, sizeof(*editor));

	if (pthread_mutex_init(&editor->mutex, NULL))
		mem_exhausted();
	editor->options = *options;
	editor->make = make;
	editor->context = context;
	clock_gettime(CLOCK_REALTIME, &editor->options.target.started);
	return editor;
}

/* NULL if the file has a target already. */
static struct target *claim(struct editor *editor, struct str real_name, struct str name,
			    size_t number)
{
	struct edited_file *file;
	bool is_new;

	pthread_mutex_lock(&editor->mutex);
	file = table_intern(&editor->by_real_name, &editor->arena, real_name, sizeof(*file));
	is_new = file->target.name.len == 0;
	if (is_new) {
		file->target.name = arena_copy(&editor->arena, name);
		file->number = number;
		VEC_PUSH(editor->targets, &file->target);
	}
	pthread_mutex_unlock(&editor->mutex);
	return is_new ? &file->target : NULL;
}

static void compute(struct editor *editor, struct target *target, struct bench *bench, void *state,
		    const struct config *config)
{
	target->rows.len = 0;
	if (editor->make(editor->context, state, config, &target->rows, &target->error))
		target_compute_parsed(target, bench, &editor->options.target, config->file,
				      config->format, config->source);
	buf_free(&target->rows);
}

void editor_take(struct editor *editor, struct bench *bench, void *state,
		 const struct config *config, const struct turn *turn)
{
	bool is_file = !str_is(config->name, "-") && S_ISREG(config->file->status.st_mode);
	bool is_resolved = is_file && filename_resolve(&bench->scratch, config->name.ptr);
	int cause = errno;
	struct target *target = claim(editor, is_resolved ? buf_str(&bench->scratch) : config->name,
				      config->name, turn->number);

	if (target && is_resolved)
		compute(editor, target, bench, state, config);
	else if (target && is_file)
		error_format(&target->error, config->name, 0, "cannot read: %s", strerror(cause));
	else if (target)
		error_format(&target->error, config->name, 0,
			     "not a regular file, so it cannot be edited");
}

static void refresh(void *context, struct target *target)
{
	struct editor *editor = context;
	struct bench *bench = &editor->bench;

	target_open(target, bench, &editor->options.target);
	if (bench->format)
		compute(editor, target, bench, NULL,
			&(struct config){target->name, &bench->file, bench->format, &bench->source,
					 .end_doc = source_count_documents(&bench->source)});
}

static int compare_numbers(const void *left, const void *right)
{
	size_t a = (*(const struct edited_file *const *)left)->number;
	size_t b = (*(const struct edited_file *const *)right)->number;

	return (a > b) - (a < b);
}

void editor_finish(struct editor *editor, bool is_abandoned)
{
	target_list *targets = &editor->targets;

	if (targets->count)
		qsort(targets->at, targets->count, sizeof(struct target *), compare_numbers);
	if (!is_abandoned)
		commit_targets(&editor->options, targets, refresh, editor);
	for (size_t i = 0; i < targets->count; i++)
		target_free(targets->at[i]);
	free(targets->at);
	bench_free(&editor->bench);
	arena_free(&editor->arena);
	pthread_mutex_destroy(&editor->mutex);
	free(editor);
}
