#include "query/sort_siblings.h"

#include "diff/subsequence.h"
#include "query/sort_keys.h"

/* How many fields of a new item are tried as the one that its siblings are sorted by. */
enum { MOST_FIELDS = 8 };

/* Two or three entries are in reverse order by chance too often. */
enum { FEWEST_REVERSED = 4 };

static bool is_table(const struct node *node)
{
	const struct node *first = node_first(node);

	return node->type == TYPE_MAP || (first && first->type == TYPE_MAP);
}

static uint32_t last_line(const struct node *node)
{
	while (node_first(node))
		node = node_last(node);
	return node->line;
}

/* Rows do not show a header, but it takes a line, and each of the pairs below it takes another. */
static bool has_header(const struct draft *draft, const struct node *table,
		       const struct node *previous)
{
	const struct source *source = draft->source;

	if (source)
		return str_at(source->text, source->spans.at[intent_of(table)->item].entry) == '[';
	return table->type == TYPE_MAP && last_line(table) == table->line
		       ? table->line > (previous ? last_line(previous) : 0) + 1
		       : last_line(table) > table->line || !previous;
}

bool sibling_is_section(const struct draft *draft, const struct node *node)
{
	return draft->format && draft->format->scatters && node->parent &&
	       node->parent->type == TYPE_MAP && is_table(node) &&
	       (intent_has(node, INTENT_ADDED) || has_header(draft, node, NULL));
}

/* Which of the siblings are written with headers. A new table follows the old ones in that. */
static bool *find_sections(struct script_run *run, const node_list *siblings)
{
	const struct format *format = run->draft->format;
	bool *sections = arena_zeroed(&run->arena, siblings->count * sizeof(bool));
	const struct node *parent = siblings->at[0]->parent;
	const struct node *previous = NULL;
	bool wants_header = !parent->parent;

	if (!format || !format->scatters || parent->type != TYPE_MAP)
		return sections;
	for (size_t i = 0; i < siblings->count; i++) {
		const struct node *node = siblings->at[i];

		if (intent_has(node, INTENT_ADDED))
			continue;
		if (is_table(node))
			wants_header = sections[i] = has_header(run->draft, node, previous);
		previous = node;
	}
	for (size_t i = 0; i < siblings->count; i++)
		if (intent_has(siblings->at[i], INTENT_ADDED))
			sections[i] = wants_header && is_table(siblings->at[i]);
	return sections;
}

static void key_by_itself(struct script_run *run, struct sort_key *key)
{
	if (key->node->parent->type == TYPE_MAP)
		sort_key_of_segment(key, &run->arena, present_key(key->node));
	else
		sort_key_of_value(key, &run->arena, draft_value(key->node));
}

/* False if the field is NULL or has been removed. */
static bool key_by_field(struct script_run *run, struct sort_key *key, const struct node *field)
{
	bool exists = field && !intent_has(field, INTENT_REMOVED);

	sort_key_of_value(key, &run->arena, exists ? draft_value(field) : NULL);
	return exists;
}

/* Keys without values yet, for the pairs and then the sections. `pairs` is set to their number. */
static struct sort_key *start_keys(struct script_run *run, const node_list *siblings, size_t *pairs,
				   size_t *count)
{
	struct sort_key *keys = mem_zeroed(siblings->count, sizeof(*keys));
	const bool *sections = find_sections(run, siblings);

	*count = 0;
	for (int is_section = 0; is_section < 2; is_section++) {
		*pairs = *count;
		for (size_t i = 0; i < siblings->count; i++)
			if (sections[i] == is_section &&
			    !intent_has(siblings->at[i], INTENT_BORROWED))
				keys[(*count)++] = (struct sort_key){siblings->at[i], i};
	}
	return keys;
}

/* Frees the keys. */
static void take_order(node_list *siblings, struct sort_key *keys)
{
	for (size_t i = 0, next = 0; i < siblings->count; i++)
		if (!intent_has(siblings->at[i], INTENT_BORROWED))
			siblings->at[i] = keys[next++].node;
	free(keys);
}

bool siblings_sort(struct script_run *run, node_list *siblings, const struct selector *field)
{
	node_list found = {0};
	bool has_field = !field;
	struct sort_key *keys;
	size_t pairs;
	size_t count;

	if (siblings->count == 0)
		return true;
	keys = start_keys(run, siblings, &pairs, &count);
	for (size_t i = 0; i < count && !run_has_failed(run); i++) {
		if (!field)
			key_by_itself(run, &keys[i]);
		else if (match_steps(&run->tree, keys[i].node, field->steps.at, field->steps.count,
				     &found, run->draft->error))
			has_field |= key_by_field(run, &keys[i], found.count ? found.at[0] : NULL);
	}
	free(found.at);
	sort_keys(keys, pairs);
	sort_keys(keys + pairs, count - pairs);
	take_order(siblings, keys);
	return has_field && !run_has_failed(run);
}

/* Siblings of one kind, of which the first `old` are in place. */
struct placing {
	struct sort_key *keys;
	size_t old, count;
};

/* `field` is a child of a new item, or NULL for the entries themselves. False if few have it. */
static bool set_keys(struct script_run *run, struct placing placing, const struct node *field)
{
	size_t missing = 0;

	for (struct sort_key *key = placing.keys; key < placing.keys + placing.count; key++)
		if (field)
			missing += !key_by_field(run, key, node_find(key->node, node_key(field)));
		else
			key_by_itself(run, key);
	return missing * 2 <= placing.old;
}

/* The order that the old entries come closest to. Of equally good ones, the first is taken. */
struct order_guess {
	const struct node *field;
	unsigned collation;
	size_t descents;
};

static void try_field(struct script_run *run, struct placing placing, const struct node *field,
		      struct order_guess *best)
{
	unsigned end = placing.old < FEWEST_REVERSED ? COLLATE_REVERSED : COLLATIONS;

	if (!set_keys(run, placing, field))
		return;
	for (unsigned i = 0; i < end && best->descents; i++) {
		size_t descents = sort_keys_count_descents(placing.keys, placing.old, i);

		if (descents < best->descents)
			*best = (struct order_guess){field, i, descents};
	}
}

static void guess_order(struct script_run *run, struct placing placing)
{
	const struct node *added = placing.keys[placing.old].node;
	const struct node *item =
		added->parent->type == TYPE_SEQ && added->type == TYPE_MAP ? added : NULL;
	struct order_guess best = {.descents = SIZE_MAX};
	size_t tried = 0;

	if (!item || node_get(item, "name"))
		try_field(run, placing, node_get(item, "name"), &best);
	FOR_CHILDREN (field, item)
		if (node_has_text(field) && tried++ < MOST_FIELDS)
			try_field(run, placing, field, &best);
	set_keys(run, placing, best.field);
	sort_keys_count_descents(placing.keys, placing.count, best.collation);
}

/* Which old entries make up the longest run that is in order, given all entries sorted. */
static bool *find_orderly(struct script_run *run, struct placing placing,
			  const struct sort_key *sorted)
{
	uint32_t *ranks = arena_alloc(&run->arena, placing.count * sizeof(*ranks));
	bool *orderly = arena_zeroed(&run->arena, placing.count * sizeof(bool));

	for (size_t i = 0; i < placing.count; i++)
		ranks[sorted[i].rank] = (uint32_t)i;
	subsequence_rising(&(struct ranking){ranks, (uint32_t)placing.old, (uint32_t)placing.count},
			   orderly);
	return orderly;
}

/* Each new entry follows the orderly one that is next below it, or else precedes the first. */
static void place_among(struct script_run *run, struct placing placing)
{
	struct sort_key *sorted = arena_alloc(&run->arena, 2 * placing.count * sizeof(*sorted));
	struct sort_key *before = sorted + placing.count;
	struct sort_key *out = placing.keys;
	const bool *orderly;
	size_t next = 0;

	guess_order(run, placing);
	for (size_t i = 0; i < placing.count; i++) {
		placing.keys[i].rank = i;
		sorted[i] = before[i] = placing.keys[i];
	}
	sort_keys(sorted, placing.count);
	orderly = find_orderly(run, placing, sorted);
	while (next < placing.old && !orderly[next])
		*out++ = before[next++];
	for (size_t i = 0; i < placing.count; i++) {
		if (sorted[i].rank >= placing.old)
			*out++ = sorted[i];
		while (orderly[sorted[i].rank] && next <= sorted[i].rank)
			*out++ = before[next++];
	}
	while (next < placing.old)
		*out++ = before[next++];
}

void siblings_place_new(struct script_run *run, node_list *siblings, size_t count)
{
	size_t bounds[3] = {0};
	struct sort_key *keys = count ? start_keys(run, siblings, &bounds[1], &bounds[2]) : NULL;

	for (size_t kind = 0; keys && kind < 2; kind++) {
		struct placing placing = {keys + bounds[kind], 0, bounds[kind + 1] - bounds[kind]};

		while (placing.old < placing.count &&
		       placing.keys[placing.old].rank < siblings->count - count)
			placing.old++;
		if (placing.old < placing.count)
			place_among(run, placing);
	}
	if (keys)
		take_order(siblings, keys);
}
