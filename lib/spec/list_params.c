#include "spec/list_params.h"

#include "base/utf8.h"
#include "schema/problems.h"

enum column { COLUMN_KEY, COLUMN_TYPE, COLUMN_DEFAULT, COLUMN_ALLOWED, COLUMN_COUNT };

/* One long default should not push every other line's last column off the screen. */
enum { WIDEST_COLUMN = 32, GUTTER = 2 };

void list_param_types(struct buf *out, unsigned kinds)
{
	const char *const *name = param_type_names;

	if (kinds == KIND_ANY) {
		buf_add_cstr(out, "any");
		return;
	}
	for (; kinds; kinds >>= 1, name++)
		if (kinds & 1)
			buf_printf(out, "%s%s", *name, kinds > 1 ? "," : "");
}

static void add_type(struct buf *text, const struct param *param)
{
	list_param_types(text, param->kinds);
	if (param->item_kinds != KIND_ANY) {
		buf_add_cstr(text, param->kinds == KIND_ARRAY ? " of " : "; items ");
		list_param_types(text, param->item_kinds);
	}
}

static void separate(struct buf *text)
{
	buf_add_cstr(text, text->len ? "; " : "");
}

static void add_allowed(struct buf *text, const struct param *param)
{
	FOR_CHILDREN (option, param->options) {
		value_add_text(text, option);
		if (node_next(option))
			buf_add_cstr(text, param->kinds & KIND_ARRAY ? " | " : ", ");
	}
	for (int bound = 0; bound < BOUND_COUNT; bound++) {
		if (!param->schema.bounds[bound])
			continue;
		separate(text);
		buf_printf(text, "%s %.*s", bound_names[bound],
			   STR_ARG(node_value(param->schema.bounds[bound])));
	}
	if (param->schema.pattern) {
		separate(text);
		buf_printf(text, "match %.*s", STR_ARG(param->schema.pattern->text));
	}
}

/* NULL is the heading. */
static void set_cell(struct buf *cell, const struct param *param, enum column column)
{
	static const char *const headings[] = {"KEY", "TYPE", "DEFAULT", "ALLOWED"};
	struct buf text = {0};

	if (!param)
		buf_add_cstr(&text, headings[column]);
	else if (column == COLUMN_KEY)
		buf_printf(&text, "%s%.*s", param->is_env ? "$" : "", STR_ARG(param->name));
	else if (column == COLUMN_TYPE)
		add_type(&text, param);
	else if (column == COLUMN_ALLOWED)
		add_allowed(&text, param);
	else if (param->fallback)
		value_add_text(&text, param->fallback);
	else if (param->required)
		buf_add_cstr(&text, "(required)");
	cell->len = 0;
	utf8_add_printable(cell, text.len ? buf_str(&text) : STR("-"));
	buf_free(&text);
}

static void add_line(struct buf *out, struct buf *cell, const struct param *param,
		     const size_t *widths)
{
	for (int column = 0; column < COLUMN_COUNT; column++) {
		size_t width;

		set_cell(cell, param, (enum column)column);
		width = utf8_count_characters(buf_str(cell));
		buf_add(out, buf_str(cell));
		if (column != COLUMN_ALLOWED)
			buf_add_repeated(
				out, ' ',
				GUTTER + (width < widths[column] ? widths[column] - width : 0));
	}
	buf_add_char(out, '\n');
	for (struct str help = param ? param->help : STR_NONE; help.len;) {
		buf_add(out, STR("    "));
		utf8_add_printable(out, str_cut(&help, '\n'));
		buf_add_char(out, '\n');
	}
}

void list_params(struct buf *out, const struct param *const *params, size_t count)
{
	size_t widths[COLUMN_COUNT] = {0};
	struct buf cell = {0};

	for (size_t i = 0; i <= count; i++) {
		for (int column = 0; column < COLUMN_ALLOWED; column++) {
			size_t width;

			set_cell(&cell, i ? params[i - 1] : NULL, (enum column)column);
			width = utf8_count_characters(buf_str(&cell));
			if (width > widths[column] && width <= WIDEST_COLUMN)
				widths[column] = width;
		}
	}
	for (size_t i = 0; i <= count; i++)
		add_line(out, &cell, i ? params[i - 1] : NULL, widths);
	buf_free(&cell);
}
