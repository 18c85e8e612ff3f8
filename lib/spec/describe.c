#include "spec/describe.h"

#include "base/utf8.h"
#include "cmd/out.h"
#include "spec/options.h"

enum column { COLUMN_KEY, COLUMN_TYPE, COLUMN_DEFAULT, COLUMN_ALLOWED, COLUMN_COUNT };

/* One long default should not push every other line's last column off the screen. */
enum { WIDEST_COLUMN = 32, GUTTER = 2 };

static void separate(struct buf *text)
{
	buf_add_cstr(text, text->len ? "; " : "");
}

static void add_allowed(struct buf *text, const struct param *param)
{
	param_add_options(text, param);
	for (int bound = 0; bound < BOUND_COUNT; bound++) {
		if (!param->bounds[bound])
			continue;
		separate(text);
		buf_printf(text, "%s %.*s", bound_names[bound],
			   STR_ARG(param->bounds[bound]->value));
	}
	if (param->match) {
		separate(text);
		buf_printf(text, "match %.*s", STR_ARG(param->pattern));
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
	else if (column == COLUMN_TYPE && param->items != PARAM_ANY)
		buf_printf(&text, "list of %s", param_type_names[param->items]);
	else if (column == COLUMN_TYPE)
		buf_add_cstr(&text, param_type_names[param->type]);
	else if (column == COLUMN_ALLOWED)
		add_allowed(&text, param);
	else if (param->fallback)
		param_add_text(&text, param->fallback);
	else if (param->required)
		buf_add_cstr(&text, "(required)");
	cell->len = 0;
	utf8_add_printable(cell, text.len ? buf_str(&text) : STR("-"));
	buf_free(&text);
}

static void write_line(struct buf *cell, const struct param *param, const size_t *widths)
{
	for (int column = 0; column < COLUMN_COUNT; column++) {
		size_t width;

		set_cell(cell, param, (enum column)column);
		width = utf8_count_characters(buf_str(cell));
		buf_add(&out_buffer, buf_str(cell));
		if (column != COLUMN_ALLOWED)
			buf_add_repeated(
				&out_buffer, ' ',
				GUTTER + (width < widths[column] ? widths[column] - width : 0));
	}
	out_write(STR("\n"));
	for (struct str help = param ? param->help : STR_NONE; help.len;) {
		buf_add(&out_buffer, STR("    "));
		out_report(STR_NONE, 0, str_cut(&help, '\n'));
	}
}

void describe_params(struct param *const *params, size_t count)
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
		write_line(&cell, i ? params[i - 1] : NULL, widths);
	buf_free(&cell);
}
