#include "diff/profile.h"

#include "base/hash.h"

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
	struct plain_scalar scalar = identity_scalar(profiler->criteria, leaf);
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
			key = hash_text(1, identity_segment(profiler->criteria, child));
		add_node(profiler, child, key, level + 1);
	}
}

void profile_fill(struct profile *profile, struct criteria *criteria, const struct node *node)
{
	profile->traits.count = 0;
	profile->weight = 0;
	profile->is_sorted = false;
	profile->name = identity_of_name(criteria, node);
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

unsigned profile_likeness(struct profile *a, struct profile *b)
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

void profile_free(struct profile *profile)
{
	free(profile->traits.at);
}
