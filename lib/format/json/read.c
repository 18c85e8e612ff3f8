#include "format/json/read.h"

#include "base/file.h"
#include "base/utf8.h"
#include "format/json/mistake.h"
#include "format/json/quoted.h"

struct parser {
	struct builder *builder;
	struct str text;
	size_t at;
	uint32_t line;
	struct buf decoded; /* the latest string, if it has escapes */
};

static char peek(const struct parser *parser)
{
	return str_at(parser->text, parser->at);
}

static struct str rest_of(const struct parser *parser)
{
	return str_skip(parser->text, parser->at);
}

static bool refuse_token(struct parser *parser, const char *expected)
{
	struct builder *builder = parser->builder;

	error_format(builder->error, builder->name, parser->line, "expected %s, but ", expected);
	json_add_finding(&builder->error->message, rest_of(parser));
	return false;
}

/* Moves on by one byte, counting lines as an editor does. */
static inline void advance(struct parser *parser)
{
	char c = parser->text.ptr[parser->at++];

	parser->line += c == '\n' || (c == '\r' && peek(parser) != '\n');
}

static bool skip_comment(struct parser *parser)
{
	bool is_block = str_at(parser->text, parser->at + 1) == '*';
	size_t start = parser->at;
	uint32_t line = parser->line;

	parser->at += 2;
	while (parser->at < parser->text.len &&
	       !(is_block ? str_starts(rest_of(parser), STR("*/")) : char_in(peek(parser), "\n\r")))
		advance(parser);
	if (is_block && parser->at == parser->text.len)
		return BUILDER_FAIL(parser->builder, line, "a comment is not closed with */");
	parser->at += is_block ? strlen("*/") : 0;
	builder_comment(parser->builder, start, parser->at);
	return true;
}

/* Indentation is a large part of most files. */
static inline void skip_spaces(struct parser *parser)
{
	if (parser->at + sizeof(bytes) <= parser->text.len)
		parser->at += bytes_count_leading(bytes_load(parser->text.ptr + parser->at) == ' ');
}

/* Moves past white space and comments. */
static inline bool skip_gap(struct parser *parser)
{
	for (char c = peek(parser); c <= ' ' || c == '/'; c = peek(parser)) {
		if (c == '\n') {
			advance(parser);
			skip_spaces(parser);
		} else if (c == ' ' || c == '\t' || c == '\r') {
			advance(parser);
		} else if (c != '/' || !char_in(str_at(parser->text, parser->at + 1), "/*")) {
			break;
		} else if (!skip_comment(parser)) {
			return false;
		}
	}
	return true;
}

static inline struct node_facts facts_here(const struct parser *parser, enum type type,
					   size_t entry)
{
	uint32_t at = (uint32_t)parser->at;

	return (struct node_facts){
		.line = parser->line, .type = (uint8_t)type, .span = {(uint32_t)entry, at, at, at}};
}

/* `entry` is where the value's key starts, or without one the value itself. */
static inline bool read_string(struct parser *parser, size_t entry)
{
	struct node_facts facts = facts_here(parser, TYPE_STR, entry);
	size_t start = parser->at + 1;
	size_t end = json_skip_literal(parser->text, start);
	struct str text = {parser->text.ptr + start, end - start};

	if (str_at(parser->text, end) != '"') {
		const char *fault;

		end = start;
		fault = json_decode_string(&parser->decoded, parser->text, &end);
		if (fault)
			return BUILDER_FAIL(parser->builder, parser->line, "%s", fault);
		text = buf_str(&parser->decoded);
	}
	parser->at = end + 1;
	facts.style = STYLE_DOUBLE;
	facts.span.end = (uint32_t)parser->at;
	return builder_scalar(parser->builder, &facts, text);
}

static bool skip_digits(struct str word, size_t *at)
{
	size_t start = *at;

	while (char_is_digit(str_at(word, *at)))
		++*at;
	return *at > start;
}

/* TYPE_STR if the word is not a number in JSON's grammar. */
static enum type number_type(struct str word)
{
	size_t at = str_at(word, 0) == '-';

	if (str_at(word, at) == '0')
		at++;
	else if (!skip_digits(word, &at))
		return TYPE_STR;
	if (at == word.len)
		return TYPE_INT;
	if (word.ptr[at] == '.') {
		at++;
		if (!skip_digits(word, &at))
			return TYPE_STR;
	}
	if (char_in(str_at(word, at), "eE")) {
		at += 1 + char_in(str_at(word, at + 1), "+-");
		if (!skip_digits(word, &at))
			return TYPE_STR;
	}
	return at == word.len ? TYPE_FLOAT : TYPE_STR;
}

enum type json_word_type(struct str word)
{
	if (str_equal(word, STR("true")) || str_equal(word, STR("false")))
		return TYPE_BOOL;
	return str_equal(word, STR("null")) ? TYPE_NULL : number_type(word);
}

static bool read_word(struct parser *parser, size_t entry)
{
	struct str word = {parser->text.ptr + parser->at, 0};
	struct node_facts facts;

	while (json_is_in_word(str_at(parser->text, parser->at + word.len)))
		word.len++;
	facts = facts_here(parser, json_word_type(word), entry);
	if (facts.type == TYPE_STR && char_in(peek(parser), "0123456789+."))
		return refuse_token(parser, "a number such as 7, -0.5 or 1e3");
	if (facts.type == TYPE_STR)
		return refuse_token(parser, "a value");
	parser->at += word.len;
	facts.span.end = (uint32_t)parser->at;
	return builder_scalar(parser->builder, &facts, word);
}

static bool read_collection(struct parser *parser, size_t entry);

static inline bool read_value(struct parser *parser, size_t entry)
{
	char first = peek(parser);

	if (first == '"')
		return read_string(parser, entry);
	return first == '{' || first == '[' ? read_collection(parser, entry)
					    : read_word(parser, entry);
}

/* Moves on to the key's value. */
static inline bool read_key(struct parser *parser)
{
	if (peek(parser) != '"')
		return refuse_token(parser, "a key in double quotes");
	if (!read_string(parser, parser->at) || !skip_gap(parser))
		return false;
	if (peek(parser) != ':')
		return refuse_token(parser, "':' after the key");
	parser->at++;
	return skip_gap(parser);
}

/* Moves on to the next entry or the closing bracket. */
static inline bool read_entry(struct parser *parser, bool is_keyed)
{
	size_t entry = parser->at;

	if ((is_keyed && !read_key(parser)) || !read_value(parser, entry) || !skip_gap(parser))
		return false;
	if (peek(parser) == ',') {
		parser->at++;
		return skip_gap(parser);
	}
	return peek(parser) == (is_keyed ? '}' : ']') || parser->at == parser->text.len ||
	       refuse_token(parser, is_keyed ? "',' or '}'" : "',' or ']'");
}

/* The builder's limit on depth bounds the recursion. */
static bool read_collection(struct parser *parser, size_t entry)
{
	bool is_keyed = peek(parser) == '{';
	struct node_facts facts = facts_here(parser, is_keyed ? TYPE_MAP : TYPE_SEQ, entry);

	facts.flags = ITEM_FLOW;
	parser->at++;
	if (!builder_open(parser->builder, &facts) || !skip_gap(parser))
		return false;
	while (peek(parser) != (is_keyed ? '}' : ']')) {
		if (parser->at == parser->text.len)
			return BUILDER_FAIL(parser->builder, facts.line,
					    "the '%c' on this line is never closed",
					    is_keyed ? '{' : '[');
		if (!read_entry(parser, is_keyed))
			return false;
	}
	return builder_close(parser->builder, ++parser->at);
}

static bool read_documents(struct parser *parser)
{
	while (skip_gap(parser)) {
		if (parser->at == parser->text.len)
			return true;
		builder_begin_document(parser->builder, parser->at);
		if (!read_value(parser, parser->at))
			return false;
		builder_end_document(parser->builder, parser->at);
	}
	return false;
}

bool json_read(struct builder *builder, struct str text)
{
	struct parser parser = {builder, text, str_starts(text, UTF8_BOM) ? UTF8_BOM.len : 0,
				.line = 1};
	bool ok = file_check_utf8(text, builder->name, builder->error) && read_documents(&parser);

	buf_free(&parser.decoded);
	return ok;
}
