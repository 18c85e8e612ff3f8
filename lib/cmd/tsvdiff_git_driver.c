#include "cmd/tsvdiff_git_driver.h"

#include "base/file.h"
#include "cli/input_options.h"
#include "cli/stdout.h"
#include "diff/changed_lines.h"
#include "diff/report.h"
#include "edit/unified_diff.h"
#include "format/detect.h"
#include "model/flatten.h"

/* As git(1) lists them under GIT_EXTERNAL_DIFF. A side is a file, a hash and a mode. */
enum { ARGUMENT_OLD = 1, ARGUMENT_NEW = 4, ARGUMENT_NEW_PATH = 7, ARGUMENT_HEADER = 8 };

struct version {
	struct str name; /* in the repository */
	struct str mode; /* empty if the file does not exist on this side */
	struct file file;
	const struct format *format;
	struct document_set documents;
	struct error fault; /* why it is not compared as data */
};

static bool read_version(struct version *version, const char *const *arguments)
{
	struct error error = {0};

	if (strcmp(arguments[2], ".") == 0)
		return true;
	version->mode = str_from(arguments[2]);
	if (file_read_bytes(&version->file, strcmp(arguments[0], "-") == 0 ? "./-" : arguments[0],
			    &error))
		return true;
	diag_report(&error);
	return false;
}

/* For a symbolic link, git's file holds the target, and for a submodule the commit. */
static bool parse_version(struct version *version, bool wants_comments)
{
	struct source source = {.wants_spans = wants_comments};
	struct buf *text = &version->file.text;

	if (!version->mode.len)
		return true;
	if (!str_starts(version->mode, STR("100")) ||
	    !file_decode(text, file_marked_encoding(buf_str(text)), version->name, &version->fault))
		return false;
	version->format = detect_and_parse(&(struct format_hints){.given = input_format()}, &source,
					   version->name, buf_str(text), &version->fault);
	if (version->format && source.docs.count)
		flatten_all(&(struct flattening){&source, version->name, document_set_put,
						 &version->documents, wants_comments,
						 wants_comments});
	source_free(&source);
	/* Front matter is not all of its file. */
	return version->format && !version->format->front &&
	       document_set_finish(&version->documents);
}

static const struct document_file *documents_of(const struct version *version)
{
	static const struct document_file none = {{"", 0}};

	return version->documents.files.count ? version->documents.files.at[0] : &none;
}

static void report_difference(void *report, const struct difference *difference)
{
	report_add_difference(report, difference);
	stdout_commit();
}

static size_t compare_data(struct diff_report *report, const struct version *old,
			   const struct version *new)
{
	report->criteria->across_formats =
		old->format && new->format && !format_same_syntax(old->format, new->format);
	report->has_documents =
		documents_of(old)->docs.count > 1 || documents_of(new)->docs.count > 1;
	return compare_files(report->criteria, documents_of(old), documents_of(new),
			     report_difference, report);
}

static void compare_lines(struct diff_report *report, const struct version *old,
			  const struct version *new)
{
	const struct error *fault = error_is_set(&old->fault) ? &old->fault : &new->fault;
	struct str before = buf_str(&old->file.text);
	struct str after = buf_str(&new->file.text);
	struct text_edits edits = {0};
	struct buf text = {0};

	if (str_has(before, '\0') || str_has(after, '\0')) {
		report_add_note(report, "binary files differ");
		return;
	}
	if (error_is_set(fault))
		report_add_note(report, "compared by lines, as the %s text does not parse: %.*s",
				fault == &old->fault ? "old" : "new",
				STR_ARG(buf_str(&fault->message)));
	changed_lines_find(&edits, before, after);
	text_edits_apply(&edits, before, &text);
	unified_add(&stdout_buffer, new->name, !old->mode.len, &edits, before, after);
	text_edits_free(&edits);
	buf_free(&text);
}

static void compare_versions(struct diff_report *report, struct version *old, struct version *new)
{
	bool comments = report->criteria->comments;

	if (!old->mode.len || !new->mode.len)
		report_add_note(report, "%s", old->mode.len ? "deleted file" : "new file");
	else if (!str_equal(old->mode, new->mode))
		report_add_note(report, "mode %.*s -> %.*s", STR_ARG(old->mode),
				STR_ARG(new->mode));
	if (str_equal(buf_str(&old->file.text), buf_str(&new->file.text)))
		return;
	if (!parse_version(old, comments) || !parse_version(new, comments))
		compare_lines(report, old, new);
	else if (!compare_data(report, old, new) && old->mode.len && new->mode.len)
		report_add_note(report, "only %s",
				comments ? "the layout differs" : "comments or layout differ");
}

static void free_version(struct version *version)
{
	buf_free(&version->file.text);
	document_set_free(&version->documents);
	error_free(&version->fault);
}

static bool is_copy(arg_list arguments)
{
	return arguments.count > ARGUMENT_HEADER &&
	       strstr(arguments.at[ARGUMENT_HEADER], "\ncopy from ");
}

void tsvdiff_git_driver_run(arg_list arguments, struct criteria *criteria)
{
	struct diff_report report = {&stdout_buffer, stdout_wants_colour(), criteria};
	struct version old = {0};
	struct version new = {0};

	if (arguments.count != 1 &&
	    (arguments.count < ARGUMENT_NEW_PATH || arguments.count > ARGUMENT_HEADER + 1))
		options_refuse("--git-driver takes the 1, 7 or 9 arguments that git gives");
	old.name = report.old_name = str_from(arguments.at[0]);
	new.name = report.new_name =
		str_from(arguments.at[arguments.count > ARGUMENT_NEW_PATH ? ARGUMENT_NEW_PATH : 0]);
	if (!str_equal(old.name, new.name))
		report_add_note(&report, "%s", is_copy(arguments) ? "copied file" : "renamed file");
	if (arguments.count == 1)
		report_add_note(&report, "unmerged");
	else if (read_version(&old, arguments.at + ARGUMENT_OLD) &&
		 read_version(&new, arguments.at + ARGUMENT_NEW))
		compare_versions(&report, &old, &new);
	report_free(&report);
	free_version(&old);
	free_version(&new);
}
