#include "base/directory_walk.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>

#include "base/filename.h"
#include "base/git.h"

struct walk_entry {
	struct str name;
	bool is_directory;
};

/* A directory that is being walked. */
struct walk_level {
	struct arena names;
	VEC(struct walk_entry) entries;
	size_t done;
	size_t path_length; /* with the final slash */
};

/* What cannot be examined counts as a file, so that reading it reports the cause. */
static int type_of(DIR *directory, const char *name, int flags)
{
	struct stat status;

	if (fstatat(dirfd(directory), name, &status, flags) < 0)
		return DT_REG;
	return IFTODT(status.st_mode);
}

static bool is_helm_chart(DIR *directory)
{
	struct stat status;

	return fstatat(dirfd(directory), "Chart.yaml", &status, 0) == 0;
}

static bool is_wanted(const struct walk *walk, DIR *directory, struct str name, int type)
{
	if (type == DT_DIR)
		return !str_is(name, ".") && !str_is(name, "..") && !str_is(name, "node_modules") &&
		       !(str_is(name, "templates") && is_helm_chart(directory));
	/* Emacs locks a file with a link named .#FILE, and macOS keeps attributes in ._FILE. */
	if (!walk->wants(name) || str_starts(name, STR(".#")) || str_starts(name, STR("._")))
		return false;
	return (type == DT_LNK ? type_of(directory, name.ptr, 0) : type) == DT_REG;
}

/* False with errno set. */
static bool read_entries(const struct walk *walk, DIR *directory, struct walk_level *level)
{
	const struct dirent *found;

	for (errno = 0; (found = readdir(directory)); errno = 0) {
		struct str name = str_from(found->d_name);
		int type = found->d_type;

		if (type == DT_UNKNOWN)
			type = type_of(directory, name.ptr, AT_SYMLINK_NOFOLLOW);
		if (is_wanted(walk, directory, name, type))
			VEC_PUSH(level->entries,
				 (struct walk_entry){arena_copy(&level->names, name),
						     type == DT_DIR});
	}
	return errno == 0;
}

static int compare_entries(const void *a, const void *b)
{
	return str_compare(((const struct walk_entry *)a)->name,
			   ((const struct walk_entry *)b)->name);
}

static bool enter_directory(struct walk *walk, struct error *error)
{
	DIR *directory = opendir(buf_cstr(&walk->path));
	struct walk_level level = {0};
	bool ok = directory && read_entries(walk, directory, &level);

	if (!ok)
		error_format(error, buf_str(&walk->path), 0, "cannot read the directory: %s",
			     strerror(errno));
	if (directory)
		closedir(directory);
	if (level.entries.count)
		qsort(level.entries.at, level.entries.count, sizeof(struct walk_entry),
		      compare_entries);
	while (str_ends(buf_str(&walk->path), STR("/")))
		walk->path.len--;
	buf_add_char(&walk->path, '/');
	level.path_length = walk->path.len;
	VEC_PUSH(walk->levels, level);
	return ok;
}

static void leave_directory(struct walk *walk)
{
	struct walk_level *level = &walk->levels.at[--walk->levels.count];

	arena_free(&level->names);
	free(level->entries.at);
}

/* The path names the entry. */
static bool passes_over(struct walk *walk, const struct walk_entry *entry)
{
	struct str path = buf_str(&walk->path);

	if (walk->git)
		return !table_find(&walk->in_git, str_skip(path, walk->levels.at[0].path_length));
	if (walk->hidden || !entry->is_directory || entry->name.ptr[0] != '.')
		return false;
	if (walk->enters && walk->enters(walk->context, entry->name))
		return false;
	if (!str_is(entry->name, ".git"))
		VEC_PUSH(walk->passed_over, arena_copy(&walk->passed_over_memory, path).ptr);
	return true;
}

/* Moves the path to the next entry of the directories that are open, if there is one. */
static const struct walk_entry *next_entry(struct walk *walk)
{
	for (; walk->levels.count; leave_directory(walk)) {
		struct walk_level *level = &walk->levels.at[walk->levels.count - 1];

		while (level->done < level->entries.count) {
			const struct walk_entry *entry = &level->entries.at[level->done++];

			walk->path.len = level->path_length;
			buf_add(&walk->path, entry->name);
			if (!passes_over(walk, entry))
				return entry;
		}
	}
	return NULL;
}

/* Moves the path to the next operand. False at the end, or with the error set. */
static bool next_operand(struct walk *walk, struct error *error)
{
	if (walk->operands_done == walk->operands.count)
		return walk->list_name && file_list_next(&walk->list, walk->list_name,
							 walk->list_has_nul, &walk->path, error);
	buf_set(&walk->path, str_from(walk->operands.at[walk->operands_done++]));
	return true;
}

/* Git's list only filters the walk, which so keeps its order and finds no deleted file. */
static bool ask_git(struct walk *walk, struct error *error)
{
	arena_reset(&walk->git_memory);
	walk->in_git = (struct table){0};
	return git_list(buf_cstr(&walk->path), &walk->in_git, &walk->git_memory, error);
}

enum walk_result walk_next(struct walk *walk, struct buf *name, struct error *error)
{
	error_free(error);
	for (;;) {
		const struct walk_entry *entry = next_entry(walk);

		if (!entry && !next_operand(walk, error))
			return error_is_set(error) ? WALK_TROUBLE : WALK_END;
		if (entry ? !entry->is_directory : !filename_is_directory(buf_cstr(&walk->path))) {
			buf_set(name, buf_str(&walk->path));
			return entry ? WALK_FILE : WALK_NAMED;
		}
		if ((walk->git && !entry && !ask_git(walk, error)) || !enter_directory(walk, error))
			return WALK_TROUBLE;
	}
}

bool walk_is_over(const struct walk *walk)
{
	return !walk->list_name && walk->operands_done == walk->operands.count &&
	       walk->levels.count == 0;
}

void walk_free(struct walk *walk)
{
	while (walk->levels.count)
		leave_directory(walk);
	free(walk->levels.at);
	free(walk->passed_over.at);
	file_list_free(&walk->list);
	buf_free(&walk->path);
	arena_free(&walk->git_memory);
	arena_free(&walk->passed_over_memory);
}
