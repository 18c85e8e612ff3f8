/* The three-way merge: each stamped row against what the file holds now. See conftsv-rows(5). */
#ifndef CONFTSV_PATCH_CONFLICTS_H
#define CONFTSV_PATCH_CONFLICTS_H

#include "edit/draft.h"
#include "row/stored_rows.h"

enum row_state {
	ROW_UNSTAMPED, /* it means what it says */
	ROW_UNCHANGED, /* nobody edited the row, and the file says the same */
	ROW_DONE,      /* it was edited, and the file says the same */
	ROW_FITS,      /* the file still holds what the row's maker saw */
	ROW_STALE,     /* nobody edited the row, and the file has changed */
	ROW_CONFLICT,  /* both have changed */
};

/* A row that may ask for a change. */
struct patch_row {
	struct row row; /* its path is set by patch_rows_at */
	struct stored_path path;
	enum row_state state;
	bool is_misplaced;  /* in conflict because another item has the place of its own */
	struct node *root;  /* of its document; NULL if there is none */
	struct node *node;  /* that it was applied to */
	struct str in_file; /* for a message, if it is stale or in conflict: what the file holds */
};

typedef struct {
	struct patch_row *at;
	size_t count, capacity;
	struct joined_path joined;
} patch_row_list;

/* The row with its whole path, which lasts until the next call. */
static inline struct patch_row *patch_rows_at(patch_row_list *patch_rows, size_t index)
{
	struct patch_row *patch_row = &patch_rows->at[index];

	patch_row->row.path = stored_path_join(patch_row->path, &patch_rows->joined);
	return patch_row;
}

/*
 * Sets the state of each row. Call it once the roots are set, and before any row is applied. It
 * fails for a misplaced row. Any other conflict is a fault only if the row turns out to change
 * something.
 */
bool conflicts_classify(struct draft *draft, patch_row_list *patch_rows);

/* Fails with "PATH: message" at the row's place. */
#define PATCH_ROW_FAIL(draft, patch_row, format, ...) \
	FAIL((draft)->error, (patch_row)->row.file, (patch_row)->row.line, "%.*s: " format, \
	     STR_ARG((patch_row)->row.path), __VA_ARGS__)

/* Without a stamp, all that shows a changed file is a line that is neither 0 nor the node's. */
bool conflicts_check_line(const struct draft *draft, const struct patch_row *patch_row,
			  const struct node *node);

/* Fails with both values. */
bool conflicts_refuse(const struct draft *draft, const struct patch_row *patch_row);

#endif
