/*
 * Jobs that run on several threads and reach stdout whole and in the order in which they began.
 * Only a few may be ahead of the one being written, which bounds memory under a slow consumer.
 */
#ifndef CONFTSV_CLI_TURNS_H
#define CONFTSV_CLI_TURNS_H

#include "base/error.h"

/* One job's result. */
struct turn {
	struct buf text;
	struct error error; /* reported after the text, if set */
	/* If set, it is called after the text, on any thread, and may use stdout and report. */
	void (*sequel)(void *context);
	void *sequel_context;
	struct turns *turns;
	size_t number;
	bool done, is_oldest, streaming;
};

/* With `are_files`, a long run shows how many have been written. */
struct turns *turns_new(size_t threads, bool are_files);
void turns_free(struct turns *turns);

/* How many turns can be open at once. Their numbers differ modulo this. */
size_t turns_room(const struct turns *turns);

/* Waits for room and returns an empty turn. */
struct turn *turn_begin(struct turns *turns);

/*
 * Waits until all earlier turns have been written, and writes this one's text. From then until
 * turn_end, this thread alone may use stdout and report.
 */
void turn_wait(struct turn *turn);

/* The same, and keeps other programs' lines out from between this turn's. */
void turn_stream(struct turn *turn);

/* Call after adding whole lines. Once the text is large, it waits until it can be written. */
static inline void turn_commit(struct turn *turn)
{
	if (turn->text.len >= 256 << 10)
		turn_stream(turn);
}

/* The turn is no longer the caller's after this. */
void turn_end(struct turn *turn);

#endif
