/* Errors and warnings about descriptions. */
#ifndef CONFTSV_METRICS_DESCRIPTION_CHECK_H
#define CONFTSV_METRICS_DESCRIPTION_CHECK_H

#include "metrics/panel_descriptions.h"

/* The caller sets the members up to `context`; the rest starts as zero. */
struct description_validator {
	arg_list roles; /* of RST, beyond the usual ones */
	bool warns_of_coverage, warns_of_losses, warns_of_drift;
	/* The text starts with "error: " or "warning: ". `errors` does not count this one yet. */
	void (*handle)(void *context, struct str file, uint32_t line, struct str text,
		       bool is_error);
	void *context;
	size_t errors;
	struct arena arena;
	struct table reported; /* a description in two tables is one finding */
	struct table used;     /* the sections and names that metrics can look up in the docs */
	struct buf text;
};

/* `name` is the metric's, as a segment. */
void description_check_rst(struct description_validator *validator, struct str name,
			   struct located_scalar rst);

/* Warns of a metric without a description, and a description without a metric. */
void description_check_coverage(struct description_validator *validator,
				const struct described_metric *metric);

/* Warns that a later description of the same section and name takes this one's place. */
void description_warn_overruled(struct description_validator *validator,
				const struct described_metric *loser,
				const struct described_metric *winner);

/* Warns that the panel's own rst is not used, because another has been written by hand. */
void description_warn_edited(struct description_validator *validator,
			     const struct described_metric *metric, struct located_scalar edited);

/* Warns of the entries of an architecture's own file that none of its panels has. */
void description_check_previous(struct description_validator *validator,
				const described_list *metrics, const struct tree *previous);

/*
 * Warns if the unit that the metric gets, or the one in its table, differs from that in the docs.
 * Tables abbreviate, so Pct there agrees with Percent.
 */
void description_check_unit(struct description_validator *validator,
			    const struct described_metric *metric, struct located_scalar unit,
			    struct located_scalar in_docs);

/* Call the first for every architecture. The second then warns of docs that no metric uses. */
void description_note_used(struct description_validator *validator, const described_list *metrics);
void description_check_docs(struct description_validator *validator, const struct tree *docs);

void description_validator_free(struct description_validator *validator);

#endif
