#include "row/row.h"

#include "base/limits.h"
#include "base/mem.h"
#include "base/simd.h"
#include "base/utf8.h"
#include "row/path.h"

enum field { FIELD_FILE, FIELD_DOC, FIELD_LINE, FIELD_PATH, FIELD_TYPE, FIELD_VALUE, FIELD_COUNT };

/* Of one size, so that a name is copied in one step. */
static const struct {
	char text[sizeof("detached")];
	size_t len;
} type_names[] = {
	[TYPE_STR] = {"str", 3},       [TYPE_INT] = {"int", 3},
	[TYPE_FLOAT] = {"float", 5},   [TYPE_BOOL] = {"bool", 4},
	[TYPE_NULL] = {"null", 4},     [TYPE_BARE] = {"bare", 4},
	[TYPE_DATE] = {"date", 4},     [TYPE_MAP] = {"map", 3},
	[TYPE_SEQ] = {"seq", 3},       [TYPE_DEL] = {"del", 3},
	[TYPE_ERROR] = {"error", 5},   [TYPE_RENAME] = {"rename", 6},
	[TYPE_BEFORE] = {"before", 6}, [TYPE_COMMENT] = {"comment", 7},
	[TYPE_ABOVE] = {"above", 5},   [TYPE_DETACHED] = {"detached", 8},
	[TYPE_BELOW] = {"below", 5},
};

/* The letter that follows the backslash, for each byte that needs one; and the way back. */
static const char escape_of[256] = {
	['\\'] = '\\', ['\t'] = 't', ['\n'] = 'n', ['\r'] = 'r', ['\0'] = '0'};
static const char escape_letters[] = "\\tnr0";
static const char escaped_bytes[] = "\\\t\n\r\0";

struct str type_name(enum type type)
{
	return (struct str){type_names[type].text, type_names[type].len};
}

static char *put_escaped_bytes(char *out, struct str text)
{
	for (size_t at = 0; at < text.len; at++) {
		char letter = escape_of[(unsigned char)text.ptr[at]];

		if (letter)
			*out++ = '\\';
		*out++ = (char)(letter ? letter : text.ptr[at]);
	}
	return out;
}

static inline bytes may_need_escape(bytes step)
{
	return (step == '\\') | ((step & ~15) == 0);
}

/* Copies in the hope that nothing needs an escape, which is nearly always so. */
static inline __attribute__((always_inline)) char *put_escaped(char *out, struct str text)
{
	return bytes_copy_testing(out, text, may_need_escape) ? put_escaped_bytes(out, text)
							      : out + text.len;
}

void row_add_field(struct buf *buf, struct str text)
{
	char *end = put_escaped_bytes(buf_reserve(buf, 2 * text.len), text);

	buf->len = (size_t)(end - buf->ptr);
}

static inline char *put_doc(char *out, const struct row *row)
{
	return row->new_doc ? position_put(out, (struct position){row->doc, row->new_doc})
			    : put_number(out, row->doc);
}

void row_format(struct buf *buf, const struct row *row)
{
	size_t texts = row->file.len + row->path.len + row->tag.len + row->value.len;
	char *out = buf_reserve(
		buf, 2 * texts + STAMP_ROOM +
			     sizeof("\t~+4294967295.4294967295\t4294967295\t\tdetached\t\n"));

	out = put_escaped(out, row->file);
	*out++ = '\t';
	out = put_doc(out, row);
	*out++ = '\t';
	out = put_number(out, row->line);
	if (row->stamp)
		out = stamp_put(out, row->stamp);
	*out++ = '\t';
	out = put_escaped(out, row->path);
	*out++ = '\t';
	memcpy(out, type_names[row->type].text, sizeof(type_names[0].text));
	out = put_escaped_bytes(out + type_names[row->type].len, row->tag);
	*out++ = '\t';
	out = put_escaped(out, row->value);
	*out++ = '\n';
	buf->len = (size_t)(out - buf->ptr);
}

static bool refuse_field_count(struct str line, struct error *error)
{
	size_t count = str_count(line, '\t') + 1;

	if (count > FIELD_COUNT && str_has(line, '\r'))
		return FAIL(error, STR_NONE, 0,
			    "rows end with a lone CR; save them with LF or CRLF");
	if (count > FIELD_COUNT)
		return FAIL(
			error, STR_NONE, 0,
			"a row has 6 fields, and this one has %zu; write a tab in a value as \\t",
			count);
	if (count > 1)
		return FAIL(error, STR_NONE, 0, "a row has 6 fields, and this one has %zu", count);
	return FAIL(error, STR_NONE, 0,
		    "not a row: it has no tabs; pipe a config file through conf2tsv "
		    "first, and give awk OFS='\\t'");
}

/* What one pass over a line finds. */
struct line_scan {
	size_t tabs[FIELD_COUNT];
	size_t tab_count; /* it stops counting once there are too many */
	bool is_simple;   /* no escape, no ~, no NUL and nothing beyond ASCII: few checks are needed
			   */
};

/* `skipped` bytes at the start of the step have been seen before. */
static inline bytes scan_step(struct line_scan *scan, bytes step, size_t at, size_t skipped)
{
	for (unsigned tabs = bytes_mask(step == '\t') >> skipped;
	     tabs && scan->tab_count < FIELD_COUNT; tabs &= tabs - 1)
		scan->tabs[scan->tab_count++] = at + (size_t)__builtin_ctz(tabs);
	return (step <= 0) | (step == '\\') | (step == '~');
}

static void scan_line(struct line_scan *scan, struct str line)
{
	char padded[sizeof(bytes)] = {0};
	bytes special = {0};
	size_t at = 0;

	scan->tab_count = 0;
	if (line.len < sizeof(bytes)) {
		memcpy(padded, line.ptr, line.len);
		line = (struct str){padded, sizeof(padded)};
	}
	for (; at + sizeof(bytes) < line.len; at += sizeof(bytes))
		special |= scan_step(scan, bytes_load(line.ptr + at), at, 0);
	special |= scan_step(scan, bytes_load(line.ptr + line.len - sizeof(bytes)), at,
			     at + sizeof(bytes) - line.len);
	scan->is_simple = !bytes_any(special);
}

/* An editor may have trimmed the last tab, so the value may be missing. */
static bool split(struct str line, struct line_scan *scan, struct str fields[FIELD_COUNT],
		  struct error *error)
{
	size_t start = 0;

	scan_line(scan, line);
	if (scan->tab_count < FIELD_TYPE || scan->tab_count > FIELD_VALUE)
		return refuse_field_count(line, error);
	scan->tabs[scan->tab_count] = line.len;
	for (int i = 0; i < FIELD_VALUE; i++) {
		fields[i] = (struct str){line.ptr + start, scan->tabs[i] - start};
		start = scan->tabs[i] + 1;
	}
	fields[FIELD_VALUE] = str_skip(line, start < line.len ? start : line.len);
	return true;
}

/* `scratch` has room for the whole line, so earlier fields stay where they are. */
static bool unescape(struct str *field, struct buf *scratch, struct error *error)
{
	const char *start = scratch->ptr + scratch->len;
	struct str rest = *field;

	while (str_has(rest, '\\')) {
		const char *letter;

		buf_add(scratch, str_cut(&rest, '\\'));
		letter = rest.len && rest.ptr[0] ? strchr(escape_letters, rest.ptr[0]) : NULL;
		if (!letter)
			return FAIL(error, STR_NONE, 0,
				    "unknown escape \\%.*s; write a backslash as \\\\",
				    rest.len > 0, rest.ptr);
		buf_add_char(scratch, escaped_bytes[letter - escape_letters]);
		rest = str_skip(rest, 1);
	}
	buf_add(scratch, rest);
	*field = str_between(start, scratch->ptr + scratch->len);
	return true;
}

static bool unescape_fields(struct str line, struct str fields[FIELD_COUNT], struct buf *scratch,
			    struct error *error)
{
	scratch->len = 0;
	buf_reserve(scratch, line.len);
	for (int i = 0; i < FIELD_COUNT; i++)
		if (str_has(fields[i], '\\') && !unescape(&fields[i], scratch, error))
			return false;
	return true;
}

static bool parse_type(struct row *row, struct str field, struct error *error)
{
	for (size_t type = 0; type < COUNT_OF(type_names); type++) {
		if (str_at(field, 0) != type_names[type].text[0] ||
		    !str_starts(field, type_name((enum type)type)))
			continue;
		row->type = (enum type)type;
		row->tag = str_skip(field, type_names[type].len);
		if (row->tag.len == 0)
			return true;
		if (row->tag.len > 1 && row->tag.ptr[0] == '!' &&
		    (type == TYPE_STR || type_is_collection(row->type)))
			return true;
	}
	return FAIL(error, STR_NONE, 0, "unknown type '%.*s'; see conftsv-rows(5)", STR_ARG(field));
}

static bool parse_number(struct str field, const char *name, uint32_t *number, struct error *error)
{
	return str_to_u32(field, number) ||
	       FAIL(error, STR_NONE, 0, "the %s field holds '%.*s', not a number", name,
		    STR_ARG(field));
}

static bool parse_doc(struct row *row, struct str field, struct error *error)
{
	struct position position;

	row->new_doc = 0;
	if (!segment_is_insertion(field) || !position_parse(field, &position))
		return parse_number(field, "doc", &row->doc, error);
	row->doc = position.index;
	row->new_doc = position.rank;
	return true;
}

static bool parse_line(struct row *row, struct str field, struct error *error)
{
	struct str number = field;

	row->stamp = stamp_cut(&number);
	return str_to_u32(number, &row->line) ||
	       FAIL(error, STR_NONE, 0,
		    "the line field holds '%.*s', not a number with or without a stamp",
		    STR_ARG(field));
}

/* An editor may trim the last tab, but cut -f1-5 would blank the value in the same way. */
static bool check_value_is_there(const struct row *row, struct str type_field, struct error *error)
{
	if (row->value.ptr != type_field.ptr + type_field.len || row->stamp == 0 ||
	    stamp_shows_empty(row->stamp) || row->type == TYPE_DEL || type_is_collection(row->type))
		return true;
	return FAIL(error, STR_NONE, 0,
		    "the row has lost its value, the sixth field; for an empty one, end the row "
		    "with a tab");
}

/* A file's name is whatever bytes the system gave; the rest of a row is text. */
static bool decode(struct str line, struct str fields[FIELD_COUNT], struct buf *scratch,
		   struct error *error)
{
	struct str after_file = str_skip(line, fields[FIELD_FILE].len);

	if (utf8_valid_length(after_file) < after_file.len)
		return FAIL(error, STR_NONE, 0, "not UTF-8 (Latin-1?); save the rows as UTF-8");
	if (!unescape_fields(line, fields, scratch, error))
		return false;
	if (fields[FIELD_FILE].len == 0 || str_has(fields[FIELD_FILE], '\0'))
		return FAIL(error, STR_NONE, 0, "the file field is empty or holds a NUL");
	return path_check(fields[FIELD_PATH], error);
}

static bool needs_decoding(const struct line_scan *scan, const struct str fields[FIELD_COUNT])
{
	return !scan->is_simple || fields[FIELD_FILE].len == 0 ||
	       str_at(fields[FIELD_PATH], 0) != '/' || fields[FIELD_PATH].len > LIMIT_DEPTH;
}

bool row_parse(struct row *row, struct str line, struct buf *scratch, struct error *error)
{
	struct str fields[FIELD_COUNT];
	struct line_scan scan;
	struct str type_field;

	if (!split(line, &scan, fields, error) || !parse_doc(row, fields[FIELD_DOC], error) ||
	    !parse_line(row, fields[FIELD_LINE], error))
		return false;
	type_field = fields[FIELD_TYPE];
	if (needs_decoding(&scan, fields) && !decode(line, fields, scratch, error))
		return false;
	row->raw = line;
	row->file = fields[FIELD_FILE];
	row->path = fields[FIELD_PATH];
	row->value = fields[FIELD_VALUE];
	return parse_type(row, fields[FIELD_TYPE], error) &&
	       check_value_is_there(row, type_field, error);
}
