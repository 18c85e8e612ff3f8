#include "base/git.h"

#include <unistd.h>

#include "base/filename.h"
#include "base/mem.h"
#include "base/run_command.h"

/*
 * Git sets these for its hooks. They hold for the hook's own directory only: given GIT_DIR and no
 * work tree, git takes whatever directory it runs in for the top, and misses the ignore files
 * above.
 */
static bool names_repository(struct str variable)
{
	static const char *const names[] = {"GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE",
					    "GIT_COMMON_DIR", NULL};

	return str_lookup(str_cut(&variable, '='), names) >= 0;
}

struct git_command {
	arg_list words, environment; /* each ends with NULL */
	struct buf repository, work_tree;
};

/* An option with the variable's value, which is made absolute because git runs elsewhere. */
static void add_place(struct git_command *command, const char *option, const char *variable,
		      struct buf *place)
{
	const char *name = getenv(variable);

	if (!name || !filename_resolve(place, name))
		return;
	VEC_PUSH(command->words, option);
	VEC_PUSH(command->words, buf_cstr(place));
}

static void make_command(struct git_command *command, const char *directory)
{
	const char *words[] = {"-C",       directory,  "ls-files",           "-z",
			       "--cached", "--others", "--exclude-standard", NULL};

	VEC_PUSH(command->words, "git");
	/* A work tree that is named may lie apart from its repository, which git could not find. */
	if (getenv("GIT_WORK_TREE")) {
		add_place(command, "--git-dir", "GIT_DIR", &command->repository);
		add_place(command, "--work-tree", "GIT_WORK_TREE", &command->work_tree);
	}
	for (size_t i = 0; i < COUNT_OF(words); i++)
		VEC_PUSH(command->words, words[i]);
	for (char **variable = environ; *variable; variable++)
		if (!names_repository(str_from(*variable)))
			VEC_PUSH(command->environment, *variable);
	VEC_PUSH(command->environment, NULL);
}

static bool run_git(const char *directory, struct buf *output, struct error *error)
{
	struct git_command git = {0};
	struct command command = {.subject = str_from(directory)};
	int status;

	make_command(&git, directory);
	command.words = git.words.at;
	command.environment = git.environment.at;
	status = run_command(&command, output, error);
	free(git.words.at);
	free(git.environment.at);
	buf_free(&git.repository);
	buf_free(&git.work_tree);
	if (status > 0)
		return FAIL(error, command.subject, 0,
			    "git could not list its files; --git needs a directory in a git work "
			    "tree%s",
			    getenv("GIT_DIR") && !getenv("GIT_WORK_TREE")
				    ? ", and heeds GIT_DIR only along with GIT_WORK_TREE"
				    : "");
	return status == 0;
}

/* Stops at a directory that is known, because those above it then are too. */
static void add_with_directories(struct table *names, struct arena *arena, struct str name)
{
	while (name.len && !table_find(names, name)) {
		table_add_key(names, arena, name);
		name = filename_directory(name);
		name.len -= name.len > 0;
	}
}

bool git_list(const char *directory, struct table *names, struct arena *arena, struct error *error)
{
	struct buf output = {0};
	bool listed = run_git(directory, &output, error);

	for (struct str rest = buf_str(&output); listed && rest.len;)
		add_with_directories(names, arena, str_cut(&rest, '\0'));
	buf_free(&output);
	return listed;
}
