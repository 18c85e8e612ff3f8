#include "spec/shell_export.h"

/* Expands to nothing, and keeps Make from acting on what stands beside it. */
#define MAKE_NOTHING "$()"

void export_for_shell(struct buf *out, struct str name, struct str value)
{
	buf_add_cstr(out, "export ");
	buf_add(out, name);
	buf_add_cstr(out, "='");
	for (size_t i = 0; i < value.len; i++)
		buf_add(out, value.ptr[i] == '\'' ? STR("'\\''") : (struct str){value.ptr + i, 1});
	buf_add_cstr(out, "'\n");
}

bool export_is_make_name(struct str name)
{
	for (size_t i = 0; i < name.len; i++)
		if (!char_is_alnum(name.ptr[i]) && name.ptr[i] != '_' &&
		    !(i && char_in(name.ptr[i], "-./")))
			return false;
	return true;
}

/* Inside define, # is no comment, but a line that starts with endef would end it. */
static void add_make_line(struct buf *out, struct str line, bool in_define)
{
	if (in_define || char_is_space(str_at(line, 0)))
		buf_add_cstr(out, MAKE_NOTHING);
	for (size_t i = 0; i < line.len; i++) {
		char c = line.ptr[i];
		bool is_last = i + 1 == line.len;

		if (c == '$' || (c == '#' && !in_define))
			buf_add_char(out, c == '$' ? '$' : '\\');
		buf_add_char(out, c);
		if ((c == '\\' && (is_last || line.ptr[i + 1] == '#')) ||
		    (is_last && char_is_space(c)))
			buf_add_cstr(out, MAKE_NOTHING);
	}
	buf_add_char(out, '\n');
}

void export_for_make(struct buf *out, struct str name, struct str value)
{
	bool in_define = str_has(value, '\n');

	buf_add_cstr(out, in_define ? "define " : "");
	buf_add(out, name);
	buf_add_cstr(out, in_define ? " ?=\n" : value.len ? " ?= " : " ?=");
	for (bool more = true; more;) {
		more = str_has(value, '\n');
		add_make_line(out, str_cut(&value, '\n'), in_define);
	}
	buf_add_cstr(out, in_define ? "endef\n" : "");
}

void export_for_recipes(struct buf *out, struct str name, struct str value)
{
	export_for_make(out, name, value);
	buf_add_cstr(out, "export ");
	buf_add(out, name);
	buf_add_char(out, '\n');
}
