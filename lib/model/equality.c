#include "model/equality.h"

#include "base/hash.h"
#include "base/mem.h"
#include "model/number.h"
#include "row/path.h"

bool node_says(const struct node *node, const struct row *row)
{
	return node->type == row->type && str_equal(node_value(node), row->value) &&
	       str_equal(node_tag(node), row->tag);
}

bool node_holds(const struct node *node, enum type type, struct str tag, struct str value)
{
	return node->type == type && str_equal(node_tag(node), tag) &&
	       (type == TYPE_NULL || str_equal(node_value(node), value));
}

bool node_equal_itself(const struct node *a, const struct node *b)
{
	return node_holds(a, b->type, node_tag(b), node_value(b));
}

/* A scalar, reduced to what counts. All numbers have the type float. */
struct meaning {
	enum type type;
	struct str text;
	struct number number;
};

static void find_meaning(struct meaning *meaning, const struct node *node, struct equality equality)
{
	enum type type = scalar_type_under(node->type, node_value(node), equality.version);

	meaning->type = TYPE_STR;
	meaning->text = node_value(node);
	if (equality.scalars == SAME_TEXT || equality.scalars == SAME_LETTERS)
		return;
	if (type == TYPE_NULL || type == TYPE_BOOL) {
		meaning->text =
			type == TYPE_BOOL && scalar_is_true(meaning->text) ? STR("1") : STR("0");
		meaning->type = type;
	}
	if (type == TYPE_BOOL && equality.scalars == SAME_PYTHON_VALUE)
		type = TYPE_INT;
	if (number_read(&meaning->number, type, meaning->text, equality.version) == NUMBER_READ &&
	    meaning->number.kind != NUMBER_NAN)
		meaning->type = TYPE_FLOAT;
}

static uint64_t hash_scalar(const struct node *node, struct equality equality)
{
	struct meaning meaning;
	uint64_t state = 0;

	find_meaning(&meaning, node, equality);
	if (meaning.type == TYPE_FLOAT)
		return number_hash(meaning.type, &meaning.number);
	if (equality.scalars != SAME_LETTERS)
		return hash_text(meaning.type, meaning.text);
	for (size_t i = 0; i < meaning.text.len; i++)
		state = hash_number(state, (unsigned char)char_lower(meaning.text.ptr[i]));
	return state;
}

static struct equality in_order(struct equality equality)
{
	equality.any_order = false;
	return equality;
}

static uint64_t hash_node(const struct node *node, struct equality equality)
{
	uint64_t sum = node->type;
	uint64_t place = 0;

	if (!node_is_collection(node))
		return hash_finish(hash_scalar(node, equality));
	FOR_CHILDREN (child, node) {
		if (node->type == TYPE_MAP)
			place = hash_text(0, segment_unmarked(node_key(child)));
		else
			place += !equality.any_order;
		sum += hash_finish(hash_number(place, hash_node(child, in_order(equality))));
	}
	return sum;
}

static bool scalars_equal(const struct node *a, const struct node *b, struct equality equality)
{
	struct meaning left;
	struct meaning right;

	find_meaning(&left, a, equality);
	find_meaning(&right, b, equality);
	if (left.type != right.type)
		return false;
	if (left.type == TYPE_FLOAT)
		return number_compare(&left.number, &right.number) == 0;
	return equality.scalars == SAME_LETTERS ? str_equal_folded(left.text, right.text)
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

static struct hashed_item *sort_items(const struct node *list, struct equality equality)
{
	struct hashed_item *items = mem_zeroed(node_count(list) + 1, sizeof(*items));
	size_t count = 0;

	FOR_CHILDREN (item, list)
		items[count++] = (struct hashed_item){hash_node(item, equality), item};
	qsort(items, count, sizeof(*items), compare_hashed);
	return items;
}

/* Sorting by hash brings the equal items to the same places. */
static bool have_same_items(const struct node *a, const struct node *b, struct equality equality)
{
	struct hashed_item *left = sort_items(a, equality);
	struct hashed_item *right = sort_items(b, equality);
	bool same = true;

	for (size_t i = 0; same && left[i].node; i++)
		same = node_equal_as(left[i].node, right[i].node, equality);
	free(left);
	free(right);
	return same;
}

/* For a collection, this looks only at its type and, by SAME_SPELLING, at its tag. */
static bool equal_itself(const struct node *a, const struct node *b, struct equality equality)
{
	if (equality.scalars == SAME_SPELLING)
		return node_equal_itself(a, b);
	if (node_is_collection(a) || node_is_collection(b))
		return a->type == b->type;
	return scalars_equal(a, b, equality);
}

static const struct node *find_key(const struct node *mapping, struct str key,
				   struct equality equality)
{
	if (equality.keys_in_order)
		return NULL;
	return equality.scalars == SAME_SPELLING ? node_find(mapping, key)
						 : node_find_unmarked(mapping, key);
}

/* Keys mostly stand in the same order, so b's child at the same position is tried first. */
static bool equal(const struct node *a, const struct node *b, struct equality equality)
{
	const struct node *in_step = node_first(b);

	if (!equal_itself(a, b, equality))
		return false;
	FOR_CHILDREN (child, a) {
		const struct node *other = in_step;

		if (other && a->type == TYPE_MAP && !str_equal(node_key(other), node_key(child)))
			other = find_key(b, node_key(child), equality);
		if (!other || !equal(child, other, equality))
			return false;
		in_step = node_next(in_step);
	}
	return in_step == NULL;
}

bool node_equal_as(const struct node *a, const struct node *b, struct equality equality)
{
	if (equality.any_order && a->type == TYPE_SEQ && b->type == TYPE_SEQ)
		return node_count(a) == node_count(b) && have_same_items(a, b, in_order(equality));
	return equal(a, b, equality);
}

bool node_equal(const struct node *a, const struct node *b)
{
	return equal(a, b, (struct equality){SAME_SPELLING});
}

bool node_equal_in_order(const struct node *a, const struct node *b)
{
	return equal(a, b, (struct equality){SAME_SPELLING, .keys_in_order = true});
}

struct set_member {
	const struct node *node;
	struct set_member *next;
};

struct set_bucket {
	struct str hash;
	struct set_member *members;
};

static const struct node *search(const struct value_set *set, const struct set_bucket *bucket,
				 const struct node *node)
{
	for (const struct set_member *member = bucket->members; member; member = member->next)
		if (node_equal_as(member->node, node, set->equality))
			return member->node;
	return NULL;
}

const struct node *value_set_find(const struct value_set *set, const struct node *node)
{
	uint64_t hash = hash_node(node, set->equality);
	const struct set_bucket *bucket = table_find(&set->by_hash, STR_OF_BYTES(hash));

	return bucket ? search(set, bucket, node) : NULL;
}

const struct node *value_set_add(struct value_set *set, struct arena *arena,
				 const struct node *node)
{
	uint64_t hash = hash_node(node, set->equality);
	struct set_bucket *bucket =
		table_intern(&set->by_hash, arena, STR_OF_BYTES(hash), sizeof(*bucket));
	const struct node *found = search(set, bucket, node);
	struct set_member *member;

	if (found)
		return found;
	member = ARENA_NEW(arena, struct set_member);
	*member = (struct set_member){node, bucket->members};
	bucket->members = member;
	return NULL;
}
