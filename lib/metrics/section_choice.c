#include "metrics/section_choice.h"

#include "metrics/description_catalog.h"
#include "row/path.h"

struct table_choice {
	struct str key;  /* the bytes of the pointer to the table */
	struct str home; /* where its metrics have been found, and so where new ones go */
	const struct node *counted_in;
	size_t held; /* how many of its stray metrics that section has */
};

/* A metric that neither its table's title nor its mapped section holds. */
struct stray {
	struct str name;
	struct described_metric *metric;
	struct table_choice *table;
	size_t evidence; /* `held` for the section that it has been given */
	struct stray *same_name;
};

struct section_choice {
	const struct tree *previous, *docs;
	struct arena arena;
	struct table tables, strays_by_name;
	struct table mapped, titles; /* the names of sections that some table has a claim to */
	VEC(struct stray *) strays;
};

/* A title is of no use if it is the name that the map gives to another table's section. */
static struct str usable_title(const struct section_choice *choice,
			       const struct described_table *table)
{
	return table_find(&choice->mapped, segment_unmarked(table->title)) ? STR_NONE
									   : table->title;
}

static bool holds(const struct section_choice *choice, struct str section, struct str name)
{
	return section.len && (catalog_entry(choice->previous, section, name) ||
			       (choice->docs && catalog_entry(choice->docs, section, name)));
}

static void add_stray(struct section_choice *choice, struct described_metric *metric,
		      struct table_choice *table)
{
	struct stray *stray = ARENA_NEW(&choice->arena, struct stray);
	struct stray *last;

	*stray = (struct stray){segment_unmarked(metric->name), metric, table};
	VEC_PUSH(choice->strays, stray);
	last = table_add(&choice->strays_by_name, &choice->arena, stray);
	while (last && last->same_name)
		last = last->same_name;
	if (last)
		last->same_name = stray;
}

static void try_own_sections(struct section_choice *choice, struct described_metric *metric)
{
	struct table_choice *table = table_intern_address(&choice->tables, &choice->arena,
							  metric->table, sizeof(*table));
	struct str title = usable_title(choice, metric->table);

	if (holds(choice, title, metric->name))
		table->home = metric->section = title;
	else if (!holds(choice, metric->section, metric->name))
		add_stray(choice, metric, table);
	else if (table->home.len == 0)
		table->home = metric->section;
}

static struct stray *first_stray(const struct section_choice *choice, const struct node *entry)
{
	return table_find(&choice->strays_by_name, segment_unmarked(node_key(entry)));
}

/* Of several tables that list an entry's name, it goes to the one that has most in the section. */
static void offer_section(const struct section_choice *choice, const struct node *section)
{
	FOR_CHILDREN (entry, section) {
		for (struct stray *each = first_stray(choice, entry); each;
		     each = each->same_name) {
			each->table->held =
				each->table->counted_in == section ? each->table->held + 1 : 1;
			each->table->counted_in = section;
		}
	}
	FOR_CHILDREN (entry, section) {
		struct stray *best = NULL;

		for (struct stray *each = first_stray(choice, entry); each; each = each->same_name)
			if (each->table->held > each->evidence &&
			    (!best || each->table->held > best->table->held))
				best = each;
		if (best) {
			best->evidence = best->table->held;
			best->metric->section = node_key(section);
		}
	}
}

static void place_strays(const struct section_choice *choice)
{
	for (size_t i = 0; i < choice->strays.count; i++) {
		struct stray *stray = choice->strays.at[i];

		if (stray->evidence && stray->table->home.len == 0)
			stray->table->home = stray->metric->section;
	}
	for (size_t i = 0; i < choice->strays.count; i++) {
		struct stray *stray = choice->strays.at[i];
		struct str title = usable_title(choice, stray->metric->table);

		if (stray->evidence)
			continue;
		if (title.len && node_find_unmarked(choice->previous->root, title))
			stray->metric->section = title;
		else if (stray->table->home.len)
			stray->metric->section = stray->table->home;
	}
}

void section_choice_apply(described_list *metrics, const struct tree *previous,
			  const struct tree *docs)
{
	struct section_choice choice = {previous, docs};

	table_add_key(&choice.titles, &choice.arena, GENERAL_SECTION);
	for (size_t i = 0; i < metrics->count; i++) {
		const struct described_table *table = metrics->at[i].table;

		if (!table)
			continue;
		table_add_key(&choice.titles, &choice.arena, segment_unmarked(table->title));
		table_add_key(&choice.mapped, &choice.arena, segment_unmarked(table->section));
	}
	for (size_t i = 0; i < metrics->count; i++)
		if (metrics->at[i].table)
			try_own_sections(&choice, &metrics->at[i]);
	FOR_CHILDREN (section, docs ? NULL : previous->root) {
		struct str name = segment_unmarked(node_key(section));

		if (!table_find(&choice.titles, name) && !table_find(&choice.mapped, name))
			offer_section(&choice, section);
	}
	place_strays(&choice);
	free(choice.strays.at);
	arena_free(&choice.arena);
}
