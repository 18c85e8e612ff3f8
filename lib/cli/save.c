#include "cli/save.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

#include "base/filename.h"
#include "base/lock.h"
#include "cli/diagnostics.h"
#include "cli/stdout.h"

static void report_outcome(struct replace_outcome *outcome)
{
	bool failed = error_is_set(&outcome->error);

	if (failed)
		diag_report(&outcome->error);
	if (outcome->written == outcome->count) {
		if (outcome->interrupted || failed)
			diag_note(STR_NONE, 0, "%severy file was written",
				  outcome->interrupted ? "interrupted, after " : "");
		return;
	}
	for (size_t i = 0; i < outcome->written; i++)
		diag_note(outcome->files[i].name, 0, "written");
	diag_trouble(STR_NONE, 0, "%sno %sfile was written",
		     outcome->interrupted ? "interrupted; " : "", outcome->written ? "other " : "");
}

static bool lock_files(struct lock *lock, const struct replacement *files, size_t count)
{
	arg_list targets = {0};
	struct error error = {0};
	bool taken;

	for (size_t i = 0; i < count; i++)
		VEC_PUSH(targets, files[i].target);
	taken = lock_take(lock, targets, &error);
	free(targets.at);
	if (!taken)
		diag_report(&error);
	return taken;
}

size_t save_files(struct replacement *files, size_t count, save_refresher *refresh, void *context)
{
	struct lock lock;
	bool locked = lock_files(&lock, files, count);
	size_t wanted = 0;
	size_t written = 0;

	for (size_t i = 0; locked && i < count; i++)
		if (!replace_is_stale(&files[i]) || refresh(context, i, &files[i]))
			files[wanted++] = files[i];
	if (diag_status() == STATUS_TROUBLE)
		diag_note(STR_NONE, 0, "no file was written");
	else if (wanted)
		written = replace_files(files, wanted, report_outcome);
	if (locked)
		lock_release(&lock);
	return written;
}

static void report_write_error(struct str name)
{
	diag_trouble(name, 0, "cannot write: %s", strerror(errno));
}

/* A refresher for bytes that do not depend on what the file holds. */
static bool needs_writing(void *unused, size_t index, struct replacement *file)
{
	struct error error = {0};
	struct file old = {0};
	bool differs = true;

	(void)unused;
	(void)index;
	file->creates = stat(file->target, &file->before) < 0;
	if (file->creates)
		return true;
	if (!S_ISREG(file->before.st_mode))
		error_format(&error, file->name, 0, "not a regular file, so it cannot be replaced");
	else if ((size_t)file->before.st_size == file->bytes.len &&
		 file_read_bytes(&old, file->target, &error))
		differs = !str_equal(buf_str(&old.text), file->bytes);
	buf_free(&old.text);
	if (!error_is_set(&error))
		return differs;
	diag_report(&error);
	return false;
}

static void replace_output(const char *name, struct str bytes)
{
	struct replacement file = {.name = str_from(name), .bytes = bytes};
	struct buf target = {0};

	if (!filename_resolve(&target, name)) {
		report_write_error(file.name);
		return;
	}
	file.target = buf_cstr(&target);
	if (needs_writing(NULL, 0, &file))
		save_files(&file, 1, needs_writing, NULL);
	buf_free(&target);
}

static bool is_stream(const char *name)
{
	struct stat status;

	return stat(name, &status) == 0 && (S_ISFIFO(status.st_mode) || S_ISCHR(status.st_mode));
}

static bool append_to(const char *name, struct str bytes)
{
	int fd = open(name, O_WRONLY | O_APPEND | O_NOCTTY | O_CLOEXEC);
	bool written = fd >= 0 && file_write_all(fd, bytes);

	return fd >= 0 && close(fd) == 0 && written;
}

void save_output(const char *name, struct str bytes)
{
	int fd = strcmp(name, "-") == 0 ? STDOUT_FILENO : filename_descriptor(str_from(name));

	if (fd == STDOUT_FILENO)
		stdout_write(bytes);
	else if (fd == FILENAME_NO_DESCRIPTOR && !is_stream(name))
		replace_output(name, bytes);
	else if (fd >= 0 ? !file_write_all(fd, bytes) : !append_to(name, bytes))
		report_write_error(str_from(name));
}
