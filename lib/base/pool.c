#include "base/pool.h"

#include <stdint.h>

#include "base/mem.h"
#include "base/threads.h"

enum { MOST_THREADS = 32, TASKS_PER_THREAD = 8, QUEUE_SIZE = MOST_THREADS * TASKS_PER_THREAD };

struct pool {
	struct pool_job job;
	pthread_mutex_t mutex;
	pthread_cond_t filled;
	void *queue[QUEUE_SIZE];
	size_t offered, taken;
	bool is_closed;
	pthread_t threads[MOST_THREADS];
	size_t started, most_threads;
};

struct pool *pool_new(struct pool_job job)
{
	struct pool *pool = mem_zeroed(1, sizeof(*pool));

	if (pthread_mutex_init(&pool->mutex, NULL) || pthread_cond_init(&pool->filled, NULL))
		mem_exhausted();
	pool->job = job;
	pool->most_threads = SIZE_MAX;
	return pool;
}

/* NULL once the pool is closed and empty. */
static void *take(struct pool *pool)
{
	void *task = NULL;

	pthread_mutex_lock(&pool->mutex);
	while (pool->taken == pool->offered && !pool->is_closed)
		pthread_cond_wait(&pool->filled, &pool->mutex);
	if (pool->taken < pool->offered)
		task = pool->queue[pool->taken++ % QUEUE_SIZE];
	pthread_mutex_unlock(&pool->mutex);
	return task;
}

static void drain(struct pool *pool, void *state)
{
	for (void *task; (task = take(pool));)
		pool->job.work(pool->job.context, state, task);
}

static void *run_thread(void *context)
{
	struct pool *pool = context;
	void *state = mem_zeroed(1, pool->job.state_size);

	drain(pool, state);
	pool->job.release(state);
	free(state);
	return NULL;
}

static void grow(struct pool *pool)
{
	if (pool->most_threads == SIZE_MAX) {
		size_t others = threads_count_cores() - 1;

		pool->most_threads = others < MOST_THREADS ? others : MOST_THREADS;
	}
	if (pool->started == pool->most_threads)
		return;
	if (threads_start(&pool->threads[pool->started], run_thread, pool))
		pool->started++;
	else
		pool->most_threads = pool->started;
}

bool pool_offer(struct pool *pool, void *task)
{
	bool has_room;

	grow(pool);
	pthread_mutex_lock(&pool->mutex);
	has_room = pool->offered - pool->taken < pool->started * TASKS_PER_THREAD;
	if (has_room)
		pool->queue[pool->offered++ % QUEUE_SIZE] = task;
	pthread_cond_signal(&pool->filled);
	pthread_mutex_unlock(&pool->mutex);
	return has_room;
}

void pool_finish(struct pool *pool, void *state)
{
	pthread_mutex_lock(&pool->mutex);
	pool->is_closed = true;
	pthread_cond_broadcast(&pool->filled);
	pthread_mutex_unlock(&pool->mutex);
	drain(pool, state);
	while (pool->started)
		pthread_join(pool->threads[--pool->started], NULL);
	pthread_cond_destroy(&pool->filled);
	pthread_mutex_destroy(&pool->mutex);
	free(pool);
}
