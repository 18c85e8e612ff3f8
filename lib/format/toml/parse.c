#include "format/toml/parse.h"

#include "base/file.h"
#include "base/limits.h"
#include "base/utf8.h"
#include "format/toml/lexer.h"
#include "format/toml/word.h"

struct toml_parser {
	struct toml_lexer lexer;
	struct toml_outline *outline;
	struct buf scratch;
};

/* An entry, and the number of segments in its path. */
struct toml_cursor {
	struct toml_entry *entry;
	uint32_t depth;
};

/* The last part that has been read of a dotted key. */
struct key_part {
	struct toml_entry entry;     /* as it would be added */
	struct toml_entry *existing; /* the entry that has this key already, or NULL */
	uint32_t whole_start;        /* of the first part */
	uint32_t end;
};

static inline uint32_t offset(const struct toml_parser *parser)
{
	return (uint32_t)parser->lexer.at;
}

static inline bool descend(struct toml_parser *parser, struct toml_cursor *cursor,
			   struct toml_entry *child)
{
	cursor->entry = child;
	return ++cursor->depth <= LIMIT_DEPTH || TOML_FAIL(&parser->lexer, LIMIT_DEPTH_MESSAGE);
}

static inline bool add_child(struct toml_parser *parser, struct toml_cursor *cursor,
			     struct toml_entry *entry, enum toml_form form)
{
	entry->form = (uint8_t)form;
	entry->type = form == TOML_REPEATED ? TYPE_SEQ : TYPE_MAP;
	return descend(parser, cursor, toml_outline_add(parser->outline, cursor->entry, entry));
}

static bool reenter(struct toml_parser *parser, struct toml_cursor *cursor,
		    struct toml_entry *child)
{
	if (cursor->entry->children->last != child)
		parser->outline->is_scattered = true;
	return descend(parser, cursor, child);
}

/* Blanks, and the comment if there is one. */
static inline bool skip_rest_of_line(struct toml_parser *parser)
{
	uint32_t start;

	toml_skip_blanks(&parser->lexer);
	if (toml_peek(&parser->lexer) != '#')
		return true;
	start = offset(parser);
	if (!toml_lex_comment(&parser->lexer))
		return false;
	VEC_PUSH(parser->outline->comments, (struct toml_extent){start, offset(parser)});
	return true;
}

static inline bool skip_gap(struct toml_parser *parser)
{
	do
		if (!skip_rest_of_line(parser))
			return false;
	while (toml_take_line_break(&parser->lexer));
	return true;
}

static bool read_key_part(struct toml_parser *parser, struct toml_entry *table,
			  struct key_part *part)
{
	struct str key;

	toml_skip_blanks(&parser->lexer);
	part->entry.key_start = offset(parser);
	parser->scratch.len = 0;
	if (!toml_lex_key(&parser->lexer, &parser->scratch, &key))
		return false;
	part->entry.key = parser->scratch.len ? arena_copy(&parser->outline->arena, key) : key;
	part->end = offset(parser);
	part->existing = toml_outline_find(parser->outline, table, key);
	toml_skip_blanks(&parser->lexer);
	return true;
}

static const char *what_it_is(const struct toml_entry *entry)
{
	if (entry->form == TOML_REPEATED)
		return "an array of tables";
	if (entry->form == TOML_DOTTED)
		return "a table by dotted keys";
	if (entry->form != TOML_INLINE)
		return "a table with a header";
	if (entry->type == TYPE_MAP)
		return "an inline table";
	return entry->type == TYPE_SEQ ? "an array in brackets" : "a value";
}

static bool refuse_existing(struct toml_parser *parser, const struct key_part *part,
			    const char *advice)
{
	const char *text = parser->lexer.text.ptr;
	const struct toml_entry *existing = part->existing;

	return TOML_FAIL(&parser->lexer, "'%.*s' is already defined on line %u, as %s; %s",
			 STR_ARG(str_between(text + part->whole_start, text + part->end)),
			 existing->line, what_it_is(existing), advice);
}

static bool refuse_extension(struct toml_parser *parser, const struct key_part *part)
{
	return refuse_existing(parser, part,
			       type_is_collection(part->existing->type)
				       ? "add to it there"
				       : "it cannot be a table too");
}

static bool follow_dotted_key(struct toml_parser *parser, struct toml_cursor *cursor,
			      struct key_part *part)
{
	struct toml_entry *table = part->existing;

	if (!part->existing)
		return add_child(parser, cursor, &part->entry, TOML_DOTTED);
	if (table->form == TOML_IMPLIED) {
		table->form = TOML_DOTTED;
		table->line = part->entry.line;
	}
	if (table->form != TOML_DOTTED)
		return refuse_extension(parser, part);
	return reenter(parser, cursor, part->existing);
}

static bool follow_header_key(struct toml_parser *parser, struct toml_cursor *cursor,
			      struct key_part *part)
{
	const struct toml_entry *table = part->existing;

	if (!part->existing)
		return add_child(parser, cursor, &part->entry, TOML_IMPLIED);
	if (table->form == TOML_INLINE)
		return refuse_extension(parser, part);
	return reenter(parser, cursor, part->existing) &&
	       (table->form != TOML_REPEATED || descend(parser, cursor, table->children->last));
}

/* Leaves the cursor on the table that the last part belongs to. */
static inline bool
read_key(struct toml_parser *parser, struct toml_cursor *cursor, struct key_part *part,
	 bool (*follow)(struct toml_parser *, struct toml_cursor *, struct key_part *))
{
	part->whole_start = offset(parser);
	part->entry.line = parser->lexer.line;
	while (read_key_part(parser, cursor->entry, part)) {
		if (!toml_take(&parser->lexer, '.'))
			return true;
		if (!follow(parser, cursor, part))
			return false;
	}
	return false;
}

static bool read_value(struct toml_parser *parser, struct toml_cursor cursor);

static bool read_pair(struct toml_parser *parser, struct toml_cursor cursor)
{
	struct key_part part = {.entry.statement = offset(parser)};

	if (!read_key(parser, &cursor, &part, follow_dotted_key))
		return false;
	if (!toml_take(&parser->lexer, '='))
		return toml_unexpected_in_key(&parser->lexer, "= after the key");
	if (part.existing)
		return refuse_existing(parser, &part, "remove one of the two");
	toml_skip_blanks(&parser->lexer);
	return add_child(parser, &cursor, &part.entry, TOML_INLINE) && read_value(parser, cursor);
}

static bool read_item(struct toml_parser *parser, struct toml_cursor cursor)
{
	struct toml_entry item = {.statement = offset(parser), .line = parser->lexer.line};

	return add_child(parser, &cursor, &item, TOML_INLINE) && read_value(parser, cursor);
}

static bool refuse_unclosed(struct toml_parser *parser, const struct toml_entry *entry)
{
	toml_unexpected(&parser->lexer, entry->type == TYPE_SEQ ? "a comma or ]" : "a comma or }");
	buf_printf(&parser->lexer.error->message, " (in the %s that starts on line %u)",
		   entry->type == TYPE_SEQ ? "array" : "inline table", entry->line);
	return false;
}

/* From after the opening bracket. */
static bool read_brackets(struct toml_parser *parser, struct toml_cursor cursor, enum type type)
{
	char closing = type == TYPE_SEQ ? ']' : '}';
	bool more = true;

	cursor.entry->type = (uint8_t)type;
	while (skip_gap(parser)) {
		if (toml_take(&parser->lexer, closing))
			return true;
		if (!more || parser->lexer.at == parser->lexer.text.len)
			return refuse_unclosed(parser, cursor.entry);
		if (!(type == TYPE_SEQ ? read_item : read_pair)(parser, cursor) ||
		    !skip_gap(parser))
			return false;
		more = toml_take(&parser->lexer, ',');
	}
	return false;
}

static bool read_string(struct toml_parser *parser, struct toml_entry *entry)
{
	struct str contents;

	parser->scratch.len = 0;
	if (!toml_lex_string(&parser->lexer, &parser->scratch, &contents))
		return false;
	entry->type = TYPE_STR;
	entry->is_verbatim = contents.len + 2 == offset(parser) - entry->start;
	return true;
}

static bool read_word(struct toml_parser *parser, struct toml_entry *entry)
{
	struct str word = toml_lex_word(&parser->lexer);
	enum type type;
	const char *fault = toml_word_check(word, &type);

	if (word.len == 0)
		return toml_unexpected(&parser->lexer, "a value");
	entry->type = (uint8_t)type;
	return !fault || TOML_FAIL(&parser->lexer, "'%.*s' %s", STR_ARG(word), fault);
}

static bool read_value(struct toml_parser *parser, struct toml_cursor cursor)
{
	struct toml_entry *entry = cursor.entry;
	bool ok;

	entry->start = offset(parser);
	if (toml_is_quote(toml_peek(&parser->lexer)))
		ok = read_string(parser, entry);
	else if (toml_take(&parser->lexer, '['))
		ok = read_brackets(parser, cursor, TYPE_SEQ);
	else if (toml_take(&parser->lexer, '{'))
		ok = read_brackets(parser, cursor, TYPE_MAP);
	else
		ok = read_word(parser, entry);
	entry->end = offset(parser);
	return ok;
}

static bool open_table(struct toml_parser *parser, struct toml_cursor *cursor,
		       struct key_part *part)
{
	struct toml_entry *table = part->existing;

	if (!part->existing)
		return add_child(parser, cursor, &part->entry, TOML_HEADED);
	if (table->form != TOML_IMPLIED)
		return refuse_existing(
			parser, part,
			table->form == TOML_HEADED
				? "join the two, or write [[...]] for an array of tables"
				: "it cannot have this header too");
	table->form = TOML_HEADED;
	table->statement = part->entry.statement;
	table->line = part->entry.line;
	return reenter(parser, cursor, part->existing);
}

static bool open_repeated(struct toml_parser *parser, struct toml_cursor *cursor,
			  struct key_part *part)
{
	if (part->existing && part->existing->form != TOML_REPEATED)
		return refuse_existing(parser, part, "it cannot be an array of tables too");
	return (part->existing ? reenter(parser, cursor, part->existing)
			       : add_child(parser, cursor, &part->entry, TOML_REPEATED)) &&
	       add_child(parser, cursor, &part->entry, TOML_HEADED);
}

/* From after the first bracket. Sets the cursor to the table that takes the pairs below. */
static bool read_header(struct toml_parser *parser, struct toml_cursor *cursor)
{
	struct toml_lexer *lexer = &parser->lexer;
	struct key_part part = {.entry.statement = offset(parser) - 1};
	bool repeats = toml_take(lexer, '[');

	*cursor = (struct toml_cursor){&parser->outline->root};
	toml_skip_blanks(lexer);
	if (!read_key(parser, cursor, &part, follow_header_key))
		return false;
	if (!toml_take(lexer, ']') || (repeats && !toml_take(lexer, ']')))
		return toml_unexpected_in_key(lexer, repeats ? "]] after the array's name"
							     : "] after the table's name");
	if (!(repeats ? open_repeated : open_table)(parser, cursor, &part))
		return false;
	cursor->entry->start = offset(parser);
	return true;
}

static bool end_statement(struct toml_parser *parser)
{
	struct toml_lexer *lexer = &parser->lexer;

	return skip_rest_of_line(parser) &&
	       (toml_take_line_break(lexer) || lexer->at == lexer->text.len ||
		toml_unexpected(lexer, "the end of the line"));
}

static bool read_statements(struct toml_parser *parser)
{
	struct toml_cursor table = {&parser->outline->root};

	while (skip_gap(parser)) {
		if (parser->lexer.at == parser->lexer.text.len)
			return true;
		if (toml_take(&parser->lexer, '[') ? !read_header(parser, &table)
						   : !read_pair(parser, table))
			return false;
		table.entry->end = offset(parser);
		if (!end_statement(parser))
			return false;
	}
	return false;
}

bool toml_parse(struct toml_outline *outline, struct str name, struct str text, struct error *error)
{
	size_t start = str_starts(text, UTF8_BOM) ? UTF8_BOM.len : 0;
	struct toml_parser parser = {{text, name, error, start, 1}, outline};
	bool ok;

	outline->root = (struct toml_entry){.type = TYPE_MAP, .form = TOML_HEADED};
	ok = file_check_utf8(text, name, error) && read_statements(&parser);
	buf_free(&parser.scratch);
	return ok;
}
