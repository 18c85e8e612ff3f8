#include "diff/align.h"

#include "base/hash.h"
#include "diff/similarity.h"
#include "diff/subsequence.h"
#include "row/path.h"

/* The similarity (diff/similarity.h) at which two entries count as one that was edited. */
enum { SIMILAR_IN_PLACE = 40, SIMILAR_ELSEWHERE = 50, SIMILAR_RENAMED = 65 };

static uint64_t hash_content(struct criteria *criteria, struct node *node)
{
	return criteria_hash_content(criteria, node);
}

static uint64_t hash_name(struct criteria *criteria, struct node *node)
{
	return criteria_hash_name(criteria, node);
}

static uint64_t hash_segment(struct criteria *criteria, struct node *node)
{
	return hash_text(0, criteria_segment(criteria, node)) | 1;
}

static uint64_t hash_collection(struct criteria *criteria, struct node *node)
{
	return node_first(node) ? criteria_hash_content(criteria, node) : 0;
}

static uint64_t hash_keyed_content(struct criteria *criteria, struct node *node)
{
	return criteria_hash_key(criteria, node) ? criteria_hash_content(criteria, node) : 0;
}

static uint64_t hash_keyed_name(struct criteria *criteria, struct node *node)
{
	uint64_t key = criteria_hash_key(criteria, node);

	return key ? hash_number(key, criteria_hash_name(criteria, node)) | 1 : 0;
}

/* The entries that are left between the pairs at both ends. */
struct middle {
	uint32_t start, old_end, new_end;
};

typedef bool node_test(const struct node *old, const struct node *new);

static bool joins_if(struct pairing *pairing, uint32_t old, uint32_t new, node_test *test)
{
	if (pairing->old.partners[old] == ENTRY_NONE &&
	    test(pairing->old.nodes[old], pairing->new.nodes[new]))
		pairing_join(pairing, old, new);
	return pairing->old.partners[old] == new;
}

static struct middle join_ends(struct pairing *pairing, node_test *test)
{
	struct middle middle = {0, pairing->old.count, pairing->new.count};

	while (middle.start < middle.old_end && middle.start < middle.new_end &&
	       joins_if(pairing, middle.start, middle.start, test))
		middle.start++;
	while (middle.start < middle.old_end && middle.start < middle.new_end &&
	       joins_if(pairing, middle.old_end - 1, middle.new_end - 1, test))
		middle.old_end--, middle.new_end--;
	return middle;
}

static bool have_one_key(const struct node *old, const struct node *new)
{
	return str_equal(node_key(old), node_key(new));
}

static bool has_key_like_append(const struct entry_list *list)
{
	for (uint32_t i = 0; i < list->count; i++)
		if (str_equal(node_key(list->nodes[i]), PATH_APPEND))
			return true;
	return false;
}

static void align_keys(struct pairing *pairing)
{
	/* No row can move an entry to the end of a mapping that has the key "-". */
	pairing->keeps_last =
		has_key_like_append(&pairing->old) || has_key_like_append(&pairing->new);
	join_ends(pairing, have_one_key);
	if (pairing_is_open(pairing))
		pairing_join_in_order(pairing, hash_segment);
	if (!pairing_is_open(pairing))
		return;
	pairing_join_unique(pairing, hash_collection);
	similarity_pair_distinctive(pairing, SIMILAR_RENAMED);
	similarity_pair_in_gaps(pairing, SIMILAR_RENAMED);
	pairing_join_in_order(pairing, hash_collection);
}

static void mark_keyed(struct criteria *criteria, struct entry_list *list)
{
	list->is_keyed = mem_zeroed((size_t)list->count + 1, sizeof(*list->is_keyed));
	for (uint32_t i = 0; i < list->count; i++)
		list->is_keyed[i] = criteria_hash_key(criteria, list->nodes[i]) != 0;
}

/*
 * Of several items with one key, those that are unchanged in their places pair first, then other
 * equal ones, and then those of one name.
 */
static void join_keyed(struct pairing *pairing)
{
	mark_keyed(pairing->criteria, &pairing->old);
	mark_keyed(pairing->criteria, &pairing->new);
	for (uint32_t i = 0; i < pairing->old.count && pairing->old.count == pairing->new.count;
	     i++)
		if (entry_is_keyed(&pairing->old, i))
			joins_if(pairing, i, i, node_equal);
	pairing_join_in_order(pairing, hash_keyed_content);
	pairing_join_in_order(pairing, hash_keyed_name);
	pairing_join_in_order(pairing, criteria_hash_key);
}

/*
 * Content hashes are odd. Entries that are not open get an even number, so that they match nothing.
 */
static uint64_t *hash_range(struct pairing *pairing, const struct entry_list *list, uint32_t start,
			    uint32_t end)
{
	uint64_t *hashes = mem_resize(NULL, (size_t)end - start + 1, sizeof(*hashes));
	uint64_t closed = list == &pairing->old ? 2 : 4;

	for (uint32_t i = start; i < end; i++)
		hashes[i - start] =
			entry_is_open(list, i)
				? criteria_hash_content(pairing->criteria, list->nodes[i])
				: closed;
	return hashes;
}

/*
 * Pairs equal items that have moved, but only if each side has just one open item with that value:
 * a repeated value may have been replaced rather than moved.
 */
static void join_moved(struct pairing *pairing, struct middle middle, const uint64_t *old,
		       const uint64_t *new)
{
	struct occurrences occurrences = {0};

	occurrences_reserve(&occurrences, entries_count_unpaired(&pairing->old));
	for (uint32_t i = middle.start; i < middle.old_end; i++)
		if (entry_is_open(&pairing->old, i))
			occurrence_note(
				&occurrences_enter(&occurrences, old[i - middle.start])->old, i);
	for (uint32_t i = middle.start; i < middle.new_end; i++) {
		struct occurrence *slot = occurrences_find(&occurrences, new[i - middle.start]);

		if (slot)
			occurrence_note(&slot->new, i);
	}
	pairing_join_occurring_once(pairing, &occurrences);
	occurrences_free(&occurrences);
}

static void join_equal(struct pairing *pairing, struct middle middle)
{
	uint32_t count = middle.new_end - middle.start;
	uint64_t *old = hash_range(pairing, &pairing->old, middle.start, middle.old_end);
	uint64_t *new = hash_range(pairing, &pairing->new, middle.start, middle.new_end);
	uint32_t *partners = mem_resize(NULL, (size_t)count + 1, sizeof(*partners));

	subsequence_common(old, middle.old_end - middle.start, new, count, partners);
	for (uint32_t i = 0; i < count; i++)
		if (partners[i] != ENTRY_NONE)
			pairing_join(pairing, middle.start + partners[i], middle.start + i);
	free(partners);
	join_moved(pairing, middle, old, new);
	free(old);
	free(new);
}

static size_t count_common_keys(const struct node *old, const struct node *new)
{
	size_t count = 0;

	FOR_CHILDREN (child, old)
		count += node_find(new, node_key(child)) != NULL;
	return count;
}

/*
 * Whether a new item can pass for an edit of the old one in whose place it stands. Two mappings
 * must not have different names, and must share half the keys of the smaller one.
 */
static bool may_replace(struct criteria *criteria, const struct node *old, const struct node *new)
{
	size_t fewer = node_count(old) < node_count(new) ? node_count(old) : node_count(new);
	uint64_t old_name = criteria_hash_name(criteria, old);
	uint64_t new_name = criteria_hash_name(criteria, new);

	if (old->type != TYPE_MAP || new->type != TYPE_MAP)
		return old->type == new->type ||
		       !(node_is_collection(old) || node_is_collection(new));
	if (old_name && new_name && old_name != new_name)
		return node_count(old) == 1 && node_count(new) == 1;
	return count_common_keys(old, new) * 2 >= fewer;
}

static void join_replaced(struct pairing *pairing, uint32_t old, uint32_t new)
{
	if (entry_is_open(&pairing->old, old) && entry_is_open(&pairing->new, new) &&
	    may_replace(pairing->criteria, pairing->old.nodes[old], pairing->new.nodes[new]))
		pairing_join(pairing, old, new);
}

/*
 * Pairs by position, unless the sides differ in length: then which item replaced which is a guess.
 */
static void join_even_gap(void *pairing, const struct gap *gap)
{
	for (size_t i = 0; i < gap->old.count && gap->old.count == gap->new.count; i++)
		join_replaced(pairing, gap->old.at[i], gap->new.at[i]);
}

/*
 * Where a filter has dropped items, an old and a new item stand in the same place only if their
 * indexes are equally far from the pair before them.
 */
static void join_partial_gap(void *context, const struct gap *gap)
{
	struct pairing *pairing = context;

	for (size_t i = 0, k = 0; i < gap->old.count && k < gap->new.count;) {
		uint32_t old = entry_distance(&pairing->old, gap->old_start, gap->old.at[i]);
		uint32_t new = entry_distance(&pairing->new, gap->new_start, gap->new.at[k]);

		if (old == new)
			join_replaced(pairing, gap->old.at[i], gap->new.at[k]);
		i += old <= new;
		k += old >= new;
	}
}

/*
 * After a filter, items may look equal only because their other fields were dropped. So equal items
 * with the same index pair first.
 */
static void join_equal_at_one_index(struct pairing *pairing)
{
	for (uint32_t i = 0, k = 0; i < pairing->old.count && k < pairing->new.count;) {
		uint32_t old = entry_index(&pairing->old, i);
		uint32_t new = entry_index(&pairing->new, k);

		if (old == new)
			joins_if(pairing, i, k, node_equal);
		i += old <= new;
		k += old >= new;
	}
}

static bool are_all_equal(const struct pairing *pairing)
{
	if (pairing->old.count != pairing->new.count)
		return false;
	for (uint32_t i = 0; i < pairing->old.count; i++)
		if (!node_equal(pairing->old.nodes[i], pairing->new.nodes[i]))
			return false;
	return true;
}

static void join_edited(struct pairing *pairing)
{
	pairing_join_unique(pairing, hash_name);
	pairing_join_in_order(pairing, hash_collection);
	similarity_pair_distinctive(pairing, SIMILAR_ELSEWHERE);
	if (pairing_is_partial(pairing)) {
		pairing_visit_gaps(pairing, join_partial_gap, pairing);
		return;
	}
	similarity_pair_in_gaps(pairing, SIMILAR_IN_PLACE);
	pairing_visit_gaps(pairing, join_even_gap, pairing);
	pairing_join_in_order(pairing, hash_content);
}

/* One item on each side needs no search, unless it looks unlike the other. */
static void join_lone_pair(struct pairing *pairing, struct middle middle)
{
	if (middle.old_end == middle.start + 1 && middle.new_end == middle.start + 1 &&
	    !pairing_is_partial(pairing))
		join_replaced(pairing, middle.start, middle.start);
}

static void align_items(struct pairing *pairing)
{
	struct middle middle = {0, pairing->old.count, pairing->new.count};

	if (pairing->criteria->key.fields.count)
		join_keyed(pairing);
	if (pairing_is_partial(pairing) && !are_all_equal(pairing))
		join_equal_at_one_index(pairing);
	join_lone_pair(pairing, middle);
	middle = join_ends(pairing, node_equal);
	join_lone_pair(pairing, middle);
	if (pairing_is_open(pairing))
		join_equal(pairing, middle);
	if (pairing_is_open(pairing))
		join_edited(pairing);
}

static bool keeps_its_value(struct pairing *pairing, uint32_t index)
{
	return criteria_hash_content(pairing->criteria, pairing->old.nodes[index]) ==
	       criteria_hash_content(pairing->criteria, pairing->new.nodes[index]);
}

/*
 * Rows must be refused when they are applied a second time. tsvpatch sees from their stamps that
 * the list's length has changed, or the value at an index that they remove or move. In a list with
 * repeated values the rows may change neither, and would then silently reorder it again. This
 * detects that case.
 */
static bool could_apply_twice(struct pairing *pairing)
{
	bool restructures = false;

	if (pairing->old.count != pairing->new.count || pairing_is_partial(pairing))
		return false;
	for (uint32_t old = 0; old < pairing->old.count; old++) {
		uint32_t new = pairing->old.partners[old];

		if (new != ENTRY_NONE &&
		    (pairing->stays[new] || entry_is_keyed(&pairing->old, old)))
			continue;
		if (!keeps_its_value(pairing, old))
			return false;
		restructures = true;
	}
	return restructures;
}

/*
 * The cure for could_apply_twice: takes an index whose value changes, and writes its item as a
 * removal and an addition. The del row's stamp then fits only the old file.
 */
static void unpair_first_changed(struct pairing *pairing)
{
	for (uint32_t old = 0; old < pairing->old.count; old++) {
		uint32_t new = pairing->old.partners[old];

		if (new == ENTRY_NONE || keeps_its_value(pairing, old))
			continue;
		pairing->old.partners[old] = pairing->new.partners[new] = ENTRY_NONE;
		pairing->stays[new] = false;
		return;
	}
}

/* A file's only document is that file's data, however much it has changed. */
static bool has_one_document(const struct pairing *pairing)
{
	return pairing->kind == ENTRIES_DOCUMENTS && pairing->old.count == 1 &&
	       pairing->new.count == 1 && !pairing_is_partial(pairing);
}

void align_entries(struct pairing *pairing)
{
	if (pairing->kind == ENTRIES_KEYS)
		align_keys(pairing);
	else if (has_one_document(pairing))
		pairing_join(pairing, 0, 0);
	else
		align_items(pairing);
	pairing_choose_stays(pairing);
	if (pairing->kind != ENTRIES_KEYS && could_apply_twice(pairing))
		unpair_first_changed(pairing);
}
