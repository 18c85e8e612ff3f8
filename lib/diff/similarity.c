#include "diff/similarity.h"

#include "base/hash.h"

struct feature {
	uint64_t hash; /* never 0 */
	uint32_t weight;
	bool may_identify; /* it comes from a string or a number, not from a key, true or null */
};

/* The features of one value. All zero is empty, and profile_fill reuses the memory. */
struct profile {
	VEC(struct feature) features;
	uint32_t weight; /* of them all */
	uint64_t name;   /* criteria_hash_name */
	bool is_sorted;
};

enum { MOST_LEAVES = 400, MOST_LEVELS = 12, MOST_WORDS = 24, FEW_FEATURES = 48 };

/*
 * A leaf has a feature for its key and one for its key and value together, each of one unit. The
 * words of a string share three more, by their lengths. A number gets only one, because numbers
 * are often equal by chance.
 */
enum { UNIT = 256, STRING_UNITS = 3 };

struct profiler {
	struct profile *profile;
	struct criteria *criteria;
	size_t leaves;
};

static void add_feature(struct profile *profile, uint64_t hash, size_t weight, bool may_identify)
{
	VEC_PUSH(profile->features, (struct feature){hash | 1, (uint32_t)weight, may_identify});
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
		add_feature(profile, hash_folded(words[i]),
			    words[i].len * STRING_UNITS * UNIT / letters, true);
}

static void add_leaf(struct profiler *profiler, const struct node *leaf, uint64_t key)
{
	struct plain_scalar scalar = criteria_scalar(profiler->criteria, leaf);
	bool may_identify = scalar.text.len && scalar.type != TYPE_BOOL;

	profiler->leaves++;
	add_feature(profiler->profile, key, UNIT, false);
	add_feature(profiler->profile, hash_text(key + scalar.type, scalar.text), UNIT,
		    may_identify);
	if (scalar.type == TYPE_STR)
		add_words(profiler->profile, scalar.text);
	else
		add_feature(profiler->profile, hash_folded(scalar.text), UNIT, false);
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
	profile->features.count = 0;
	profile->weight = 0;
	profile->is_sorted = false;
	profile->name = criteria_hash_name(criteria, node);
	add_node(&(struct profiler){profile, criteria, 0}, node, hash_number(1, 0), 0);
}

static int compare_features(const void *left, const void *right)
{
	const struct feature *a = left;
	const struct feature *b = right;

	return (a->hash > b->hash) - (a->hash < b->hash);
}

/* Most profiles are small, and there qsort's calls would cost more than all the rest. */
static void sort_by_insertion(struct feature *features, size_t count)
{
	for (size_t i = 1; i < count; i++) {
		struct feature feature = features[i];
		size_t at = i;

		for (; at && features[at - 1].hash > feature.hash; at--)
			features[at] = features[at - 1];
		features[at] = feature;
	}
}

static void sort_features(struct profile *profile)
{
	if (profile->is_sorted)
		return;
	profile->is_sorted = true;
	if (profile->features.count <= FEW_FEATURES)
		sort_by_insertion(profile->features.at, profile->features.count);
	else
		qsort(profile->features.at, profile->features.count, sizeof(struct feature),
		      compare_features);
}

static uint64_t shared_weight(const struct profile *a, const struct profile *b)
{
	uint64_t shared = 0;

	for (size_t i = 0, k = 0; i < a->features.count && k < b->features.count;) {
		const struct feature *left = &a->features.at[i];
		const struct feature *right = &b->features.at[k];

		if (left->hash == right->hash)
			shared += left->weight < right->weight ? left->weight : right->weight;
		i += left->hash <= right->hash;
		k += left->hash >= right->hash;
	}
	return shared;
}

/* From 0 to 100. Different names lower it by a third. It may reorder the features. */
static unsigned profile_similarity(struct profile *a, struct profile *b)
{
	uint64_t percent;

	/* Values of such different sizes are not alike, and many of them would be slow to merge. */
	if (a->weight / 8 > b->weight || b->weight / 8 > a->weight)
		return 0;
	sort_features(a);
	sort_features(b);
	percent = shared_weight(a, b) * 200 / (a->weight + b->weight);
	return (unsigned)(a->name && b->name && a->name != b->name ? percent * 2 / 3 : percent);
}

static void profile_free(struct profile *profile)
{
	free(profile->features.at);
}

enum {
	MOST_SAMPLES = 64, /* paired entries sampled to rule out common features */
	WINDOW = 12,       /* entries of a gap's shorter side that are aligned at a time */
};

/* The new entry that is most like an old one so far. */
struct best_match {
	uint32_t new, similarity;
	uint32_t support; /* the weight of the clues that point here from the entry at hand */
};

/* The search for pairs by clues: features that just one entry of each side has. */
struct clue_search {
	struct pairing *pairing;
	struct profile old, new;
	struct occurrences clues;
	struct best_match *matches; /* for each old entry */
};

static void fill(struct profile *profile, const struct pairing *pairing,
		 const struct entry_list *list, uint32_t entry)
{
	profile_fill(profile, pairing->criteria, list->nodes[entry]);
}

static void note_old_features(struct clue_search *search, uint32_t old)
{
	fill(&search->old, search->pairing, &search->pairing->old, old);
	for (size_t i = 0; i < search->old.features.count; i++) {
		const struct feature *feature = &search->old.features.at[i];

		if (feature->may_identify)
			occurrence_note(&occurrences_enter(&search->clues, feature->hash)->old,
					old);
	}
}

static struct occurrence *slot_of_new_feature(const struct clue_search *search, size_t i)
{
	const struct feature *feature = &search->new.features.at[i];

	return feature->may_identify ? occurrences_find(&search->clues, feature->hash) : NULL;
}

/* Records `holder` under each of the entry's features that an old entry has too. */
static void note_new_features(struct clue_search *search, uint32_t new, uint32_t holder)
{
	fill(&search->new, search->pairing, &search->pairing->new, new);
	for (size_t i = 0; i < search->new.features.count; i++) {
		struct occurrence *slot = slot_of_new_feature(search, i);

		if (slot)
			occurrence_note(&slot->new, holder);
	}
}

/* Returns whether there are any. */
static bool gather_clues(struct clue_search *search)
{
	const struct pairing *pairing = search->pairing;
	uint32_t stride = pairing->new.count / MOST_SAMPLES + 1;

	occurrences_reserve(&search->clues, entries_count_unpaired(&pairing->old) * 2);
	for (uint32_t i = 0; i < pairing->old.count; i++)
		if (entry_is_open(&pairing->old, i))
			note_old_features(search, i);
	for (uint32_t i = 0; i < pairing->new.count; i++) {
		if (entry_is_open(&pairing->new, i))
			note_new_features(search, i, i);
		else if (i % stride == 0)
			note_new_features(search, i, ENTRY_SEVERAL);
	}
	for (size_t i = 0; i < search->clues.capacity; i++)
		if (occurrence_is_unique(&search->clues.slots[i]))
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

	for (size_t i = 0; i < search->new.features.count; i++) {
		const struct occurrence *slot = slot_of_new_feature(search, i);

		if (occurrence_is_unique(slot))
			search->matches[slot->old].support += search->new.features.at[i].weight;
	}
	for (size_t i = 0; i < search->new.features.count; i++) {
		const struct occurrence *slot = slot_of_new_feature(search, i);
		uint32_t support =
			occurrence_is_unique(slot) ? search->matches[slot->old].support : 0;

		if (support == 0)
			continue;
		search->matches[slot->old].support = 0;
		if (support > most ||
		    (support == most && distance(slot->old, new) < distance(best, new))) {
			best = slot->old;
			most = support;
		}
	}
	return best;
}

static void match_new_entry(struct clue_search *search, uint32_t new)
{
	const struct pairing *pairing = search->pairing;
	uint32_t old;
	unsigned similarity;

	fill(&search->new, pairing, &pairing->new, new);
	old = find_likeliest(search, new);
	if (old == ENTRY_NONE)
		return;
	fill(&search->old, pairing, &pairing->old, old);
	similarity = profile_similarity(&search->old, &search->new);
	if (similarity > search->matches[old].similarity)
		search->matches[old] = (struct best_match){new, similarity, 0};
}

void similarity_pair_distinctive(struct pairing *pairing, unsigned least)
{
	struct clue_search search = {.pairing = pairing};
	bool has_clues;

	if (!pairing_is_open(pairing))
		return;
	has_clues = gather_clues(&search);
	search.matches = mem_zeroed(pairing->old.count, sizeof(*search.matches));
	for (uint32_t i = 0; has_clues && i < pairing->new.count; i++)
		if (entry_is_open(&pairing->new, i))
			match_new_entry(&search, i);
	for (uint32_t i = 0; i < pairing->old.count; i++)
		if (search.matches[i].similarity >= least)
			pairing_join(pairing, i, search.matches[i].new);
	profile_free(&search.old);
	profile_free(&search.new);
	occurrences_free(&search.clues);
	free(search.matches);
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

/* Only what is above the least similarity scores, so one good pair beats two poor ones. */
static void score_row(struct gap_aligner *aligner, size_t width)
{
	size_t above = aligner->scores.count - width;

	VEC_PUSH(aligner->scores, 0);
	for (size_t k = 1; k < width; k++) {
		const uint16_t *scores = aligner->scores.at + above;
		unsigned similarity = profile_similarity(&aligner->one, &aligner->few[k - 1]);
		unsigned best = larger(scores[k], scores[width + k - 1]);

		if (similarity >= aligner->least)
			best = larger(best, scores[k - 1] + similarity - aligner->least + 1);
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
