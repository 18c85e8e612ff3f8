#include "base/signals.h"

#include "base/mem.h"

static const int fatal[] = {SIGHUP,  SIGINT,  SIGQUIT, SIGTERM, SIGPIPE,
			    SIGALRM, SIGUSR1, SIGUSR2, SIGXCPU};

/* A signal that is ignored, as under nohup, would show as pending if it were blocked. */
void signals_hold(struct signals *signals)
{
	sigemptyset(&signals->held);
	for (size_t i = 0; i < COUNT_OF(fatal); i++) {
		struct sigaction action;

		if (sigaction(fatal[i], NULL, &action) == 0 && action.sa_handler != SIG_IGN)
			sigaddset(&signals->held, fatal[i]);
	}
	pthread_sigmask(SIG_BLOCK, &signals->held, &signals->previous);
}

bool signals_pending(const struct signals *signals)
{
	sigset_t pending;

	sigpending(&pending);
	for (size_t i = 0; i < COUNT_OF(fatal); i++)
		if (sigismember(&pending, fatal[i]) && sigismember(&signals->held, fatal[i]))
			return true;
	return false;
}

void signals_release(const struct signals *signals)
{
	pthread_sigmask(SIG_SETMASK, &signals->previous, NULL);
}
