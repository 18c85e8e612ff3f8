#include "cmd/turns.h"

#include <pthread.h>

#include "base/mem.h"
#include "cmd/diag.h"
#include "cmd/out.h"
#include "cmd/progress.h"

enum { TURNS_PER_THREAD = 12 };

struct turns {
	pthread_mutex_t mutex;
	pthread_cond_t advanced;
	size_t begun, written;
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
	out_write(buf_str(&turn->text));
	turn->text.len = 0;
}

void turn_stream(struct turn *turn)
{
	wait_until_oldest(turn);
	if (!turn->streaming)
		out_hold();
	turn->streaming = true;
	turn_wait(turn);
}

static void write_turn(struct turns *turns, struct turn *turn)
{
	out_write(buf_str(&turn->text));
	if (turn->streaming) {
		out_release();
		/* One long row may have made it large, and every place in the ring would grow so.
		 */
		buf_free(&turn->text);
	}
	if (error_is_set(&turn->error)) {
		progress_clear(&turns->progress);
		diag_report(&turn->error);
	}
	turn->text.len = 0;
	turn->done = turn->is_oldest = turn->streaming = false;
	progress_show(&turns->progress, ++turns->written);
}

void turn_end(struct turn *turn)
{
	struct turns *turns = turn->turns;

	pthread_mutex_lock(&turns->mutex);
	turn->done = true;
	while ((turn = &turns->ring[turns->written % turns->size])->done)
		write_turn(turns, turn);
	pthread_cond_broadcast(&turns->advanced);
	pthread_mutex_unlock(&turns->mutex);
}
