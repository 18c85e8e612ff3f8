#include "cli/turns.h"

#include <pthread.h>

#include "base/mem.h"
#include "cli/diagnostics.h"
#include "cli/progress.h"
#include "cli/stdout.h"

enum { TURNS_PER_THREAD = 12 };

struct turns {
	pthread_mutex_t mutex;
	pthread_cond_t advanced;
	size_t begun, written;
	bool has_writer; /* a thread is writing the turns that are done */
	struct progress progress;
	size_t size;
	struct turn ring[];
};

struct turns *turns_new(size_t threads, bool are_files)
{
	size_t size = threads > 1 ? threads * TURNS_PER_THREAD : 1;
	struct turns *turns = mem_zeroed(1, sizeof(*turns) + size * sizeof(struct turn));

	if (pthread_mutex_init(&turns->mutex, NULL) || pthread_cond_init(&turns->advanced, NULL))
		diag_out_of_memory();
	turns->size = size;
	if (are_files)
		progress_start(&turns->progress);
	return turns;
}

void turns_free(struct turns *turns)
{
	progress_clear(&turns->progress);
	for (size_t i = 0; i < turns->size; i++)
		buf_free(&turns->ring[i].text);
	pthread_cond_destroy(&turns->advanced);
	pthread_mutex_destroy(&turns->mutex);
	free(turns);
}

size_t turns_room(const struct turns *turns)
{
	return turns->size;
}

struct turn *turn_begin(struct turns *turns)
{
	struct turn *turn;

	pthread_mutex_lock(&turns->mutex);
	while (turns->begun - turns->written == turns->size)
		pthread_cond_wait(&turns->advanced, &turns->mutex);
	turn = &turns->ring[turns->begun % turns->size];
	turn->turns = turns;
	turn->number = turns->begun++;
	pthread_mutex_unlock(&turns->mutex);
	return turn;
}

/* While the oldest turn is not done, no other thread touches stdout, so it needs no mutex. */
static void wait_until_oldest(struct turn *turn)
{
	struct turns *turns = turn->turns;

	if (turn->is_oldest)
		return;
	pthread_mutex_lock(&turns->mutex);
	while (turns->written != turn->number)
		pthread_cond_wait(&turns->advanced, &turns->mutex);
	pthread_mutex_unlock(&turns->mutex);
	progress_clear(&turns->progress);
	turn->is_oldest = true;
}

void turn_wait(struct turn *turn)
{
	wait_until_oldest(turn);
	stdout_write(buf_str(&turn->text));
	turn->text.len = 0;
}

void turn_stream(struct turn *turn)
{
	wait_until_oldest(turn);
	if (!turn->streaming)
		stdout_hold();
	turn->streaming = true;
	turn_wait(turn);
}

static void write_turn(struct turns *turns, struct turn *turn)
{
	stdout_write(buf_str(&turn->text));
	turn->text.len = 0;
	if (turn->streaming) {
		stdout_release();
		/* A long row may have made it large, and in time all of the ring would be. */
		buf_free(&turn->text);
	}
	if (turn->sequel || error_is_set(&turn->error))
		progress_clear(&turns->progress);
	if (turn->sequel)
		turn->sequel(turn->sequel_context);
	if (error_is_set(&turn->error))
		diag_report(&turn->error);
	turn->sequel = NULL;
	progress_show(&turns->progress, turn->number + 1);
}

/* The mutex is free during each write, so that the other threads go on to their next turns. */
static void write_done_turns(struct turns *turns)
{
	struct turn *turn;

	turns->has_writer = true;
	while ((turn = &turns->ring[turns->written % turns->size])->done) {
		pthread_mutex_unlock(&turns->mutex);
		write_turn(turns, turn);
		pthread_mutex_lock(&turns->mutex);
		turn->done = turn->is_oldest = turn->streaming = false;
		turns->written++;
		pthread_cond_broadcast(&turns->advanced);
	}
	turns->has_writer = false;
}

void turn_end(struct turn *turn)
{
	struct turns *turns = turn->turns;

	pthread_mutex_lock(&turns->mutex);
	turn->done = true;
	if (!turns->has_writer)
		write_done_turns(turns);
	pthread_mutex_unlock(&turns->mutex);
}
