#include "diff/pairing.h"

#include "diff/subsequence.h"
#include "row/path.h"

static void open_list(struct entry_list *list, size_t count)
{
	*list = (struct entry_list){
		.nodes = mem_resize(NULL, count + 1, sizeof(*list->nodes)),
		.partners = mem_resize(NULL, count + 1, sizeof(*list->partners)),
	};
}

uint32_t entry_index(const struct entry_list *list, uint32_t entry)
{
	if (!list->indexes)
		return entry;
	return entry < list->count ? list->indexes[entry] : list->indexes[entry - 1] + 1;
}

/* Indexes must rise. One that does not, or an insertion that has none, counts as the next index. */
static void add_entry(struct entry_list *list, size_t total, struct node *node, uint32_t index)
{
	uint32_t next = entry_index(list, list->count);

	if (index > next && !list->indexes) {
		list->indexes = mem_resize(NULL, total, sizeof(*list->indexes));
		for (uint32_t i = 0; i < list->count; i++)
			list->indexes[i] = i;
	}
	if (list->indexes)
		list->indexes[list->count] = index > next ? index : next;
	list->nodes[list->count] = node;
	list->partners[list->count++] = ENTRY_NONE;
}

static void list_children(struct entry_list *list, const struct node *parent)
{
	size_t total = node_count(parent);

	open_list(list, total);
	FOR_CHILDREN (child, parent) {
		uint32_t index = 0;

		if (parent->type == TYPE_SEQ)
			str_to_u32(node_key(child), &index);
		add_entry(list, total, child, index);
	}
}

void pairing_of_children(struct pairing *pairing, struct criteria *criteria, const struct node *old,
			 const struct node *new)
{
	*pairing = (struct pairing){criteria,
				    .kind = old->type == TYPE_SEQ ? ENTRIES_ITEMS : ENTRIES_KEYS};
	list_children(&pairing->old, old);
	list_children(&pairing->new, new);
}

static void list_documents(struct entry_list *list, struct tree *const *trees, size_t count)
{
	open_list(list, count);
	for (size_t i = 0; i < count; i++)
		add_entry(list, count, trees[i]->root, trees[i]->doc);
}

void pairing_of_documents(struct pairing *pairing, struct criteria *criteria,
			  struct tree *const *old, size_t old_count, struct tree *const *new,
			  size_t new_count)
{
	*pairing = (struct pairing){criteria, .kind = ENTRIES_DOCUMENTS};
	list_documents(&pairing->old, old, old_count);
	list_documents(&pairing->new, new, new_count);
}

static void free_list(struct entry_list *list)
{
	free(list->nodes);
	free(list->partners);
	free(list->indexes);
	free(list->is_keyed);
}

void pairing_free(struct pairing *pairing)
{
	free_list(&pairing->old);
	free_list(&pairing->new);
	free(pairing->stays);
}

static bool has_open_entry(const struct entry_list *list)
{
	for (uint32_t i = 0; i < list->count; i++)
		if (entry_is_open(list, i))
			return true;
	return false;
}

bool pairing_is_open(const struct pairing *pairing)
{
	return has_open_entry(&pairing->old) && has_open_entry(&pairing->new);
}

static bool keys_differ(const struct pairing *pairing, uint32_t old, uint32_t new)
{
	return pairing->kind == ENTRIES_KEYS &&
	       !str_equal(criteria_segment(pairing->criteria, pairing->old.nodes[old]),
			  criteria_segment(pairing->criteria, pairing->new.nodes[new]));
}

bool pairing_is_rename(const struct pairing *pairing, uint32_t new)
{
	uint32_t old = pairing->new.partners[new];

	return old != ENTRY_NONE && keys_differ(pairing, old, new);
}

void pairing_join(struct pairing *pairing, uint32_t old, uint32_t new)
{
	if (pairing->old.partners[old] != ENTRY_NONE || pairing->new.partners[new] != ENTRY_NONE)
		return;
	/* A rename row always makes a string. */
	if (segment_is_typed(node_key(pairing->new.nodes[new])) && keys_differ(pairing, old, new))
		return;
	pairing->old.partners[old] = new;
	pairing->new.partners[new] = old;
}

static uint64_t hash_if_unpaired(struct pairing *pairing, const struct entry_list *list,
				 uint32_t entry, entry_hasher *hash)
{
	return list->partners[entry] == ENTRY_NONE ? hash(pairing->criteria, list->nodes[entry])
						   : 0;
}

size_t entries_count_unpaired(const struct entry_list *list)
{
	size_t count = 0;

	for (uint32_t i = 0; i < list->count; i++)
		count += list->partners[i] == ENTRY_NONE;
	return count;
}

/* A slot's `old` starts a queue of the old entries with its hash, which `next` links. */
void pairing_join_in_order(struct pairing *pairing, entry_hasher *hash)
{
	uint32_t *next = mem_resize(NULL, (size_t)pairing->old.count + 1, sizeof(*next));
	struct occurrences occurrences = {0};

	occurrences_reserve(&occurrences, entries_count_unpaired(&pairing->old));
	for (uint32_t i = pairing->old.count; i--;) {
		uint64_t code = hash_if_unpaired(pairing, &pairing->old, i, hash);
		struct occurrence *slot = code ? occurrences_enter(&occurrences, code) : NULL;

		if (slot) {
			next[i] = slot->old;
			slot->old = i;
		}
	}
	for (uint32_t i = 0; occurrences.count && i < pairing->new.count; i++) {
		struct occurrence *slot = occurrences_find(
			&occurrences, hash_if_unpaired(pairing, &pairing->new, i, hash));

		if (slot && slot->old != ENTRY_NONE) {
			pairing_join(pairing, slot->old, i);
			slot->old = next[slot->old];
		}
	}
	occurrences_free(&occurrences);
	free(next);
}

void pairing_join_occurring_once(struct pairing *pairing, const struct occurrences *occurrences)
{
	for (size_t i = 0; i < occurrences->capacity; i++)
		if (occurrence_is_unique(&occurrences->slots[i]))
			pairing_join(pairing, occurrences->slots[i].old, occurrences->slots[i].new);
}

static uint64_t hash_if_open(struct pairing *pairing, const struct entry_list *list, uint32_t entry,
			     entry_hasher *hash)
{
	return entry_is_open(list, entry) ? hash(pairing->criteria, list->nodes[entry]) : 0;
}

void pairing_join_unique(struct pairing *pairing, entry_hasher *hash)
{
	struct occurrences occurrences = {0};

	occurrences_reserve(&occurrences, entries_count_unpaired(&pairing->old));
	for (uint32_t i = 0; i < pairing->old.count; i++) {
		uint64_t code = hash_if_open(pairing, &pairing->old, i, hash);

		if (code)
			occurrence_note(&occurrences_enter(&occurrences, code)->old, i);
	}
	for (uint32_t i = 0; occurrences.count && i < pairing->new.count; i++) {
		struct occurrence *slot = occurrences_find(
			&occurrences, hash_if_open(pairing, &pairing->new, i, hash));

		if (slot)
			occurrence_note(&slot->new, i);
	}
	pairing_join_occurring_once(pairing, &occurrences);
	occurrences_free(&occurrences);
}

/* About how many lines it takes. An alias has its anchor's lines, so this is only a guess. */
static uint32_t lines_spanned(const struct node *node)
{
	const struct node *last = node;

	while (node_last(last))
		last = node_last(last);
	return last->line > node->line ? last->line - node->line : 0;
}

/* Keyed entries never have to move, and a renamed key should not make another one move. */
static uint64_t cost_of_moving(const struct pairing *pairing, uint32_t new)
{
	uint32_t old = pairing->new.partners[new];

	if (old == ENTRY_NONE || entry_is_keyed(&pairing->new, new) ||
	    keys_differ(pairing, old, new))
		return 1;
	return ((uint64_t)1 << 32) + lines_spanned(pairing->old.nodes[old]);
}

static bool mark_if_in_order(struct pairing *pairing)
{
	uint32_t least = 0;

	for (uint32_t i = 0; i < pairing->new.count; i++) {
		uint32_t old = pairing->new.partners[i];

		if (old < least)
			return false;
		pairing->stays[i] = old != ENTRY_NONE;
		least = old == ENTRY_NONE ? least : old;
	}
	return true;
}

void pairing_choose_stays(struct pairing *pairing)
{
	uint32_t count = pairing->new.count;
	uint64_t *weights;

	if (!pairing->stays)
		pairing->stays = mem_zeroed((size_t)count + 1, sizeof(*pairing->stays));
	if (mark_if_in_order(pairing))
		return;
	weights = mem_resize(NULL, count, sizeof(*weights));
	for (uint32_t i = 0; i < count; i++)
		weights[i] = cost_of_moving(pairing, i);
	subsequence_rising(&(struct ranking){pairing->new.partners, count, pairing->old.count,
					     weights, pairing->keeps_last},
			   pairing->stays);
	free(weights);
}

static void fill_gap(const struct pairing *pairing, struct gap *gap, uint32_t old_end,
		     uint32_t new_end)
{
	gap->old.count = gap->new.count = 0;
	for (uint32_t i = gap->old_start; i < old_end; i++)
		if (entry_is_open(&pairing->old, i))
			VEC_PUSH(gap->old, i);
	for (uint32_t i = gap->new_start; i < new_end; i++)
		if (entry_is_open(&pairing->new, i))
			VEC_PUSH(gap->new, i);
}

void pairing_visit_gaps(struct pairing *pairing, gap_handler *handle, void *context)
{
	struct gap gap = {0};

	pairing_choose_stays(pairing);
	for (uint32_t new = 0; new <= pairing->new.count; new ++) {
		bool is_end = new == pairing->new.count;
		uint32_t old = is_end ? pairing->old.count : pairing->new.partners[new];

		if (!is_end && !pairing->stays[new])
			continue;
		fill_gap(pairing, &gap, old, new);
		if (gap.old.count && gap.new.count)
			handle(context, &gap);
		gap.old_start = old + 1;
		gap.new_start = new + 1;
	}
	free(gap.old.at);
	free(gap.new.at);
}
