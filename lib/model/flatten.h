/* From a source to its rows. */
#ifndef CONFTSV_MODEL_FLATTEN_H
#define CONFTSV_MODEL_FLATTEN_H

#include "base/limits.h"
#include "model/expand_aliases.h"

/* Every row that is handed over is the first member of one of these. */
struct hashed_row {
	struct row row;
	uint64_t path_hash, hash; /* from stamp_hash_path and row_hash */
};

struct flattening {
	const struct source *source;
	struct str file;
	row_handler *handle;
	void *context;
	bool comments; /* comment rows too; the source must have spans */
	bool spacing;  /* with those, rows for blank lines where there is no comment */
	bool skips_stamps;
	const struct pruning *pruning; /* or NULL */
};

/* Hands over the rows in the file's order. A source without documents gives one null. */
void flatten_all(const struct flattening *flattening);

/* The same for the documents from `first` up to `end`, which source_count_documents bounds. */
void flatten_documents(const struct flattening *flattening, size_t first, size_t end);

/* Where the latest range has ended, in each collection on the way there. All zero is nowhere. */
struct flatten_cursor {
	struct cursor_level {
		uint32_t collection, length;
		uint32_t previous, value, position; /* `value` is 0 if the level is not in use */
	} levels[LIMIT_DEPTH + 1];
};

/*
 * For sharing one document out among threads: hands over the rows of the items from `first` up to
 * `end`. The ranges that are given with one cursor must be of one source, and must rise. It is not
 * for comments, nor for a scattered source.
 */
void flatten_range(const struct flattening *flattening, size_t doc, uint32_t first, uint32_t end,
		   struct flatten_cursor *cursor);

#endif
