#include "model/equality.h"

#include "base/hash.h"
#include "base/mem.h"
#include "model/number.h"
#include "row/path.h"

/* A scalar, reduced to what counts. All numbers have the type float. */
struct meaning {
	enum type type;
	struct str text;
	struct number number;
};

static void find_meaning(struct meaning *meaning, const struct node *node, struct likeness likeness)
{
	enum type type = scalar_type_under(node->type, node_value(node), likeness.version);

	meaning->type = TYPE_STR;
	meaning->text = node_value(node);
	if (likeness.scalars == SAME_TEXT || likeness.scalars == SAME_LETTERS)
		return;
	if (type == TYPE_NULL || type == TYPE_BOOL) {
		meaning->text =
			type == TYPE_BOOL && scalar_is_true(meaning->text) ? STR("1") : STR("0");
		meaning->type = type;
	}
	if (type == TYPE_BOOL && likeness.scalars == SAME_PYTHON_VALUE)
		type = TYPE_INT;
	if (number_read(&meaning->number, type, meaning->text, likeness.version) == NUMBER_READ &&
	    meaning->number.kind != NUMBER_NAN)
		meaning->type = TYPE_FLOAT;
}

static uint64_t hash_scalar(const struct node *node, struct likeness likeness)
{
	struct meaning meaning;
	uint64_t state = 0;

	find_meaning(&meaning, node, likeness);
	if (meaning.type == TYPE_FLOAT)
		return number_hash(meaning.type, &meaning.number);
	if (likeness.scalars != SAME_LETTERS)
		return hash_text(meaning.type, meaning.text);
	for (size_t i = 0; i < meaning.text.len; i++)
		state = hash_number(state, (unsigned char)char_lower(meaning.text.ptr[i]));
	return state;
}

static struct likeness in_order(struct likeness likeness)
{
	likeness.any_order = false;
	return likeness;
}

static uint64_t hash_node(const struct node *node, struct likeness likeness)
{
	uint64_t sum = node->type;
	uint64_t place = 0;

	if (!node_is_collection(node))
		return hash_finish(hash_scalar(node, likeness));
	FOR_CHILDREN (child, node) {
		if (node->type == TYPE_MAP)
			place = hash_text(0, segment_unmarked(node_key(child)));
		else
			place += !likeness.any_order;
		sum += hash_finish(hash_number(place, hash_node(child, in_order(likeness))));
	}
	return sum;
}

static bool scalars_alike(const struct node *a, const struct node *b, struct likeness likeness)
{
	struct meaning left;
	struct meaning right;

	find_meaning(&left, a, likeness);
	find_meaning(&right, b, likeness);
	if (left.type != right.type)
		return false;
	if (left.type == TYPE_FLOAT)
		return number_compare(&left.number, &right.number) == 0;
	return likeness.scalars == SAME_LETTERS ? str_equal_folded(left.text, right.text)
						: str_equal(left.text, right.text);
}

struct hashed_item {
	uint64_t hash;
	const struct node *node;
};

static int compare_hashed(const void *left, const void *right)
{
	const struct hashed_item *a = left;
	const struct hashed_item *b = right;

	return (a->hash > b->hash) - (a->hash < b->hash);
}

static struct hashed_item *sort_items(const struct node *list, struct likeness likeness)
{
	struct hashed_item *items = mem_zeroed(node_count(list) + 1, sizeof(*items));
	size_t count = 0;

	FOR_CHILDREN (item, list)
		items[count++] = (struct hashed_item){hash_node(item, likeness), item};
	qsort(items, count, sizeof(*items), compare_hashed);
	return items;
}

/* Sorting by hash brings the items that are alike to the same places. */
static bool have_same_items(const struct node *a, const struct node *b, struct likeness likeness)
{
	struct hashed_item *left = sort_items(a, likeness);
	struct hashed_item *right = sort_items(b, likeness);
	bool same = true;

	for (size_t i = 0; same && left[i].node; i++)
		same = alike(left[i].node, right[i].node, likeness);
	free(left);
	free(right);
	return same;
}

bool alike(const struct node *a, const struct node *b, struct likeness likeness)
{
	const struct node *twin = node_first(b);

	if (!node_is_collection(a) && !node_is_collection(b))
		return scalars_alike(a, b, likeness);
	if (a->type != b->type || node_count(a) != node_count(b))
		return false;
	if (a->type == TYPE_SEQ && likeness.any_order)
		return have_same_items(a, b, in_order(likeness));
	FOR_CHILDREN (child, a) {
		if (a->type == TYPE_MAP)
			twin = node_find_unmarked(b, node_key(child));
		if (!twin || !alike(child, twin, in_order(likeness)))
			return false;
		twin = node_next(twin);
	}
	return true;
}

struct alike_member {
	const struct node *node;
	struct alike_member *next;
};

struct alike_bucket {
	struct str hash;
	struct alike_member *members;
};

static const struct node *search(const struct alike_set *set, const struct alike_bucket *bucket,
				 const struct node *node)
{
	for (const struct alike_member *member = bucket->members; member; member = member->next)
		if (alike(member->node, node, set->likeness))
			return member->node;
	return NULL;
}

const struct node *alike_set_find(const struct alike_set *set, const struct node *node)
{
	uint64_t hash = hash_node(node, set->likeness);
	const struct alike_bucket *bucket = table_find(&set->by_hash, STR_OF_BYTES(hash));

	return bucket ? search(set, bucket, node) : NULL;
}

const struct node *alike_set_add(struct alike_set *set, struct arena *arena,
				 const struct node *node)
{
	uint64_t hash = hash_node(node, set->likeness);
	struct alike_bucket *bucket =
		table_intern(&set->by_hash, arena, STR_OF_BYTES(hash), sizeof(*bucket));
	const struct node *found = search(set, bucket, node);
	struct alike_member *member;

	if (found)
		return found;
	member = ARENA_NEW(arena, struct alike_member);
	*member = (struct alike_member){node, bucket->members};
	bucket->members = member;
	return NULL;
}
