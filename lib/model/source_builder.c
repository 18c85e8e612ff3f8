#include "model/source_builder.h"

#include "model/comments.h"
#include "model/duplicate_keys.h"
#include "model/scalar.h"

/* An index adds at least a slash and a digit to a path. */
enum { INDEX_BYTES = 2 };

static struct item *item_at(const struct builder *builder, uint32_t index)
{
	return &builder->source->items.at[index];
}

static uint32_t next_index(const struct builder *builder)
{
	return (uint32_t)builder->source->items.count;
}

static bool expects_merged(const struct builder *builder)
{
	return builder->top && builder->top->takes_merged;
}

static size_t next_path_bytes(const struct builder *builder)
{
	return builder->top ? builder->top->path_bytes + builder->top->key_bytes : 0;
}

static uint32_t next_depth(const struct builder *builder)
{
	return builder->top ? builder->top->depth + !expects_merged(builder) : 0;
}

static bool refuse_depth(struct builder *builder, uint32_t line)
{
	return BUILDER_FAIL(builder, line, LIMIT_DEPTH_MESSAGE);
}

static inline void push_item(struct builder *builder, const struct node_facts *facts, uint32_t text,
			     size_t size)
{
	struct source *source = builder->source;

	VEC_PUSH(source->items, (struct item){facts->line, text, (uint32_t)size, facts->type,
					      facts->style, facts->flags});
	if (source->wants_spans)
		VEC_PUSH(source->spans, facts->span);
}

static inline bool accept_key(struct builder *builder, uint32_t index)
{
	const struct item *key = item_at(builder, source_resolve(builder->source, index));

	if (item_is_collection(key))
		return BUILDER_FAIL(
			builder, item_at(builder, index)->line,
			"a key is a collection, which a path cannot hold; if this is a "
			"template ({{ ... }}), render it first or put the value in quotes");
	builder->top->key_bytes = key->size + 1;
	builder->top->takes_merged = key->flags & ITEM_MERGE_KEY;
	builder->top->merge_keys += builder->top->takes_merged;
	return true;
}

/* Enters a complete node into the collection around it. */
static inline __attribute__((always_inline)) bool attach(struct builder *builder, uint32_t index,
							 struct weight weight)
{
	struct frame *top = builder->top;

	if (!top)
		return true;
	if (builder_expects_key(builder)) {
		if (!accept_key(builder, index))
			return false;
	} else if (expects_merged(builder)) {
		if (top->is_mapping && !keys_can_merge(builder->source, index))
			return BUILDER_FAIL(
				builder, item_at(builder, index)->line,
				"the merge key << takes a mapping or a list of mappings");
		/* A merge counts as a row, so that the limit stops a chain of empty merges. */
		weight.rows++;
		weight_add(&top->weight, weight, 0, 0);
		top->takes_merged = !top->is_mapping;
	} else {
		weight_add(&top->weight, weight, 1, top->key_bytes);
	}
	top->children++;
	return true;
}

/* The tag follows the item's text in the pool. */
static inline bool add_properties(struct builder *builder, const struct node_facts *facts,
				  struct anchor **anchor)
{
	uint32_t index = next_index(builder) - 1;

	if (facts->tag.len) {
		item_at(builder, index)->flags |= ITEM_TAGGED;
		buf_add(&builder->source->pool, facts->tag);
		buf_add_char(&builder->source->pool, '\0');
	}
	if (facts->anchor)
		*anchor = anchors_define(&builder->anchors, facts->anchor, index);
	return builder->source->pool.len <= UINT32_MAX ||
	       BUILDER_FAIL(builder, facts->line,
			    "the file's text is past the limit of 4 GiB once decoded");
}

bool builder_scalar(struct builder *builder, const struct node_facts *facts, struct str text)
{
	struct buf *pool = &builder->source->pool;
	struct weight weight = {.rows = 1, .bytes = text.len};
	uint32_t index = next_index(builder);
	struct anchor *anchor = NULL;
	char *mark = buf_reserve(pool, text.len + 1);

	*mark = scalar_settled_type(facts->type, text) == TYPE_STR ? KEY_MARK_STRING
								   : KEY_MARK_TYPED;
	if (text.len)
		memcpy(mark + 1, text.ptr, text.len);
	push_item(builder, facts, (uint32_t)pool->len + 1, text.len);
	pool->len += text.len + 1;
	if (!add_properties(builder, facts, &anchor))
		return false;
	if (next_depth(builder) > LIMIT_DEPTH)
		return refuse_depth(builder, facts->line);
	anchors_complete(anchor, index, weight);
	return attach(builder, index, weight);
}

bool builder_alias(struct builder *builder, const struct node_facts *facts, const char *name)
{
	uint32_t index = next_index(builder);
	const struct anchor *anchor = NULL;
	const char *fault = anchors_use(&builder->anchors, name,
					builder->name.len + next_path_bytes(builder), &anchor);

	if (fault)
		return BUILDER_FAIL(builder, facts->line, "the alias *%s %s", name, fault);
	if (next_depth(builder) + anchor->weight.height > LIMIT_DEPTH)
		return refuse_depth(builder, facts->line);
	builder->source->has_aliases = true;
	push_item(builder, facts, anchor->item, 0);
	item_at(builder, index)->flags |= ITEM_ALIAS;
	return attach(builder, index, anchor->weight);
}

bool builder_open(struct builder *builder, const struct node_facts *facts)
{
	struct frame *frame = builder->top ? builder->top + 1 : builder->frames;

	/* Counted here, as the parser goes: libyaml is quadratic in the depth of brackets. */
	if (builder->top == &builder->frames[LIMIT_DEPTH])
		return refuse_depth(builder, facts->line);
	frame->item = next_index(builder);
	frame->children = frame->merge_keys = 0;
	frame->is_mapping = facts->type == TYPE_MAP;
	frame->takes_merged = facts->type == TYPE_SEQ && expects_merged(builder);
	frame->key_bytes = INDEX_BYTES;
	frame->depth = next_depth(builder);
	frame->path_bytes = next_path_bytes(builder);
	frame->anchor = NULL;
	frame->weight = (struct weight){0};
	builder->top = frame;
	push_item(builder, facts, (uint32_t)builder->source->pool.len, 0);
	return add_properties(builder, facts, &frame->anchor);
}

static bool check_keys(struct builder *builder, const struct frame *frame)
{
	const struct source *source = builder->source;
	uint32_t key =
		keys_find_duplicate(source, frame->item, frame->children / 2, &builder->scratch);
	uint32_t merge_key;

	if (key != NO_ITEM)
		return BUILDER_FAIL(builder, item_at(builder, key)->line,
				    "duplicate key '%.*s'; remove one of the two",
				    STR_ARG(str_skip(source_key(source, key), 1)));
	if (frame->merge_keys < 2)
		return true;
	key = keys_find_disagreement(source, frame->item, &builder->scratch, &merge_key);
	return key == NO_ITEM ||
	       BUILDER_FAIL(builder, item_at(builder, merge_key)->line,
			    "two << keys give different values for '%.*s', and readers disagree on "
			    "which wins; write one, as in <<: [*first, *second], where the "
			    "first wins",
			    STR_ARG(str_skip(source_key(source, key), 1)));
}

bool builder_close(struct builder *builder, size_t end)
{
	struct frame *frame = builder->top;
	struct item *item = item_at(builder, frame->item);

	item->size = next_index(builder) - frame->item - 1;
	item->flags |= frame->merge_keys ? ITEM_MERGES : 0;
	if (frame->is_mapping && frame->children > 2 && !check_keys(builder, frame))
		return false;
	if (builder->source->wants_spans)
		builder->source->spans.at[frame->item].end = (uint32_t)end;
	frame->weight.rows += frame->children == 0 || item->flags & ITEM_TAGGED;
	anchors_complete(frame->anchor, frame->item, frame->weight);
	builder->top = builder->top == builder->frames ? NULL : builder->top - 1;
	return attach(builder, frame->item, frame->weight);
}

void builder_begin_document(struct builder *builder, size_t start)
{
	VEC_PUSH(builder->source->docs,
		 (struct source_doc){next_index(builder), (uint32_t)start, 0});
}

void builder_end_document(struct builder *builder, size_t end)
{
	builder->source->docs.at[builder->source->docs.count - 1].end = (uint32_t)end;
	anchors_forget(&builder->anchors);
}

void builder_comment(struct builder *builder, size_t start, size_t end)
{
	if (builder->source->wants_spans)
		comments_add(builder->source, start, end);
}

void builder_override_key(struct builder *builder, uint32_t key)
{
	item_at(builder, key)->flags |= ITEM_MERGE_KEY | ITEM_OVERRIDDEN;
	item_at(builder, builder->top->item)->flags |= ITEM_MERGES;
}

/* The builder is not zeroed as a whole, as its frames are large. */
void builder_start(struct builder *builder, struct source *source, struct str name, struct str text,
		   struct error *error)
{
	source_clear(source);
	source->text = text;
	builder->source = source;
	builder->name = name;
	builder->error = error;
	builder->anchors = (struct anchors){0};
	builder->scratch = (struct arena){0};
	builder->top = NULL;
}

void builder_free(struct builder *builder)
{
	arena_free(&builder->anchors.arena);
	arena_free(&builder->scratch);
}

bool builder_run(struct source *source, struct str name, struct str text, builder_feeder *parse,
		 struct error *error)
{
	struct builder builder;
	bool ok;

	builder_start(&builder, source, name, text, error);
	ok = parse(&builder, text);
	source->alias_rows = builder.anchors.added_rows;
	source->alias_bytes = builder.anchors.added_bytes;
	if (ok)
		comments_find_owners(source);
	builder_free(&builder);
	return ok;
}
