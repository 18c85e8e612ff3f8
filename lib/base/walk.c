#include "base/walk.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>

#include "base/arena.h"
#include "base/utf8.h"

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

static bool is_directory(const char *name)
{
	struct stat status;

	return strcmp(name, "-") != 0 && stat(name, &status) == 0 && S_ISDIR(status.st_mode);
}

/* What cannot be examined counts as a file, so that reading it reports the cause. */
static int type_of(DIR *directory, const char *name, int flags)
{
	struct stat status;

	if (fstatat(dirfd(directory), name, &status, flags) < 0)
		return DT_REG;
	return IFTODT(status.st_mode);
}

static bool is_wanted(const struct walk *walk, DIR *directory, struct str name, int type)
{
	if (type == DT_DIR)
		return walk->hidden ? !str_is(name, ".") && !str_is(name, "..")
				    : name.ptr[0] != '.';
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

/* Moves the path to the next entry of the directories that are open, if there is one. */
static const struct walk_entry *next_entry(struct walk *walk)
{
	for (; walk->levels.count; walk->levels.count--) {
		struct walk_level *level = &walk->levels.at[walk->levels.count - 1];

		if (level->done < level->entries.count) {
			walk->path.len = level->path_length;
			buf_add(&walk->path, level->entries.at[level->done].name);
			return &level->entries.at[level->done++];
		}
		arena_free(&level->names);
		free(level->entries.at);
	}
	return NULL;
}

static enum walk_result end_list(struct walk *walk, const char *trouble, struct error *error)
{
	if (trouble)
		error_format(error, str_from(walk->list_name), 0, "cannot read the file names: %s",
			     trouble);
	if (walk->list && walk->list != stdin)
		fclose(walk->list);
	walk->list = NULL;
	walk->list_name = NULL;
	return trouble ? WALK_TROUBLE : WALK_END;
}

static struct str trim_listed(const struct walk *walk, struct str name)
{
	if (walk->list_has_nul)
		return str_from(name.ptr);
	name = str_cut(&name, '\n');
	name.len -= str_ends(name, STR("\r"));
	return str_starts(name, UTF8_BOM) ? str_skip(name, UTF8_BOM.len) : name;
}

static enum walk_result next_listed(struct walk *walk, struct error *error)
{
	struct str name = STR_NONE;

	if (!walk->list)
		walk->list = strcmp(walk->list_name, "-") ? fopen(walk->list_name, "re") : stdin;
	if (!walk->list)
		return end_list(walk, strerror(errno), error);
	while (name.len == 0) {
		ssize_t length = getdelim(&walk->list_line, &walk->list_line_capacity,
					  walk->list_has_nul ? '\0' : '\n', walk->list);

		if (length < 0)
			return end_list(walk, feof(walk->list) ? NULL : strerror(errno), error);
		name = trim_listed(walk, (struct str){walk->list_line, (size_t)length});
	}
	if (str_has(name, '\0'))
		return end_list(walk, "they are separated by NUL; give -0", error);
	buf_set(&walk->path, name);
	return WALK_FILE;
}

static enum walk_result next_operand(struct walk *walk, struct error *error)
{
	if (walk->operands_done == walk->operands.count)
		return walk->list_name ? next_listed(walk, error) : WALK_END;
	buf_set(&walk->path, str_from(walk->operands.at[walk->operands_done++]));
	return WALK_FILE;
}

enum walk_result walk_next(struct walk *walk, struct buf *name, struct error *error)
{
	for (;;) {
		const struct walk_entry *entry = next_entry(walk);
		enum walk_result result = entry ? WALK_FILE : next_operand(walk, error);

		if (result != WALK_FILE)
			return result;
		if (entry ? !entry->is_directory : !is_directory(buf_cstr(&walk->path))) {
			buf_set(name, buf_str(&walk->path));
			return WALK_FILE;
		}
		if (!enter_directory(walk, error))
			return WALK_TROUBLE;
	}
}

bool walk_is_single(const struct walk *walk)
{
	return !walk->list_name && walk->operands.count == 1 && !is_directory(walk->operands.at[0]);
}

void walk_free(struct walk *walk)
{
	free(walk->list_line);
	free(walk->levels.at);
	buf_free(&walk->path);
}
