#include "diff/compare.h"

#include "diff/align.h"
#include "row/path.h"

struct comparison {
	struct criteria *criteria;
	difference_handler *handle;
	void *context;
	const struct document_file *file; /* the old one */
	const struct tree *tree;          /* the old one at hand */
	size_t documents, count;
	struct buf segment, sibling;
};

/* The entries between two that stay in place. Each end is such an entry, or the count. */
struct run {
	uint32_t old_start, new_start, old_end, new_end;
	uint32_t added; /* so far */
};

/* The way through one pairing, along the new entries. */
struct passage {
	struct comparison *comparison;
	const struct node *parent; /* old; NULL for documents */
	struct pairing pairing;
	bool order_counts;
	uint32_t placed_end; /* from this new entry on, none stays or moves */
	struct run run;
};

static void compare_nodes(struct comparison *comparison, struct node *old, const struct node *new);

static void hand_over(struct comparison *comparison, struct difference difference)
{
	difference.tree = difference.tree ? difference.tree : comparison->tree;
	difference.criteria = comparison->criteria;
	difference.documents = comparison->documents;
	difference.parent = difference.old ? difference.old->parent : difference.parent;
	comparison->count++;
	comparison->handle(comparison->context, &difference);
}

static struct node *enter_old(const struct passage *passage, uint32_t old)
{
	if (passage->pairing.kind == ENTRIES_DOCUMENTS)
		passage->comparison->tree = passage->comparison->file->docs.at[old];
	return passage->pairing.old.nodes[old];
}

static bool is_added(const struct passage *passage, uint32_t new)
{
	return passage->pairing.new.partners[new] == ENTRY_NONE;
}

static bool must_move(const struct passage *passage, uint32_t new)
{
	return passage->order_counts && !is_added(passage, new) && !passage->pairing.stays[new] &&
	       !entry_is_keyed(&passage->pairing.new, new);
}

/* How many items a filter has dropped between the two entries. */
static uint32_t count_hidden(const struct entry_list *list, uint32_t start, uint32_t end)
{
	return entry_distance(list, start, end) - (end - start);
}

/*
 * Where the run's next added item goes. If the old side hides more items here than the new one,
 * the item may be one of those. Its rows then call an item that is there missing, so that tsvpatch
 * refuses them and makes no double.
 */
static struct position place_of_added(const struct passage *passage, uint32_t new)
{
	const struct pairing *pairing = &passage->pairing;
	struct run run = passage->run;
	uint32_t end = entry_index(&pairing->old, run.old_end);
	uint32_t length = entry_distance(&pairing->old, run.old_start, run.old_end);
	uint32_t offset = entry_distance(&pairing->new, run.new_start, new);

	if (count_hidden(&pairing->old, run.old_start, run.old_end) <=
	    count_hidden(&pairing->new, run.new_start, run.new_end))
		return (struct position){end, run.added + 1};
	return (struct position){offset < length ? end - length + offset : end - 1, 0};
}

static struct position place_of(const struct passage *passage, uint32_t new)
{
	const struct pairing *pairing = &passage->pairing;

	if (is_added(passage, new))
		return place_of_added(passage, new);
	return (struct position){entry_index(&pairing->old, pairing->new.partners[new]), 0};
}

/* The node by which rows know the new entry: its partner, if it has one. */
static const struct node *known_as(const struct passage *passage, uint32_t new)
{
	const struct pairing *pairing = &passage->pairing;

	return is_added(passage, new) ? pairing->new.nodes[new]
				      : pairing->old.nodes[pairing->new.partners[new]];
}

static struct str segment_of(const struct passage *passage, struct buf *scratch, uint32_t new)
{
	if (passage->pairing.kind == ENTRIES_KEYS)
		return node_key(known_as(passage, new));
	scratch->len = 0;
	position_add(scratch, place_of(passage, new));
	return buf_str(scratch);
}

/* The next entry that will stand where the new file has it, or the count if there is none. */
static uint32_t find_successor(const struct passage *passage, uint32_t new)
{
	do
		new ++;
	while (new < passage->run.new_end && !is_added(passage, new) && !must_move(passage, new));
	return new;
}

static void place_before(const struct passage *passage, uint32_t next,
			 struct difference *difference)
{
	difference->sibling = PATH_APPEND;
	if (next == passage->pairing.new.count)
		return;
	difference->sibling = segment_of(passage, &passage->comparison->sibling, next);
	difference->successor = known_as(passage, next);
}

/* Keys that are added last follow the order of their rows, which is enough unless order counts. */
static void add_key(struct passage *passage, uint32_t new, struct difference difference)
{
	bool is_last = new >= passage->placed_end && !passage->pairing.criteria->ordered;

	place_before(passage, is_last ? passage->pairing.new.count : find_successor(passage, new),
		     &difference);
	hand_over(passage->comparison, difference);
}

static void add_item(struct passage *passage, uint32_t new, struct difference difference)
{
	struct position place = place_of_added(passage, new);
	struct tree document = {
		.file = passage->comparison->file->name, .doc = place.index, .new_doc = place.rank};

	if (passage->pairing.kind == ENTRIES_DOCUMENTS)
		difference.tree = &document;
	passage->run.added++;
	place_before(passage, passage->run.new_end, &difference);
	hand_over(passage->comparison, difference);
}

static void add_entry(struct passage *passage, uint32_t new)
{
	struct difference difference = {
		DIFFERENCE_ADDED, .parent = passage->parent, .new = passage->pairing.new.nodes[new],
		.segment = segment_of(passage, &passage->comparison->segment, new)};

	(passage->pairing.kind == ENTRIES_KEYS ? add_key : add_item)(passage, new, difference);
}

static void compare_pair(struct passage *passage, uint32_t new)
{
	struct difference difference = {
		.old = enter_old(passage, passage->pairing.new.partners[new]),
		.new = passage->pairing.new.nodes[new]};

	if (pairing_is_rename(&passage->pairing, new)) {
		difference.kind = DIFFERENCE_RENAMED;
		hand_over(passage->comparison, difference);
	}
	if (must_move(passage, new)) {
		difference.kind = DIFFERENCE_MOVED;
		place_before(passage, find_successor(passage, new), &difference);
		hand_over(passage->comparison, difference);
	}
	compare_nodes(passage->comparison, difference.old, difference.new);
}

static void pass_run(struct passage *passage)
{
	const struct pairing *pairing = &passage->pairing;

	for (uint32_t old = passage->run.old_start; old < passage->run.old_end; old++)
		if (pairing->old.partners[old] == ENTRY_NONE)
			hand_over(passage->comparison,
				  (struct difference){DIFFERENCE_REMOVED,
						      .old = enter_old(passage, old)});
	for (uint32_t new = passage->run.new_start; new < passage->run.new_end; new ++)
		(is_added(passage, new) ? add_entry : compare_pair)(passage, new);
}

/* Then a renamed key can go where the new file has it, as an added one does. */
static bool other_keys_are_in_order(const struct passage *passage)
{
	const struct pairing *pairing = &passage->pairing;

	for (uint32_t new = 0; new < pairing->new.count; new ++)
		if (!pairing->stays[new] && !is_added(passage, new) &&
		    !pairing_is_rename(pairing, new))
			return false;
	return true;
}

static void align_passage(struct passage *passage)
{
	struct pairing *pairing = &passage->pairing;

	align_entries(pairing);
	passage->order_counts = pairing->kind != ENTRIES_KEYS || pairing->criteria->ordered ||
				other_keys_are_in_order(passage);
	for (uint32_t new = 0; new < pairing->new.count; new ++)
		if (pairing->stays[new] || must_move(passage, new))
			passage->placed_end = new + 1;
}

static void pass_through(struct passage *passage)
{
	struct pairing *pairing = &passage->pairing;
	struct run *run = &passage->run;

	align_passage(passage);
	for (uint32_t new = 0; new < pairing->new.count; new ++) {
		if (!pairing->stays[new])
			continue;
		run->old_end = pairing->new.partners[new];
		run->new_end = new;
		pass_run(passage);
		compare_pair(passage, new);
		*run = (struct run){.old_start = run->old_end + 1, .new_start = new + 1};
	}
	run->old_end = pairing->old.count;
	run->new_end = pairing->new.count;
	pass_run(passage);
	pairing_free(pairing);
}

/* True for most collections, which then need no pairing. */
static bool are_in_step(const struct node *old, const struct node *new)
{
	const struct node *twin = node_first(new);

	if (node_count(old) != node_count(new))
		return false;
	if (old->type == TYPE_SEQ)
		return node_count(old) != 1 && node_equal(old, new);
	FOR_CHILDREN (child, old) {
		if (!str_equal(node_key(child), node_key(twin)))
			return false;
		twin = node_next(twin);
	}
	return true;
}

static void compare_children(struct comparison *comparison, struct node *old,
			     const struct node *new)
{
	struct passage passage;
	const struct node *twin = node_first(new);

	if (!are_in_step(old, new)) {
		passage = (struct passage){comparison, .parent = old};
		pairing_of_children(&passage.pairing, comparison->criteria, old, new);
		pass_through(&passage);
	} else if (old->type == TYPE_MAP || comparison->criteria->ordered) {
		FOR_CHILDREN (child, old) {
			compare_nodes(comparison, child, twin);
			twin = node_next(twin);
		}
	}
}

static void compare_nodes(struct comparison *comparison, struct node *old, const struct node *new)
{
	bool has_same_kind = node_is_collection(old) && old->type == new->type;

	if (!criteria_equal_itself(comparison->criteria, old, new))
		hand_over(comparison, (struct difference){has_same_kind ? DIFFERENCE_RETAGGED
									: DIFFERENCE_CHANGED,
							  .old = old, .new = new});
	if (has_same_kind)
		compare_children(comparison, old, new);
}

size_t compare_files(struct criteria *criteria, const struct document_file *old,
		     const struct document_file *new, difference_handler *handle, void *context)
{
	struct comparison comparison = {criteria, handle, context, .file = old};
	struct passage passage = {.comparison = &comparison};

	pairing_of_documents(&passage.pairing, criteria, old->docs.at, old->docs.count,
			     new->docs.at, new->docs.count);
	comparison.documents = entry_index(&passage.pairing.old, passage.pairing.old.count);
	pass_through(&passage);
	buf_free(&comparison.segment);
	buf_free(&comparison.sibling);
	return comparison.count;
}
