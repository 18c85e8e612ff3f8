#include "cli/transaction.h"

#include <errno.h>

#include "base/utf8.h"
#include "cli/diagnostics.h"
#include "cli/save.h"
#include "cli/stdout.h"
#include "edit/unified_diff.h"
#include "format/detect.h"

void transaction_begin(struct transaction *transaction)
{
	if (pthread_mutex_init(&transaction->mutex, NULL))
		mem_exhausted();
	clock_gettime(CLOCK_REALTIME, &transaction->started);
}

static struct edited_file *intern(struct transaction *transaction, struct str real_name,
				  struct str name, size_t number, bool *is_new)
{
	struct edited_file *file;

	pthread_mutex_lock(&transaction->mutex);
	file = table_intern(&transaction->by_real_name, &transaction->arena, real_name,
			    transaction->file_size);
	*is_new = file->name.len == 0;
	if (*is_new) {
		file->name = arena_copy(&transaction->arena, name);
		file->number = number;
		VEC_PUSH(transaction->files, file);
	}
	pthread_mutex_unlock(&transaction->mutex);
	return file;
}

struct edited_file *transaction_find(struct transaction *transaction, struct workspace *workspace,
				     struct str name, size_t number, bool *is_new)
{
	if (!filename_resolve_near(&workspace->directory, &workspace->scratch, name.ptr))
		return NULL;
	return intern(transaction, buf_str(&workspace->scratch), name, number, is_new);
}

static const struct format *start_missing(const struct transaction *transaction,
					  struct workspace *workspace, struct edited_file *file)
{
	if (!transaction->options->draft.create) {
		error_format(&file->error, file->name, 0,
			     "no such file; to make it, give --create");
		return NULL;
	}
	file->creates = true;
	workspace->file.text.len = 0;
	workspace->file.encoding = NULL;
	source_clear(&workspace->source);
	workspace->source.text = STR_NONE;
	return detect_for_new_file(input_format(), file->name, &file->error);
}

struct config transaction_read(const struct transaction *transaction, struct workspace *workspace,
			       struct edited_file *file)
{
	struct config config = {file->name, &workspace->file, .source = &workspace->source};
	struct stat status;
	bool exists = stat(file->name.ptr, &status) == 0;
	bool is_missing = !exists && errno == ENOENT;

	error_free(&file->error);
	file->changes = file->creates = false;
	workspace->source.wants_spans = true;
	if (workspace->source.threads == 0)
		workspace->source.threads = scheduler_count_cores();
	if (is_missing)
		config.format = start_missing(transaction, workspace, file);
	else if (exists && !S_ISREG(status.st_mode))
		error_format(&file->error, file->name, 0,
			     "not a regular file, so it cannot be edited");
	else if (file_read(&workspace->file, file->name.ptr, &file->error))
		config.format = detect_and_parse(&(struct format_hints){.given = input_format()},
						 &workspace->source, file->name,
						 buf_str(&workspace->file.text), &file->error);
	return config;
}

/* By ctime: no program can set it, and a file with an mtime in the future stays editable. */
static bool check_age(const struct transaction *transaction, struct edited_file *file)
{
	struct timespec written = file->before.st_ctim;
	struct timespec started = transaction->started;

	if (!file->must_be_older || file->creates || written.tv_sec < started.tv_sec ||
	    (written.tv_sec == started.tv_sec && written.tv_nsec <= started.tv_nsec))
		return true;
	return FAIL(&file->error, file->name, 0,
		    "written after %s started, so the rows may be out of date; run again, or "
		    "give --force",
		    diag_program());
}

/* patch and git take no link, no absolute name and no "..", so a diff has the way from here. */
static struct str name_for_diff(const struct edited_file *file, struct buf *here)
{
	if (!filename_resolve(here, "."))
		return file->name;
	if (!str_ends(buf_str(here), STR("/")))
		buf_add_char(here, '/');
	return str_skip(file->real_name,
			str_starts(file->real_name, buf_str(here)) ? here->len : 0);
}

static void keep_result(const struct transaction *transaction, struct workspace *workspace,
			struct edited_file *file, const struct file *old)
{
	struct spliced_text *spliced = &workspace->spliced;

	buf_free(&file->result);
	if (transaction->options->diff) {
		if (file->changes)
			unified_add(&file->result, name_for_diff(file, &workspace->scratch),
				    file->creates, &spliced->edits, buf_str(&old->text),
				    buf_str(&spliced->text));
		return;
	}
	if (file->changes) {
		file->result = spliced->text;
		spliced->text = (struct buf){0};
	} else {
		buf_add(&file->result, buf_str(&old->text));
	}
	file_encode(&file->result, old->encoding, file->name, &file->error);
}

static void keep_lost_comments(struct edited_file *file, const struct draft *draft)
{
	struct buf path = {0};

	file->lost_comments.len = 0;
	for (size_t i = 0; i < draft->lost_comments.count; i++) {
		path.len = 0;
		node_add_path(&path, draft->lost_comments.at[i].node);
		buf_printf(&file->lost_comments, "%.*s: there is no place for the comment '%.*s'",
			   STR_ARG(path_of(&path)), STR_ARG(draft->lost_comments.at[i].text));
		buf_add_char(&file->lost_comments, '\0');
	}
	buf_free(&path);
}

void transaction_edit(struct transaction *transaction, struct workspace *workspace,
		      struct edited_file *file, const struct config *config, void *state)
{
	struct draft draft = {&transaction->options->draft,
			      file->name,
			      config->format,
			      config->source,
			      file->creates,
			      &workspace->arena,
			      &file->error};
	struct spliced_text *spliced = &workspace->spliced;
	struct str old_text = buf_str(&config->file->text);
	bool is_spliced;

	arena_reset(&workspace->arena);
	file->format = config->format;
	file->before = config->file->status;
	is_spliced = config->format &&
		     transaction->edit(transaction->context, state, file, &draft) &&
		     splice_draft(&draft, old_text, spliced);
	keep_lost_comments(file, &draft);
	draft_free(&draft);
	if (is_spliced) {
		file->changes =
			spliced->edits.list.count && !str_equal(old_text, buf_str(&spliced->text));
		if (file->is_printed || (file->changes && check_age(transaction, file)))
			keep_result(transaction, workspace, file, config->file);
	}
	if (error_is_set(&file->error))
		transaction->has_failed = true;
}

void transaction_take(struct transaction *transaction, struct workspace *workspace,
		      const struct config *config, size_t number, void *state)
{
	bool is_file = !config->is_stream;
	struct edited_file *file = NULL;
	bool is_new;

	if (is_file)
		file = transaction_find(transaction, workspace, config->name, number, &is_new);
	/* Without a real name it has been removed since it was read, like a here-document. */
	if (!file) {
		is_file = false;
		file = intern(transaction, config->name, config->name, number, &is_new);
	}
	if (!is_new)
		return;
	file->is_printed = !is_file || transaction->options->to_stdout;
	file->starts_with_separator = splice_has_separator(config->format, config->source, 0);
	transaction_edit(transaction, workspace, file, config, state);
}

struct commit {
	struct transaction *transaction;
	VEC(struct edited_file *) to_write, to_print;
	struct workspace workspace;
};

static struct replacement replacement_of(const struct edited_file *file)
{
	return (struct replacement){file->name, file->real_name.ptr, file->creates, file->before,
				    buf_str(&file->result)};
}

static bool edit_again(void *context, size_t index, struct replacement *replacement)
{
	struct commit *commit = context;
	struct edited_file *file = commit->to_write.at[index];
	struct config config = transaction_read(commit->transaction, &commit->workspace, file);

	transaction_edit(commit->transaction, &commit->workspace, file, &config, NULL);
	if (error_is_set(&file->error)) {
		diag_report(&file->error);
		return false;
	}
	*replacement = replacement_of(file);
	return file->changes;
}

static void write_files(struct commit *commit)
{
	size_t count = commit->to_write.count;
	struct replacement *files = mem_zeroed(count, sizeof(*files));
	size_t written;

	for (size_t i = 0; i < count; i++)
		files[i] = replacement_of(commit->to_write.at[i]);
	written = count ? save_files(files, count, edit_again, commit) : 0;
	for (size_t i = 0; i < written && commit->transaction->options->verbose; i++)
		stdout_report(files[i].name, 0, files[i].creates ? STR("created") : STR("updated"));
	free(files);
}

/* Texts that are printed together must make one stream of documents. */
static void check_texts_can_be_joined(const struct commit *commit)
{
	for (size_t i = 1; i < commit->to_print.count; i++) {
		const struct edited_file *first = commit->to_print.at[0];
		const struct edited_file *file = commit->to_print.at[i];

		if (!file->format->find_document ||
		    !format_same_syntax(file->format, first->format)) {
			diag_trouble(file->name, 0,
				     "%s cannot follow the %s of %s in one stream; print one file "
				     "at a time",
				     file->format->name, first->format->name, first->name.ptr);
			return;
		}
	}
}

static void print_texts(const struct commit *commit)
{
	stdout_hold();
	for (size_t i = 0; i < commit->to_print.count; i++) {
		const struct edited_file *file = commit->to_print.at[i];
		struct str text = buf_str(&file->result);

		if (i && file->format->separator && !file->starts_with_separator)
			buf_printf(&stdout_buffer, "%s\n", file->format->separator);
		stdout_write(i ? utf8_skip_bom(text) : text);
		if (i + 1 < commit->to_print.count && text.len && !str_ends(text, STR("\n")))
			stdout_write(STR("\n"));
	}
	stdout_release();
}

static void print_diffs(const struct transaction *transaction)
{
	for (size_t i = 0; i < transaction->files.count; i++) {
		if (!transaction->files.at[i]->changes)
			continue;
		stdout_write(buf_str(&transaction->files.at[i]->result));
		diag_raise(STATUS_FINDINGS);
	}
}

static void write_and_print(struct commit *commit)
{
	if (diag_status() != STATUS_TROUBLE)
		check_texts_can_be_joined(commit);
	if (diag_status() != STATUS_TROUBLE)
		write_files(commit);
	else if (commit->to_print.count < commit->transaction->files.count ||
		 commit->to_print.count == 0)
		diag_note(STR_NONE, 0, "no file was written");
	if (diag_status() != STATUS_TROUBLE && commit->to_print.count)
		print_texts(commit);
}

static int compare_numbers(const void *left, const void *right)
{
	size_t a = (*(const struct edited_file *const *)left)->number;
	size_t b = (*(const struct edited_file *const *)right)->number;

	return (a > b) - (a < b);
}

void transaction_commit(struct transaction *transaction)
{
	struct commit commit = {transaction};

	if (transaction->files.count)
		qsort(transaction->files.at, transaction->files.count, sizeof(struct edited_file *),
		      compare_numbers);
	for (size_t i = 0; i < transaction->files.count; i++) {
		struct edited_file *file = transaction->files.at[i];

		if (error_is_set(&file->error))
			diag_report(&file->error);
		for (struct str rest = buf_str(&file->lost_comments); rest.len;)
			diag_note(file->name, 0, "%s", str_cut(&rest, '\0').ptr);
		if (file->is_printed)
			VEC_PUSH(commit.to_print, file);
		else if (file->changes)
			VEC_PUSH(commit.to_write, file);
	}
	if (!transaction->options->diff)
		write_and_print(&commit);
	else if (diag_status() != STATUS_TROUBLE)
		print_diffs(transaction);
	free(commit.to_write.at);
	free(commit.to_print.at);
	workspace_free(&commit.workspace);
}

void transaction_free(struct transaction *transaction)
{
	for (size_t i = 0; i < transaction->files.count; i++) {
		buf_free(&transaction->files.at[i]->result);
		error_free(&transaction->files.at[i]->error);
		buf_free(&transaction->files.at[i]->lost_comments);
	}
	free(transaction->files.at);
	arena_free(&transaction->arena);
	pthread_mutex_destroy(&transaction->mutex);
}

void workspace_free(struct workspace *workspace)
{
	buf_free(&workspace->file.text);
	source_free(&workspace->source);
	arena_free(&workspace->arena);
	spliced_text_free(&workspace->spliced);
	filename_forget(&workspace->directory);
	buf_free(&workspace->scratch);
}
