#include "model/source.h"

#include "base/limits.h"
#include "base/mem.h"
#include "format/yaml/misread.h"
#include "model/anchors.h"
#include "model/keys.h"
#include "model/scalar.h"

/* The least that an index adds to a path. */
enum { INDEX_BYTES = 2 };

/* A collection that is open. */
struct frame {
	uint32_t item;
	uint32_t children; /* keys count too */
	bool is_mapping, in_brackets;
	uint32_t key_bytes; /* what the path grows by for the next value */
	bool takes_merged;  /* the next value is merged in */

	uint32_t depth; /* of its path */
	size_t path_bytes;
	struct anchor *anchor;
	struct weight weight;
};

struct composer {
	struct source *source;
	struct str name;
	struct error *error;
	struct marks marks;
	struct anchors anchors;
	struct arena scratch;
	struct buf tag;
	struct frame *top;    /* NULL outside any collection */
	struct frame *frames; /* LIMIT_DEPTH + 1 of them */
};

#define REFUSE(composer, line, ...) FAIL((composer)->error, (composer)->name, line, __VA_ARGS__)

static struct item *item_at(const struct composer *composer, uint32_t index)
{
	return &composer->source->items.at[index];
}

static uint32_t next_index(const struct composer *composer)
{
	return (uint32_t)composer->source->items.count;
}

static bool expects_key(const struct composer *composer)
{
	return composer->top && composer->top->is_mapping && composer->top->children % 2 == 0;
}

static bool expects_merged(const struct composer *composer)
{
	return composer->top && composer->top->takes_merged;
}

static size_t next_path_bytes(const struct composer *composer)
{
	return composer->top ? composer->top->path_bytes + composer->top->key_bytes : 0;
}

static uint32_t next_depth(const struct composer *composer)
{
	return composer->top ? composer->top->depth + !expects_merged(composer) : 0;
}

static bool refuse_depth(struct composer *composer, uint32_t line)
{
	return REFUSE(composer, line, LIMIT_DEPTH_MESSAGE);
}

static bool accept(struct composer *composer, uint32_t index, const char *fault)
{
	return !fault || REFUSE(composer, item_at(composer, index)->line, "%s", fault);
}

static inline void push_item(struct composer *composer, const yaml_event_t *event, struct item item)
{
	struct source *source = composer->source;

	item.line = marks_line(&composer->marks, event->start_mark);
	VEC_PUSH(source->items, item);
	if (source->wants_spans) {
		uint32_t start = (uint32_t)marks_offset(&composer->marks, event->start_mark);
		uint32_t end = (uint32_t)marks_offset(&composer->marks, event->end_mark);

		VEC_PUSH(source->spans, (struct span){start, end, end});
	}
}

static inline bool accept_key(struct composer *composer, uint32_t index)
{
	const struct item *key = item_at(composer, source_resolve(composer->source, index));

	if (item_is_collection(key))
		return REFUSE(composer, item_at(composer, index)->line,
			      "a key is a collection, which a path cannot hold; if this is a "
			      "template ({{ ... }}), render it first or put the value in quotes");
	composer->top->key_bytes = key->size + 1;
	composer->top->takes_merged = key->flags & ITEM_MERGE_KEY;
	if (composer->top->takes_merged)
		item_at(composer, composer->top->item)->flags |= ITEM_MERGES;
	return true;
}

/* Enters a complete node into the collection around it. */
static inline bool attach(struct composer *composer, uint32_t index, struct weight weight)
{
	struct frame *top = composer->top;

	if (!top)
		return true;
	if (expects_key(composer)) {
		if (!accept_key(composer, index))
			return false;
	} else if (expects_merged(composer)) {
		if (top->is_mapping && !keys_can_merge(composer->source, index))
			return accept(composer, index,
				      "the merge key << takes a mapping or a list of mappings");
		/* The extra row makes a chain of empty merges count, and so bounds its length. */
		weight.rows++;
		weight_add(&top->weight, weight, 0, 0);
		top->takes_merged = !top->is_mapping;
	} else {
		weight_add(&top->weight, weight, 1, top->key_bytes);
	}
	top->children++;
	return true;
}

static struct str spell_tag(struct buf *spelling, struct str tag)
{
	spelling->len = 0;
	if (str_starts(tag, CORE_TAG_PREFIX))
		buf_printf(spelling, "!!%s", tag.ptr + CORE_TAG_PREFIX.len);
	else
		buf_printf(spelling, tag.ptr[0] == '!' ? "%s" : "!<%s>", tag.ptr);
	return buf_str(spelling);
}

/* A core tag sets the type. Any other follows the item's text in the pool. */
static bool apply_tag(struct composer *composer, struct item *item, const yaml_char_t *written)
{
	struct str tag = spell_tag(&composer->tag, str_from((const char *)written));
	bool collection = item_is_collection(item);
	enum type type = collection ? item->type : TYPE_STR;

	if (!scalar_core_tag(tag, &type) && !str_is(tag, "!")) {
		item->flags |= ITEM_TAGGED;
		buf_add(&composer->source->pool, tag);
		buf_add_char(&composer->source->pool, '\0');
	}
	if (collection ? type != item->type : type_is_collection(type))
		return REFUSE(composer, item->line, "the tag %.*s does not fit its node",
			      STR_ARG(tag));
	if (!str_is(tag, "!!merge"))
		item->flags &= (uint8_t)~ITEM_MERGE_KEY;
	item->type = (uint8_t)type;
	return true;
}

static inline bool apply_properties(struct composer *composer, const yaml_event_t *event,
				    const yaml_char_t *name, const yaml_char_t *tag,
				    struct anchor **anchor)
{
	uint32_t index = next_index(composer) - 1;

	if (name || tag)
		item_at(composer, index)->flags |= ITEM_PROPERTIES;
	if (tag && !apply_tag(composer, item_at(composer, index), tag))
		return false;
	if (composer->source->pool.len > UINT32_MAX)
		return REFUSE(composer, item_at(composer, index)->line,
			      "the file's text is past the limit of 4 GiB once decoded");
	if (!name)
		return true;
	*anchor = anchors_define(&composer->anchors, (const char *)name, index);
	return accept(composer, index, misread_anchor(&composer->marks, event, (const char *)name));
}

static void push_scalar(struct composer *composer, const yaml_event_t *event, struct str text)
{
	struct buf *pool = &composer->source->pool;
	bool plain = event->data.scalar.style == YAML_PLAIN_SCALAR_STYLE;

	buf_add_char(pool, KEY_MARK_STRING);
	push_item(composer, event,
		  (struct item){
			  .text = (uint32_t)pool->len,
			  .size = (uint32_t)text.len,
			  .type = (uint8_t)(plain ? scalar_plain_type(text) : TYPE_STR),
			  .style = (uint8_t)(event->data.scalar.style - YAML_PLAIN_SCALAR_STYLE),
			  .flags = plain && str_is(text, "<<") ? ITEM_MERGE_KEY : 0,
		  });
	buf_add(pool, text);
}

static bool on_scalar(struct composer *composer, const yaml_event_t *event)
{
	struct str text = {(const char *)event->data.scalar.value, event->data.scalar.length};
	struct weight weight = {.rows = 1, .bytes = text.len};
	uint32_t index = next_index(composer);
	struct anchor *anchor = NULL;
	const struct item *item;

	push_scalar(composer, event, text);
	if (!apply_properties(composer, event, event->data.scalar.anchor, event->data.scalar.tag,
			      &anchor))
		return false;
	item = item_at(composer, index);
	if (scalar_settled_type(item->type, text) != TYPE_STR)
		composer->source->pool.ptr[item->text - 1] = KEY_MARK_TYPED;
	if (next_depth(composer) > LIMIT_DEPTH)
		return refuse_depth(composer, item->line);
	if (expects_key(composer) && composer->top->in_brackets &&
	    !accept(composer, index, misread_key_in_brackets(&composer->marks, event)))
		return false;
	if (item->style >= STYLE_LITERAL &&
	    !accept(composer, index, misread_block_scalar(&composer->marks, event)))
		return false;
	anchors_complete(anchor, index, weight);
	return attach(composer, index, weight);
}

static bool on_alias(struct composer *composer, const yaml_event_t *event)
{
	const char *name = (const char *)event->data.alias.anchor;
	uint32_t line = marks_line(&composer->marks, event->start_mark);
	const struct anchor *anchor = NULL;
	const char *fault = anchors_use(&composer->anchors, name,
					composer->name.len + next_path_bytes(composer), &anchor);

	if (fault)
		return REFUSE(composer, line, "the alias *%s %s", name, fault);
	if (next_depth(composer) + anchor->weight.height > LIMIT_DEPTH)
		return refuse_depth(composer, line);
	composer->source->has_aliases = true;
	push_item(composer, event, (struct item){.text = anchor->item, .flags = ITEM_ALIAS});
	return attach(composer, next_index(composer) - 1, anchor->weight);
}

static bool open_collection(struct composer *composer, const yaml_event_t *event, struct item item,
			    const yaml_char_t *anchor, const yaml_char_t *tag)
{
	struct frame frame = {
		.item = next_index(composer),
		.is_mapping = item.type == TYPE_MAP,
		.in_brackets = item.flags & ITEM_FLOW,
		.key_bytes = INDEX_BYTES,
		.takes_merged = item.type == TYPE_SEQ && expects_merged(composer),
		.depth = next_depth(composer),
		.path_bytes = next_path_bytes(composer),
	};

	item.text = (uint32_t)composer->source->pool.len;
	push_item(composer, event, item);
	/* Counted here, as events come: libyaml is quadratic in the depth of brackets. */
	if (composer->top == &composer->frames[LIMIT_DEPTH])
		return refuse_depth(composer, item_at(composer, frame.item)->line);
	if (!apply_properties(composer, event, anchor, tag, &frame.anchor))
		return false;
	composer->top = composer->top ? composer->top + 1 : composer->frames;
	*composer->top = frame;
	return true;
}

static bool on_sequence(struct composer *composer, const yaml_event_t *event)
{
	bool flow = event->data.sequence_start.style == YAML_FLOW_SEQUENCE_STYLE;

	return open_collection(composer, event,
			       (struct item){.type = TYPE_SEQ, .flags = flow ? ITEM_FLOW : 0},
			       event->data.sequence_start.anchor, event->data.sequence_start.tag);
}

static bool on_mapping(struct composer *composer, const yaml_event_t *event)
{
	bool flow = event->data.mapping_start.style == YAML_FLOW_MAPPING_STYLE;

	return open_collection(composer, event,
			       (struct item){.type = TYPE_MAP, .flags = flow ? ITEM_FLOW : 0},
			       event->data.mapping_start.anchor, event->data.mapping_start.tag);
}

static bool check_distinct_keys(struct composer *composer, const struct frame *frame)
{
	uint32_t key = keys_find_duplicate(composer->source, frame->item, frame->children / 2,
					   &composer->scratch);

	return key == NO_ITEM || REFUSE(composer, item_at(composer, key)->line,
					"duplicate key '%.*s'; remove one of the two",
					STR_ARG(str_skip(source_key(composer->source, key), 1)));
}

static bool on_collection_end(struct composer *composer, const yaml_event_t *event)
{
	struct frame frame = *composer->top;
	struct item *item = item_at(composer, frame.item);

	item->size = next_index(composer) - frame.item - 1;
	if (item->type == TYPE_MAP && !check_distinct_keys(composer, &frame))
		return false;
	if (composer->source->wants_spans)
		composer->source->spans.at[frame.item].end =
			(uint32_t)marks_offset(&composer->marks, event->end_mark);
	frame.weight.rows += frame.children == 0 || item->flags & ITEM_TAGGED;
	anchors_complete(frame.anchor, frame.item, frame.weight);
	composer->top = composer->top == composer->frames ? NULL : composer->top - 1;
	return attach(composer, frame.item, frame.weight);
}

static uint32_t offset_if_wanted(struct composer *composer, yaml_mark_t mark)
{
	return composer->source->wants_spans ? (uint32_t)marks_offset(&composer->marks, mark) : 0;
}

static bool on_event(struct composer *composer, const yaml_event_t *event)
{
	struct source *source = composer->source;

	switch (event->type) {
	case YAML_SCALAR_EVENT:
		return on_scalar(composer, event);
	case YAML_ALIAS_EVENT:
		return on_alias(composer, event);
	case YAML_SEQUENCE_START_EVENT:
		return on_sequence(composer, event);
	case YAML_MAPPING_START_EVENT:
		return on_mapping(composer, event);
	case YAML_SEQUENCE_END_EVENT:
	case YAML_MAPPING_END_EVENT:
		return composer->top && on_collection_end(composer, event);
	case YAML_DOCUMENT_START_EVENT:
		VEC_PUSH(source->docs,
			 (struct source_doc){next_index(composer),
					     offset_if_wanted(composer, event->start_mark), 0});
		return true;
	case YAML_DOCUMENT_END_EVENT:
		source->docs.at[source->docs.count - 1].end =
			offset_if_wanted(composer, event->end_mark);
		anchors_forget(&composer->anchors);
		return true;
	default:
		return true;
	}
}

static bool compose(struct composer *composer, yaml_parser_t *parser)
{
	uint32_t line = 0;
	const char *fault = misread_text(&composer->marks, &line);
	bool ok = !fault || REFUSE(composer, line, "%s", fault);
	bool ended = false;
	yaml_event_t event;

	while (ok && !ended) {
		if (!yaml_parser_parse(parser, &event)) {
			marks_explain(&composer->marks, parser, composer->name, composer->error);
			return false;
		}
		ended = event.type == YAML_STREAM_END_EVENT;
		ok = on_event(composer, &event);
		yaml_event_delete(&event);
	}
	return ok;
}

bool source_parse(struct source *source, struct str name, struct str text, struct error *error)
{
	struct frame frames[LIMIT_DEPTH + 1];
	struct composer composer = {
		.source = source, .name = name, .error = error, .frames = frames};
	yaml_parser_t parser;
	bool ok;

	source->items.count = source->spans.count = source->docs.count = source->pool.len = 0;
	source->has_aliases = false;
	buf_reserve(&source->pool, 1);
	marks_start(&composer.marks, text);
	if (!yaml_parser_initialize(&parser))
		mem_exhausted();
	yaml_parser_set_input_string(&parser, (const unsigned char *)text.ptr, text.len);
	ok = compose(&composer, &parser);
	yaml_parser_delete(&parser);
	arena_free(&composer.anchors.arena);
	arena_free(&composer.scratch);
	buf_free(&composer.tag);
	return ok;
}

void source_free(struct source *source)
{
	free(source->items.at);
	free(source->spans.at);
	free(source->docs.at);
	buf_free(&source->pool);
}
