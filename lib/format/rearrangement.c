#include "format/rearrangement.h"

static int compare_slots(const void *left, const void *right)
{
	const struct slot *a = left;
	const struct slot *b = right;

	return (a->item > b->item) - (a->item < b->item);
}

/* NO_SLOT for a child that is new, or that a merge key brings. */
static size_t slot_of(const struct rearrangement *plan, const struct node *child)
{
	struct slot wanted = {.item = intent_of(child)->item};
	const struct slot *slot;

	if (intent_has(child, INTENT_ADDED | INTENT_BORROWED) || plan->slots.count == 0)
		return NO_SLOT;
	slot = bsearch(&wanted, plan->slots.at, plan->slots.count, sizeof(wanted), compare_slots);
	return slot ? (size_t)(slot - plan->slots.at) : NO_SLOT;
}

/* A merged key that changes in this mapping alone becomes a key of the mapping's own. */
static bool needs_new_entry(const struct node *child)
{
	return intent_has(child, INTENT_ADDED | INTENT_BORROWED) &&
	       intent_has(child, INTENT_DIRTY) && !intent_has(child, INTENT_SHARED);
}

static bool overrides_in_place(const struct node *child)
{
	return intent_has(child, INTENT_BORROWED) && !intent_has(child, INTENT_MOVED) &&
	       needs_new_entry(child);
}

/* The insertions that have no place yet go before this slot. */
static void place_before(struct rearrangement *plan, size_t slot)
{
	for (size_t i = plan->insertions.count; i && plan->insertions.at[i - 1].before == NO_SLOT;
	     i--)
		plan->insertions.at[i - 1].before = slot;
}

/*
 * A key that a merge brings has no slot of its own, so entries that are to come before it go before
 * the << that brings it. That is the next slot that stays, if it has no node.
 */
static void place_before_merge_key(struct rearrangement *plan, const struct splicing *splicing,
				   size_t *next)
{
	while (*next < plan->slots.count && !slot_stays(&plan->slots.at[*next]))
		++*next;
	if (*next < plan->slots.count && !splicing->nodes_by_item[plan->slots.at[*next].item])
		place_before(plan, (*next)++);
}

/* Keys that override merged ones follow the mapping's own, and come before those that are new. */
static void add_overrides(struct rearrangement *plan, const struct node *node)
{
	FOR_CHILDREN (child, node)
		if (overrides_in_place(child))
			VEC_PUSH(plan->insertions, (struct insertion){child, NO_SLOT, NO_SLOT});
}

static void find_insertions(struct rearrangement *plan, const struct splicing *splicing,
			    const struct node *node)
{
	bool overrides_due = node->type == TYPE_MAP;
	size_t next = 0;

	FOR_CHILDREN (child, node) {
		size_t slot = slot_of(plan, child);

		if (overrides_due && intent_has(child, INTENT_ADDED) &&
		    !intent_has(child, INTENT_MOVED)) {
			add_overrides(plan, node);
			overrides_due = false;
		}
		if (slot != NO_SLOT && !plan->slots.at[slot].moved) {
			place_before(plan, slot);
			next = slot + 1;
		} else if (slot != NO_SLOT ||
			   (needs_new_entry(child) && !overrides_in_place(child))) {
			VEC_PUSH(plan->insertions, (struct insertion){child, slot, NO_SLOT});
		} else {
			place_before_merge_key(plan, splicing, &next);
		}
	}
	if (overrides_due)
		add_overrides(plan, node);
	place_before(plan, plan->slots.count);
}

/* A repeated key is removed with all its entries, or an earlier one would take its place. */
static void remove_overridden(struct rearrangement *plan, const struct source *source)
{
	for (size_t i = 0, last = plan->slots.count - 1; i < last; i++) {
		uint32_t key = plan->slots.at[i].item - 1;

		if (!(source->items.at[key].flags & ITEM_OVERRIDDEN))
			continue;
		while (!str_equal(source_key(source, plan->slots.at[last].item - 1),
				  source_key(source, key)))
			last--;
		plan->slots.at[i].removed = plan->slots.at[last].removed;
	}
}

struct rearrangement rearrangement_of(const struct splicing *splicing, uint32_t collection,
				      const struct node *node)
{
	const struct source *source = splicing->source;
	struct rearrangement plan = {0};

	FOR_VALUES (value, source, collection) {
		const struct node *home = splicing->nodes_by_item[value];

		VEC_PUSH(plan.slots, (struct slot){value, source->spans.at[value].entry,
						   source->spans.at[value].end,
						   intent_has(home, INTENT_REMOVED),
						   node && intent_has(home, INTENT_MOVED)});
	}
	if (plan.slots.count && source->items.at[collection].flags & ITEM_MERGES)
		remove_overridden(&plan, source);
	if (node)
		find_insertions(&plan, splicing, node);
	return plan;
}

void rearrangement_free(struct rearrangement *plan)
{
	free(plan->slots.at);
	free(plan->insertions.at);
}

bool rearrangement_is_needed(const struct rearrangement *plan)
{
	for (size_t i = 0; i < plan->slots.count; i++)
		if (!slot_stays(&plan->slots.at[i]))
			return true;
	return plan->insertions.count > 0;
}
