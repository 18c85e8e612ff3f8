/*
 * A baseline: the findings that are known and accepted, counted by their owner and rule.
 *
 *     gfx942:
 *       301:
 *         Hit Rate:
 *           guard: 1
 */
#ifndef CONFTSV_METRICS_FINDING_BASELINE_H
#define CONFTSV_METRICS_FINDING_BASELINE_H

#include "metrics/finding.h"
#include "model/tree.h"

struct baseline_entry {
	struct str key; /* first, for struct table */
	struct finding_owner owner;
	enum lint_rule rule;
	uint32_t accepted, found;
	uint32_t line; /* 0 if the file lacks it */
};

/* The caller sets the members up to `context`; the rest starts as zero. */
struct finding_baseline {
	/* Whether this run would have made every finding that the entry can stand for. */
	bool (*was_checked)(void *context, const struct baseline_entry *entry);
	void *context;
	struct arena arena;
	struct table by_key;
	VEC(struct baseline_entry *) entries;
	struct buf key;
};

/* Takes the accepted counts from a file's tree, in place of any earlier ones. NULL has none. */
bool finding_baseline_read(struct finding_baseline *baseline, struct str file,
			   const struct node *root, struct error *error);

void finding_baseline_count(struct finding_baseline *baseline, const struct finding *finding);

/* After the last finding has been counted: whether its entry accepts as many as there are. */
bool finding_baseline_accepts(struct finding_baseline *baseline, const struct finding *finding);

/* Reports the entries that accept more than there is, under the findings' file. */
void finding_baseline_report_unneeded(const struct finding_baseline *baseline,
				      struct findings *findings);

/* The sorted tree that accepts what was found, and still has the entries that were not checked. */
struct node *finding_baseline_updated(struct finding_baseline *baseline, bool has_typed_keys);

void finding_baseline_free(struct finding_baseline *baseline);

#endif
