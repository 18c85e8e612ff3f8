/*
 * Tasks on several threads. Each thread takes the next task, works on it, and comes back for more.
 * Tasks finish in the order in which they were taken. Only a few may be ahead of the oldest, which
 * bounds memory when that one is slow, or waits for a slow reader of its output.
 */
#ifndef CONFTSV_BASE_SCHEDULER_H
#define CONFTSV_BASE_SCHEDULER_H

#include <stdbool.h>
#include <stddef.h>

/* The first member of every task. */
struct task {
	struct scheduler *scheduler;
	size_t number; /* from 0, in the order of taking */
	bool is_done, is_oldest;
	bool is_last; /* `take` may set it if it knows, which saves starting a thread in vain */
};

/*
 * A thread's state and a task both start as zeroed memory. The state is kept from task to task.
 * A finished task's memory goes to a later task as it is, so that its buffers are reused.
 */
struct schedule {
	void *context;
	size_t threads; /* at most so many, the caller's included; they start as tasks come */
	size_t task_size, state_size;

	/*
	 * Fills in the next task, or returns false at the end. One call at a time, by the
	 * thread that will work on it.
	 */
	bool (*take)(void *context, void *state, void *task);
	void (*work)(void *context, void *state, void *task);

	/* These may be NULL. The first is called in order and one at a time, on any thread. */
	void (*finish)(void *context, void *task);
	void (*free_state)(void *context, void *state);
	void (*free_task)(void *task);
};

/* Returns when all tasks have finished. Threads that cannot be started are done without. */
void scheduler_run(const struct schedule *schedule);

/* The plain case: calls `work` for each index below `count`. It cannot run out of memory. */
void scheduler_for_each(size_t count, size_t threads, void (*work)(void *context, size_t index),
			void *context);

/* From `work`: waits until all earlier tasks have finished. None then finishes before this one. */
void scheduler_wait_for_earlier(struct task *task);

/* The cores that this process may use. */
size_t scheduler_count_cores(void);

#endif
