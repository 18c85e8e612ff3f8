#include "base/filename.h"

#include <errno.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

struct str filename_directory(struct str name)
{
	while (name.len && name.ptr[name.len - 1] != '/')
		name.len--;
	return name;
}

static void add_steps(struct buf *path, struct str steps)
{
	while (steps.len) {
		struct str step = str_cut(&steps, '/');

		if (str_is(step, "..")) {
			path->len = filename_directory(buf_str(path)).len - (path->len > 0);
		} else if (step.len && !str_is(step, ".")) {
			buf_add_char(path, '/');
			buf_add(path, step);
		}
	}
}

void filename_absolute(struct buf *absolute, struct str directory, struct str name)
{
	absolute->len = 0;
	if (!str_starts(name, STR("/")))
		add_steps(absolute, directory);
	add_steps(absolute, name);
}

/* A link that leads nowhere is not "missing": creating the file would replace the link. */
static bool is_missing(const char *name)
{
	struct stat status;

	if (errno != ENOENT || lstat(name, &status) == 0)
		return false;
	return errno == ENOENT;
}

bool filename_resolve(struct buf *real, const char *name)
{
	struct str whole = str_from(name);
	struct str existing = whole;
	struct buf trial = {0};
	char *found;

	for (;;) {
		buf_set(&trial, existing.len ? existing : STR("."));
		found = realpath(buf_cstr(&trial), NULL);
		if (found || existing.len == 0 || !is_missing(trial.ptr))
			break;
		existing = filename_directory(existing);
		existing.len -= existing.len > 1;
	}
	buf_free(&trial);
	if (!found)
		return false;
	real->len = 0;
	add_steps(real, str_from(found));
	add_steps(real, str_skip(whole, existing.len));
	free(found);
	return true;
}

void filename_of_data(struct buf *path, const char *name)
{
	if (filename_resolve(path, "/proc/self/exe")) {
		add_steps(path, STR("../../share/" PACKAGE_TARNAME));
		add_steps(path, str_from(name));
		if (access(buf_cstr(path), F_OK) == 0)
			return;
	}
	buf_set(path, STR(PKGDATADIR));
	add_steps(path, str_from(name));
}
