#include "format/toml/read.h"

#include "format/toml/lexer.h"
#include "format/toml/parse.h"
#include "format/toml/word.h"

/* The text has passed the parser, so reading a token again cannot fail. */
struct toml_feeder {
	struct str text;
	const struct toml_entry *root;
	struct builder *builder;
	uint8_t *forms; /* NULL unless spans are wanted */
	struct buf scratch;
};

static bool feed_key(struct toml_feeder *feeder, const struct toml_entry *entry)
{
	struct node_facts facts = {.line = entry->line, .type = TYPE_STR};
	uint32_t start = entry->key_start;

	if (feeder->forms)
		facts.span = (struct span){start, start, start,
					   (uint32_t)toml_key_end(feeder->text, start)};
	return builder_scalar(feeder->builder, &facts, entry->key);
}

static bool feed_scalar(struct toml_feeder *feeder, const struct toml_entry *entry,
			struct node_facts *facts)
{
	struct toml_lexer lexer = {.text = feeder->text, .at = entry->start};
	struct str text = {lexer.text.ptr + entry->start, entry->end - entry->start};

	if (entry->type != TYPE_STR)
		return builder_scalar(feeder->builder, facts,
				      toml_word_for_row(text, entry->type, &feeder->scratch));
	facts->style = text.ptr[0] == '"' ? STYLE_DOUBLE : STYLE_SINGLE;
	text = (struct str){text.ptr + 1, text.len - 2};
	feeder->scratch.len = 0;
	if (!entry->is_verbatim)
		toml_lex_string(&lexer, &feeder->scratch, &text);
	return builder_scalar(feeder->builder, facts, text);
}

static struct span span_of(const struct toml_feeder *feeder, const struct toml_entry *entry)
{
	uint32_t at;

	if (entry->form == TOML_INLINE)
		return (struct span){entry->statement, entry->start, entry->start, entry->end};
	if (entry->form == TOML_HEADED && entry != feeder->root)
		return (struct span){entry->statement, entry->statement, entry->start, entry->end};
	at = entry->children ? span_of(feeder, entry->children->first).entry
			     : (uint32_t)feeder->text.len;
	return (struct span){at, at, at, at};
}

static bool feed(struct toml_feeder *feeder, const struct toml_entry *entry)
{
	struct node_facts facts = {.line = entry->line, .type = entry->type};

	if (feeder->forms) {
		facts.span = span_of(feeder, entry);
		feeder->forms[feeder->builder->source->items.count] = entry->form;
	}
	if (!type_is_collection(entry->type))
		return feed_scalar(feeder, entry, &facts);
	facts.flags = entry->form == TOML_INLINE ? ITEM_FLOW : 0;
	if (!builder_open(feeder->builder, &facts))
		return false;
	for (const struct toml_entry *child = toml_first_child(entry); child; child = child->next)
		if ((entry->type == TYPE_MAP && !feed_key(feeder, child)) || !feed(feeder, child))
			return false;
	return builder_close(feeder->builder, facts.span.end);
}

static bool feed_document(const struct toml_outline *outline, struct builder *builder,
			  struct str text)
{
	struct source *source = builder->source;
	struct toml_feeder feeder = {text, &outline->root, builder};
	size_t most_items = 1 + 2 * outline->count;
	bool ok;

	if (source->wants_spans)
		source->layout = feeder.forms = arena_zeroed(&source->arena, most_items);
	source->scattered = outline->is_scattered;
	for (size_t i = 0; i < outline->comments.count; i++)
		builder_comment(builder, outline->comments.at[i].start,
				outline->comments.at[i].end);
	builder_begin_document(builder, 0);
	ok = feed(&feeder, &outline->root);
	builder_end_document(builder, text.len);
	buf_free(&feeder.scratch);
	return ok;
}

bool toml_read(struct builder *builder, struct str text)
{
	struct toml_outline outline = {0};
	bool ok = toml_parse(&outline, builder->name, text, builder->error) &&
		  feed_document(&outline, builder, text);

	toml_outline_free(&outline);
	return ok;
}
