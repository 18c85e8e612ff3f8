#include "schema/mentions.h"

struct word {
	struct str text;
	struct mention *first, *last;
};

void mentions_add(struct table *index, struct arena *arena, struct str word, void *file)
{
	struct word *entry = table_intern(index, arena, word, sizeof(*entry));
	struct mention *mention;

	if (entry->last && entry->last->file == file)
		return;
	mention = ARENA_NEW(arena, struct mention);
	mention->file = file;
	*(entry->last ? &entry->last->next : &entry->first) = mention;
	entry->last = mention;
}

const struct mention *mentions_of(const struct table *index, struct str word)
{
	const struct word *entry = table_find(index, word);

	return entry ? entry->first : NULL;
}

static struct str skip_any(struct str text, const char *set)
{
	while (char_in(str_at(text, 0), set))
		text = str_skip(text, 1);
	return text;
}

bool mentions_next_value(struct str *text, struct str key, struct str *value)
{
	const char *found;

	while (text->len && (found = memmem(text->ptr, text->len, key.ptr, key.len))) {
		bool is_quoted;

		*text = skip_any(str_skip(*text, (size_t)(found - text->ptr) + key.len), "\"' \t");
		if (!char_in(str_at(*text, 0), ":="))
			continue;
		*text = skip_any(str_skip(*text, 1), " \t");
		/* A long value may start on the next line. */
		*text = skip_any(*text, ">|- \t\r\n");
		is_quoted = char_in(str_at(*text, 0), "\"'");
		*value = (struct str){text->ptr + is_quoted, 0};
		*text = str_skip(*text, is_quoted);
		while (value->len < text->len && !char_in(value->ptr[value->len], "\"' \t\r\n,{}"))
			value->len++;
		if (is_quoted || value->len)
			return true;
	}
	return false;
}
