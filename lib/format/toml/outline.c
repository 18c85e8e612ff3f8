#include "format/toml/outline.h"

/* Up to this many keys, comparing with each beats hashing. */
enum { FEW_KEYS = 16 };

struct indexed_key {
	struct str name;
	uint32_t entry;
};

/* One index serves all tables, so a name is the table's number and then the key. */
static struct str index_name(struct toml_outline *outline, uint32_t table, struct str key)
{
	outline->name.len = 0;
	buf_add(&outline->name, (struct str){(const char *)&table, sizeof(table)});
	buf_add(&outline->name, key);
	return buf_str(&outline->name);
}

static void index_child(struct toml_outline *outline, uint32_t table, uint32_t child)
{
	struct str key = toml_outline_text(outline, outline->entries.at[child].key);
	struct indexed_key *indexed = arena_alloc(&outline->arena, sizeof(*indexed));

	indexed->name = arena_copy(&outline->arena, index_name(outline, table, key));
	indexed->entry = child;
	table_add(&outline->index, &outline->arena, indexed);
}

static void index_children(struct toml_outline *outline, uint32_t table)
{
	outline->entries.at[table].is_indexed = true;
	for (uint32_t child = toml_outline_first(outline, table); child;
	     child = toml_outline_next(outline, table, child))
		index_child(outline, table, child);
}

static uint32_t find_indexed(struct toml_outline *outline, uint32_t table, struct str key)
{
	const struct indexed_key *found =
		table_find(&outline->index, index_name(outline, table, key));

	return found ? found->entry : 0;
}

uint32_t toml_outline_find(struct toml_outline *outline, uint32_t table, struct str key)
{
	size_t compared = 0;

	if (outline->entries.at[table].is_indexed)
		return find_indexed(outline, table, key);
	for (uint32_t child = toml_outline_first(outline, table); child;
	     child = toml_outline_next(outline, table, child), compared++) {
		struct toml_text other = outline->entries.at[child].key;

		if (other.len == key.len && str_equal(toml_outline_text(outline, other), key))
			return child;
	}
	if (compared >= FEW_KEYS)
		index_children(outline, table);
	return 0;
}

uint32_t toml_outline_add(struct toml_outline *outline, uint32_t parent,
			  const struct toml_entry *entry)
{
	uint32_t added = (uint32_t)outline->entries.count;
	struct toml_entry *entries;
	uint32_t last;

	VEC_PUSH(outline->entries, *entry);
	entries = outline->entries.at;
	last = entries[parent].last ? entries[parent].last : added;
	entries[added].next = entries[last].next;
	entries[last].next = added;
	entries[parent].last = added;
	if (entries[parent].is_indexed)
		index_child(outline, parent, added);
	return added;
}

void toml_outline_start(struct toml_outline *outline, struct str text)
{
	outline->text = text;
	VEC_PUSH(outline->entries, (struct toml_entry){.type = TYPE_MAP, .form = TOML_HEADED});
}

void toml_outline_free(struct toml_outline *outline)
{
	free(outline->entries.at);
	free(outline->comments.at);
	buf_free(&outline->pool);
	buf_free(&outline->name);
	arena_free(&outline->arena);
}
