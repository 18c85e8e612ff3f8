#include "format/json/read.h"

#include "base/file.h"
#include "base/simd.h"
#include "base/utf8.h"
#include "model/parallel_parse.h"

/* From `at` to the next quote, backslash or control character, or to the text's end. */
static inline __attribute__((always_inline)) size_t skip_literal(struct str text, size_t at)
{
	for (; at + sizeof(bytes) <= text.len; at += sizeof(bytes)) {
		bytes step = bytes_load(text.ptr + at);
		bytes special = (step == '"') | (step == '\\') | ((step & ~31) == 0);

		if (bytes_any(special))
			return at + bytes_count_leading(~special);
	}
	while (at < text.len && text.ptr[at] != '"' && text.ptr[at] != '\\' &&
	       (unsigned char)text.ptr[at] >= ' ')
		at++;
	return at;
}

enum { HIGH_SURROGATE = 0xd800, LOW_SURROGATE = 0xdc00, SURROGATE_MASK = 0xfc00 };

/* Takes \uXXXX. */
static bool take_code_unit(struct str text, size_t *at, uint32_t *unit)
{
	if (!str_starts(str_skip(text, *at), STR("\\u")))
		return false;
	*unit = 0;
	for (size_t i = strlen("\\u"); i < strlen("\\uXXXX"); i++) {
		unsigned digit = char_digit_value(str_at(text, *at + i));

		if (digit >= 16)
			return false;
		*unit = *unit * 16 + digit;
	}
	*at += strlen("\\uXXXX");
	return true;
}

/* A character past U+FFFF is written as two escapes, a high surrogate and a low one. */
static const char *decode_code_point(struct buf *decoded, struct str text, size_t *at)
{
	uint32_t code;
	uint32_t low;

	if (!take_code_unit(text, at, &code))
		return "\\u needs four hexadecimal digits; write a backslash as \\\\";
	if ((code & SURROGATE_MASK) == HIGH_SURROGATE && take_code_unit(text, at, &low) &&
	    (low & SURROGATE_MASK) == LOW_SURROGATE)
		code = 0x10000 + ((code - HIGH_SURROGATE) << 10) + (low - LOW_SURROGATE);
	if (code >= HIGH_SURROGATE && code < LOW_SURROGATE + 0x400)
		return "a \\u escape is half of a surrogate pair, and UTF-8 cannot hold that";
	utf8_add(decoded, code);
	return NULL;
}

static const char *decode_escape(struct buf *decoded, struct str text, size_t *at)
{
	static const char names[] = "\"\\/bfnrt";
	static const char meanings[] = "\"\\/\b\f\n\r\t";
	char name = str_at(text, *at + 1);

	if (name == 'u')
		return decode_code_point(decoded, text, at);
	if (!char_in(name, names))
		return "a string has an escape that JSON does not know; write a backslash as \\\\";
	buf_add_char(decoded, meanings[strchr(names, name) - names]);
	*at += 2;
	return NULL;
}

/*
 * Sets `decoded` to the string whose contents start at *at, and moves *at to its closing quote.
 * Returns what is wrong with the string, or NULL.
 */
static const char *decode_string(struct buf *decoded, struct str text, size_t *at)
{
	const char *fault = NULL;

	decoded->len = 0;
	while (!fault) {
		size_t start = *at;

		*at = skip_literal(text, start);
		buf_add(decoded, str_slice(text, start, *at));
		if (*at == text.len || char_in(text.ptr[*at], "\n\r"))
			return "a string is not closed on its line; write a line break as \\n";
		if (text.ptr[*at] == '"')
			return NULL;
		if (text.ptr[*at] == '\t')
			return "a string holds a tab; write it as \\t";
		if (text.ptr[*at] != '\\')
			return "a string holds a control character; write it as a \\u escape";
		fault = decode_escape(decoded, text, at);
	}
	return fault;
}

/* Whether the character may be part of a number or of a word such as true. */
static inline bool is_in_word(char c)
{
	return char_is_alnum(c) || c == '.' || c == '-' || c == '+' || c == '_';
}

enum { LONGEST_QUOTE = 40 };

/* The usual mistakes, by how the text at the fault starts. */
static const struct {
	const char *start, *cause;
} causes[] = {
	{"'", "JSON's strings and keys take double quotes"},
	{"\u201c", "JSON's strings and keys take straight quotes"},
	{"\u201d", "JSON's strings and keys take straight quotes"},
	{"#", "a comment starts with //"},
	{"\u00a0", "that is a no-break space"},
	{"\ufeff", "that is a byte order mark, which may only start a file"},
	{"NaN", "JSON has no NaN and no infinity"},
	{"Infinity", "JSON has no NaN and no infinity"},
	{"-Infinity", "JSON has no NaN and no infinity"},
	{"True", "JSON spells it true"},
	{"False", "JSON spells it false"},
	{"None", "JSON spells it null"},
	{"<<<<<<<", "the file has an unresolved merge conflict"},
	{"{{", "if this is a template, render it first"},
	{"{%", "if this is a template, render it first"},
};

/* A word, or else one character. */
static struct str token_of(struct str rest)
{
	size_t length = 0;

	while (length < LONGEST_QUOTE && is_in_word(str_at(rest, length)))
		length++;
	return (struct str){rest.ptr, length ? length : utf8_next_character(rest, 0)};
}

static void add_token(struct buf *message, struct str rest)
{
	uint32_t code = 0;

	if (rest.len == 0)
		buf_add(message, STR("the end of the file"));
	else if (rest.ptr[0] == '"')
		buf_add(message, STR("a string"));
	else if (utf8_decode(rest, &code) && (code < ' ' || code > '~'))
		buf_printf(message, "U+%04X", code);
	else
		buf_printf(message, code == '\'' ? "\"%.*s\"" : "'%.*s'", STR_ARG(token_of(rest)));
}

/* Adds "found" and what `rest` starts with, and the cause if it is a usual mistake. */
static void add_finding(struct buf *message, struct str rest)
{
	buf_add(message, STR("found "));
	add_token(message, rest);
	for (size_t i = 0; i < COUNT_OF(causes); i++)
		if (str_starts(rest, str_from(causes[i].start)))
			buf_printf(message, "; %s", causes[i].cause);
}

struct parser {
	struct builder *builder;
	struct str text;
	size_t at;
	uint32_t line;
	struct buf decoded; /* the latest string, if it has escapes */
	size_t next_split;  /* no collection is parsed in parts before this offset */
	size_t split_pause; /* how far on that is set after a split that has not paid */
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
	add_finding(&builder->error->message, rest_of(parser));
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
	source_note_extension(parser->builder->source, EXTENSION_COMMENT, line);
	return true;
}

/* Indentation is a large part of most files. */
static inline void skip_spaces(struct parser *parser)
{
	if (parser->at + sizeof(bytes) <= parser->text.len)
		parser->at += bytes_count_leading(bytes_load(parser->text.ptr + parser->at) == ' ');
}

static bool skip_long_gap(struct parser *parser)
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

/* Moves past white space and comments. Most gaps are empty, a space, or a line's indentation. */
static inline __attribute__((always_inline)) bool skip_gap(struct parser *parser)
{
	const char *at = parser->text.ptr + parser->at;

	if (parser->at + 1 + sizeof(bytes) < parser->text.len) {
		if (*at == '\n') {
			parser->line++;
			at += 1 + bytes_count_leading(bytes_load(at + 1) == ' ');
		} else {
			at += *at == ' ';
		}
		parser->at = (size_t)(at - parser->text.ptr);
		if (*at > ' ' && *at != '/')
			return true;
	}
	return skip_long_gap(parser);
}

static inline struct node_facts facts_here(const struct parser *parser, enum type type,
					   size_t entry)
{
	uint32_t at = (uint32_t)parser->at;

	return (struct node_facts){
		.line = parser->line, .type = (uint8_t)type, .span = {(uint32_t)entry, at, at, at}};
}

static bool read_escaped_string(struct parser *parser, size_t entry)
{
	struct node_facts facts = facts_here(parser, TYPE_STR, entry);
	size_t end = parser->at + 1;
	const char *fault = decode_string(&parser->decoded, parser->text, &end);

	if (fault)
		return BUILDER_FAIL(parser->builder, parser->line, "%s", fault);
	parser->at = end + 1;
	facts.style = STYLE_DOUBLE;
	facts.span.end = (uint32_t)parser->at;
	return builder_scalar(parser->builder, &facts, buf_str(&parser->decoded));
}

/* `entry` is where the value's key starts, or without one the value itself. */
static inline __attribute__((always_inline)) bool read_string(struct parser *parser, size_t entry)
{
	struct node_facts facts = facts_here(parser, TYPE_STR, entry);
	size_t start = parser->at + 1;
	size_t end = skip_literal(parser->text, start);

	if (str_at(parser->text, end) != '"')
		return read_escaped_string(parser, entry);
	parser->at = end + 1;
	facts.style = STYLE_DOUBLE;
	facts.span.end = (uint32_t)parser->at;
	return builder_verbatim_scalar(parser->builder, &facts, start, end - start);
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

	while (is_in_word(str_at(parser->text, parser->at + word.len)))
		word.len++;
	facts = facts_here(parser, json_word_type(word), entry);
	if (facts.type == TYPE_STR && char_in(peek(parser), "0123456789+."))
		return refuse_token(parser, "a number such as 7, -0.5 or 1e3");
	if (facts.type == TYPE_STR)
		return refuse_token(parser, "a value");
	parser->at += word.len;
	facts.span.end = (uint32_t)parser->at;
	return builder_verbatim_scalar(parser->builder, &facts, facts.span.start, word.len);
}

static bool read_collection(struct parser *parser, size_t entry);

static inline __attribute__((always_inline)) bool read_value(struct parser *parser, size_t entry)
{
	char first = peek(parser);

	if (first == '"')
		return read_string(parser, entry);
	return first == '{' || first == '[' ? read_collection(parser, entry)
					    : read_word(parser, entry);
}

/*
 * npm's way to comment is the key "//", as often as needed. As for every reader of JSON, the last
 * one counts. `latest` is the item of the object's last such key so far, or NO_ITEM.
 */
static void note_comment_key(struct parser *parser, uint32_t *latest)
{
	if (*latest != NO_ITEM)
		builder_override_key(parser->builder, *latest);
	*latest = (uint32_t)parser->builder->source->items.count - 1;
}

/* Moves on to the key's value. */
static inline __attribute__((always_inline)) bool read_key(struct parser *parser,
							   uint32_t *comment_key)
{
	const char *key = parser->text.ptr + parser->at;

	if (peek(parser) != '"')
		return refuse_token(parser, "a key in double quotes");
	if (!read_string(parser, parser->at) || !skip_gap(parser))
		return false;
	if (key[1] == '/' && key[2] == '/' && key[3] == '"')
		note_comment_key(parser, comment_key);
	if (peek(parser) != ':')
		return refuse_token(parser, "':' after the key");
	parser->at++;
	return skip_gap(parser);
}

static inline bool skip_comma(struct parser *parser, char closing)
{
	uint32_t line = parser->line;

	parser->at++;
	if (!skip_gap(parser))
		return false;
	if (peek(parser) == closing)
		source_note_extension(parser->builder->source, EXTENSION_TRAILING_COMMA, line);
	return true;
}

/* Moves on to the next entry or the closing bracket. */
static inline __attribute__((always_inline)) bool read_entry(struct parser *parser, bool is_keyed,
							     uint32_t *comment_key)
{
	size_t entry = parser->at;

	if ((is_keyed && !read_key(parser, comment_key)) || !read_value(parser, entry) ||
	    !skip_gap(parser))
		return false;
	if (peek(parser) == ',')
		return skip_comma(parser, is_keyed ? '}' : ']');
	return peek(parser) == (is_keyed ? '}' : ']') || parser->at == parser->text.len ||
	       refuse_token(parser, is_keyed ? "',' or '}'" : "',' or ']'");
}

/* An entries_parser. Only the whole collection can tell which of its "//" keys is the last. */
static bool read_part(struct builder *builder, struct text_position *at, size_t limit)
{
	struct parser parser = {builder, builder->source->text, at->offset, .next_split = SIZE_MAX};
	bool is_keyed = builder->top->is_mapping;
	uint32_t comment_key = NO_ITEM;
	bool ok = true;

	while (ok && parser.at < limit && peek(&parser) != (is_keyed ? '}' : ']'))
		ok = read_entry(&parser, is_keyed, &comment_key) && comment_key == NO_ITEM;
	*at = (struct text_position){parser.at, parser.line};
	buf_free(&parser.decoded);
	return ok;
}

enum { LONGEST_LANDMARK = 200, LEAST_ENTRIES_TO_SPLIT = 16 };

/*
 * What is likely to surround the start of each entry like the next one: the comma, a bracket before
 * it, the indentation, and an object's first key. Without indentation, that key tells the depth.
 */
static struct str find_landmark(const struct parser *parser)
{
	const char *text = parser->text.ptr;
	size_t start = parser->at;
	size_t end = parser->at + 1;

	while (parser->at - start < LONGEST_LANDMARK && text[start] != ',')
		start--;
	start -= char_in(text[start - 1], "]}");
	while (peek(parser) == '{' && end - parser->at < LONGEST_LANDMARK &&
	       !char_in(str_at(parser->text, end), ":}") && end < parser->text.len)
		end++;
	return str_between(text + start, text + end);
}

/* For a collection that has proved long. A text whose cuts keep failing is tried less often. */
static void read_entries_in_parts(struct parser *parser)
{
	struct text_position at = {parser->at, parser->line};

	parallel_parse_entries(parser->builder, &at, find_landmark(parser), read_part);
	parser->split_pause = at.offset - parser->at > (size_t)4 * PARSE_PART_BYTES
				      ? 0
				      : parser->split_pause * 2 + PARSE_PART_BYTES;
	parser->next_split = at.offset + parser->split_pause + 1;
	parser->at = at.offset;
	parser->line = at.line;
}

/* The builder's limit on depth bounds the recursion. */
static bool read_collection(struct parser *parser, size_t entry)
{
	bool is_keyed = peek(parser) == '{';
	struct node_facts facts = facts_here(parser, is_keyed ? TYPE_MAP : TYPE_SEQ, entry);
	uint32_t comment_key = NO_ITEM;

	facts.flags = ITEM_FLOW;
	parser->at++;
	if (!builder_open(parser->builder, &facts) || !skip_gap(parser))
		return false;
	while (peek(parser) != (is_keyed ? '}' : ']')) {
		if (parser->at == parser->text.len)
			return BUILDER_FAIL(parser->builder, facts.line,
					    "the '%c' on this line is never closed",
					    is_keyed ? '{' : '[');
		if (parser->at > facts.span.start + PARSE_PART_BYTES &&
		    parser->at >= parser->next_split &&
		    parser->builder->top->children >= LEAST_ENTRIES_TO_SPLIT)
			read_entries_in_parts(parser);
		else if (!read_entry(parser, is_keyed, &comment_key))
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
	struct parser parser = {builder, text, utf8_bom_length(text), .line = 1,
				.next_split = builder->source->threads > 1 ? 0 : SIZE_MAX};
	bool ok = file_check_utf8(text, builder->name, builder->error) && read_documents(&parser);

	buf_free(&parser.decoded);
	return ok;
}
