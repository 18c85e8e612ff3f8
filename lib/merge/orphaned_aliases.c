#include "merge/orphaned_aliases.h"

#include "format/origin.h"

struct alias_search {
	struct merge_plan *plan;
	enum side side; /* the one that has the aliases */
	const struct source *source;
	struct table gone, needed; /* anchors */
};

static void list_gone_anchors(struct alias_search *search)
{
	struct merge_plan *plan = search->plan;
	const struct source *base = &plan->versions[BASE]->source;
	const struct source *other = &plan->versions[side_opposite(search->side)]->source;
	struct table kept = {0};

	for (uint32_t item = 0; item < other->items.count; item++)
		if (other->items.at[item].flags & ITEM_PROPERTIES)
			table_add_key(&kept, &plan->arena, anchor_of_item(other, item));
	for (uint32_t item = 0; item < base->items.count; item++)
		if (base->items.at[item].flags & ITEM_PROPERTIES &&
		    !table_find(&kept, anchor_of_item(base, item)))
			table_add_key(&search->gone, &plan->arena, anchor_of_item(base, item));
}

static void find_aliases(struct alias_search *search, const struct merge_entry *entry)
{
	const struct source *source = search->source;
	uint32_t value = entry->at[search->side].value;

	for (uint32_t i = 0; i < entry->count; i++)
		find_aliases(search, &entry->children[i]);
	if (entry->text != outcome_of(search->side) || entry->at[search->side].borrowed)
		return;
	for (uint32_t item = value, end = source_next(source, value); item < end; item++) {
		struct str anchor = anchor_of_item(source, source_resolve(source, item));

		if (!(source->items.at[item].flags & ITEM_ALIAS) ||
		    !table_find(&search->gone, anchor))
			continue;
		table_add_key(&search->needed, &search->plan->arena, anchor);
		if (!search->plan->orphan)
			search->plan->orphan = entry;
	}
}

static void dispute_removals(struct alias_search *search, struct merge_entry *entry)
{
	const struct source *source = search->source;
	uint32_t value = entry->at[search->side].value;

	for (uint32_t i = 0; i < entry->count; i++)
		dispute_removals(search, &entry->children[i]);
	if (entry->data != OUTCOME_DROPPED || value == NO_ITEM || entry->at[search->side].borrowed)
		return;
	for (uint32_t item = value, end = source_next(source, value); item < end; item++)
		if (table_find(&search->needed, anchor_of_item(source, item)) &&
		    plan_dispute(search->plan, entry) == search->side)
			entry->data = entry->text = outcome_of(search->side);
}

void orphaned_aliases_find(struct merge_plan *plan)
{
	for (enum side side = OURS; side <= THEIRS; side++) {
		struct alias_search search = {plan, side, &plan->versions[side]->source};

		if (side == BASE || !search.source->has_aliases)
			continue;
		list_gone_anchors(&search);
		if (search.gone.count)
			find_aliases(&search, &plan->stream);
		if (search.needed.count)
			dispute_removals(&search, &plan->stream);
	}
}
