#include "base/filename.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#ifdef __APPLE__
#include <mach-o/dyld.h>
#elif defined __FreeBSD__
#include <sys/auxv.h>
#endif

enum { MOST_LINKS = 40 };

struct str filename_directory(struct str name)
{
	while (name.len && name.ptr[name.len - 1] != '/')
		name.len--;
	return name;
}

struct str filename_last(struct str name)
{
	return str_skip(name, filename_directory(name).len);
}

void filename_add_tidy(struct buf *out, struct str name)
{
	struct str steps = filename_directory(name);

	if (str_starts(name, STR("/")))
		buf_add_char(out, '/');
	while (steps.len) {
		struct str step = str_cut(&steps, '/');

		if (step.len && !str_is(step, ".")) {
			buf_add(out, step);
			buf_add_char(out, '/');
		}
	}
	buf_add(out, filename_last(name));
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

bool filename_is_regular(const char *name)
{
	struct stat status;

	return stat(name, &status) == 0 && S_ISREG(status.st_mode);
}

bool filename_is_directory(const char *name)
{
	struct stat status;

	return strcmp(name, "-") != 0 && stat(name, &status) == 0 && S_ISDIR(status.st_mode);
}

/* Without following the name itself, should it be a link. */
static int descriptor_named(struct str name)
{
	struct buf given = {0};
	struct buf real = {0};
	struct buf own = {0};
	int result = FILENAME_NO_DESCRIPTOR;
	uint32_t number;

	if (!str_to_u32(filename_last(name), &number) || number > INT_MAX)
		return result;
	buf_set(&given, filename_directory(name));
	if (filename_resolve(&real, buf_cstr(&given))) {
		struct str directory = buf_str(&real);

		if (str_is(directory, "/dev/fd") || (filename_resolve(&own, "/proc/self/fd") &&
						     str_equal(directory, buf_str(&own))))
			result = (int)number;
		else if (str_starts(directory, STR("/proc/")) && str_ends(directory, STR("/fd")))
			result = FILENAME_FOREIGN_DESCRIPTOR;
	}
	buf_free(&given);
	buf_free(&real);
	buf_free(&own);
	return result;
}

/* Puts what the link says in its place. False if the name is no link. */
static bool follow_link(struct buf *name)
{
	char text[PATH_MAX];
	ssize_t length = readlink(buf_cstr(name), text, sizeof(text));

	if (length <= 0)
		return false;
	name->len = text[0] == '/' ? 0 : filename_directory(buf_str(name)).len;
	buf_add(name, (struct str){text, (size_t)length});
	return true;
}

/* realpath would go on through the descriptor, to the file that it is open on. */
int filename_descriptor(struct str name)
{
	struct buf current = {0};
	int links = 0;
	int result;

	buf_set(&current, name);
	do
		result = descriptor_named(buf_str(&current));
	while (result == FILENAME_NO_DESCRIPTOR && links++ < MOST_LINKS && follow_link(&current));
	buf_free(&current);
	return result;
}

/* POSIX has no call for this. */
static bool find_own_program(struct buf *path)
{
	char name[PATH_MAX] = "/proc/self/exe";

#ifdef __APPLE__
	_NSGetExecutablePath(name, &(uint32_t){sizeof(name)});
#elif defined __FreeBSD__
	elf_aux_info(AT_EXECPATH, name, sizeof(name));
#endif
	return filename_resolve(path, name);
}

void filename_of_data(struct buf *path, const char *name)
{
	if (find_own_program(path)) {
		add_steps(path, STR("../../share/" PACKAGE_TARNAME));
		add_steps(path, str_from(name));
		if (access(buf_cstr(path), F_OK) == 0)
			return;
	}
	buf_set(path, STR(PKGDATADIR));
	add_steps(path, str_from(name));
}

bool filename_resolve_near(struct known_directory *known, struct buf *real, const char *name)
{
	struct str directory = filename_directory(str_from(name));
	struct stat status;

	if (lstat(name, &status) != 0 || !S_ISREG(status.st_mode))
		return filename_resolve(real, name);
	if (known->real.len == 0 || !str_equal(directory, buf_str(&known->name))) {
		buf_set(&known->name, directory);
		known->real.len = 0;
		if (!filename_resolve(&known->real, directory.len ? buf_cstr(&known->name) : "."))
			return false;
	}
	buf_set(real, buf_str(&known->real));
	add_steps(real, str_skip(str_from(name), directory.len));
	return true;
}

void filename_forget(struct known_directory *known)
{
	buf_free(&known->name);
	buf_free(&known->real);
}
