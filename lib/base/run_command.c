#include "base/run_command.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <pthread.h>
#include <signal.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/file.h"
#include "base/limits.h"

enum { READ_END, WRITE_END };

/* An end that is not open is -1. */
struct child_process {
	pid_t pid;
	int input[2], output[2];
};

static bool open_pipe(int *ends)
{
	if (pipe(ends) < 0)
		return false;
	fcntl(ends[READ_END], F_SETFD, FD_CLOEXEC);
	fcntl(ends[WRITE_END], F_SETFD, FD_CLOEXEC);
	return true;
}

static void close_end(int *end)
{
	if (*end >= 0)
		close(*end);
	*end = -1;
}

/* Returns 0 or an error number. */
static int spawn(const struct command *command, struct child_process *child)
{
	char *const *environment =
		command->environment ? (char *const *)command->environment : environ;
	posix_spawn_file_actions_t actions;
	int cause;

	if (!open_pipe(child->output) || (command->input && !open_pipe(child->input)))
		return errno;
	/* If our parent ignored this signal, the exit status would be thrown away. */
	signal(SIGCHLD, SIG_DFL);
	posix_spawn_file_actions_init(&actions);
	cause = posix_spawn_file_actions_adddup2(&actions, child->output[WRITE_END], STDOUT_FILENO);
	if (!cause && command->input)
		cause = posix_spawn_file_actions_adddup2(&actions, child->input[READ_END],
							 STDIN_FILENO);
	if (!cause)
		cause = posix_spawnp(&child->pid, command->words[0], &actions, NULL,
				     (char *const *)command->words, environment);
	posix_spawn_file_actions_destroy(&actions);
	return cause;
}

/* One at a time, so that no child inherits another's pipe before it is marked to be closed. */
static int start(const struct command *command, struct child_process *child)
{
	static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
	int cause;

	pthread_mutex_lock(&mutex);
	cause = spawn(command, child);
	pthread_mutex_unlock(&mutex);
	close_end(&child->output[WRITE_END]);
	return cause;
}

/*
 * Writes the input, and meanwhile reads, since the child may not go on until we do. It stops early
 * if the output ends. We keep the input's other end open, and so never get SIGPIPE.
 */
static void feed(const struct child_process *child, struct str input, struct buf *output)
{
	struct pollfd ends[] = {{.fd = child->input[WRITE_END], .events = POLLOUT},
				{.fd = child->output[READ_END], .events = POLLIN}};

	fcntl(ends[0].fd, F_SETFL, O_NONBLOCK);
	while (input.len && output->len <= LIMIT_FILE_BYTES) {
		ssize_t count = write(ends[0].fd, input.ptr, input.len);

		if (count > 0)
			input = str_skip(input, (size_t)count);
		else if (poll(ends, 2, -1) > 0 && ends[1].revents &&
			 file_read_some(ends[1].fd, output, 65536) <= 0)
			return;
	}
}

static int wait_for(const struct command *command, pid_t pid, struct error *error)
{
	int status;

	while (waitpid(pid, &status, 0) < 0) {
		if (errno == EINTR)
			continue;
		error_format(error, command->subject, 0, "cannot wait for %s: %s",
			     command->words[0], strerror(errno));
		return -1;
	}
	return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

int run_command(const struct command *command, struct buf *output, struct error *error)
{
	struct child_process child = {.input = {-1, -1}, .output = {-1, -1}};
	int cause = start(command, &child);
	bool complete;
	int status;

	if (!cause && command->input)
		feed(&child, *command->input, output);
	close_end(&child.input[READ_END]);
	close_end(&child.input[WRITE_END]);
	complete = cause ? FAIL(error, command->subject, 0, "cannot run %s: %s", command->words[0],
				strerror(cause))
			 : file_read_rest(child.output[READ_END], output, command->subject, error);
	close_end(&child.output[READ_END]);
	status = cause ? -1 : wait_for(command, child.pid, error);
	return complete ? status : -1;
}
