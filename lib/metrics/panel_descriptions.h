/* What the panel configs of an architecture say to describe their metrics. */
#ifndef CONFTSV_METRICS_PANEL_DESCRIPTIONS_H
#define CONFTSV_METRICS_PANEL_DESCRIPTIONS_H

#include "base/mem.h"
#include "model/tree.h"

#define GENERAL_SECTION STR("General")

/* A scalar and where it stands. It is absent while `file` is empty. */
struct located_scalar {
	struct str text, tag;
	enum type type;
	struct str file;
	uint32_t line;
};

static inline bool located_is_present(struct located_scalar value)
{
	return value.file.len > 0;
}

/* Absent unless the node is a scalar other than null. The texts are not copied. */
struct located_scalar located_scalar_of(const struct node *node, struct str file);

/* A table that lists metrics. Names are path segments. */
struct described_table {
	struct str title;   /* empty if it has none */
	struct str section; /* from the map of sections, or else the title */
};

/* One metric in one section. Names are path segments. */
struct described_metric {
	struct str section, name;
	const struct described_table *table;    /* that lists it, or NULL */
	bool described;                         /* in metrics_description */
	struct located_scalar plain, rst, unit; /* from its description */
	struct located_scalar table_unit;
	struct str file;
	uint32_t line; /* of its description, else of its listing */
};

/* For each file: in the order of the descriptions, then the metrics without one. */
typedef VEC(struct described_metric) described_list;

/* Reads the maps from table ids to the names of sections. NULL means the one that is installed. */
bool descriptions_load_sections(struct tree *sections, struct arena *arena, const char *file,
				struct error *error);

/* Adds a document's metrics, with their texts in the arena. One that is no panel has none. */
void descriptions_add(described_list *metrics, struct arena *arena, const struct tree *sections,
		      struct str architecture, const struct tree *document);

#endif
