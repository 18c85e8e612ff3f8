#include "merge/match_entries.h"

#include "base/hash.h"
#include "diff/align.h"
#include "model/source_to_tree.h"
#include "row/path.h"

/* In a list longer than this, items whose text has not changed are paired without their trees. */
enum { SHORT_LIST = 32 };

/* An entry of one version. */
struct member {
	struct child child;
	uint64_t token;          /* a hash of its key, or of an item's text */
	struct node *tree;       /* NULL until it is needed */
	uint32_t in[THEIRS + 1]; /* the same entry in the other versions, or ENTRY_NONE */
	uint32_t gap;            /* how much of the base lies before it, by what both sides left */
	uint32_t previous;       /* in the base: the entry before it that all versions have */
	bool stays, is_rival;
};

struct matching {
	struct merge_plan *plan;
	struct merge_entry *parent;
	enum entry_kind kind;
	struct member *members[THEIRS + 1];
	uint32_t counts[THEIRS + 1];
	struct arena arena;
};

// NOLINTBEGIN(bugprone-macro-parentheses): `name` is a name that the loop declares.
#define FOR_MEMBERS(name, matching, side) \
	for (struct member *name = (matching)->members[side]; \
	     name < (matching)->members[side] + (matching)->counts[side]; name++)
// NOLINTEND(bugprone-macro-parentheses)

static bool is_in(const struct member *member, enum side side)
{
	return member->in[side] != ENTRY_NONE;
}

static struct member *member_in(const struct matching *matching, const struct member *member,
				enum side side)
{
	return is_in(member, side) ? &matching->members[side][member->in[side]] : NULL;
}

/* Whether no other version has it. */
static bool is_single(const struct member *member, enum side side)
{
	return !is_in(member, BASE) && !is_in(member, side_opposite(side));
}

static void list_members(struct matching *matching, enum side side)
{
	const struct file_version *version = matching->plan->versions[side];
	child_list children = {0};

	version_list_children(version, matching->parent->at[side].value, &children);
	matching->members[side] = mem_zeroed(children.count + 1, sizeof(struct member));
	matching->counts[side] = (uint32_t)children.count;
	for (uint32_t i = 0; i < children.count; i++) {
		struct member *member = &matching->members[side][i];
		const struct child *child = &children.at[i];
		struct str text = child->key == NO_ITEM
					  ? version_slice(version, version_range(version, child))
					  : source_key(&version->source, child->key);

		member->child = *child;
		member->token = hash_finish(hash_text(0, text)) | 1;
		member->in[OURS] = member->in[BASE] = member->in[THEIRS] = ENTRY_NONE;
		member->in[side] = i;
	}
	free(children.at);
}

static struct node *tree_of(struct matching *matching, struct member *member, enum side side)
{
	struct tree_conversion conversion = {&matching->plan->versions[side]->source,
					     &matching->arena};

	if (!member->tree)
		member->tree = source_item_to_tree(&conversion, member->child.value);
	return member->tree;
}

/* What stands for the member in the pairing: its tree, or just its token if that will find it. */
static struct node *stand_in(struct matching *matching, struct member *member, enum side side,
			     const struct occurrences *tokens)
{
	const struct file_version *version = matching->plan->versions[side];
	bool is_found = occurrence_is_unique(occurrences_find(tokens, member->token));
	struct node *node;
	struct buf segment = {0};

	if (is_found && matching->kind != ENTRIES_KEYS) {
		node = node_new(&matching->arena, STR_NONE, 0);
		node_set(&matching->arena, node, TYPE_STR, STR_NONE, STR_OF_BYTES(member->token));
		return node;
	}
	if (is_found)
		return node_new(&matching->arena, STR_OF_BYTES(member->token), 0);
	node = tree_of(matching, member, side);
	if (matching->kind == ENTRIES_KEYS) {
		expand_add_segment(&segment, &version->source, &member->child);
		node_set_key(&matching->arena, node, buf_str(&segment));
	}
	buf_free(&segment);
	return node;
}

static void fill_list(struct matching *matching, struct entry_list *list, enum side side,
		      const struct occurrences *tokens)
{
	list->nodes = mem_resize(NULL, (size_t)matching->counts[side] + 1, sizeof(struct node *));
	list->partners = mem_resize(NULL, (size_t)matching->counts[side] + 1, sizeof(uint32_t));
	FOR_MEMBERS (member, matching, side) {
		list->nodes[list->count] = stand_in(matching, member, side, tokens);
		list->partners[list->count++] = ENTRY_NONE;
	}
}

static bool share_a_key(const struct node *a, const struct node *b)
{
	FOR_CHILDREN (child, a)
		if (node_find(b, node_key(child)))
			return true;
	return false;
}

/*
 * An edit follows a renamed key, so a wrong guess would change the wrong entry. The entries of lock
 * files, for one, are all much alike. A rename counts only for a collection, and only if that is
 * unchanged, or nothing else like it has come or gone.
 */
static bool is_sure_rename(const struct node *old, const struct node *new,
			   const node_list *unmatched)
{
	if (!node_first(old) || node_equal(old, new))
		return node_first(old) != NULL;
	if (unmatched->count > SHORT_LIST)
		return false;
	for (size_t i = 0; i < unmatched->count; i++)
		if (unmatched->at[i] != old && share_a_key(old, unmatched->at[i]) &&
		    unmatched->at[i] != new)
			return false;
	return true;
}

/* Of a mapping's entries, only those whose key the other version lacks have their trees here. */
static void list_collections(node_list *collections, const struct entry_list *list)
{
	for (uint32_t i = 0; i < list->count; i++)
		if (node_first(list->nodes[i]))
			VEC_PUSH(*collections, list->nodes[i]);
}

static void take_pairs(struct matching *matching, enum side side, const struct pairing *pairing)
{
	node_list unmatched = {0};

	list_collections(&unmatched, &pairing->old);
	list_collections(&unmatched, &pairing->new);
	FOR_MEMBERS (member, matching, side) {
		uint32_t new = member->in[side];
		uint32_t old = pairing->new.partners[new];

		if (old == ENTRY_NONE ||
		    (pairing_is_rename(pairing, new) &&
		     !is_sure_rename(pairing->old.nodes[old], pairing->new.nodes[new], &unmatched)))
			continue;
		member->in[BASE] = old;
		member->stays = pairing->stays[new];
		matching->members[BASE][old].in[side] = new;
	}
	free(unmatched.at);
}

static void pair_with_base(struct matching *matching, enum side side)
{
	struct pairing pairing = {matching->plan->criteria, matching->kind};
	struct occurrences tokens = {0};

	if (matching->kind == ENTRIES_KEYS || matching->counts[BASE] > SHORT_LIST) {
		occurrences_reserve(&tokens, matching->counts[BASE]);
		FOR_MEMBERS (member, matching, BASE)
			occurrence_note(&occurrences_enter(&tokens, member->token)->old,
					member->in[BASE]);
		FOR_MEMBERS (member, matching, side)
			occurrence_note(&occurrences_enter(&tokens, member->token)->new,
					member->in[side]);
	}
	fill_list(matching, &pairing.old, BASE, &tokens);
	fill_list(matching, &pairing.new, side, &tokens);
	align_entries(&pairing);
	take_pairs(matching, side, &pairing);
	pairing_free(&pairing);
	occurrences_free(&tokens);
}

/* What a member is found by on the other side. 0 leaves it out. */
typedef uint64_t member_hasher(struct matching *matching, struct member *member, enum side side);

/* Its key; for an item, the user's key, its name or its id, and 0 if it has none. */
static uint64_t hash_name(struct matching *matching, struct member *member, enum side side)
{
	struct criteria *criteria = matching->plan->criteria;
	struct node *item;
	uint64_t hash;

	if (matching->kind == ENTRIES_KEYS)
		return member->token;
	item = tree_of(matching, member, side);
	hash = criteria_hash_key(criteria, item);
	hash = hash ? hash : criteria_hash_name(criteria, item);
	if (!hash && item->type == TYPE_MAP && node_has_text(node_get(item, "id")))
		return criteria_hash_content(criteria, node_get(item, "id"));
	return hash;
}

static bool is_option(struct matching *matching, struct member *member, enum side side)
{
	const struct node *item = tree_of(matching, member, side);

	return item->type == TYPE_STR && str_starts(node_value(item), STR("-"));
}

/* In a list of arguments, a new option and its value belong together: the other of the two. */
static struct member *companion(struct matching *matching, struct member *member, enum side side)
{
	bool leads = is_option(matching, member, side);
	uint32_t index = leads ? member->in[side] + 1 : member->in[side] - 1;
	struct member *other =
		index < matching->counts[side] ? &matching->members[side][index] : NULL;

	return other && !is_in(other, BASE) && is_option(matching, other, side) != leads ? other
											 : NULL;
}

static uint64_t hash_content(struct matching *matching, struct member *member, enum side side)
{
	struct criteria *criteria = matching->plan->criteria;
	uint64_t hash = criteria_hash_content(criteria, tree_of(matching, member, side));
	struct member *other = companion(matching, member, side);

	if (other)
		hash = hash_number(hash,
				   criteria_hash_content(criteria, tree_of(matching, other, side)));
	return hash | 1;
}

static uint64_t hash_content_and_gap(struct matching *matching, struct member *member,
				     enum side side)
{
	return hash_finish(hash_number(hash_content(matching, member, side), member->gap + 1)) | 1;
}

/*
 * Whether a value that both sides have put in different places is meant once. That holds for the
 * strings and collections of a list that repeats nothing, but not for numbers and options.
 */
static bool is_set(struct matching *matching, enum side side)
{
	struct occurrences tokens = {0};
	bool repeats = false;

	FOR_MEMBERS (member, matching, side) {
		occurrences_enter(&tokens, member->token);
		repeats |= tokens.count <= member->in[side];
	}
	occurrences_free(&tokens);
	return !repeats;
}

static uint64_t hash_element(struct matching *matching, struct member *member, enum side side)
{
	const struct node *item = tree_of(matching, member, side);
	bool counts =
		node_is_collection(item) ||
		(item->type != TYPE_INT && item->type != TYPE_FLOAT && item->type != TYPE_BOOL &&
		 item->type != TYPE_NULL && !is_option(matching, member, side));

	return counts ? hash_content(matching, member, side) : 0;
}

/* The member's hash if that is new on its side: it is an addition, or has been renamed. */
static uint64_t hash_if_new(struct matching *matching, struct member *member, enum side side,
			    member_hasher *hash)
{
	struct member *base = member_in(matching, member, BASE);
	uint64_t own;

	if (base ? base->token == member->token : !is_single(member, side))
		return 0;
	own = hash(matching, member, side);
	return base && hash(matching, base, BASE) == own ? 0 : own;
}

static void part_from_base(struct matching *matching, struct member *member, enum side side)
{
	if (is_in(member, BASE))
		member_in(matching, member, BASE)->in[side] = ENTRY_NONE;
	member->in[BASE] = ENTRY_NONE;
	member->stays = false;
}

/*
 * What one side adds, the other may have made out of an old entry. Both then count as additions.
 * Two old items that have become alike remain two, unless they would share a name.
 */
static void join(struct matching *matching, struct member *ours, struct member *theirs,
		 bool by_name)
{
	if (is_in(ours, BASE) && is_in(theirs, BASE) &&
	    (!by_name || ours->in[BASE] == theirs->in[BASE]))
		return;
	part_from_base(matching, ours, OURS);
	part_from_base(matching, theirs, THEIRS);
	ours->in[THEIRS] = theirs->in[THEIRS];
	theirs->in[OURS] = ours->in[OURS];
}

/* The first with the first, and so on. A slot's `old` starts a queue, which `next` links. */
static void join_new(struct matching *matching, member_hasher *hash)
{
	uint32_t *next = mem_resize(NULL, (size_t)matching->counts[OURS] + 1, sizeof(*next));
	struct occurrences queues = {0};

	for (uint32_t i = matching->counts[OURS]; i--;) {
		uint64_t own = hash_if_new(matching, &matching->members[OURS][i], OURS, hash);
		struct occurrence *slot = own ? occurrences_enter(&queues, own) : NULL;

		if (slot) {
			next[i] = slot->old;
			slot->old = i;
		}
	}
	FOR_MEMBERS (member, matching, THEIRS) {
		uint64_t own = queues.count ? hash_if_new(matching, member, THEIRS, hash) : 0;
		struct occurrence *slot = own ? occurrences_find(&queues, own) : NULL;

		if (!slot || slot->old == ENTRY_NONE)
			continue;
		join(matching, &matching->members[OURS][slot->old], member, hash == hash_name);
		slot->old = next[slot->old];
	}
	occurrences_free(&queues);
	free(next);
}

/* The member that the opposite side has made of the same entry of the base, or NULL. */
static struct member *counterpart(const struct matching *matching, const struct member *member,
				  enum side side)
{
	const struct member *base = member_in(matching, member, BASE);

	return member_in(matching, base ? base : member, side_opposite(side));
}

static bool stays_on_both_sides(const struct matching *matching, const struct member *member,
				enum side side)
{
	return member->stays && counterpart(matching, member, side) &&
	       counterpart(matching, member, side)->stays;
}

static void note_places(struct matching *matching, enum side side)
{
	uint32_t gap = 0;
	uint32_t previous = ENTRY_NONE;

	FOR_MEMBERS (member, matching, side) {
		member->gap = gap;
		member->previous = previous;
		if (stays_on_both_sides(matching, member, side))
			gap = member->in[BASE] + 1;
		if (is_in(member, BASE) && counterpart(matching, member, side))
			previous = member->in[BASE];
	}
}

static void join_sides(struct matching *matching)
{
	note_places(matching, OURS);
	note_places(matching, THEIRS);
	if (matching->kind != ENTRIES_KEYS) {
		join_new(matching, hash_content_and_gap);
		if (is_set(matching, OURS) && is_set(matching, THEIRS))
			join_new(matching, hash_element);
	}
	join_new(matching, hash_name);
	note_places(matching, OURS);
	note_places(matching, THEIRS);
}

/* Whether the side has given up a nameless item that the other side has changed or removed. */
static bool is_contested(struct matching *matching, struct member *base, enum side side)
{
	enum side opposite = side_opposite(side);
	struct member *other = member_in(matching, base, opposite);

	if (is_in(base, side) || hash_name(matching, base, BASE))
		return false;
	return !other ||
	       !node_equal(tree_of(matching, base, BASE), tree_of(matching, other, opposite));
}

/*
 * Where one item has become two, the pairing cannot say which of them is its heir, and reports a
 * removal and additions. Those must not simply join what the other side has made of that item.
 */
static void find_rivals(struct matching *matching, enum side side)
{
	struct member *members = matching->members[side];
	uint32_t first = 0;
	uint32_t first_old = 0;

	for (uint32_t i = 0; i <= matching->counts[side]; i++) {
		bool is_end = i == matching->counts[side];
		uint32_t old = is_end ? matching->counts[BASE] : members[i].in[BASE];
		bool contested = false;

		if (!is_end && !members[i].stays)
			continue;
		for (uint32_t k = first_old; first < i && k < old; k++)
			contested |= is_contested(matching, &matching->members[BASE][k], side);
		for (uint32_t k = first; contested && k < i; k++)
			members[k].is_rival = is_single(&members[k], side) &&
					      !hash_name(matching, &members[k], side);
		first = i + 1;
		first_old = old + 1;
	}
}

static struct merge_entry *add_entry(struct matching *matching, const struct member *member,
				     enum side side)
{
	struct merge_entry *entry = &matching->parent->children[matching->parent->count++];
	const struct member *found[SIDE_COUNT] = {[BASE] = member_in(matching, member, BASE)};

	found[side] = member;
	found[side_opposite(side)] = counterpart(matching, member, side);
	*entry = (struct merge_entry){matching->parent, .is_rival = member->is_rival};
	entry->is_moved = matching->kind != ENTRIES_KEYS && found[BASE] &&
			  !found[side_opposite(side)] && !member->stays;
	for (int i = 0; i < SIDE_COUNT; i++)
		entry->at[i] = found[i] ? found[i]->child : (struct child){NO_ITEM, 0, NO_ITEM};
	return entry;
}

/* Whether both sides have moved an item, each to a place of its own. */
static bool is_moved_apart(const struct matching *matching, const struct member *ours,
			   const struct member *theirs)
{
	return matching->kind != ENTRIES_KEYS && ours && theirs && is_in(ours, BASE) &&
	       !ours->stays && !theirs->stays && ours->previous != theirs->previous;
}

static bool takes_their_place(const struct matching *matching, const struct member *ours,
			      const struct member *theirs)
{
	if (!ours || !theirs || !is_in(ours, BASE) || theirs->stays)
		return !ours;
	return ours->stays ||
	       (matching->plan->preferred == THEIRS && is_moved_apart(matching, ours, theirs));
}

static void add_placed(struct matching *matching, const struct member *ours,
		       const struct member *theirs)
{
	bool is_theirs = takes_their_place(matching, ours, theirs);
	struct merge_entry *entry =
		is_theirs ? add_entry(matching, theirs, THEIRS) : add_entry(matching, ours, OURS);

	entry->takes_their_place = is_theirs;
	if (is_moved_apart(matching, ours, theirs))
		plan_dispute(matching->plan, entry);
}

/* Adds our entries from `next` to just before `end`, and returns where that leaves off. */
static uint32_t add_ours(struct matching *matching, uint32_t next, uint32_t end)
{
	for (; next < end; next++) {
		const struct member *ours = &matching->members[OURS][next];
		const struct member *theirs = counterpart(matching, ours, OURS);

		if (!takes_their_place(matching, ours, theirs))
			add_placed(matching, ours, theirs);
	}
	return next;
}

/* Past what we have put here, up to an entry that they have in this place too. */
static uint32_t skip_our_additions(const struct matching *matching, uint32_t next)
{
	for (; next < matching->counts[OURS]; next++) {
		const struct member *ours = &matching->members[OURS][next];
		const struct member *theirs = member_in(matching, ours, THEIRS);

		if (ours->stays || (theirs && theirs->gap == ours->gap))
			break;
	}
	return next;
}

/* What they have added or moved follows the last entry that has kept its place, and ours there. */
static void put_in_order(struct matching *matching)
{
	uint32_t next = 0;

	FOR_MEMBERS (theirs, matching, THEIRS) {
		const struct member *ours = counterpart(matching, theirs, THEIRS);

		if (takes_their_place(matching, ours, theirs)) {
			if (!matching->plan->is_mirrored)
				next = add_ours(matching, next, skip_our_additions(matching, next));
			add_placed(matching, ours, theirs);
		} else if (is_in(ours, BASE) ? ours->stays : ours->gap == theirs->gap) {
			next = add_ours(matching, next, ours->in[OURS] + 1);
		}
	}
	add_ours(matching, next, matching->counts[OURS]);
}

/* A file's only document is that file's data, even if both sides have just made the file. */
static bool is_one_new_document(const struct matching *matching)
{
	return matching->kind == ENTRIES_DOCUMENTS && matching->counts[BASE] == 0 &&
	       matching->counts[OURS] == 1 && matching->counts[THEIRS] == 1;
}

static enum entry_kind kind_of(const struct merge_plan *plan, const struct merge_entry *parent)
{
	if (!parent->parent)
		return ENTRIES_DOCUMENTS;
	return version_item(plan->versions[OURS], parent->at[OURS].value)->type == TYPE_MAP
		       ? ENTRIES_KEYS
		       : ENTRIES_ITEMS;
}

void match_entries(struct merge_plan *plan, struct merge_entry *parent)
{
	struct matching matching = {plan, parent, kind_of(plan, parent)};
	size_t most;

	for (enum side side = OURS; side <= THEIRS; side++)
		list_members(&matching, side);
	pair_with_base(&matching, OURS);
	pair_with_base(&matching, THEIRS);
	if (is_one_new_document(&matching))
		join(&matching, matching.members[OURS], matching.members[THEIRS], true);
	join_sides(&matching);
	if (matching.kind != ENTRIES_KEYS) {
		find_rivals(&matching, OURS);
		find_rivals(&matching, THEIRS);
	}
	most = matching.counts[OURS];
	FOR_MEMBERS (member, &matching, THEIRS)
		most += !counterpart(&matching, member, THEIRS);
	parent->children = arena_alloc(&plan->arena, most * sizeof(*parent->children));
	put_in_order(&matching);
	for (enum side side = OURS; side <= THEIRS; side++)
		free(matching.members[side]);
	arena_free(&matching.arena);
}
