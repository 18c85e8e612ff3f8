#include "cli/parts.h"

#include "base/threads.h"

enum { PART_ITEMS = 4096, LEAST_PARTS = 8 };

struct long_stream {
	const struct file_job *job;
	const struct config *config;
	struct turns *turns;
	pthread_mutex_t supply; /* guards the next, and keeps turns in the documents' order */
	uint32_t next_doc;      /* the first that no part has */
};

bool parts_are_worthwhile(const struct source *source)
{
	return source->threads > 1 && source->docs.count > 1 &&
	       source->items.count >= (size_t)LEAST_PARTS * PART_ITEMS;
}

static uint32_t end_of_part(const struct source *source, uint32_t first)
{
	uint32_t end = first + 1;

	while (end < source->docs.count &&
	       source->docs.at[end].root - source->docs.at[first].root < PART_ITEMS)
		end++;
	return end;
}

/* NULL once all documents are taken. */
static struct turn *take_part(struct long_stream *stream, struct config *part)
{
	struct turn *turn = NULL;

	pthread_mutex_lock(&stream->supply);
	part->first_doc = stream->next_doc;
	if (part->first_doc < part->source->docs.count) {
		stream->next_doc = part->end_doc = end_of_part(part->source, part->first_doc);
		turn = turn_begin(stream->turns);
	}
	pthread_mutex_unlock(&stream->supply);
	return turn;
}

static void *handle_parts(void *context)
{
	struct long_stream *stream = context;
	const struct file_job *job = stream->job;
	struct config part = *stream->config;
	void *state = job_new_state(job);

	for (struct turn *turn; (turn = take_part(stream, &part)); turn_end(turn))
		job->handle(job->context, state, &part, turn);
	job_free_state(job, state);
	return NULL;
}

void parts_handle(const struct file_job *job, const struct config *config, struct turn *turn)
{
	size_t threads = config->source->threads;
	struct long_stream stream = {job, config, turns_new(threads, false),
				     PTHREAD_MUTEX_INITIALIZER};

	turn_stream(turn);
	threads_run(threads, handle_parts, &stream);
	turns_free(stream.turns);
}
