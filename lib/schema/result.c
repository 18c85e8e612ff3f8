#include "schema/result.h"

/*
 * When all branches of an anyOf or oneOf fail, the one with the least distance is reported. These
 * add up to it. A key with one allowed value, as in `kind: Service`, is there to tell branches
 * apart, and so outweighs all else.
 */
enum {
	DISTANCE_OF_FAULT = 2,
	DISTANCE_OF_NO_OPTION = 1,
	DISTANCE_OF_NAMED_KEY = -1,
	DISTANCE_OF_FAULTY_CHILD = 1,
	DISTANCE_OF_CHILD_OPTION = -4,
	DISTANCE_OF_CHILD_NO_OPTION = 2,
	DISTANCE_OF_CHILD_NO_CONSTANT = 1000,
};

struct note *note_keep(struct arena *arena, struct note note)
{
	struct note *kept = arena_alloc(arena, sizeof(note));

	*kept = note;
	return kept;
}

struct note *notes_join(struct arena *arena, struct note *left, struct note *right)
{
	if (!left || !right)
		return left ? left : right;
	return note_keep(arena, (struct note){NOTE_PAIR, .left = left, .right = right});
}

note_list notes_list(struct arena *arena, struct note *notes)
{
	const void *this_call = arena_alloc(arena, 1);
	note_list waiting = {0};
	note_list list = {0};

	VEC_PUSH(waiting, notes);
	while (waiting.count) {
		struct note *note = waiting.at[--waiting.count];

		if (!note || note->listed_by == this_call)
			continue;
		note->listed_by = this_call;
		if (note->kind != NOTE_PAIR) {
			VEC_PUSH(list, note);
			continue;
		}
		VEC_PUSH(waiting, note->right);
		VEC_PUSH(waiting, note->left);
	}
	free(waiting.at);
	return list;
}

static const struct note *nearest_of(const struct note *fault)
{
	while (fault->kind == NOTE_EITHER)
		fault = fault->left;
	return fault;
}

static int weight_as_lead(const struct note *fault)
{
	if (!fault)
		return 0;
	fault = nearest_of(fault);
	if (fault->kind == NOTE_NO_OPTION)
		return fault->choices->count == 1 ? 3 : 2;
	return fault->kind == NOTE_WRONG_KIND ? 4 : 1;
}

static void offer_lead(struct schema_result *result, struct note *fault)
{
	if (weight_as_lead(fault) > weight_as_lead(result->lead))
		result->lead = fault;
}

void result_add_fault(struct schema_result *result, struct arena *arena, struct note fault)
{
	struct note *kept = note_keep(arena, fault);

	result->failed = true;
	result->faults = notes_join(arena, result->faults, kept);
	result->fault_count++;
	result->misses_constant |= fault.kind == NOTE_NO_OPTION && fault.choices->count == 1;
	result->is_wrong_kind |= fault.kind == NOTE_WRONG_KIND;
	result->distance +=
		fault.kind == NOTE_NO_OPTION ? DISTANCE_OF_NO_OPTION : DISTANCE_OF_FAULT;
	offer_lead(result, kept);
}

static void add_notes(struct schema_result *result, struct arena *arena,
		      const struct schema_result *other)
{
	result->failed |= other->failed;
	result->is_assumed |= other->is_assumed;
	result->faults = notes_join(arena, result->faults, other->faults);
	result->defaults = notes_join(arena, result->defaults, other->defaults);
	result->fault_count += other->fault_count;
}

void result_add_part(struct schema_result *result, struct arena *arena,
		     const struct schema_result *part)
{
	/* Once a value is of the wrong kind, what else is wrong with it only distracts. */
	if (!result->is_wrong_kind)
		add_notes(result, arena, part);
	result->evaluated = notes_join(arena, result->evaluated, part->evaluated);
	result->is_wrong_kind |= part->is_wrong_kind;
	result->misses_constant |= part->misses_constant;
	result->is_option |= part->is_option;
	result->distance += part->distance;
	offer_lead(result, part->lead);
}

static bool is_no_option(const struct schema_result *result)
{
	return result->lead && nearest_of(result->lead)->kind == NOTE_NO_OPTION;
}

void result_add_child(struct schema_result *result, struct arena *arena,
		      const struct schema_result *child, bool is_named)
{
	add_notes(result, arena, child);
	if (!is_named)
		return;
	result->distance += DISTANCE_OF_NAMED_KEY + (child->failed ? DISTANCE_OF_FAULTY_CHILD : 0);
	if (child->is_option && !child->failed)
		result->distance += DISTANCE_OF_CHILD_OPTION;
	if (!is_no_option(child) || child->lead->node != child->subject)
		return;
	result->distance += child->misses_constant ? DISTANCE_OF_CHILD_NO_CONSTANT
						   : DISTANCE_OF_CHILD_NO_OPTION;
	offer_lead(result, child->lead);
}

static bool is_nearer(const struct schema_result *a, const struct schema_result *b)
{
	if (a->is_wrong_kind != b->is_wrong_kind)
		return b->is_wrong_kind;
	return a->distance != b->distance ? a->distance < b->distance
					  : a->fault_count < b->fault_count;
}

static bool only_lacks_key(const struct schema_result *result)
{
	return result->fault_count == 1 && result->lead &&
	       nearest_of(result->lead)->kind == NOTE_MISSING_KEY;
}

/* Whether the other branch fails at the same point, so that one message can offer both fixes. */
static bool is_alternative(const struct schema_result *best, const struct schema_result *other)
{
	if (!best->lead || !other->lead || other->lead->node != best->lead->node)
		return false;
	if (best->is_wrong_kind || is_no_option(best))
		return other->is_wrong_kind || is_no_option(other);
	if (!node_is_collection(best->subject))
		return other->is_wrong_kind && best->fault_count == 1;
	return only_lacks_key(best) && only_lacks_key(other);
}

/* A list may lack an item only because the mapping around it lacks a key, as either would do. */
static struct note *with_missing_keys(struct arena *arena, struct note missing_item,
				      const struct schema_result *branches, size_t count)
{
	for (size_t i = 0; i < count; i++)
		if (only_lacks_key(&branches[i]))
			missing_item.right =
				notes_join(arena, missing_item.right, branches[i].lead);
	return note_keep(arena, missing_item);
}

struct schema_result result_of_nearest(struct arena *arena, const struct schema_result *branches,
				       size_t count)
{
	const struct schema_result *best = branches;
	struct note *others = NULL;
	struct schema_result nearest;
	bool is_unanimous = true;

	for (size_t i = 1; i < count; i++)
		best = is_nearer(&branches[i], best) ? &branches[i] : best;
	for (const struct schema_result *other = branches; other < branches + count; other++) {
		if (other != best && is_alternative(best, other))
			others = notes_join(arena, others, other->lead);
		else if (other != best && !other->is_wrong_kind)
			is_unanimous = false;
	}
	nearest = *best;
	nearest.misses_constant &= count == 1;
	if (others && (is_unanimous || best->fault_count == 1)) {
		nearest.lead = note_keep(arena, (struct note){NOTE_EITHER, best->lead->node,
							      .left = best->lead, .right = others});
		nearest.faults = nearest.lead;
		nearest.fault_count = 1;
	} else if (best->fault_count == 1 && best->faults->kind == NOTE_MISSING_ITEM) {
		nearest.faults = with_missing_keys(arena, *best->faults, branches, count);
	}
	return nearest;
}
