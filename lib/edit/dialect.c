#include "edit/dialect.h"

#include "format/json/spell.h"
#include "model/scalar.h"

enum dialect dialect_of(struct str name)
{
	struct str suffix = str_skip(name, name.len > 5 ? name.len - 5 : 0);

	if (str_equal_folded(suffix, STR(".toml")))
		return DIALECT_TOML;
	return str_equal_folded(suffix, STR(".json")) ? DIALECT_JSON : DIALECT_YAML;
}

/* JSON's spelling of a number or a boolean is TOML's too. */
static bool respell(struct row *row, struct arena *arena)
{
	struct node node = {.value = row->value, .type = (uint8_t)row->type};
	struct error ignored = {0};
	struct buf text = {0};
	bool ok = json_add_document(&text, &(struct tree){.root = &node}, &ignored);

	text.len--;
	if (ok && row->type == TYPE_FLOAT && scalar_core_type(buf_str(&text)) == TYPE_INT)
		buf_add(&text, STR(".0"));
	if (ok)
		row->value = arena_copy(arena, buf_str(&text));
	buf_free(&text);
	error_free(&ignored);
	return ok;
}

static const char *adapt_to_json(struct row *row, struct arena *arena)
{
	row->type = scalar_settled_type(row->type, row->value);
	if (row->tag.len || str_contains(row->path, STR("/~=")))
		return "JSON has no tags, and no keys but strings";
	if (row->type == TYPE_STR || type_is_collection(row->type))
		return NULL;
	if (!respell(row, arena))
		return "JSON cannot hold this number";
	row->type = scalar_plain_type(row->value);
	return NULL;
}

static const char *adapt_to_toml(struct row *row, struct arena *arena)
{
	if (row->tag.len || row->type == TYPE_NULL || row->type == TYPE_BARE)
		return "TOML has no null, no bare value and no tags";
	/* An infinity and a NaN stay as they are. */
	if (row->type == TYPE_BOOL || row->type == TYPE_FLOAT)
		respell(row, arena);
	return NULL;
}

const char *dialect_adapt(enum dialect dialect, struct row *row, struct arena *arena)
{
	if (dialect == DIALECT_TOML)
		return adapt_to_toml(row, arena);
	if (row->type == TYPE_DATE)
		row->type = TYPE_STR;
	return dialect == DIALECT_JSON ? adapt_to_json(row, arena) : NULL;
}
