#include "model/flatten.h"

#include "model/comment_lines.h"
#include "model/item_identity.h"
#include "model/source_to_tree.h"
#include "row/path.h"
#include "row/stamp.h"

/* What the rows of a collection's children have in common. */
struct parent_facts {
	size_t path_length;
	uint64_t path_hash;
	bool is_hashed; /* not before the first row needs it: many collections hold only others */
	uint32_t stamp_context;
};

struct flattener {
	const struct source *source;
	row_handler *handle;
	void *context;
	bool comments; /* off inside a copy: its comments stand at the anchor */
	bool spacing, skips_stamps;
	const struct pruning *pruning;
	uint64_t pruning_state;
	struct hashed_row hashed;
	struct buf path, comment;
	size_t rows, depth;
	struct parent_facts parent;
	uint32_t identity; /* of the innermost item or document */
};

static inline void add_stamp(struct flattener *flattener)
{
	struct parent_facts *parent = &flattener->parent;
	struct row *row = &flattener->hashed.row;

	if (!parent->is_hashed)
		parent->path_hash =
			stamp_hash_parent((struct str){row->path.ptr, parent->path_length});
	parent->is_hashed = true;
	flattener->hashed.path_hash =
		stamp_hash_child(parent->path_hash, str_skip(row->path, parent->path_length));
	flattener->hashed.hash = row_hash(flattener->hashed.path_hash, row);
	row->stamp = stamp_add(flattener->hashed.hash, row->value.len == 0, parent->stamp_context) |
		     flattener->identity;
}

static inline void hand_over(struct flattener *flattener)
{
	flattener->hashed.row.path = path_of(&flattener->path);
	if (!flattener->skips_stamps)
		add_stamp(flattener);
	flattener->handle(flattener->context, &flattener->hashed.row);
}

static void hand_over_item(struct flattener *flattener, const struct item *item)
{
	struct row *row = &flattener->hashed.row;

	row->line = item->line;
	row->type = item->type;
	row->tag = source_tag(flattener->source, item);
	row->value = source_text(flattener->source, item);
	flattener->rows++;
	hand_over(flattener);
}

/* A row of comment lines has the line of its entry, so that sorting by lines keeps it there. */
static void hand_over_comment(struct flattener *flattener, const struct child *child,
			      enum type type)
{
	const struct source *source = flattener->source;
	const struct item *item = &source->items.at[source_resolve(source, child->value)];
	struct row *row = &flattener->hashed.row;
	uint32_t identity = flattener->identity;

	flattener->comment.len = 0;
	if (!child->borrowed)
		(flattener->spacing ? comment_lines_read_spacing : comment_lines_read)(
			&flattener->comment, source, child->value, type);
	if (flattener->comment.len == 0)
		return;
	row->line = source->items.at[child->key == NO_ITEM ? child->value : child->key].line;
	row->line += row->line == 0; /* a TOML root has none, and 0 would mark a request */
	row->type = type;
	row->tag = STR_NONE;
	row->value = buf_str(&flattener->comment);
	if (child->key == NO_ITEM && flattener->depth && !item_is_collection(item))
		flattener->identity = identity_of_scalar(source_text(source, item), identity);
	hand_over(flattener);
	flattener->identity = identity;
}

static void flatten_child(void *context, const struct child *child);

static uint32_t count_entries(const struct source *source, uint32_t collection)
{
	uint32_t count = 0;

	FOR_VALUES (value, source, collection)
		count++;
	return count;
}

static void add_length_to_context(struct flattener *flattener, size_t length)
{
	flattener->parent.stamp_context = stamp_context_of_items(flattener->parent.stamp_context,
								 flattener->depth - 1, length);
}

static void flatten_stamped_items(struct flattener *flattener, uint32_t sequence)
{
	const struct source *source = flattener->source;
	struct child child = {.key = NO_ITEM};
	struct identity_cache identities = {0};
	uint32_t outer = flattener->identity;

	add_length_to_context(flattener, count_entries(source, sequence));
	FOR_VALUES (value, source, sequence) {
		child.value = value;
		flattener->identity = identity_of_item(source, sequence, value, outer, &identities);
		flatten_child(flattener, &child);
		child.position++;
	}
	flattener->identity = outer;
}

static inline struct parent_facts enter_collection(struct flattener *flattener)
{
	struct parent_facts outer = flattener->parent;

	flattener->parent.path_length = flattener->path.len;
	flattener->parent.is_hashed = false;
	flattener->depth++;
	return outer;
}

static inline void leave_collection(struct flattener *flattener, struct parent_facts outer)
{
	flattener->depth--;
	flattener->parent = outer;
}

static void flatten_children(struct flattener *flattener, uint32_t index)
{
	struct parent_facts outer = enter_collection(flattener);

	if (flattener->source->items.at[index].type == TYPE_SEQ && !flattener->skips_stamps)
		flatten_stamped_items(flattener, index);
	else
		expand_children(flattener->source, index, flatten_child, flattener);
	leave_collection(flattener, outer);
}

static inline void flatten(struct flattener *flattener, uint32_t index)
{
	const struct item *item = &flattener->source->items.at[index];
	size_t rows_before = flattener->rows;

	if (item->flags & ITEM_TAGGED)
		hand_over_item(flattener, item);
	if (item_is_collection(item))
		flatten_children(flattener, index);
	if (flattener->rows == rows_before)
		hand_over_item(flattener, item);
}

/* Rows follow the text: a collection's comment comes before its entries, a scalar's after it. */
static void flatten_with_comment(struct flattener *flattener, const struct child *child)
{
	uint32_t resolved = source_resolve(flattener->source, child->value);
	bool has_entries = source_first_value(flattener->source, child->value) != NO_ITEM;

	hand_over_comment(flattener, child, TYPE_DETACHED);
	hand_over_comment(flattener, child, TYPE_ABOVE);
	if (has_entries)
		hand_over_comment(flattener, child, TYPE_COMMENT);
	flattener->comments = !child->borrowed && resolved == child->value;
	flatten(flattener, resolved);
	flattener->comments = true;
	if (!has_entries)
		hand_over_comment(flattener, child, TYPE_COMMENT);
	hand_over_comment(flattener, child, TYPE_BELOW);
}

static inline void flatten_entry(struct flattener *flattener, const struct child *child)
{
	if (flattener->comments)
		flatten_with_comment(flattener, child);
	else
		flatten(flattener, source_resolve(flattener->source, child->value));
}

/* What is pruned away counts as a row, so that its parent is not taken for empty. */
static void flatten_child(void *context, const struct child *child)
{
	struct flattener *flattener = context;
	size_t parent_length = flattener->path.len;
	uint64_t parent_state = flattener->pruning_state;
	uint64_t state = pruning_enter(flattener->pruning, flattener->source, parent_state, child);

	if (state == PRUNE_AWAY) {
		flattener->rows++;
		return;
	}
	flattener->pruning_state = state;
	buf_add_char(&flattener->path, '/');
	expand_add_segment(&flattener->path, flattener->source, child);
	flatten_entry(flattener, child);
	flattener->path.len = parent_length;
	flattener->pruning_state = parent_state;
}

static struct flattener start_flattener(const struct flattening *flattening)
{
	return (struct flattener){
		flattening->source,
		flattening->handle,
		flattening->context,
		flattening->comments,
		flattening->spacing,
		flattening->skips_stamps,
		flattening->pruning,
		pruning_start(flattening->pruning),
		.hashed.row = {.file = flattening->file, .type = TYPE_NULL, .value = STR_NONE},
		.parent.stamp_context =
			stamp_context_of_stream(source_count_documents(flattening->source)),
	};
}

static void flatten_in_tree_order(const struct flattening *flattening, size_t first, size_t end)
{
	const struct source *source = flattening->source;
	struct flattener flattener = start_flattener(flattening);
	struct identity_cache identities = {0};

	if (source->docs.count == 0)
		hand_over(&flattener);
	for (size_t doc = first; doc < end && source->docs.count; doc++) {
		flattener.hashed.row.doc = (uint32_t)doc;
		if (!flattener.skips_stamps)
			flattener.identity = identity_of_document(source, doc, &identities);
		flatten_entry(&flattener,
			      &(struct child){.key = NO_ITEM, .value = source->docs.at[doc].root});
	}
	buf_free(&flattener.path);
	buf_free(&flattener.comment);
}

struct item_range {
	struct flattener flattener;
	uint32_t first, end;
	struct flatten_cursor *cursor;
};

/* Moves the collection's level on to its first entry that reaches into the range. */
static struct cursor_level *seek(const struct item_range *range, uint32_t collection)
{
	const struct source *source = range->flattener.source;
	struct cursor_level *level = &range->cursor->levels[range->flattener.depth];

	if (!level->value || level->collection != collection)
		*level = (struct cursor_level){collection, count_entries(source, collection),
					       NO_ITEM, source_first_value(source, collection)};
	for (; source_next(source, level->value) <= range->first; level->position++) {
		level->previous = level->value;
		level->value = source_next_value(source, collection, level->value);
	}
	return level;
}

static void flatten_in_range(struct item_range *range, uint32_t value);

static void flatten_entries_in_range(struct item_range *range, uint32_t collection)
{
	struct flattener *flattener = &range->flattener;
	const struct source *source = flattener->source;
	bool is_sequence = source->items.at[collection].type == TYPE_SEQ;
	const struct cursor_level *start = seek(range, collection);
	struct child child = {NO_ITEM, start->position, start->value};
	struct parent_facts outer = enter_collection(flattener);
	struct identity_cache identities = {0};
	uint32_t identity = flattener->identity;

	if (is_sequence)
		add_length_to_context(flattener, start->length);
	/* An item's identity depends on its neighbours. */
	if (is_sequence && start->previous != NO_ITEM)
		identity_of_item(source, collection, start->previous, identity, &identities);
	for (; child.value < range->end;
	     child.value = source_next_value(source, collection, child.value), child.position++) {
		if (is_sequence)
			flattener->identity = identity_of_item(source, collection, child.value,
							       identity, &identities);
		else
			child.key = child.value - 1;
		buf_add_char(&flattener->path, '/');
		expand_add_segment(&flattener->path, source, &child);
		flatten_in_range(range, child.value);
		flattener->path.len = flattener->parent.path_length;
	}
	flattener->identity = identity;
	leave_collection(flattener, outer);
}

/* A value that cannot be split belongs wholly to the range in which it starts. */
static void flatten_in_range(struct item_range *range, uint32_t value)
{
	const struct source *source = range->flattener.source;
	uint32_t end = source_next(source, value);
	bool can_split =
		end > value + 1 && !(source->items.at[value].flags & (ITEM_TAGGED | ITEM_MERGES));

	if (can_split && (value < range->first || end > range->end))
		flatten_entries_in_range(range, value);
	else if (value >= range->first)
		flatten(&range->flattener, source_resolve(source, value));
}

void flatten_range(const struct flattening *flattening, size_t doc, uint32_t first, uint32_t end,
		   struct flatten_cursor *cursor)
{
	struct item_range range = {start_flattener(flattening), first, end, cursor};

	range.flattener.hashed.row.doc = (uint32_t)doc;
	range.flattener.identity =
		identity_of_document(flattening->source, doc, &(struct identity_cache){0});
	flatten_in_range(&range, flattening->source->docs.at[doc].root);
	buf_free(&range.flattener.path);
}

/* The rows of a scattered source, held until they can be put in order. */
struct held_row {
	struct hashed_row hashed;
	size_t arrival;
};

struct held_rows {
	struct arena arena;
	VEC(struct held_row) list;
};

static void hold_row(void *context, const struct row *row)
{
	struct held_rows *held = context;
	struct held_row copy = {*(const struct hashed_row *)row, held->list.count};

	copy.hashed.row.path = arena_copy(&held->arena, row->path);
	if (type_is_comment(row->type))
		copy.hashed.row.value = arena_copy(&held->arena, row->value);
	VEC_PUSH(held->list, copy);
}

static int compare_lines(const void *left, const void *right)
{
	const struct held_row *a = left;
	const struct held_row *b = right;

	if (a->hashed.row.line != b->hashed.row.line)
		return a->hashed.row.line < b->hashed.row.line ? -1 : 1;
	return (a->arrival > b->arrival) - (a->arrival < b->arrival);
}

static void flatten_in_line_order(const struct flattening *flattening, size_t first, size_t end)
{
	struct flattening holding = *flattening;
	struct held_rows held = {0};

	holding.handle = hold_row;
	holding.context = &held;
	flatten_in_tree_order(&holding, first, end);
	if (held.list.count)
		qsort(held.list.at, held.list.count, sizeof(struct held_row), compare_lines);
	for (size_t i = 0; i < held.list.count; i++)
		flattening->handle(flattening->context, &held.list.at[i].hashed.row);
	free(held.list.at);
	arena_free(&held.arena);
}

void flatten_documents(const struct flattening *flattening, size_t first, size_t end)
{
	(flattening->source->scattered ? flatten_in_line_order : flatten_in_tree_order)(flattening,
											first, end);
}

void flatten_all(const struct flattening *flattening)
{
	flatten_documents(flattening, 0, source_count_documents(flattening->source));
}
