#include "cmd/tsvdiff.h"

#include <sys/stat.h>

#include "base/filename.h"
#include "cli/input.h"
#include "cli/pattern_arguments.h"
#include "cli/row_output.h"
#include "cli/stdout.h"
#include "cmd/tsvdiff_git_driver.h"
#include "diff/pair_files.h"
#include "diff/report.h"
#include "diff/rows.h"
#include "diff/translate.h"
#include "format/format.h"
#include "model/comment_lines.h"
#include "model/row_sink.h"

struct diff_job {
	const struct tsvdiff_options *options;
	struct arena arena;
	struct criteria criteria;
	struct file_set old, new;
	bool has_rows; /* a side was given as rows */
	struct file_set *reading;
	struct str config_name;
	struct table unowned_comments; /* the texts of those that belong to no entry */
};

static struct str join(struct arena *arena, struct str start, struct str end)
{
	struct buf both = {0};

	buf_add(&both, start);
	buf_add(&both, end);
	return arena_take(arena, &both);
}

static bool is_rows(const struct file_set *side, const char *operand)
{
	return !side->is_directory && side->documents.files.count &&
	       !str_is(side->documents.files.at[0]->name, operand);
}

static void put_row(void *context, const struct row *row)
{
	struct diff_job *job = context;

	document_set_put(&job->reading->documents, row);
}

static void note_unowned_comment(void *context, struct str text)
{
	struct diff_job *job = context;
	bool is_unseen = table_add_key(&job->unowned_comments, &job->arena, text);

	if (is_unseen && text.len && job->reading == &job->new)
		diag_note(job->config_name, 0,
			  "the new comment '%.*s' belongs to no entry, so no row carries it",
			  STR_ARG(text));
}

static void check_unowned_comments(void *context, const struct config *config)
{
	struct diff_job *job = context;

	job->config_name = config->name;
	comment_lines_visit_unowned(config->source, note_unowned_comment, job);
}

/* Returns the number of configs and rows. */
static size_t read_side(struct diff_job *job, struct file_set *side, const char *operand)
{
	struct str name = str_from(operand);
	struct input input = {&side->documents, .row = document_set_put};
	size_t count;

	if (job->options->comments)
		input = (struct input){job, .row = put_row, .wants_spans = true,
				       .wants_comments = true,
				       .after_rows = check_unowned_comments};
	job->reading = side;
	count = input_read_operand(&input, operand);
	if (!document_set_finish(&side->documents))
		diag_report(&side->documents.error);
	side->is_directory = filename_is_directory(operand);
	job->has_rows |= is_rows(side, operand);
	while (str_ends(name, STR("/")))
		name.len--;
	side->root = side->is_directory ? join(&job->arena, name, STR("/")) : STR_NONE;
	return count;
}

static struct str shown_name(const struct diff_job *job, struct str name)
{
	return job->options->label ? str_from(job->options->label) : name;
}

static void report_difference(void *report, const struct difference *difference)
{
	report_add_difference(report, difference);
	stdout_commit();
}

static bool is_stream(const struct document_file *file)
{
	return file->docs.count > 1 || (file->docs.count && file->docs.at[0]->doc);
}

static size_t write_report(struct diff_job *job, const struct document_file *old,
			   const struct document_file *new)
{
	struct diff_report report = {
		.out = &stdout_buffer,
		.colours = stdout_wants_colour(),
		.criteria = &job->criteria,
		.old_name = shown_name(job, old->name),
		.new_name = shown_name(job, new->name),
		.has_documents = is_stream(old) || is_stream(new),
	};
	size_t count = compare_files(&job->criteria, old, new, report_difference, &report);

	report_free(&report);
	return count;
}

static const struct format *format_of(const struct document_file *file)
{
	const struct format *format = format_of_name(file->name);

	return format ? format : input_format();
}

static void report_lost_comment(void *unused, const struct row *row)
{
	(void)unused;
	diag_note(row->file, row->line, "%.*s: there is no place for the comment '%.*s'",
		  STR_ARG(row->path), STR_ARG(str_trim(row->value)));
}

static size_t write_rows(struct diff_job *job, const struct document_file *old,
			 const struct document_file *new)
{
	const struct format *format = format_of(old);
	struct diff_rows rows = {{.handle = row_write_handler},
				 format && format->comments_are_foreign,
				 report_lost_comment,
				 !job->has_rows};
	size_t count = diff_rows_write(&rows, &job->criteria, old, new);

	buf_free(&rows.sink.path);
	return count;
}

/* A file whose format is not known counts as having that of any other. */
static void meet_formats(struct diff_job *job, const struct document_file *old,
			 const struct document_file *new)
{
	const struct format *left = format_of(old);
	const struct format *right = format_of(new);

	job->criteria.across_formats = left && right && !format_same_syntax(left, right);
	if (!job->criteria.across_formats || left->typed_keys)
		return;
	for (size_t i = 0; i < new->docs.count; i++)
		translate_keys(&job->new.documents.arena, new->docs.at[i]->root);
}

/* Whether it has only blanks and comments. A null or a {} that is written out is data. */
static bool is_empty(const struct document_file *file)
{
	const struct format *format = format_of(file);

	for (size_t i = 0; i < file->docs.count; i++) {
		const struct node *root = file->docs.at[i]->root;

		if (root->type == TYPE_NULL ? node_value(root).len
					    : node_first(root) || !format || !format->root_is_table)
			return false;
	}
	return true;
}

static bool has_data(const struct document_file *file)
{
	for (size_t i = 0; i < file->docs.count; i++) {
		const struct node *root = file->docs.at[i]->root;

		if (node_first(root) || node_has_text(root))
			return true;
	}
	return false;
}

/* An empty file most often comes from a command that has failed. */
static void write_differences(struct diff_job *job, const struct document_file *old,
			      const struct document_file *new)
{
	meet_formats(job, old, new);
	if (!job->options->human && is_empty(new) && has_data(old))
		diag_trouble(new->name, 0,
			     "the file is empty, so the rows would wipe %.*s; "
			     "if that is meant, use tsvedit delete",
			     STR_ARG(old->name));
	else if ((job->options->human ? write_report : write_rows)(job, old, new))
		diag_raise(STATUS_FINDINGS);
}

static void report_unpaired(const struct diff_job *job, struct str name, bool is_old)
{
	if (job->options->human) {
		report_add_unpaired(&stdout_buffer, stdout_wants_colour(), shown_name(job, name),
				    is_old);
		stdout_commit();
	} else {
		diag_note(name, 0, "only in %s", is_old ? "OLD" : "NEW");
	}
	diag_raise(STATUS_FINDINGS);
}

/* A file that is to be made is one that had no documents. */
static void take_new_file(struct diff_job *job, const struct document_file *file)
{
	struct buf name = {0};

	if (job->options->new_files && pair_files_other_name(&name, &job->new, &job->old, file) &&
	    !table_find(&job->old.documents.by_name, buf_str(&name)))
		write_differences(job, &(struct document_file){.name = buf_str(&name)}, file);
	else
		report_unpaired(job, file->name, false);
	buf_free(&name);
}

static void compare_by_names(struct diff_job *job)
{
	pair_files_choose_roots(&job->old, &job->new);
	for (size_t i = 0; i < job->old.documents.files.count; i++) {
		const struct document_file *file = job->old.documents.files.at[i];
		const struct document_file *partner =
			pair_files_find_partner(&job->old, &job->new, file);

		if (partner)
			write_differences(job, file, partner);
		else
			report_unpaired(job, file->name, true);
	}
	for (size_t i = 0; i < job->new.documents.files.count; i++)
		if (!pair_files_find_partner(&job->new, &job->old, job->new.documents.files.at[i]))
			take_new_file(job, job->new.documents.files.at[i]);
}

/* Whether the directory of `place` has a file with the last name of `name`. */
static bool has_namesake(struct diff_job *job, struct str place, struct str name)
{
	struct stat status;

	return stat(join(&job->arena, filename_directory(place), filename_last(name)).ptr,
		    &status) == 0;
}

/*
 * Rows from two directories that a filter has cut down to one file each look like those of two
 * files that the user chose. What gives them away is that each file has its namesake over there.
 */
static bool are_leftovers(struct diff_job *job, struct str old, struct str new)
{
	return !str_equal(filename_directory(old), filename_directory(new)) &&
	       has_namesake(job, old, new) && has_namesake(job, new, old);
}

static bool is_one_file(const struct file_set *side)
{
	return !side->is_directory && side->documents.files.count == 1;
}

static bool is_one_pair(struct diff_job *job, const char *old_operand, const char *new_operand)
{
	struct str old;
	struct str new;

	if (!is_one_file(&job->old) || !is_one_file(&job->new))
		return false;
	old = job->old.documents.files.at[0]->name;
	new = job->new.documents.files.at[0]->name;
	return str_is(old, old_operand) || str_is(new, new_operand) ||
	       !are_leftovers(job, old, new);
}

static bool has_comments(const struct file_set *side)
{
	for (size_t i = 0; i < side->documents.files.count; i++)
		if (document_file_has_comments(side->documents.files.at[i]))
			return true;
	return false;
}

/* Rows without a single comment were most likely read without --comments. */
static void require_comments(const struct file_set *side, const char *operand,
			     const struct file_set *other)
{
	if (is_rows(side, operand) && !has_comments(side) && has_comments(other))
		diag_trouble(str_from(operand), 0,
			     "the rows hold no comments, so all would be removed; make them with "
			     "--comments, or give the config itself");
}

static struct criteria criteria_of(const struct tsvdiff_options *options)
{
	struct criteria criteria = {.ordered = options->ordered, .comments = options->comments};

	for (size_t i = 0; i < options->keys.count; i++)
		item_key_from_argument(&criteria.key, "--key", options->keys.at[i]);
	return criteria;
}

void tsvdiff_run_for_git(arg_list arguments, const struct tsvdiff_options *options)
{
	struct criteria criteria = criteria_of(options);

	criteria.ordered = true;
	tsvdiff_git_driver_run(arguments, &criteria);
	criteria_free(&criteria);
}

void tsvdiff_run(const char *old, const char *new, const struct tsvdiff_options *options)
{
	struct diff_job job = {options, .criteria = criteria_of(options)};

	read_side(&job, &job.old, old);
	if (!read_side(&job, &job.new, new) && !job.new.is_directory && !options->human)
		input_require_some(0);
	if (options->comments && !options->human)
		require_comments(&job.new, new, &job.old);
	if (diag_status() == STATUS_FINE && is_one_pair(&job, old, new))
		write_differences(&job, job.old.documents.files.at[0],
				  job.new.documents.files.at[0]);
	else if (diag_status() == STATUS_FINE)
		compare_by_names(&job);
	document_set_free(&job.old.documents);
	document_set_free(&job.new.documents);
	criteria_free(&job.criteria);
	arena_free(&job.arena);
}
