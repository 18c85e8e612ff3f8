/* From a source to its rows. */
#ifndef CONFTSV_MODEL_FLATTEN_H
#define CONFTSV_MODEL_FLATTEN_H

#include "model/source.h"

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
};

/* Hands over the rows in the file's order. A source without documents gives one null. */
void flatten_all(const struct flattening *flattening);

/* The same for the documents from `first` up to `end`, which source_count_documents bounds. */
void flatten_documents(const struct flattening *flattening, size_t first, size_t end);

#endif
