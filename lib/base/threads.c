#include "base/threads.h"

#include <pthread.h>
#include <sched.h>
#include <unistd.h>

/* The stack is set because the default follows ulimit -s, and the recursions need a known one. */
enum { MOST_THREADS = 256, STACK_BYTES = 4 << 20 };

size_t threads_count_cores(void)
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

bool threads_start(pthread_t *thread, void *(*work)(void *context), void *context)
{
	pthread_attr_t attributes;
	bool started;

	if (pthread_attr_init(&attributes) != 0)
		return false;
	pthread_attr_setstacksize(&attributes, STACK_BYTES);
	started = pthread_create(thread, &attributes, work, context) == 0;
	pthread_attr_destroy(&attributes);
	return started;
}

void threads_run(size_t count, void *(*work)(void *context), void *context)
{
	pthread_t threads[MOST_THREADS];
	size_t started = 0;

	while (started + 1 < count && started < MOST_THREADS &&
	       threads_start(&threads[started], work, context))
		started++;
	work(context);
	while (started)
		pthread_join(threads[--started], NULL);
}
