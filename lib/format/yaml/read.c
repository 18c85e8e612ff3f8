#include "format/yaml/read.h"

#include "format/yaml/libyaml_errors.h"
#include "format/yaml/spans.h"
#include "model/scalar.h"

struct event_reader {
	struct builder *builder;
	struct marks marks;
	struct buf tag;
};

static inline uint32_t offset_if_wanted(struct event_reader *reader, const yaml_mark_t *mark)
{
	return reader->builder->source->wants_spans ? (uint32_t)marks_offset(&reader->marks, mark)
						    : 0;
}

/* The span is libyaml's own until yaml_complete_spans has run. */
static inline struct node_facts facts_of(struct event_reader *reader, const yaml_event_t *event,
					 enum type type)
{
	struct node_facts facts = {.line = marks_line(&reader->marks, &event->start_mark),
				   .type = (uint8_t)type};

	facts.span.entry = facts.span.start = offset_if_wanted(reader, &event->start_mark);
	facts.span.body = facts.span.end = offset_if_wanted(reader, &event->end_mark);
	return facts;
}

static bool accept(const struct event_reader *reader, uint32_t line, const char *fault)
{
	return !fault || BUILDER_FAIL(reader->builder, line, "%s", fault);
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

/* A core tag sets the type, and rows show any other. */
static bool apply_tag(struct event_reader *reader, struct node_facts *facts,
		      const yaml_char_t *written)
{
	struct str tag = spell_tag(&reader->tag, str_from((const char *)written));
	bool collection = type_is_collection(facts->type);
	enum type type = collection ? facts->type : TYPE_STR;

	if (!scalar_core_tag(tag, &type) && !str_is(tag, "!"))
		facts->tag = tag;
	if (collection ? type != facts->type : type_is_collection(type))
		return BUILDER_FAIL(reader->builder, facts->line,
				    "the tag %.*s does not fit its node", STR_ARG(tag));
	if (!str_is(tag, "!!merge"))
		facts->flags &= (uint8_t)~ITEM_MERGE_KEY;
	facts->type = (uint8_t)type;
	return true;
}

static inline bool apply_properties(struct event_reader *reader, const yaml_event_t *event,
				    struct node_facts *facts, const yaml_char_t *anchor,
				    const yaml_char_t *tag)
{
	if (!anchor && !tag)
		return true;
	facts->flags |= ITEM_PROPERTIES;
	facts->anchor = (const char *)anchor;
	return (!tag || apply_tag(reader, facts, tag)) &&
	       (!anchor ||
		accept(reader, facts->line, misread_anchor(&reader->marks, event, facts->anchor)));
}

static inline bool is_key_in_brackets(const struct builder *builder)
{
	return builder_expects_key(builder) &&
	       builder->source->items.at[builder->top->item].flags & ITEM_FLOW;
}

static inline bool on_scalar(struct event_reader *reader, const yaml_event_t *event)
{
	struct str text = {(const char *)event->data.scalar.value, event->data.scalar.length};
	bool plain = event->data.scalar.style == YAML_PLAIN_SCALAR_STYLE;
	struct node_facts facts =
		facts_of(reader, event, plain ? scalar_plain_type(text) : TYPE_STR);

	facts.style = (uint8_t)(event->data.scalar.style - YAML_PLAIN_SCALAR_STYLE);
	facts.flags = plain && str_is(text, "<<") ? ITEM_MERGE_KEY : 0;
	if (!apply_properties(reader, event, &facts, event->data.scalar.anchor,
			      event->data.scalar.tag))
		return false;
	if (is_key_in_brackets(reader->builder) &&
	    !accept(reader, facts.line, misread_key_in_brackets(&reader->marks, event)))
		return false;
	if (facts.style >= STYLE_LITERAL &&
	    !accept(reader, facts.line, misread_block_scalar(&reader->marks, event)))
		return false;
	return builder_scalar(reader->builder, &facts, text);
}

static bool on_alias(struct event_reader *reader, const yaml_event_t *event)
{
	struct node_facts facts = facts_of(reader, event, TYPE_STR);

	return builder_alias(reader->builder, &facts, (const char *)event->data.alias.anchor);
}

static bool on_sequence(struct event_reader *reader, const yaml_event_t *event)
{
	struct node_facts facts = facts_of(reader, event, TYPE_SEQ);

	facts.flags = event->data.sequence_start.style == YAML_FLOW_SEQUENCE_STYLE ? ITEM_FLOW : 0;
	return apply_properties(reader, event, &facts, event->data.sequence_start.anchor,
				event->data.sequence_start.tag) &&
	       builder_open(reader->builder, &facts);
}

static bool on_mapping(struct event_reader *reader, const yaml_event_t *event)
{
	struct node_facts facts = facts_of(reader, event, TYPE_MAP);

	facts.flags = event->data.mapping_start.style == YAML_FLOW_MAPPING_STYLE ? ITEM_FLOW : 0;
	return apply_properties(reader, event, &facts, event->data.mapping_start.anchor,
				event->data.mapping_start.tag) &&
	       builder_open(reader->builder, &facts);
}

static bool on_event(struct event_reader *reader, const yaml_event_t *event)
{
	switch (event->type) {
	case YAML_SCALAR_EVENT:
		return on_scalar(reader, event);
	case YAML_ALIAS_EVENT:
		return on_alias(reader, event);
	case YAML_SEQUENCE_START_EVENT:
		return on_sequence(reader, event);
	case YAML_MAPPING_START_EVENT:
		return on_mapping(reader, event);
	case YAML_SEQUENCE_END_EVENT:
	case YAML_MAPPING_END_EVENT:
		return builder_close(reader->builder, offset_if_wanted(reader, &event->end_mark));
	case YAML_DOCUMENT_START_EVENT:
		builder_begin_document(reader->builder,
				       offset_if_wanted(reader, &event->start_mark));
		return true;
	case YAML_DOCUMENT_END_EVENT:
		builder_end_document(reader->builder, offset_if_wanted(reader, &event->end_mark));
		return true;
	default:
		return true;
	}
}

static bool read_events(struct event_reader *reader, yaml_parser_t *parser)
{
	uint32_t line = 0;
	const char *fault = misread_text(&reader->marks, &line);
	bool ok = accept(reader, line, fault);
	bool ended = false;
	yaml_event_t event;

	while (ok && !ended) {
		if (!yaml_parser_parse(parser, &event)) {
			libyaml_explain(&reader->marks, parser, reader->builder->name,
					reader->builder->error);
			return false;
		}
		ended = event.type == YAML_STREAM_END_EVENT;
		ok = on_event(reader, &event);
		yaml_event_delete(&event);
	}
	return ok;
}

bool yaml_read(struct builder *builder, struct str text)
{
	struct event_reader reader = {.builder = builder};
	yaml_parser_t parser;
	bool ok;

	marks_start(&reader.marks, text);
	if (!yaml_parser_initialize(&parser))
		mem_exhausted();
	yaml_parser_set_input_string(&parser, (const unsigned char *)text.ptr, text.len);
	ok = read_events(&reader, &parser);
	yaml_parser_delete(&parser);
	buf_free(&reader.tag);
	if (ok && builder->source->wants_spans)
		yaml_complete_spans(builder);
	return ok;
}

bool yaml_read_after_fence(struct builder *builder, struct str text)
{
	struct source *source = builder->source;

	if (!yaml_read(builder, text))
		return false;
	/* The fence is no document of its own, so empty front matter is like an empty file. */
	if (source->items.count == 1 && source->items.at[0].type == TYPE_NULL &&
	    source->items.at[0].size == 0 && source->items.at[0].flags == 0)
		source->docs.count = source->items.count = source->spans.count = 0;
	return true;
}
