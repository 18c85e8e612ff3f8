/*
 * The plan of a merge: a tree of entries, each of which says where it stands in every version, and
 * whose value it gets. The tree goes down only where both sides have changed something.
 *
 * Data and text are decided apart. If they change `b: *x` into `b: *y` and we change the anchor x,
 * the text is plainly theirs, while the data, in which aliases are expanded, is in dispute.
 *
 * A plan settles every dispute for one side. So it always describes a valid file, and the conflicts
 * are where the files of the two plans differ.
 */
#ifndef CONFTSV_MERGE_PLAN_H
#define CONFTSV_MERGE_PLAN_H

#include "diff/criteria.h"
#include "merge/version.h"

enum entry_outcome {
	OUTCOME_OURS,
	OUTCOME_THEIRS,
	OUTCOME_DROPPED,
	OUTCOME_CHILDREN, /* a collection whose entries are merged one by one */
	OUTCOME_LINES,    /* a string whose lines are merged */
	OUTCOME_ANY,      /* any value will do; for comparing only */
};

struct merge_entry {
	struct merge_entry *parent, *children; /* in the result's order, with the dropped ones */
	uint32_t count;
	struct child at[SIDE_COUNT]; /* the value is NO_ITEM in a version that lacks it */
	struct str lines;            /* for OUTCOME_LINES: the string as written, at our margin */
	enum entry_outcome data, text;
	bool takes_their_key, takes_their_place;
	bool is_moved; /* an item that one side has moved, and the other has removed */
	bool is_disputed;
	bool is_rival; /* an item in the place of one that the other side has changed or removed */
};

/* The caller sets the members above the blank line, and the rest starts as zero. */
struct merge_plan {
	const struct file_version *versions[SIDE_COUNT]; /* plan_compare sets the result */
	struct criteria *criteria;
	enum side preferred;
	bool is_mirrored; /* the sides have been swapped, and so their additions come first */
	struct str name;
	struct error *error;

	struct merge_entry stream;
	VEC(struct merge_entry *) disputes;
	const struct merge_entry *orphan; /* the first with an alias whose anchor is gone */
	struct table base_comments;
	struct arena arena;
};

static inline enum entry_outcome outcome_of(enum side side)
{
	return side == OURS ? OUTCOME_OURS : OUTCOME_THEIRS;
}

static inline bool entry_is_in(const struct merge_entry *entry, enum side side)
{
	return entry->at[side].value != NO_ITEM;
}

static inline struct value_at plan_value(const struct merge_plan *plan,
					 const struct merge_entry *entry, enum side side)
{
	return (struct value_at){plan->versions[side], &entry->at[side]};
}

static inline bool plan_is_collection(const struct merge_plan *plan,
				      const struct merge_entry *entry, enum side side)
{
	return item_is_collection(version_item(plan->versions[side], entry->at[side].value));
}

/* Notes a dispute, and returns the side that gets its way. */
static inline enum side plan_dispute(struct merge_plan *plan, struct merge_entry *entry)
{
	if (!entry->is_disputed)
		VEC_PUSH(plan->disputes, entry);
	entry->is_disputed = true;
	return plan->preferred;
}

/* Whether the side's value has the type and the tag of ours. */
bool plan_has_our_kind(const struct merge_plan *plan, const struct merge_entry *entry,
		       enum side side);

/* Adds a side's scalar as it is written, but with our margin and our line breaks. */
void plan_add_lines(struct buf *out, struct merge_plan *plan, const struct merge_entry *entry,
		    enum side side);

/*
 * Finds each entry in the result, as far as that has the planned shape. Returns the first one whose
 * data is not as planned, or NULL. The order of keys does not count.
 */
struct merge_entry *plan_compare(struct merge_plan *plan, const struct file_version *result);

/* Whether a side has a comment in this range whose text is nowhere in the base. */
bool plan_has_new_comment(struct merge_plan *plan, enum side side, struct text_range range);

/* Whether the result has every comment that the side has and the base lacks. */
bool plan_keeps_new_comments(struct merge_plan *plan, enum side side);

/* Adds the entry's path as one of the sides has it, which is empty for a document. */
void plan_add_path(struct buf *path, const struct merge_plan *plan,
		   const struct merge_entry *entry);

void plan_free(struct merge_plan *plan);

#endif
