/* What the checks keep of an architecture's panels, for the rules that reach across files. */
#ifndef CONFTSV_METRICS_ARCHITECTURE_H
#define CONFTSV_METRICS_ARCHITECTURE_H

#include "base/mem.h"
#include "metrics/finding.h"
#include "model/tree.h"

/* Where a table lists a metric. */
struct metric_place {
	struct str name;           /* as the document has it */
	const struct node *metric; /* a copy, if the architecture keeps them */
	uint32_t table_id, position;
	bool is_repeated; /* set in the first of a name, if a later table lists that name too */
};

/* A panel or a table. */
struct id_owner {
	struct str key; /* the id's bytes */
	struct str file;
	uint32_t line;
	struct metric_place *metrics; /* in order */
	size_t metric_count;
	struct id_owner *next; /* the architecture's next table */
	struct table metrics_by_name;
};

/* The panels in one directory. */
struct architecture {
	struct str directory; /* absolute */
	struct str name;
	struct arena *arena;
	struct str file;             /* of the panel that is being checked; it lasts */
	struct table panels, tables; /* of struct id_owner */
	struct table metrics;        /* of struct metric_place: the first of each name */
	struct id_owner *first_table, *last_table;
	bool keeps_metrics;

	/* What the run has covered. */
	bool has_panels, has_other_layouts;
	bool has_rows;             /* from which a filter may have removed some */
	bool is_whole;             /* the input had all of its files */
	bool has_sets, has_budget; /* these rules have run */
	struct table left_out;     /* see architecture_leave_out */
	bool is_compared_whole;    /* with architectures that are meant to be the same */

	struct table peaks; /* for metrics/peak_check.h */
	enum { COUNTERS_UNASKED, COUNTERS_DEFINED, COUNTERS_UNDEFINED } counters;
	struct finding_list *template_findings; /* for metrics/panel_template.h */
};

/* The caller sets `directory`, the current one, and `keeps_metrics`; the rest starts as zero. */
struct architectures {
	struct str directory;
	bool keeps_metrics;
	struct arena arena;
	struct table by_directory, documents;
	struct table files;              /* the absolute names of those that were entered */
	VEC(struct architecture *) list; /* in order of first appearance */
	struct buf name;
};

/* The document's architecture, with its file set. NULL if the document has been entered before. */
struct architecture *architectures_enter(struct architectures *all, const struct tree *tree);

/* The first of that name that has panels, or NULL. */
struct architecture *architectures_find(const struct architectures *all, struct str name);

/* After the last document: sets `is_whole` where the input had every YAML file of the directory. */
void architectures_find_whole(struct architectures *all);

/* Whether a directory of this name lies beside that of any architecture, or is one. */
bool architectures_have_neighbor(const struct architectures *all, struct str name);

void architectures_free(struct architectures *all);

/* These return the panel or table that has the id already, and then add nothing. */
const struct id_owner *architecture_add_panel(struct architecture *architecture, uint32_t id,
					      const struct node *panel);
const struct id_owner *architecture_add_table(struct architecture *architecture, uint32_t id,
					      const struct node *table);

/* Notes that a metric in a file that is no panel has equations which this run does not check. */
void architecture_leave_out(struct architecture *architecture, struct finding_owner owner);
bool architecture_has_left_out(const struct architecture *architecture, struct finding_owner owner);

/* NULL if there is none. */
const struct id_owner *architecture_panel(const struct architecture *architecture, uint32_t id);
const struct id_owner *architecture_table(const struct architecture *architecture, uint32_t id);

#endif
