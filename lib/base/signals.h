/* Putting off the signals that would end the program, while it has temporaries to remove. */
#ifndef CONFTSV_BASE_SIGNALS_H
#define CONFTSV_BASE_SIGNALS_H

#include <signal.h>
#include <stdbool.h>

struct signals {
	sigset_t held, previous;
};

/* For the calling thread, and those that it starts from now on. */
void signals_hold(struct signals *signals);

/* Whether one has come since. */
bool signals_pending(const struct signals *signals);

/* A signal that has come ends the program here. */
void signals_release(const struct signals *signals);

#endif
