/* The statements that a TOML file will have, and where each goes among those that it has. */
#ifndef CONFTSV_FORMAT_TOML_PIECE_H
#define CONFTSV_FORMAT_TOML_PIECE_H

#include "base/mem.h"
#include "model/tree.h"

enum toml_piece_kind {
	TOML_OLD_PAIR,
	TOML_NEW_PAIR,
	TOML_OLD_SECTION,
	TOML_NEW_HEADER, /* a section for an old table that had none */
	TOML_NEW_TABLES, /* the sections of a new table or array, and of all below it */
};

enum toml_relation { TOML_BEFORE, TOML_AT, TOML_AFTER };

/* Before or at the old statement that starts at the offset, or after the one that ends there. */
struct toml_place {
	size_t offset;
	enum toml_relation relation;
};

typedef VEC(struct toml_piece) toml_pieces;

/* An old piece that is not TOML_AT its place moves. */
struct toml_piece {
	enum toml_piece_kind kind;
	const struct node *node;
	struct toml_place place;
	size_t order;     /* among those with the same place */
	toml_pieces body; /* a section's pairs. A section among them is written as dotted keys. */
};

static inline bool toml_piece_stays(const struct toml_piece *piece)
{
	return piece->place.relation == TOML_AT;
}

int toml_place_compare(struct toml_place a, struct toml_place b);

void toml_pieces_add(toml_pieces *pieces, struct toml_piece piece);

/* Puts those from `start` up to `end` into the order of the new file. */
void toml_pieces_sort(toml_pieces *pieces, size_t start, size_t end);
void toml_pieces_free(toml_pieces *pieces);

/* The pieces of one child, which are neighbours in their list. */
struct toml_run {
	size_t start, end;
};

/*
 * Places the children of one table in one list, as they come in their new order. Those that stay
 * are anchors, and the others wait for the next anchor to go before it.
 */
struct toml_queue {
	toml_pieces *pieces;
	VEC(struct toml_run) waiting;
	struct toml_place anchor; /* the latest */
};

/* These take the pieces from `start` to the list's end. */
struct toml_place toml_queue_first_place(const struct toml_queue *queue, size_t start);
void toml_queue_wait(struct toml_queue *queue, size_t start);

/* Puts all that wait before the place. */
void toml_queue_anchor(struct toml_queue *queue, struct toml_place place);

/* The same for a place after the last anchor. Frees the queue. */
void toml_queue_finish(struct toml_queue *queue, struct toml_place end);

#endif
