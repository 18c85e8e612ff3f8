#include "base/git.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/file.h"
#include "base/filename.h"

/* Returns the descriptor from which to read its output, or -1 with errno set. */
static int start_git(const char *directory, pid_t *child)
{
	const char *command[] = {"git", "-C",       directory,  "ls-files",
				 "-z",  "--cached", "--others", "--exclude-standard",
				 NULL};
	posix_spawn_file_actions_t actions;
	int ends[2];
	int cause;

	if (pipe2(ends, O_CLOEXEC) < 0)
		return -1;
	/* If our parent ignored this signal, git's exit status would be thrown away. */
	signal(SIGCHLD, SIG_DFL);
	posix_spawn_file_actions_init(&actions);
	cause = posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
	if (!cause)
		cause = posix_spawnp(child, "git", &actions, NULL, (char *const *)command, environ);
	posix_spawn_file_actions_destroy(&actions);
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
