#include "format/toml/piece.h"

int toml_place_compare(struct toml_place a, struct toml_place b)
{
	if (a.offset != b.offset)
		return a.offset < b.offset ? -1 : 1;
	return (int)a.relation - (int)b.relation;
}

void toml_pieces_add(toml_pieces *pieces, struct toml_piece piece)
{
	piece.order = pieces->count;
	VEC_PUSH(*pieces, piece);
}

static int compare_pieces(const void *left, const void *right)
{
	const struct toml_piece *a = left;
	const struct toml_piece *b = right;
	int by_place = toml_place_compare(a->place, b->place);

	return by_place ? by_place : (a->order > b->order) - (a->order < b->order);
}

void toml_pieces_sort(toml_pieces *pieces, size_t start, size_t end)
{
	if (start < end)
		qsort(pieces->at + start, end - start, sizeof(struct toml_piece), compare_pieces);
	for (size_t i = start; i < end; i++)
		pieces->at[i].order = i;
}

void toml_pieces_free(toml_pieces *pieces)
{
	for (size_t i = 0; i < pieces->count; i++)
		toml_pieces_free(&pieces->at[i].body);
	free(pieces->at);
}

struct toml_place toml_queue_first_place(const struct toml_queue *queue, size_t start)
{
	struct toml_place first = {SIZE_MAX, TOML_AFTER};

	for (size_t i = start; i < queue->pieces->count; i++)
		if (toml_place_compare(queue->pieces->at[i].place, first) < 0)
			first = queue->pieces->at[i].place;
	return first;
}

void toml_queue_wait(struct toml_queue *queue, size_t start)
{
	VEC_PUSH(queue->waiting, (struct toml_run){start, queue->pieces->count});
}

void toml_queue_anchor(struct toml_queue *queue, struct toml_place place)
{
	queue->anchor = place;
	if (place.relation == TOML_AT)
		place.relation = TOML_BEFORE;
	for (size_t i = 0; i < queue->waiting.count; i++) {
		struct toml_run run = queue->waiting.at[i];

		toml_pieces_sort(queue->pieces, run.start, run.end);
		for (size_t piece = run.start; piece < run.end; piece++)
			queue->pieces->at[piece].place = place;
	}
	queue->waiting.count = 0;
}

void toml_queue_finish(struct toml_queue *queue, struct toml_place end)
{
	toml_queue_anchor(queue, end);
	free(queue->waiting.at);
}
