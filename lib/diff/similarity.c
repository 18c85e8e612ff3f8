#include "diff/similarity.h"

#include "base/hash.h"

struct trait {
	uint64_t hash; /* never 0 */
	uint32_t weight;
	bool may_identify; /* it comes from a string or a number, not from a key, true or null */
};

/* The traits of one value. All zero is empty, and profile_fill reuses the memory. */
struct profile {
	VEC(struct trait) traits;
	uint32_t weight; /* of them all */
	uint64_t name;   /* criteria_hash_name */
	bool is_sorted;
};

enum { MOST_LEAVES = 400, MOST_LEVELS = 12, MOST_WORDS = 24, FEW_TRAITS = 48 };

/*
 * A leaf has a trait for its key and one for its key and value together, each of one unit. The
 * words of a string share three more, by their lengths. A number gets only one, because numbers
 * are often equal by chance.
 */
enum { UNIT = 256, STRING_UNITS = 3 };

struct profiler {
	struct profile *profile;
	struct criteria *criteria;
	size_t leaves;
};

static void add_trait(struct profile *profile, uint64_t hash, size_t weight, bool may_identify)
{
	VEC_PUSH(profile->traits, (struct trait){hash | 1, (uint32_t)weight, may_identify});
	profile->weight += (uint32_t)weight;
}

static bool is_in_word(char c)
{
	return char_is_alnum(c) || (unsigned char)c >= 0x80;
}

/* Empty when none is left. */
static struct str next_word(struct str *rest)
{
	size_t start = 0;
	size_t end;
	struct str word;

	while (start < rest->len && !is_in_word(rest->ptr[start]))
		start++;
	for (end = start; end < rest->len && is_in_word(rest->ptr[end]);)
		end++;
	word = (struct str){rest->ptr + start, end - start};
	*rest = str_skip(*rest, end);
	return word;
}

static uint64_t hash_folded(struct str word)
{
	uint64_t state = 0;

	for (size_t i = 0; i < word.len; i++)
		state = state * 131 + (unsigned char)char_lower(word.ptr[i]);
	return hash_finish(state) << 1;
}

static void add_words(struct profile *profile, struct str text)
{
	struct str words[MOST_WORDS];
	size_t count = 0;
	size_t letters = 0;

	while (count < MOST_WORDS && (words[count] = next_word(&text)).len)
		letters += words[count++].len;
	for (size_t i = 0; i < count; i++)
		add_trait(profile, hash_folded(words[i]),
			  words[i].len * STRING_UNITS * UNIT / letters, true);
}

static void add_leaf(struct profiler *profiler, const struct node *leaf, uint64_t key)
{
	struct plain_scalar scalar = criteria_scalar(profiler->criteria, leaf);
	bool may_identify = scalar.text.len && scalar.type != TYPE_BOOL;

	profiler->leaves++;
	add_trait(profiler->profile, key, UNIT, false);
	add_trait(profiler->profile, hash_text(key + scalar.type, scalar.text), UNIT, may_identify);
	if (scalar.type == TYPE_STR)
		add_words(profiler->profile, scalar.text);
	else
		add_trait(profiler->profile, hash_folded(scalar.text), UNIT, false);
}

/* Only the nearest key counts, so that a rename or an insertion further up hides nothing. */
static void add_node(struct profiler *profiler, const struct node *node, uint64_t key, size_t level)
{
	if (!node_first(node) || level == MOST_LEVELS) {
		add_leaf(profiler, node, key);
		return;
	}
	FOR_CHILDREN (child, node) {
		if (profiler->leaves == MOST_LEAVES)
			return;
		if (node->type == TYPE_MAP)
			key = hash_text(1, criteria_segment(profiler->criteria, child));
		add_node(profiler, child, key, level + 1);
	}
}

/* Of a large value it takes only the top levels and the first few hundred scalars. */
static void profile_fill(struct profile *profile, struct criteria *criteria,
			 const struct node *node)
{
	profile->traits.count = 0;
	profile->weight = 0;
	profile->is_sorted = false;
	profile->name = criteria_hash_name(criteria, node);
	add_node(&(struct profiler){profile, criteria, 0}, node, hash_number(1, 0), 0);
}

static int compare_traits(const void *left, const void *right)
{
	const struct trait *a = left;
	const struct trait *b = right;

	return (a->hash > b->hash) - (a->hash < b->hash);
}

/* Most profiles are small, and there qsort's calls would cost more than all the rest. */
static void sort_by_insertion(struct trait *traits, size_t count)
{
	for (size_t i = 1; i < count; i++) {
		struct trait trait = traits[i];
		size_t at = i;

		for (; at && traits[at - 1].hash > trait.hash; at--)
			traits[at] = traits[at - 1];
		traits[at] = trait;
	}
}

static void sort_traits(struct profile *profile)
{
	if (profile->is_sorted)
		return;
	profile->is_sorted = true;
	if (profile->traits.count <= FEW_TRAITS)
		sort_by_insertion(profile->traits.at, profile->traits.count);
	else
		qsort(profile->traits.at, profile->traits.count, sizeof(struct trait),
		      compare_traits);
}

static uint64_t shared_weight(const struct profile *a, const struct profile *b)
{
	uint64_t shared = 0;

	for (size_t i = 0, k = 0; i < a->traits.count && k < b->traits.count;) {
		const struct trait *left = &a->traits.at[i];
		const struct trait *right = &b->traits.at[k];

		if (left->hash == right->hash)
			shared += left->weight < right->weight ? left->weight : right->weight;
		i += left->hash <= right->hash;
		k += left->hash >= right->hash;
	}
	return shared;
}

/* From 0 to 100. Different names lower it by a third. It may reorder the traits. */
static unsigned profile_similarity(struct profile *a, struct profile *b)
{
	uint64_t percent;

	/* Values of such different sizes are not alike, and many of them would be slow to merge. */
	if (a->weight / 8 > b->weight || b->weight / 8 > a->weight)
		return 0;
	sort_traits(a);
	sort_traits(b);
	percent = shared_weight(a, b) * 200 / (a->weight + b->weight);
	return (unsigned)(a->name && b->name && a->name != b->name ? percent * 2 / 3 : percent);
}

static void profile_free(struct profile *profile)
{
	free(profile->traits.at);
}

enum {
	MOST_SAMPLES = 64, /* paired entries that are asked which traits are common */
	WINDOW = 12,       /* entries of a gap's shorter side that are aligned at a time */
};

/* The new entry that is most like an old one so far. */
struct offer {
	uint32_t new, likeness;
	uint32_t support; /* the weight of the clues that point here from the entry at hand */
};

/* The search for pairs by clues: traits that just one entry of each side has. */
struct clue_search {
	struct pairing *pairing;
	struct profile old, new;
	struct tally clues;
	struct offer *offers; /* for each old entry */
};

static void fill(struct profile *profile, const struct pairing *pairing,
		 const struct entry_list *list, uint32_t entry)
{
	profile_fill(profile, pairing->criteria, list->nodes[entry]);
}

static void tally_old(struct clue_search *search, uint32_t old)
{
	fill(&search->old, search->pairing, &search->pairing->old, old);
	for (size_t i = 0; i < search->old.traits.count; i++) {
		const struct trait *trait = &search->old.traits.at[i];

		if (trait->may_identify)
			tally_note(&tally_enter(&search->clues, trait->hash)->old, old);
	}
}

static struct tally_slot *slot_of_new_trait(const struct clue_search *search, size_t i)
{
	const struct trait *trait = &search->new.traits.at[i];

	return trait->may_identify ? tally_find(&search->clues, trait->hash) : NULL;
}

/* Notes `holder` for each of the entry's traits that an old entry has too. */
static void tally_new(struct clue_search *search, uint32_t new, uint32_t holder)
{
	fill(&search->new, search->pairing, &search->pairing->new, new);
	for (size_t i = 0; i < search->new.traits.count; i++) {
		struct tally_slot *slot = slot_of_new_trait(search, i);

		if (slot)
			tally_note(&slot->new, holder);
	}
}

/* Returns whether there are any. */
static bool gather_clues(struct clue_search *search)
{
	const struct pairing *pairing = search->pairing;
	uint32_t stride = pairing->new.count / MOST_SAMPLES + 1;

	tally_reserve(&search->clues, entries_count_single(&pairing->old) * 2);
	for (uint32_t i = 0; i < pairing->old.count; i++)
		if (entry_is_open(&pairing->old, i))
			tally_old(search, i);
	for (uint32_t i = 0; i < pairing->new.count; i++) {
		if (entry_is_open(&pairing->new, i))
			tally_new(search, i, i);
		else if (i % stride == 0)
			tally_new(search, i, ENTRY_SEVERAL);
	}
	for (size_t i = 0; i < search->clues.capacity; i++)
		if (tally_is_unique(&search->clues.slots[i]))
			return true;
	return false;
}

static uint32_t distance(uint32_t a, uint32_t b)
{
	return a > b ? a - b : b - a;
}

/* The old entry that most of the new profile's clues point to, or of two such the nearer. */
static uint32_t find_likeliest(struct clue_search *search, uint32_t new)
{
	uint32_t best = ENTRY_NONE;
	uint32_t most = 0;

	for (size_t i = 0; i < search->new.traits.count; i++) {
		const struct tally_slot *slot = slot_of_new_trait(search, i);

		if (tally_is_unique(slot))
			search->offers[slot->old].support += search->new.traits.at[i].weight;
	}
	for (size_t i = 0; i < search->new.traits.count; i++) {
		const struct tally_slot *slot = slot_of_new_trait(search, i);
		uint32_t support = tally_is_unique(slot) ? search->offers[slot->old].support : 0;

		if (support == 0)
			continue;
		search->offers[slot->old].support = 0;
		if (support > most ||
		    (support == most && distance(slot->old, new) < distance(best, new))) {
			best = slot->old;
			most = support;
		}
	}
	return best;
}

static void make_offer(struct clue_search *search, uint32_t new)
{
	const struct pairing *pairing = search->pairing;
	uint32_t old;
	unsigned likeness;

	fill(&search->new, pairing, &pairing->new, new);
	old = find_likeliest(search, new);
	if (old == ENTRY_NONE)
		return;
	fill(&search->old, pairing, &pairing->old, old);
	likeness = profile_similarity(&search->old, &search->new);
	if (likeness > search->offers[old].likeness)
		search->offers[old] = (struct offer){new, likeness, 0};
}

void similarity_pair_distinctive(struct pairing *pairing, unsigned least)
{
	struct clue_search search = {.pairing = pairing};
	bool has_clues;

	if (!pairing_is_open(pairing))
		return;
	has_clues = gather_clues(&search);
	search.offers = mem_zeroed(pairing->old.count, sizeof(*search.offers));
	for (uint32_t i = 0; has_clues && i < pairing->new.count; i++)
		if (entry_is_open(&pairing->new, i))
			make_offer(&search, i);
	for (uint32_t i = 0; i < pairing->old.count; i++)
		if (search.offers[i].likeness >= least)
			pairing_join(pairing, i, search.offers[i].new);
	profile_free(&search.old);
	profile_free(&search.new);
	tally_free(&search.clues);
	free(search.offers);
}

/* Some of a gap's entries on one side. */
struct gap_run {
	const struct entry_list *list;
	const uint32_t *entries;
	size_t count;
};

struct gap_aligner {
	struct pairing *pairing;
	unsigned least;
	struct profile few[WINDOW], one;
	/* At row i and column k, the best score for the first i of many and k of few. */
	VEC(uint16_t) scores;
};

static unsigned larger(unsigned a, unsigned b)
{
	return a > b ? a : b;
}

/* Only what is above the least likeness scores, so one good pair beats two poor ones. */
static void score_row(struct gap_aligner *aligner, size_t width)
{
	size_t above = aligner->scores.count - width;

	VEC_PUSH(aligner->scores, 0);
	for (size_t k = 1; k < width; k++) {
		const uint16_t *scores = aligner->scores.at + above;
		unsigned likeness = profile_similarity(&aligner->one, &aligner->few[k - 1]);
		unsigned best = larger(scores[k], scores[width + k - 1]);

		if (likeness >= aligner->least)
			best = larger(best, scores[k - 1] + likeness - aligner->least + 1);
		VEC_PUSH(aligner->scores, (uint16_t)best);
	}
}

static void join_best(struct gap_aligner *aligner, struct gap_run few, struct gap_run many)
{
	size_t width = few.count + 1;

	for (size_t i = many.count, k = few.count; i && k;) {
		const uint16_t *score = &aligner->scores.at[i * width + k];

		if (*score == *(score - width))
			i--;
		else if (*score == *(score - 1))
			k--;
		else if (few.list == &aligner->pairing->old)
			pairing_join(aligner->pairing, few.entries[--k], many.entries[--i]);
		else
			pairing_join(aligner->pairing, many.entries[--i], few.entries[--k]);
	}
}

static void align_window(struct gap_aligner *aligner, struct gap_run few, struct gap_run many)
{
	aligner->scores.count = 0;
	VEC_PUSH(aligner->scores, 0);
	for (size_t k = 0; k < few.count; k++) {
		fill(&aligner->few[k], aligner->pairing, few.list, few.entries[k]);
		VEC_PUSH(aligner->scores, 0);
	}
	for (size_t i = 0; i < many.count; i++) {
		fill(&aligner->one, aligner->pairing, many.list, many.entries[i]);
		score_row(aligner, few.count + 1);
	}
	join_best(aligner, few, many);
}

static struct gap_run part_of(struct gap_run whole, size_t part, size_t parts)
{
	size_t start = (size_t)((uint64_t)whole.count * part / parts);
	size_t end = (size_t)((uint64_t)whole.count * (part + 1) / parts);

	return (struct gap_run){whole.list, whole.entries + start, end - start};
}

/* Cutting both sides into the same number of parts keeps a long gap linear. */
static void align_gap(void *context, const struct gap *gap)
{
	struct gap_aligner *aligner = context;
	struct gap_run old = {&aligner->pairing->old, gap->old.at, gap->old.count};
	struct gap_run new = {&aligner->pairing->new, gap->new.at, gap->new.count};
	struct gap_run few = old.count <= new.count ? old : new;
	struct gap_run many = old.count <= new.count ? new : old;
	size_t parts = (few.count + WINDOW - 1) / WINDOW;

	for (size_t part = 0; part < parts; part++)
		align_window(aligner, part_of(few, part, parts), part_of(many, part, parts));
}

void similarity_pair_in_gaps(struct pairing *pairing, unsigned least)
{
	struct gap_aligner aligner = {.pairing = pairing, .least = least};

	pairing_visit_gaps(pairing, align_gap, &aligner);
	for (size_t i = 0; i < WINDOW; i++)
		profile_free(&aligner.few[i]);
	profile_free(&aligner.one);
	free(aligner.scores.at);
}
