/*
 * The parts of one table can stand anywhere in a TOML file, while the builder wants each table in
 * one piece. So reading takes two passes. The parser checks the grammar and the rules on what may
 * be defined where, and notes every definition in a small tree, the outline. The feeder then hands
 * that tree to the builder.
 */
#include "format/toml/read.h"

#include "base/file.h"
#include "base/utf8.h"
#include "format/lines.h"
#include "format/toml/lexer.h"
#include "format/toml/numbers_and_dates.h"

struct toml_children {
	struct toml_entry *first, *last;
	struct table *index; /* once a table has many keys */
};

struct toml_entry {
	struct str key; /* decoded; first, for struct table */
	struct toml_entry *next;
	struct toml_children *children; /* NULL if it has none */
	uint32_t key_start;             /* where the key is first written */
	uint32_t statement;             /* where its pair or header starts, or an item itself */
	uint32_t start, end; /* of an inline value; from a header's end to that of its last pair */
	uint32_t line;
	uint8_t type;     /* enum type */
	uint8_t form;     /* enum toml_form */
	bool is_verbatim; /* a string whose contents are the bytes between its two quotes */
};

/* All zero is empty. */
struct toml_outline {
	struct toml_entry root;
	size_t count;      /* of the entries below the root */
	bool is_scattered; /* the tree's order is not the file's */
	VEC(struct toml_extent) comments;
	struct arena arena;
};

static struct toml_entry *first_child(const struct toml_entry *entry)
{
	return entry->children ? entry->children->first : NULL;
}

/* Up to this many keys, comparing with each beats hashing. */
enum { FEW_KEYS = 16 };

static void index_children(struct toml_outline *outline, struct toml_children *children)
{
	children->index = ARENA_NEW(&outline->arena, struct table);
	for (struct toml_entry *child = children->first; child; child = child->next)
		table_add(children->index, &outline->arena, child);
}

/* The table's child with this key, or NULL. */
static struct toml_entry *find_child(struct toml_outline *outline, struct toml_entry *table,
				     struct str key)
{
	size_t compared = 0;

	if (!table->children)
		return NULL;
	if (table->children->index)
		return table_find(table->children->index, key);
	for (struct toml_entry *child = table->children->first; child; child = child->next) {
		if (str_equal(child->key, key))
			return child;
		compared++;
	}
	if (compared >= FEW_KEYS)
		index_children(outline, table->children);
	return NULL;
}

/* Adds a copy of the entry as the last child, and returns it. The key is not copied. */
static struct toml_entry *append_child(struct toml_outline *outline, struct toml_entry *parent,
				       const struct toml_entry *entry)
{
	struct toml_entry *added = arena_alloc(&outline->arena, sizeof(*added));

	*added = *entry;
	if (parent->children) {
		parent->children->last->next = added;
	} else {
		parent->children = ARENA_NEW(&outline->arena, struct toml_children);
		parent->children->first = added;
	}
	parent->children->last = added;
	if (parent->children->index)
		table_add(parent->children->index, &outline->arena, added);
	outline->count++;
	return added;
}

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
	return descend(parser, cursor, append_child(parser->outline, cursor->entry, entry));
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

static inline bool skip_to_token(struct toml_parser *parser)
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
	part->existing = find_child(parser->outline, table, key);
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

/* Sets *is_broken if a line ends before the token. */
static inline bool skip_in_brackets(struct toml_parser *parser, bool *is_broken)
{
	uint32_t line = parser->lexer.line;
	bool ok = skip_to_token(parser);

	*is_broken |= parser->lexer.line != line;
	return ok;
}

/* `comma_line` is that of a comma after the last pair, or 0. */
static void note_inline_table(struct source *source, const struct toml_entry *table, bool is_broken,
			      uint32_t comma_line)
{
	if (is_broken)
		source_note_extension(source, EXTENSION_BROKEN_INLINE_TABLE, table->line);
	if (comma_line)
		source_note_extension(source, EXTENSION_INLINE_TABLE_COMMA, comma_line);
}

/* From after the opening bracket. */
static bool read_brackets(struct toml_parser *parser, struct toml_cursor cursor, enum type type)
{
	char closing = type == TYPE_SEQ ? ']' : '}';
	uint32_t comma_line = 0;
	bool is_broken = false;

	cursor.entry->type = (uint8_t)type;
	while (skip_in_brackets(parser, &is_broken)) {
		if (toml_take(&parser->lexer, closing)) {
			if (type == TYPE_MAP)
				note_inline_table(parser->lexer.source, cursor.entry, is_broken,
						  comma_line);
			return true;
		}
		if ((cursor.entry->children && !comma_line) ||
		    parser->lexer.at == parser->lexer.text.len)
			return refuse_unclosed(parser, cursor.entry);
		if (!(type == TYPE_SEQ ? read_item : read_pair)(parser, cursor) ||
		    !skip_in_brackets(parser, &is_broken))
			return false;
		comma_line = toml_take(&parser->lexer, ',') ? parser->lexer.line : 0;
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
	if (type == TYPE_DATE && toml_lacks_seconds(word))
		source_note_extension(parser->lexer.source, EXTENSION_NO_SECONDS,
				      parser->lexer.line);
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

	while (skip_to_token(parser)) {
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
	for (const struct toml_entry *child = first_child(entry); child; child = child->next)
		if ((entry->type == TYPE_MAP && !feed_key(feeder, child)) || !feed(feeder, child))
			return false;
	return builder_close(feeder->builder, facts.span.end);
}

static bool first_line_ends_in_crlf(struct str text)
{
	return str_has(text, '\n') && str_ends(str_cut(&text, '\n'), STR("\r"));
}

static bool feed_document(const struct toml_outline *outline, struct builder *builder,
			  struct str text, size_t start)
{
	struct source *source = builder->source;
	struct toml_feeder feeder = {text, &outline->root, builder};
	size_t most_items = 1 + 2 * outline->count;
	bool ok;

	if (source->wants_spans)
		source->layout = feeder.forms = arena_zeroed(&source->arena, most_items);
	source->has_crlf = first_line_ends_in_crlf(text);
	source->scattered = outline->is_scattered;
	for (size_t i = 0; i < outline->comments.count; i++)
		builder_comment(builder, outline->comments.at[i].start,
				outline->comments.at[i].end);
	builder_begin_document(builder, start);
	ok = feed(&feeder, &outline->root);
	builder_end_document(builder, text.len);
	buf_free(&feeder.scratch);
	return ok;
}

static bool read_from(struct builder *builder, struct str text, size_t start, uint32_t line)
{
	struct toml_outline outline = {.root = {.type = TYPE_MAP, .form = TOML_HEADED}};
	struct toml_parser parser = {
		{text, builder->name, builder->error, start, line, builder->source}, &outline};
	bool ok = file_check_utf8(text, builder->name, builder->error) &&
		  read_statements(&parser) &&
		  feed_document(&outline, builder, text, line == 1 ? 0 : start);

	buf_free(&parser.scratch);
	free(outline.comments.at);
	arena_free(&outline.arena);
	return ok;
}

bool toml_read(struct builder *builder, struct str text)
{
	return read_from(builder, text, utf8_bom_length(text), 1);
}

bool toml_read_after_fence(struct builder *builder, struct str text)
{
	return read_from(builder, text, line_next(text, 0), 2);
}
