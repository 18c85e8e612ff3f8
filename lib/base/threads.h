/* Running one function on several threads. */
#ifndef CONFTSV_BASE_THREADS_H
#define CONFTSV_BASE_THREADS_H

#include <pthread.h>
#include <stdbool.h>
#include <stddef.h>

/* The cores that this process may use. */
size_t threads_count_cores(void);

/* Starts one thread, with a stack that holds the deepest recursion. */
bool threads_start(pthread_t *thread, void *(*work)(void *context), void *context);

/*
 * Runs `work` on the calling thread and on up to count - 1 others, and waits for all.
 * Threads that cannot be started are done without, so `work` must draw from a common supply.
 */
void threads_run(size_t count, void *(*work)(void *context), void *context);

#endif
