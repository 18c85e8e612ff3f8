/* Threads that take tasks from a short queue. They start only when there is work for them. */
#ifndef CONFTSV_BASE_POOL_H
#define CONFTSV_BASE_POOL_H

#include <stdbool.h>
#include <stddef.h>

/* `state` is the thread's own: zeroed at first, and kept from task to task. */
typedef void pool_worker(void *context, void *state, void *task);

struct pool_job {
	pool_worker *work;
	void (*release)(void *state);
	void *context;
	size_t state_size;
};

struct pool *pool_new(struct pool_job job);

/* False if the other cores have enough to do. The caller then does the task itself. */
bool pool_offer(struct pool *pool, void *task);

/* Helps with the remaining tasks, using `state`, waits for the others, and frees the pool. */
void pool_finish(struct pool *pool, void *state);

#endif
