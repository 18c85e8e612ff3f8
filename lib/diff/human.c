#include "diff/human.h"

#include "base/utf8.h"
#include "cmd/diag.h"
#include "cmd/out.h"
#include "format/yaml/emit.h"
#include "model/sink.h"
#include "row/path.h"

#define BOLD "\033[1m"
#define RED "\033[31m"
#define GREEN "\033[32m"
#define RESET "\033[0m"

static void paint(bool colours, const char *colour)
{
	buf_add_cstr(&out_buffer, colours ? colour : "");
}

static void end_line(bool colours)
{
	paint(colours, RESET);
	out_write(STR("\n"));
}

static void announce(struct human_file *file)
{
	file->announced = true;
	file->colours = out_wants_colour();
	paint(file->colours, BOLD);
	utf8_add_printable(&out_buffer, file->old_name);
	if (!str_equal(file->old_name, file->new_name)) {
		buf_add(&out_buffer, STR(" -> "));
		utf8_add_printable(&out_buffer, file->new_name);
	}
	end_line(file->colours);
}

/* As YAML, so that the string '1' and the number 1 look different. */
static void add_value(struct buf *text, const struct node *node, bool tag_only)
{
	if (tag_only)
		buf_add(text, node->tag.len ? node->tag : STR("(no tag)"));
	else
		emit_document(text, node, &MANNER_DEFAULT);
}

static void write_side(const struct human_file *file, char sign, const struct node *node,
		       bool tag_only)
{
	struct buf text = {0};

	if (node)
		add_value(&text, node, tag_only);
	for (struct str rest = buf_str(&text); rest.len;) {
		paint(file->colours, sign == '-' ? RED : GREEN);
		buf_printf(&out_buffer, "    %c ", sign);
		utf8_add_printable(&out_buffer, str_cut(&rest, '\n'));
		end_line(file->colours);
	}
	buf_free(&text);
}

void human_write_difference(struct row_sink *place, const struct node *old, const struct node *new)
{
	struct human_file *file = place->context;

	if (!file->announced)
		announce(file);
	buf_add(&out_buffer, STR("  "));
	utf8_add_printable(&out_buffer, path_of(&place->path));
	if (file->has_documents)
		buf_printf(&out_buffer, " (document %u)", place->doc);
	out_write(STR("\n"));
	write_side(file, '-', old, differ_in_tag_only(old, new));
	write_side(file, '+', new, differ_in_tag_only(old, new));
}

void human_write_unpaired(struct str name, bool is_old)
{
	bool colours = out_wants_colour();

	paint(colours, is_old ? RED : GREEN);
	diag_add_place(&out_buffer, name, 0);
	buf_add_cstr(&out_buffer, is_old ? "only in OLD" : "only in NEW");
	end_line(colours);
}
