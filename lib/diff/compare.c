#include "diff/compare.h"

#include "model/sink.h"
#include "row/path.h"

static size_t compare_child(struct row_sink *place, struct str key, const struct node *old,
			    const struct node *new, difference_handler *handle)
{
	size_t length = place->path.len;
	size_t count;

	path_push(&place->path, key);
	count = compare_nodes(place, old, new, handle);
	place->path.len = length;
	return count;
}

static size_t compare_by_key(struct row_sink *place, const struct node *old, const struct node *new,
			     difference_handler *handle)
{
	const struct node *in_step = new->first;
	size_t matched = 0;
	size_t count = 0;

	FOR_CHILDREN (child, old) {
		const struct node *twin = in_step;

		if (!twin || !str_equal(twin->key, child->key))
			twin = node_find(new, child->key);
		count += compare_child(place, child->key, child, twin, handle);
		matched += twin != NULL;
		in_step = twin ? twin->next : in_step;
	}
	for (const struct node *child = new->first; child &&matched < new->count;
	     child = child->next)
		if (!node_find(old, child->key))
			count += compare_child(place, child->key, NULL, child, handle);
	return count;
}

/* False once a filter has dropped some of the items. */
static bool has_every_index(const struct node *sequence)
{
	uint32_t last;

	return sequence->last && str_to_u32(sequence->last->key, &last) &&
	       last == sequence->count - 1;
}

/* How many of the new items come before those that equal the old sequence's last ones. */
static size_t count_before_common_end(const struct node *old, const struct node *new)
{
	const struct node *shifted = old->first;
	size_t before = 0;
	size_t seen = 0;

	for (size_t surplus = old->count - new->count; surplus; surplus--)
		shifted = shifted->next;
	FOR_CHILDREN (item, new) {
		seen++;
		if (!node_equal(shifted, item))
			before = seen;
		shifted = shifted->next;
	}
	return before;
}

static bool is_subsequence(const struct node *old, const struct node *new)
{
	const struct node *wanted = new->first;

	FOR_CHILDREN (item, old)
		if (wanted && node_equal(item, wanted))
			wanted = wanted->next;
	return wanted == NULL;
}

static size_t remove_others(struct row_sink *place, const struct node *old, const struct node *new,
			    difference_handler *handle)
{
	const struct node *wanted = new->first;

	FOR_CHILDREN (item, old) {
		if (wanted && node_equal(item, wanted))
			wanted = wanted->next;
		else
			compare_child(place, item->key, item, NULL, handle);
	}
	return old->count - new->count;
}

/* Items that left the middle are removed there, so those after them keep their text. */
static size_t compare_shortened(struct row_sink *place, const struct node *old,
				const struct node *new, difference_handler *handle)
{
	size_t paired = count_before_common_end(old, new);
	const struct node *old_item = old->first;
	const struct node *new_item = new->first;
	size_t count = 0;

	for (size_t i = 0; i < paired + old->count - new->count; i++, old_item = old_item->next) {
		count += compare_child(place, old_item->key, old_item, i < paired ? new_item : NULL,
				       handle);
		new_item = new_item ? new_item->next : NULL;
	}
	return count;
}

size_t compare_nodes(struct row_sink *place, const struct node *old, const struct node *new,
		     difference_handler *handle)
{
	bool differs = !old || !new || !node_equal_itself(old, new);

	if (differs)
		handle(place, old, new);
	if (!differ_in_tag_only(old, new))
		return differs;
	if (old->type == TYPE_SEQ && old->count > new->count &&has_every_index(old) &&
	    has_every_index(new))
		return differs + (is_subsequence(old, new) ? remove_others : compare_shortened)(
					 place, old, new, handle);
	return differs + compare_by_key(place, old, new, handle);
}
