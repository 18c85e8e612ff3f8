#include "format/toml/read.h"

#include "format/toml/lexer.h"
#include "format/toml/parse.h"
#include "format/toml/word.h"

/* The text has passed the parser, so reading a token again cannot fail. */
struct toml_feeder {
	const struct toml_outline *outline;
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
					   (uint32_t)toml_key_end(feeder->outline->text, start)};
	return builder_scalar(feeder->builder, &facts,
			      toml_outline_text(feeder->outline, entry->key));
}

static bool feed_scalar(struct toml_feeder *feeder, const struct toml_entry *entry,
			struct node_facts *facts)
{
	struct toml_lexer lexer = {.text = feeder->outline->text, .at = entry->start};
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

static struct span span_of(const struct toml_outline *outline, uint32_t index)
{
	const struct toml_entry *entry = &outline->entries.at[index];
	uint32_t at;

	if (entry->form == TOML_INLINE)
		return (struct span){entry->statement, entry->start, entry->start, entry->end};
	if (entry->form == TOML_HEADED && index)
		return (struct span){entry->statement, entry->statement, entry->start, entry->end};
	at = entry->last ? span_of(outline, toml_outline_first(outline, index)).entry
			 : (uint32_t)outline->text.len;
	return (struct span){at, at, at, at};
}

static bool feed(struct toml_feeder *feeder, uint32_t index)
{
	const struct toml_outline *outline = feeder->outline;
	const struct toml_entry *entry = &outline->entries.at[index];
	struct node_facts facts = {.line = entry->line, .type = entry->type};

	if (feeder->forms) {
		facts.span = span_of(outline, index);
		feeder->forms[feeder->builder->source->items.count] = entry->form;
	}
	if (!type_is_collection(entry->type))
		return feed_scalar(feeder, entry, &facts);
	facts.flags = entry->form == TOML_INLINE ? ITEM_FLOW : 0;
	if (!builder_open(feeder->builder, &facts))
		return false;
	for (uint32_t child = toml_outline_first(outline, index); child;
	     child = toml_outline_next(outline, index, child))
		if ((entry->type == TYPE_MAP && !feed_key(feeder, &outline->entries.at[child])) ||
		    !feed(feeder, child))
			return false;
	return builder_close(feeder->builder, facts.span.end);
}

static bool feed_document(const struct toml_outline *outline, struct builder *builder)
{
	struct source *source = builder->source;
	struct toml_feeder feeder = {outline, builder};
	bool ok;

	if (source->wants_spans)
		source->layout = feeder.forms =
			arena_zeroed(&source->arena, 2 * outline->entries.count);
	source->scattered = outline->is_scattered;
	for (size_t i = 0; i < outline->comments.count; i++) {
		struct toml_text comment = outline->comments.at[i];

		builder_comment(builder, comment.at, (size_t)comment.at + comment.len);
	}
	builder_begin_document(builder, 0);
	ok = feed(&feeder, 0);
	builder_end_document(builder, outline->text.len);
	buf_free(&feeder.scratch);
	return ok;
}

bool toml_read(struct builder *builder, struct str text)
{
	struct toml_outline outline = {0};
	bool ok = toml_parse(&outline, builder->name, text, builder->error) &&
		  feed_document(&outline, builder);

	toml_outline_free(&outline);
	return ok;
}
