#include "query/table_fields.h"

#include "base/utf8.h"
#include "edit/json_line.h"

enum { PROPERTY_KEY, PROPERTY_PATH, PROPERTY_FILE, PROPERTY_DOC, PROPERTY_LINE, PROPERTY_LENGTH };

static const char *const property_names[] = {"@key",  "@path",   "@file", "@doc",
					     "@line", "@length", NULL};

static struct str last_segment(struct str pattern)
{
	size_t start = pattern.len;

	while (start && pattern.ptr[start - 1] != '/')
		start--;
	return str_skip(pattern, start);
}

static bool parse_after(struct table_fields *table, struct selector *selector, char first,
			struct str rest, struct error *error)
{
	char *text = arena_bytes(&table->arena, rest.len + 1);

	text[0] = first;
	memcpy(text + 1, rest.ptr, rest.len);
	return selector_parse(selector, (struct str){text, rest.len + 1}, error);
}

static bool parse_pattern(struct table_fields *table, struct table_field *field, struct str pattern,
			  struct error *error)
{
	struct error ignored = {0};

	if (pattern.len == 0)
		return true;
	if (field->is_from_root)
		return selector_parse(&field->selector, pattern, error);
	if (pattern.ptr[0] == '.' && selector_parse(&field->selector, pattern, &ignored))
		return true;
	selector_free(&field->selector);
	field->selector = (struct selector){0};
	if (str_has(pattern, '.') && !parse_after(table, &field->dotted, '.', pattern, &ignored)) {
		selector_free(&field->dotted);
		field->dotted = (struct selector){0};
	}
	error_free(&ignored);
	return parse_after(table, &field->selector, '/', pattern, error);
}

bool table_fields_add(struct table_fields *table, struct str text, struct error *error)
{
	struct str last = last_segment(text);
	struct table_field *field;

	if (text.len == 0)
		return FAIL(error, STR_NONE, 0, "a field is empty; write . for the match itself");
	VEC_PUSH(table->fields, (struct table_field){text, str_starts(text, STR("/")),
						     .property = str_lookup(last, property_names)});
	field = &table->fields.at[table->fields.count - 1];
	if (field->property >= 0)
		text.len -= last.len + (last.len < text.len);
	for (; str_is(text, "..") || str_starts(text, STR("../")); field->levels_up++)
		str_cut(&text, '/');
	if (str_starts(text, STR("./")))
		str_cut(&text, '/');
	return parse_pattern(table, field, text, error);
}

void table_fields_add_header(struct buf *out, const struct table_fields *table)
{
	for (size_t i = 0; i < table->fields.count; i++) {
		buf_add(out, i ? STR("\t") : STR_NONE);
		row_add_field(out, table->fields.at[i].text);
	}
}

/* It is kept for the next line, since a field from the root or from a parent seldom changes. */
struct table_cell {
	struct node *start; /* that the field's pattern was applied to */
	struct buf text;
};

static size_t length_of(const struct node *node)
{
	return node_has_text(node) ? utf8_count_characters(node_value(node)) : node_count(node);
}

static void add_property(struct buf *cell, const struct tree *tree, int property,
			 const struct node *node)
{
	switch (property) {
	case PROPERTY_KEY:
		segment_decode(cell, node->parent ? node_key(node) : STR_NONE);
		break;
	case PROPERTY_PATH:
		node_add_path(cell, node);
		buf_add(cell, node->parent ? STR_NONE : PATH_ROOT);
		break;
	case PROPERTY_FILE:
		buf_add(cell, tree->file);
		break;
	case PROPERTY_DOC:
		position_add(cell, (struct position){tree->doc, tree->new_doc});
		break;
	default:
		buf_add_number(cell, property == PROPERTY_LINE ? node->line : length_of(node));
	}
}

static bool add_value(struct table_writer *writer, struct buf *cell,
		      const struct table_field *field, struct node *node)
{
	if (field->property >= 0)
		add_property(cell, writer->tree, field->property, node);
	else if (node_is_collection(node))
		return json_line_add(cell, writer->tree, node, writer->table->version,
				     writer->error);
	else
		buf_add(cell, node_value(node));
	return true;
}

/* The order is total, so that the message does not depend on which thread comes first. */
static bool is_nearer(const struct nearest_path *a, const struct nearest_path *b)
{
	if (!b->path.len || a->distance != b->distance)
		return !b->path.len || a->distance < b->distance;
	return str_compare(buf_str(&a->path), buf_str(&b->path)) < 0;
}

static void look_for_spelling(struct table_fields *table, struct table_field *field,
			      struct node *start)
{
	struct tree below = {STR_NONE, .root = start};
	struct nearest_path near = {0};

	nearest_path_offer(&near, &below, &field->selector);
	if (field->dotted.steps.count)
		nearest_path_offer(&near, &below, &field->dotted);
	if (near.path.len && near.distance < SIZE_MAX) {
		pthread_mutex_lock(&table->mutex);
		if (is_nearer(&near, &field->near)) {
			buf_set(&field->near.path, buf_str(&near.path));
			field->near.distance = near.distance;
		}
		pthread_mutex_unlock(&table->mutex);
	}
	buf_free(&near.path);
}

static bool search(struct table_writer *writer, struct node *start, const struct selector *selector)
{
	return match_steps(writer->tree, start, selector->steps.at, selector->steps.count,
			   &writer->values, writer->error);
}

static bool fill_cell(struct table_writer *writer, struct buf *cell, struct table_field *field,
		      struct node *start)
{
	cell->len = 0;
	if (!start)
		return true;
	if (!search(writer, start, &field->selector) ||
	    (!writer->values.count && field->dotted.steps.count &&
	     !search(writer, start, &field->dotted)))
		return false;
	if (!field->is_found && writer->values.count)
		field->is_found = true;
	else if (!field->is_found)
		look_for_spelling(writer->table, field, start);
	for (size_t i = 0; i < writer->values.count; i++) {
		buf_add(cell, i ? STR(",") : STR_NONE);
		if (!add_value(writer, cell, field, writer->values.at[i]))
			return false;
	}
	return true;
}

bool table_writer_add_line(struct table_writer *writer, struct buf *out, struct node *match)
{
	size_t count = writer->table->fields.count;

	if (!writer->cells)
		writer->cells = mem_zeroed(count, sizeof(*writer->cells));
	for (size_t i = 0; i < count; i++) {
		struct table_field *field = &writer->table->fields.at[i];
		struct node *start = field->is_from_root ? writer->tree->root : match;
		struct table_cell *cell = &writer->cells[i];

		for (size_t level = 0; start && level < field->levels_up; level++)
			start = start->parent;
		if (start != cell->start && !fill_cell(writer, &cell->text, field, start))
			return false;
		cell->start = start;
	}
	for (size_t i = 0; i < count; i++) {
		buf_add(out, i ? STR("\t") : STR_NONE);
		row_add_field(out, buf_str(&writer->cells[i].text));
	}
	return true;
}

void table_writer_free(struct table_writer *writer)
{
	for (size_t i = 0; writer->cells && i < writer->table->fields.count; i++)
		buf_free(&writer->cells[i].text);
	free(writer->cells);
	free(writer->values.at);
}

bool table_fields_describe_missing(struct buf *message, const struct table_fields *table,
				   const struct table_field *field)
{
	bool is_like_property =
		field->property < 0 && str_starts(last_segment(field->text), STR("@"));
	bool has_values = false;

	buf_printf(message, "no match has the field '%.*s'", STR_ARG(field->text));
	nearest_path_add_hint(&field->near, message);
	for (size_t i = 0; is_like_property && property_names[i]; i++)
		buf_printf(message, "%s%s", i ? ", " : "; the built-in fields are ",
			   property_names[i]);
	for (size_t i = 0; i < table->fields.count; i++)
		has_values |= table->fields.at[i].is_found;
	return field->near.path.len || is_like_property || !has_values;
}

void table_fields_free(struct table_fields *table)
{
	for (size_t i = 0; i < table->fields.count; i++) {
		selector_free(&table->fields.at[i].selector);
		selector_free(&table->fields.at[i].dotted);
		buf_free(&table->fields.at[i].near.path);
	}
	free(table->fields.at);
	arena_free(&table->arena);
}
