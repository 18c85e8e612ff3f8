#include "merge/line_merge.h"

#include <errno.h>
#include <unistd.h>

#include "base/file.h"
#include "base/mem.h"
#include "base/run_command.h"
#include "base/tempfile.h"

/* The highest exit status with which git merge-file counts conflicts. */
enum { MOST_CONFLICTS = 127 };

/* The name is left empty if no file has been made. */
static bool write_temporary(struct buf *name, struct str text, struct error *error)
{
	const char *directory = getenv("TMPDIR");
	int fd;
	bool ok;

	directory = directory && *directory ? directory : "/tmp";
	buf_printf(name, "%s/" TEMPFILE_TEMPLATE, directory);
	fd = mkstemp(buf_cstr(name));
	ok = (fd >= 0 && file_write_all(fd, text)) ||
	     FAIL(error, str_from(directory), 0, "cannot write a temporary file: %s",
		  strerror(errno));
	if (fd < 0)
		name->len = 0;
	else
		close(fd);
	return ok;
}

static int run_git(const struct line_merge *merge, const char *const *paths, struct buf *result,
		   struct error *error)
{
	const char *option = merge->option ? merge->option : "--stdout";
	const char *words[] = {"git",  "merge-file", "--stdout", option,   "-L",
			       "ours", "-L",         "base",     "-L",     "theirs",
			       "--",   paths[0],     paths[1],   paths[2], NULL};
	int status = run_command(&(struct command){words, .subject = merge->name}, result, error);

	if (status <= 0)
		return status;
	/* A conflict always leaves markers. Without any, the status is not git's count of them. */
	if (status <= MOST_CONFLICTS && result->len)
		return 1;
	error_format(error, merge->name, 0, "git merge-file could not merge it");
	return -1;
}

int line_merge(const struct line_merge *merge, struct buf *result, struct error *error)
{
	struct buf temporaries[COUNT_OF(merge->paths)] = {0};
	const char *paths[COUNT_OF(merge->paths)];
	bool ok = true;
	int status;

	for (size_t i = 0; ok && i < COUNT_OF(paths); i++) {
		ok = merge->paths[i] || write_temporary(&temporaries[i], merge->texts[i], error);
		paths[i] = merge->paths[i] ? merge->paths[i] : temporaries[i].ptr;
	}
	result->len = 0;
	status = ok ? run_git(merge, paths, result, error) : -1;
	for (size_t i = 0; i < COUNT_OF(paths); i++) {
		if (temporaries[i].len)
			unlink(temporaries[i].ptr);
		buf_free(&temporaries[i]);
	}
	return status;
}
