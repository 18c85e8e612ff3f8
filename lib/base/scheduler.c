#include "base/scheduler.h"

#include <pthread.h>
#include <sched.h>
#include <unistd.h>

#include "base/mem.h"

/* The stack is set because the default follows ulimit -s, and the recursions need a known one. */
enum { MOST_THREADS = 256, STACK_BYTES = 4 << 20, TASKS_PER_THREAD = 12 };

struct scheduler {
	const struct schedule *schedule;
	char *ring; /* the tasks that are taken and not finished, by their numbers */
	size_t ring_size;

	pthread_mutex_t taking; /* held during `take`, and guards this group */
	size_t taken;
	bool has_ended;
	pthread_t others[MOST_THREADS];
	size_t started, most_others;

	pthread_mutex_t finishing; /* guards this group, and each task's is_done */
	pthread_cond_t advanced;
	size_t finished;
	bool is_finishing; /* some thread is finishing the tasks that are done */
};

size_t scheduler_count_cores(void)
{
	long online;

#ifdef CPU_COUNT
	cpu_set_t allowed;

	if (sched_getaffinity(0, sizeof(allowed), &allowed) == 0)
		return (size_t)CPU_COUNT(&allowed);
#endif
	online = sysconf(_SC_NPROCESSORS_ONLN);
	return online > 0 ? (size_t)online : 1;
}

static struct task *task_at(const struct scheduler *scheduler, size_t number)
{
	return (void *)(scheduler->ring +
			number % scheduler->ring_size * scheduler->schedule->task_size);
}

static void *run_tasks(void *context);

/*
 * Linux may start a thread on its creator's core, and leave the two there for several milliseconds,
 * which is a large part of most runs. So the thread starts on another core, and is then set free.
 */
static int create_on_other_core(pthread_t *thread, pthread_attr_t *attributes, void *context)
{
#ifdef __GLIBC__
	cpu_set_t allowed;

	if (sched_getaffinity(0, sizeof(allowed), &allowed) == 0 && CPU_COUNT(&allowed) > 1) {
		cpu_set_t others = allowed;
		int failure;

		CPU_CLR(sched_getcpu(), &others);
		pthread_attr_setaffinity_np(attributes, sizeof(others), &others);
		failure = pthread_create(thread, attributes, run_tasks, context);
		if (!failure)
			pthread_setaffinity_np(*thread, sizeof(allowed), &allowed);
		return failure;
	}
#endif
	return pthread_create(thread, attributes, run_tasks, context);
}

static void start_thread(struct scheduler *scheduler)
{
	pthread_attr_t attributes;

	if (scheduler->started == scheduler->most_others || pthread_attr_init(&attributes) != 0)
		return;
	pthread_attr_setstacksize(&attributes, STACK_BYTES);
	if (create_on_other_core(&scheduler->others[scheduler->started], &attributes, scheduler) ==
	    0)
		scheduler->started++;
	else
		scheduler->most_others = scheduler->started;
	pthread_attr_destroy(&attributes);
}

/* Waits until fewer than `ahead` tasks before this number are unfinished. */
static void wait_until_within(struct scheduler *scheduler, size_t number, size_t ahead)
{
	pthread_mutex_lock(&scheduler->finishing);
	while (number - scheduler->finished >= ahead)
		pthread_cond_wait(&scheduler->advanced, &scheduler->finishing);
	pthread_mutex_unlock(&scheduler->finishing);
}

static struct task *take_while_locked(struct scheduler *scheduler, void *state)
{
	const struct schedule *schedule = scheduler->schedule;
	struct task *task = task_at(scheduler, scheduler->taken);

	wait_until_within(scheduler, scheduler->taken, scheduler->ring_size);
	task->scheduler = scheduler;
	task->number = scheduler->taken;
	task->is_oldest = false;
	if (!schedule->take(schedule->context, state, task))
		return NULL;
	scheduler->taken++;
	if (!task->is_last)
		start_thread(scheduler);
	return task;
}

static struct task *take_task(struct scheduler *scheduler, void *state)
{
	struct task *task;

	pthread_mutex_lock(&scheduler->taking);
	task = scheduler->has_ended ? NULL : take_while_locked(scheduler, state);
	scheduler->has_ended = !task || task->is_last;
	pthread_mutex_unlock(&scheduler->taking);
	return task;
}

/* The mutex is free during each `finish`, so that the other threads go on to their next tasks. */
static void finish_done_tasks(struct scheduler *scheduler)
{
	const struct schedule *schedule = scheduler->schedule;
	struct task *task;

	scheduler->is_finishing = true;
	while ((task = task_at(scheduler, scheduler->finished))->is_done) {
		pthread_mutex_unlock(&scheduler->finishing);
		if (schedule->finish)
			schedule->finish(schedule->context, task);
		pthread_mutex_lock(&scheduler->finishing);
		task->is_done = false;
		scheduler->finished++;
		pthread_cond_broadcast(&scheduler->advanced);
	}
	scheduler->is_finishing = false;
}

static void *run_tasks(void *context)
{
	struct scheduler *scheduler = context;
	const struct schedule *schedule = scheduler->schedule;
	void *state = schedule->state_size ? mem_zeroed(schedule->state_size, 1) : NULL;

	for (struct task *task; (task = take_task(scheduler, state));) {
		schedule->work(schedule->context, state, task);
		pthread_mutex_lock(&scheduler->finishing);
		task->is_done = true;
		if (!scheduler->is_finishing)
			finish_done_tasks(scheduler);
		pthread_mutex_unlock(&scheduler->finishing);
	}
	if (schedule->free_state)
		schedule->free_state(schedule->context, state);
	free(state);
	return NULL;
}

static void run_in_ring(const struct schedule *schedule, void *ring, size_t ring_size)
{
	size_t threads = schedule->threads < MOST_THREADS ? schedule->threads : MOST_THREADS;
	struct scheduler scheduler = {
		.schedule = schedule,
		.ring = ring,
		.ring_size = ring_size,
		.most_others = threads > 1 ? threads - 1 : 0,
		.taking = PTHREAD_MUTEX_INITIALIZER,
		.finishing = PTHREAD_MUTEX_INITIALIZER,
		.advanced = PTHREAD_COND_INITIALIZER,
	};

	run_tasks(&scheduler);
	for (size_t i = 0; i < scheduler.started; i++)
		pthread_join(scheduler.others[i], NULL);
	for (size_t i = 0; schedule->free_task && i < ring_size; i++)
		schedule->free_task(task_at(&scheduler, i));
	pthread_cond_destroy(&scheduler.advanced);
	pthread_mutex_destroy(&scheduler.finishing);
	pthread_mutex_destroy(&scheduler.taking);
}

void scheduler_run(const struct schedule *schedule)
{
	size_t threads = schedule->threads < MOST_THREADS ? schedule->threads : MOST_THREADS;
	size_t ring_size = threads > 1 ? threads * TASKS_PER_THREAD : 1;
	void *ring = mem_zeroed(ring_size, schedule->task_size);

	run_in_ring(schedule, ring, ring_size);
	free(ring);
}

struct counted_tasks {
	size_t count;
	void (*work)(void *context, size_t index);
	void *context;
};

static bool take_index(void *context, void *unused, void *task)
{
	struct task *counted = task;

	(void)unused;
	counted->is_last = counted->number + 1 == ((const struct counted_tasks *)context)->count;
	return true;
}

static void work_on_index(void *context, void *unused, void *task)
{
	const struct counted_tasks *tasks = context;

	(void)unused;
	tasks->work(tasks->context, ((const struct task *)task)->number);
}

void scheduler_for_each(size_t count, size_t threads, void (*work)(void *context, size_t index),
			void *context)
{
	struct counted_tasks tasks = {count, work, context};
	struct task ring[MOST_THREADS] = {0};

	if (count)
		run_in_ring(&(struct schedule){&tasks, threads, sizeof(*ring), .take = take_index,
					       .work = work_on_index},
			    ring, COUNT_OF(ring));
}

void scheduler_wait_for_earlier(struct task *task)
{
	if (!task->is_oldest)
		wait_until_within(task->scheduler, task->number, 1);
	task->is_oldest = true;
}
