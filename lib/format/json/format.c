#include "format/format.h"

#include "format/json/habits.h"
#include "format/json/read.h"
#include "format/json/splice.h"
#include "format/lines.h"

static bool spell(struct buf *out, const struct tree *tree, const struct spelling *spelling,
		  struct error *error)
{
	const struct source *model = spelling->model;
	struct buf unit = {0};
	struct json_layout layout = {.newline = STR("\n")};

	(void)error;
	if (model) {
		layout = json_habits(model, spelling->name, 0);
	} else if (spelling->indent) {
		buf_add_repeated(&unit, ' ', spelling->indent);
		layout.unit = buf_str(&unit);
		layout.indented = layout.space_after_colon = true;
	}
	json_add_value(out, tree->root, &layout);
	buf_add(out, model ? line_break(model->text, 0) : layout.newline);
	buf_free(&unit);
	return true;
}

const struct format json_format = {
	.name = "JSON",
	.suffixes = (const char *const[]){".json", ".jsonc", ".jsonl", ".ndjson", NULL},
	.comment_mark = "//",
	.parse = json_read,
	.adapt = json_adapt,
	.spell = spell,
	.splice = json_splice,
};
