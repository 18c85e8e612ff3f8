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

/* The state of reporting one pairing's differences, in the order of the new entries. */
struct pairing_walk {
	struct comparison *comparison;
	const struct node *parent; /* old; NULL for documents */
	struct pairing pairing;
	bool order_counts;
	uint32_t placed_end; /* from this new entry on, none stays or moves */
	struct run run;
};

static void compare_nodes(struct comparison *comparison, struct node *old, const struct node *new);

static void emit_difference(struct comparison *comparison, struct difference difference)
{
	difference.tree = difference.tree ? difference.tree : comparison->tree;
	difference.criteria = comparison->criteria;
	difference.documents = comparison->documents;
	difference.parent = difference.old ? difference.old->parent : difference.parent;
	comparison->count++;
	comparison->handle(comparison->context, &difference);
}

static struct str skip_characters(struct str text, const char *ignored)
{
	while (text.len && char_in(text.ptr[0], ignored))
		text = str_skip(text, 1);
	return text;
}

/* Two formats have other markers for the same comment. */
static bool are_same_comments(const struct criteria *criteria, enum type type, struct str a,
			      struct str b)
{
	const char *ignored = criteria->across_formats                         ? " \t\n#/*"
			      : type_holds_spacing(type) && !criteria->spacing ? " \t\n"
									       : "";

	for (;; a = str_skip(a, 1), b = str_skip(b, 1)) {
		a = skip_characters(a, ignored);
		b = skip_characters(b, ignored);
		if (a.len == 0 || b.len == 0 || a.ptr[0] != b.ptr[0])
			return a.len == 0 && b.len == 0;
	}
}

static void compare_comment(struct comparison *comparison, struct node *old, const struct node *new,
			    enum type type)
{
	struct str before = node_comment_of(old, type);
	struct str after = new ? node_comment_of(new, type) : STR_NONE;

	if (comparison->criteria->comments &&
	    !are_same_comments(comparison->criteria, type, before, after))
		emit_difference(comparison, (struct difference){DIFFERENCE_COMMENTED, .old = old,
								.new = new, .comment = type});
}

static struct node *enter_old(const struct pairing_walk *walk, uint32_t old)
{
	if (walk->pairing.kind == ENTRIES_DOCUMENTS)
		walk->comparison->tree = walk->comparison->file->docs.at[old];
	return walk->pairing.old.nodes[old];
}

static bool is_added(const struct pairing_walk *walk, uint32_t new)
{
	return walk->pairing.new.partners[new] == ENTRY_NONE;
}

static bool must_move(const struct pairing_walk *walk, uint32_t new)
{
	return walk->order_counts && !is_added(walk, new) && !walk->pairing.stays[new] &&
	       !entry_is_keyed(&walk->pairing.new, new);
}

/* How many items a filter has dropped between the two entries. */
static uint32_t count_hidden(const struct entry_list *list, uint32_t start, uint32_t end)
{
	return entry_distance(list, start, end) - (end - start);
}

/*
 * Where the run's next added item goes. If a filter has dropped more items here from the old side
 * than from the new one, the item may exist in the old file after all. It is then given the index
 * of a dropped item, with a stamp that says "missing", so tsvpatch refuses it instead of adding a
 * duplicate.
 */
static struct position place_of_added(const struct pairing_walk *walk, uint32_t new)
{
	const struct pairing *pairing = &walk->pairing;
	struct run run = walk->run;
	uint32_t end = entry_index(&pairing->old, run.old_end);
	uint32_t length = entry_distance(&pairing->old, run.old_start, run.old_end);
	uint32_t offset = entry_distance(&pairing->new, run.new_start, new);

	if (count_hidden(&pairing->old, run.old_start, run.old_end) <=
	    count_hidden(&pairing->new, run.new_start, run.new_end))
		return (struct position){end, run.added + 1};
	return (struct position){offset < length ? end - length + offset : end - 1, 0};
}

static struct position place_of(const struct pairing_walk *walk, uint32_t new)
{
	const struct pairing *pairing = &walk->pairing;

	if (is_added(walk, new))
		return place_of_added(walk, new);
	return (struct position){entry_index(&pairing->old, pairing->new.partners[new]), 0};
}

/* The node by which rows know the new entry: its partner, if it has one. */
static const struct node *known_as(const struct pairing_walk *walk, uint32_t new)
{
	const struct pairing *pairing = &walk->pairing;

	return is_added(walk, new) ? pairing->new.nodes[new]
				   : pairing->old.nodes[pairing->new.partners[new]];
}

static struct str segment_of(const struct pairing_walk *walk, struct buf *scratch, uint32_t new)
{
	if (walk->pairing.kind == ENTRIES_KEYS)
		return node_key(known_as(walk, new));
	scratch->len = 0;
	position_add(scratch, place_of(walk, new));
	return buf_str(scratch);
}

/* The next entry that will stand where the new file has it, or the count if there is none. */
static uint32_t find_successor(const struct pairing_walk *walk, uint32_t new)
{
	do
		new ++;
	while (new < walk->run.new_end && !is_added(walk, new) && !must_move(walk, new));
	return new;
}

static void place_before(const struct pairing_walk *walk, uint32_t next,
			 struct difference *difference)
{
	difference->sibling = PATH_APPEND;
	if (next == walk->pairing.new.count)
		return;
	difference->sibling = segment_of(walk, &walk->comparison->sibling, next);
	difference->successor = known_as(walk, next);
}

/*
 * Keys that are added at the end land in the order of their rows. They need no sibling to go
 * before, unless the order of keys counts.
 */
static void add_key(struct pairing_walk *walk, uint32_t new, struct difference difference)
{
	bool is_last = new >= walk->placed_end && !walk->pairing.criteria->ordered;

	place_before(walk, is_last ? walk->pairing.new.count : find_successor(walk, new),
		     &difference);
	emit_difference(walk->comparison, difference);
}

static void add_item(struct pairing_walk *walk, uint32_t new, struct difference difference)
{
	struct position place = place_of_added(walk, new);
	struct tree document = {
		.file = walk->comparison->file->name, .doc = place.index, .new_doc = place.rank};

	if (walk->pairing.kind == ENTRIES_DOCUMENTS)
		difference.tree = &document;
	walk->run.added++;
	place_before(walk, walk->run.new_end, &difference);
	emit_difference(walk->comparison, difference);
}

static void add_entry(struct pairing_walk *walk, uint32_t new)
{
	struct difference difference = {
		DIFFERENCE_ADDED, .parent = walk->parent, .new = walk->pairing.new.nodes[new],
		.segment = segment_of(walk, &walk->comparison->segment, new)};

	(walk->pairing.kind == ENTRIES_KEYS ? add_key : add_item)(walk, new, difference);
}

static void compare_pair(struct pairing_walk *walk, uint32_t new)
{
	struct difference difference = {.old = enter_old(walk, walk->pairing.new.partners[new]),
					.new = walk->pairing.new.nodes[new]};

	if (pairing_is_rename(&walk->pairing, new)) {
		difference.kind = DIFFERENCE_RENAMED;
		emit_difference(walk->comparison, difference);
	}
	if (must_move(walk, new)) {
		difference.kind = DIFFERENCE_MOVED;
		place_before(walk, find_successor(walk, new), &difference);
		emit_difference(walk->comparison, difference);
	}
	compare_nodes(walk->comparison, difference.old, difference.new);
}

static void remove_entry(struct pairing_walk *walk, uint32_t index)
{
	struct node *old = enter_old(walk, index);

	if (old->parent && str_trim(node_comment_of(old, TYPE_DETACHED)).len)
		compare_comment(walk->comparison, old, NULL, TYPE_DETACHED);
	emit_difference(walk->comparison, (struct difference){DIFFERENCE_REMOVED, .old = old});
}

static void walk_run(struct pairing_walk *walk)
{
	const struct pairing *pairing = &walk->pairing;

	for (uint32_t old = walk->run.old_start; old < walk->run.old_end; old++)
		if (pairing->old.partners[old] == ENTRY_NONE)
			remove_entry(walk, old);
	for (uint32_t new = walk->run.new_start; new < walk->run.new_end; new ++)
		(is_added(walk, new) ? add_entry : compare_pair)(walk, new);
}

/*
 * If no other key has moved, a renamed key may go where the new file has it, as an added one does.
 */
static bool other_keys_are_in_order(const struct pairing_walk *walk)
{
	const struct pairing *pairing = &walk->pairing;

	for (uint32_t new = 0; new < pairing->new.count; new ++)
		if (!pairing->stays[new] && !is_added(walk, new) &&
		    !pairing_is_rename(pairing, new))
			return false;
	return true;
}

static void align_walk(struct pairing_walk *walk)
{
	struct pairing *pairing = &walk->pairing;

	align_entries(pairing);
	walk->order_counts = pairing->kind != ENTRIES_KEYS || pairing->criteria->ordered ||
			     other_keys_are_in_order(walk);
	for (uint32_t new = 0; new < pairing->new.count; new ++)
		if (pairing->stays[new] || must_move(walk, new))
			walk->placed_end = new + 1;
}

static void walk_pairing(struct pairing_walk *walk)
{
	struct pairing *pairing = &walk->pairing;
	struct run *run = &walk->run;

	align_walk(walk);
	for (uint32_t new = 0; new < pairing->new.count; new ++) {
		if (!pairing->stays[new])
			continue;
		run->old_end = pairing->new.partners[new];
		run->new_end = new;
		walk_run(walk);
		compare_pair(walk, new);
		*run = (struct run){.old_start = run->old_end + 1, .new_start = new + 1};
	}
	run->old_end = pairing->old.count;
	run->new_end = pairing->new.count;
	walk_run(walk);
	pairing_free(pairing);
}

/* Whether the children match one to one, in order. Most do, and then need no pairing. */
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
	struct pairing_walk walk;
	const struct node *twin = node_first(new);

	if (!are_in_step(old, new)) {
		walk = (struct pairing_walk){comparison, .parent = old};
		pairing_of_children(&walk.pairing, comparison->criteria, old, new);
		walk_pairing(&walk);
	} else if (old->type == TYPE_MAP || comparison->criteria->ordered ||
		   comparison->criteria->comments) {
		FOR_CHILDREN (child, old) {
			compare_nodes(comparison, child, twin);
			twin = node_next(twin);
		}
	}
}

static void compare_nodes(struct comparison *comparison, struct node *old, const struct node *new)
{
	bool has_same_kind = node_is_collection(old) && old->type == new->type;
	bool has_comments = node_has_comments(old) || node_has_comments(new);

	if (has_comments) {
		compare_comment(comparison, old, new, TYPE_DETACHED);
		compare_comment(comparison, old, new, TYPE_ABOVE);
		compare_comment(comparison, old, new, TYPE_COMMENT);
	}
	if (!criteria_equal_itself(comparison->criteria, old, new))
		emit_difference(comparison, (struct difference){has_same_kind ? DIFFERENCE_RETAGGED
									      : DIFFERENCE_CHANGED,
								.old = old, .new = new});
	if (has_same_kind)
		compare_children(comparison, old, new);
	if (has_comments)
		compare_comment(comparison, old, new, TYPE_BELOW);
}

size_t compare_files(struct criteria *criteria, const struct document_file *old,
		     const struct document_file *new, difference_handler *handle, void *context)
{
	struct comparison comparison = {criteria, handle, context, .file = old};
	struct pairing_walk walk = {.comparison = &comparison};

	pairing_of_documents(&walk.pairing, criteria, old->docs.at, old->docs.count, new->docs.at,
			     new->docs.count);
	comparison.documents = entry_index(&walk.pairing.old, walk.pairing.old.count);
	walk_pairing(&walk);
	buf_free(&comparison.segment);
	buf_free(&comparison.sibling);
	return comparison.count;
}
