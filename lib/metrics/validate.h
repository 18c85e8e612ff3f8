/* Errors and warnings about descriptions. */
#ifndef CONFTSV_METRICS_VALIDATE_H
#define CONFTSV_METRICS_VALIDATE_H

#include "cmd/options.h"
#include "metrics/panel.h"

/* With a relay, findings go to stderr and become an error row; without one, to stdout. */
struct validation {
	arg_list roles;
	bool warns_of_coverage, warns_of_losses;
	struct arena arena;
	struct table reported; /* a description in two tables is one finding */
	struct buf text;
	size_t errors;
};

void validate_rst(struct validation *validation, const struct metric *metric, struct value rst);

/* Warns of metrics without a description, and descriptions without a metric. */
void validate_coverage(struct validation *validation, const struct metric *metric);

/* Warns that a later description of the same section and name takes this one's place. */
void validate_overruled(struct validation *validation, const struct metric *loser,
			const struct metric *winner);

/* Warns of the entries of the docs that no metric can use. */
void validate_docs(struct validation *validation, const struct tree *docs,
		   const struct panels *panels);

void validation_free(struct validation *validation);

#endif
