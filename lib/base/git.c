#include "base/git.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/file.h"
#include "base/filename.h"
#include "base/mem.h"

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

/* Returns 0 or an error number. */
static int spawn_git(const char *directory, int output, pid_t *child)
{
	struct git_command command = {0};
	posix_spawn_file_actions_t actions;
	int cause;

	make_command(&command, directory);
	posix_spawn_file_actions_init(&actions);
	cause = posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
	if (!cause)
		cause = posix_spawnp(child, "git", &actions, NULL, (char *const *)command.words.at,
				     (char *const *)command.environment.at);
	posix_spawn_file_actions_destroy(&actions);
	free(command.words.at);
	free(command.environment.at);
	buf_free(&command.repository);
	buf_free(&command.work_tree);
	return cause;
}

/* Returns the descriptor from which to read its output, or -1 with errno set. */
static int start_git(const char *directory, pid_t *child)
{
	int ends[2];
	int cause;

	if (pipe(ends) < 0)
		return -1;
	fcntl(ends[0], F_SETFD, FD_CLOEXEC);
	fcntl(ends[1], F_SETFD, FD_CLOEXEC);
	/* If our parent ignored this signal, git's exit status would be thrown away. */
	signal(SIGCHLD, SIG_DFL);
	cause = spawn_git(directory, ends[1], child);
	close(ends[1]);
	if (cause)
		close(ends[0]);
	errno = cause;
	return cause ? -1 : ends[0];
}

static bool run_git(const char *directory, struct buf *output, struct error *error)
{
	struct str name = str_from(directory);
	pid_t child;
	int fd = start_git(directory, &child);
	int status = 0;
	bool complete;

	if (fd < 0)
		return FAIL(error, name, 0, "cannot run git: %s", strerror(errno));
	complete = file_read_rest(fd, output, name, error);
	close(fd);
	if (waitpid(child, &status, 0) == child && status == 0)
		return complete;
	return FAIL(error, name, 0,
		    "git could not list its files; --git needs a directory in a git work tree");
}

/* Stops at a directory that is known, because those above it then are too. */
static void add_with_directories(struct table *names, struct arena *arena, struct str name)
{
	while (name.len && !table_find(names, name)) {
		table_intern(names, arena, name, sizeof(struct str));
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
