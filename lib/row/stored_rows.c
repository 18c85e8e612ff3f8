#include "row/stored_rows.h"

enum { SHORTEST_PIECE = 256 };

/* A line's first byte says whether a piece's address follows. */
enum { PATH_IS_WHOLE, PATH_IS_CUT };

struct path_piece {
	struct str key; /* the address of the piece before it, and then its own segments */
	const struct path_piece *previous;
	size_t end; /* the length of the path up to here */
};

/* Takes whole segments from the path's start. The last one always stays. */
static bool cut_piece(struct str *path, struct str *segments)
{
	const char *slash = path->len > SHORTEST_PIECE ? memchr(path->ptr + SHORTEST_PIECE, '/',
								path->len - SHORTEST_PIECE)
						       : NULL;

	if (!slash)
		return false;
	*segments = str_between(path->ptr, slash);
	*path = str_skip(*path, segments->len);
	return true;
}

static const struct path_piece *intern_piece(struct path_pieces *pieces,
					     const struct path_piece *previous, struct str segments)
{
	uintptr_t address = (uintptr_t)previous;
	size_t known = pieces->table.count;
	struct path_piece *piece;

	buf_set(&pieces->key, STR_OF_BYTES(address));
	buf_add(&pieces->key, segments);
	piece = table_intern(&pieces->table, &pieces->arena, buf_str(&pieces->key), sizeof(*piece));
	if (pieces->table.count > known) {
		piece->previous = previous;
		piece->end = (previous ? previous->end : 0) + segments.len;
	}
	return piece;
}

void stored_row_add(struct buf *lines, struct path_pieces *pieces, const struct row *row)
{
	struct stored_path path = {NULL, row->path};
	struct row shortened;

	for (struct str segments; cut_piece(&path.rest, &segments);)
		path.start = intern_piece(pieces, path.start, segments);
	buf_add_char(lines, path.start ? PATH_IS_CUT : PATH_IS_WHOLE);
	if (!path.start) {
		row_add(lines, row);
		return;
	}
	buf_add(lines, (struct str){(const char *)&path.start, sizeof(uintptr_t)});
	shortened = *row;
	shortened.path = path.rest;
	row_format(lines, &shortened);
}

struct str stored_row_take(struct str *lines, const struct path_piece **start)
{
	size_t address_size = lines->ptr[0] == PATH_IS_CUT ? sizeof(uintptr_t) : 0;

	*start = NULL;
	memcpy((void *)start, lines->ptr + 1, address_size);
	*lines = str_skip(*lines, 1 + address_size);
	return str_cut(lines, '\n');
}

struct str stored_path_join(struct stored_path path, struct joined_path *joined)
{
	if (!path.start)
		return path.rest;
	joined->text.len = 0;
	buf_reserve(&joined->text, path.start->end);
	for (const struct path_piece *piece = path.start; piece && path.start != joined->start;
	     piece = piece->previous) {
		struct str segments = str_skip(piece->key, sizeof(uintptr_t));

		memcpy(joined->text.ptr + piece->end - segments.len, segments.ptr, segments.len);
	}
	joined->start = path.start;
	joined->text.len = path.start->end;
	buf_add(&joined->text, path.rest);
	return buf_str(&joined->text);
}

void path_pieces_free(struct path_pieces *pieces)
{
	arena_free(&pieces->arena);
	buf_free(&pieces->key);
	*pieces = (struct path_pieces){0};
}
