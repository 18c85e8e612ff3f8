/* Running one function on several threads. */
#ifndef CONFTSV_BASE_WORKERS_H
#define CONFTSV_BASE_WORKERS_H

#include <pthread.h>
#include <stdbool.h>
#include <stddef.h>

/* The cores that this process may use. */
size_t workers_cores(void);

/* Starts one thread, with a stack that holds the deepest recursion. */
bool workers_start(pthread_t *thread, void *(*work)(void *context), void *context);

/*
 * Runs `work` on the calling thread and on up to count - 1 others, and waits for all.
 * Threads that cannot be started are done without, so `work` must draw from a common supply.
 */
void workers_run(size_t count, void *(*work)(void *context), void *context);

#endif
