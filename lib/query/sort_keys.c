#include "query/sort_keys.h"

#include "row/path.h"

static void set_scalar(struct sort_key *key, struct arena *arena, enum type type, struct str text)
{
	struct number number;

	key->text = text;
	key->kind = type == TYPE_NULL ? SORT_NULL : type == TYPE_BOOL ? SORT_BOOLEAN : SORT_TEXT;
	if (number_read(&number, type, text, YAML_1_2) == NUMBER_READ &&
	    number.kind != NUMBER_NAN) {
		key->kind = SORT_NUMBER;
		key->number = memcpy(arena_alloc(arena, sizeof(number)), &number, sizeof(number));
	}
}

void sort_key_of_value(struct sort_key *key, struct arena *arena, const struct node *value)
{
	if (!value || node_is_collection(value))
		key->kind = value ? SORT_COLLECTION : SORT_NULL;
	else
		set_scalar(key, arena, value->type, node_value(value));
}

void sort_key_of_segment(struct sort_key *key, struct arena *arena, struct str segment)
{
	struct str text = segment;
	struct buf decoded = {0};

	if (str_has(segment, '~')) {
		segment_decode(&decoded, segment);
		text = arena_take(arena, &decoded);
	}
	set_scalar(key, arena, segment_is_typed(segment) ? scalar_core_type(text) : TYPE_STR, text);
}

/* Takes the digits off the text's start, and returns them without leading zeros. */
static struct str cut_digits(struct str *text)
{
	struct str digits;

	while (str_at(*text, 0) == '0')
		*text = str_skip(*text, 1);
	digits = (struct str){text->ptr, 0};
	while (char_is_digit(str_at(*text, digits.len)))
		digits.len++;
	*text = str_skip(*text, digits.len);
	return digits;
}

static int compare_sizes(size_t a, size_t b)
{
	return (a > b) - (a < b);
}

static unsigned char cut_byte(struct str *text, unsigned collation)
{
	char c = text->ptr[0];

	*text = str_skip(*text, 1);
	return (unsigned char)(collation & COLLATE_FOLDED ? char_lower(c) : c);
}

static int compare_texts(struct str a, struct str b, unsigned collation)
{
	int order = 0;

	while (!order && a.len && b.len) {
		if (collation & COLLATE_NATURAL && char_is_digit(a.ptr[0]) &&
		    char_is_digit(b.ptr[0])) {
			struct str x = cut_digits(&a);
			struct str y = cut_digits(&b);

			order = x.len == y.len ? str_compare(x, y) : compare_sizes(x.len, y.len);
		} else {
			order = cut_byte(&a, collation) - cut_byte(&b, collation);
		}
	}
	return order ? order : compare_sizes(a.len, b.len);
}

static int compare_values(const struct sort_key *a, const struct sort_key *b)
{
	int order = compare_sizes(a->kind, b->kind);

	if (!order && a->kind == SORT_NUMBER)
		order = number_compare(a->number, b->number);
	else if (!order && a->kind == SORT_BOOLEAN)
		order = compare_texts(a->text, b->text, COLLATE_FOLDED);
	else if (!order && a->kind == SORT_TEXT)
		order = compare_texts(a->text, b->text, a->collation);
	return a->collation & COLLATE_REVERSED ? -order : order;
}

size_t sort_keys_count_descents(struct sort_key *keys, size_t count, unsigned collation)
{
	size_t descents = 0;

	for (size_t i = 0; i < count; i++) {
		keys[i].collation = collation;
		descents += i && compare_values(&keys[i - 1], &keys[i]) > 0;
	}
	return descents;
}

static int compare_keys(const void *left, const void *right)
{
	const struct sort_key *a = left;
	const struct sort_key *b = right;
	int order = compare_values(a, b);

	return order ? order : compare_sizes(a->rank, b->rank);
}

void sort_keys(struct sort_key *keys, size_t count)
{
	if (count)
		qsort(keys, count, sizeof(*keys), compare_keys);
}
