#include "format/toml/leaves.h"

#include "base/file.h"
#include "base/limits.h"
#include "base/mem.h"
#include "base/utf8.h"
#include "format/toml/adapter.h"
#include "format/toml/scan.h"
#include "row/path.h"

struct collector {
	struct leaves *leaves;
	struct str name;
	struct error *error;
	struct buf path, number;
	size_t depth;
	bool failed;
};

static bool refuse_depth(struct str name, uint32_t line, struct error *error)
{
	return FAIL(error, name, line, LIMIT_DEPTH_MESSAGE);
}

static size_t enter(void *context, const char *key, size_t length_or_index)
{
	struct collector *collector = context;
	size_t parent_length = collector->path.len;

	collector->depth++;
	buf_add_char(&collector->path, '/');
	if (key)
		segment_encode(&collector->path, (struct str){key, length_or_index}, false);
	else
		buf_add_number(&collector->path, length_or_index);
	return parent_length;
}

static void leave(void *context, size_t parent_length)
{
	struct collector *collector = context;

	collector->depth--;
	collector->path.len = parent_length;
}

static void collect(void *context, const struct toml_value *value)
{
	static const enum type types[] = {
		[TOML_STRING] = TYPE_STR, [TOML_INT] = TYPE_INT,   [TOML_FLOAT] = TYPE_FLOAT,
		[TOML_BOOL] = TYPE_BOOL,  [TOML_DATE] = TYPE_DATE, [TOML_TABLE] = TYPE_MAP,
		[TOML_ARRAY] = TYPE_SEQ,
	};
	struct collector *collector = context;
	struct arena *arena = &collector->leaves->arena;
	struct str text = {value->string, value->length};

	if (collector->depth > LIMIT_DEPTH)
		collector->failed = !refuse_depth(collector->name, value->line, collector->error);
	if (value->kind == TOML_INT) {
		collector->number.len = 0;
		buf_add_number(&collector->number, (uint64_t)value->integer);
		text = buf_str(&collector->number);
	}
	VEC_PUSH(collector->leaves->list,
		 (struct leaf){arena_copy(arena, path_of(&collector->path)),
			       arena_copy(arena, text), collector->depth ? value->line : 0,
			       value->column, .type = types[value->kind]});
}

static void refuse(void *context, uint32_t line, const char *reason, size_t length)
{
	struct collector *collector = context;

	collector->failed = true;
	error_format(collector->error, collector->name, line, "%.*s", (int)length, reason);
}

static int compare_places(const void *left, const void *right)
{
	const struct leaf *a = left;
	const struct leaf *b = right;

	if (a->line != b->line)
		return a->line < b->line ? -1 : 1;
	return (a->column > b->column) - (a->column < b->column);
}

/* As written, but for what YAML and awk cannot read. `decimal` is toml++'s reading of an integer.
 */
static struct str spell_number(struct arena *arena, struct str written, struct str decimal)
{
	char *digits;
	size_t length = 0;

	if (str_starts(written, STR("0o")) || str_starts(written, STR("0b")))
		return decimal;
	if (str_ends(written, STR("nan")))
		return STR(".nan");
	if (str_ends(written, STR("inf")))
		return written.ptr[0] == '-' ? STR("-.inf") : STR(".inf");
	if (!str_has(written, '_'))
		return written;
	digits = arena_alloc(arena, written.len);
	for (size_t i = 0; i < written.len; i++)
		if (written.ptr[i] != '_')
			digits[length++] = written.ptr[i];
	return (struct str){digits, length};
}

struct cursor {
	size_t at;
	uint32_t line, column;
};

static void advance(struct cursor *cursor, struct str text, const struct leaf *leaf)
{
	for (; cursor->line < leaf->line; cursor->line++) {
		struct str rest = str_skip(text, cursor->at);

		str_cut(&rest, '\n');
		*cursor = (struct cursor){text.len - rest.len, cursor->line, 1};
	}
	for (; cursor->column < leaf->column && cursor->at < text.len; cursor->column++)
		cursor->at = utf8_next_character(text, cursor->at);
}

static void locate(struct leaves *leaves, struct str text)
{
	struct cursor cursor = {str_starts(text, UTF8_BOM) ? UTF8_BOM.len : 0, 1, 1};

	qsort(leaves->list.at, leaves->list.count, sizeof(struct leaf), compare_places);
	for (struct leaf *leaf = leaves->list.at; leaf < leaves->list.at + leaves->list.count;
	     leaf++) {
		struct str written;

		if (type_is_collection(leaf->type))
			continue;
		advance(&cursor, text, leaf);
		leaf->start = (uint32_t)cursor.at;
		leaf->end = (uint32_t)toml_scalar_end(text, cursor.at);
		written = str_between(text.ptr + leaf->start, text.ptr + leaf->end);
		if (leaf->type == TYPE_INT || leaf->type == TYPE_FLOAT)
			leaf->value = spell_number(&leaves->arena, written, leaf->value);
		else if (leaf->type != TYPE_STR)
			leaf->value = written;
	}
}

bool leaves_parse(struct leaves *leaves, struct str name, struct str text, struct error *error)
{
	struct collector collector = {.leaves = leaves, .name = name, .error = error};
	size_t too_deep = toml_find_too_deep(text);

	leaves->list.count = 0;
	arena_reset(&leaves->arena);
	if (!file_check_utf8(text, name, error))
		return false;
	if (too_deep < text.len)
		return refuse_depth(name, file_line_at(text, too_deep), error);
	toml_visit(
		text.ptr, text.len,
		&(struct toml_visitor){&collector, enter, leave, collect, refuse, mem_exhausted});
	buf_free(&collector.path);
	buf_free(&collector.number);
	if (!collector.failed)
		locate(leaves, text);
	return !collector.failed;
}

void leaves_free(struct leaves *leaves)
{
	free(leaves->list.at);
	arena_free(&leaves->arena);
}

static bool read_toml(void *memory, struct str name, struct str text, row_handler *handle,
		      void *context, struct error *error)
{
	struct leaves *leaves = memory;

	if (!leaves_parse(leaves, name, text, error))
		return false;
	for (size_t i = 0; handle && i < leaves->list.count; i++) {
		struct row row = leaf_row(&leaves->list.at[i], name);

		handle(context, &row);
	}
	return true;
}

static void release_leaves(void *memory)
{
	leaves_free(memory);
}

const struct format toml_format = {
	.suffixes = (const char *const[]){".toml", NULL},
	.memory_size = sizeof(struct leaves),
	.read = read_toml,
	.release = release_leaves,
};
