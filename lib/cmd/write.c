#include "cmd/write.h"

#include "cmd/diag.h"
#include "cmd/input.h"
#include "cmd/save.h"
#include "edit/confirm.h"
#include "format/json/spell.h"
#include "format/yaml/emit.h"
#include "model/gather.h"
#include "model/scalar.h"

struct writer {
	const struct write_options *options;
	struct forest forest;
	VEC(struct node *) roots;
	struct buf text;
	struct source source;
	struct error error;
};

static void keep_row(void *context, const struct row *row)
{
	struct writer *writer = context;
	struct row kept = *row;

	/* Only YAML 1.1 has dates, so for both versions to agree a date is a string. */
	if (kept.type == TYPE_DATE)
		kept.type = TYPE_STR;
	if (scalar_check_row(&kept, !writer->options->json, &writer->error))
		forest_put(&writer->forest, &kept);
	else
		diag_report(&writer->error);
}

static bool add_document(struct writer *writer, const struct tree *tree)
{
	if (writer->options->json)
		return json_add_document(&writer->text, tree, &writer->error);
	if (writer->roots.count)
		buf_add(&writer->text, STR("---\n"));
	VEC_PUSH(writer->roots, tree->root);
	emit_document(&writer->text, tree->root, &MANNER_DEFAULT);
	return true;
}

static bool compose(struct writer *writer)
{
	const struct write_options *options = writer->options;

	if (options->comment)
		emit_comment(&writer->text, str_from(options->comment));
	for (size_t i = 0; i < writer->forest.files.count; i++) {
		const struct forest_file *file = writer->forest.files.at[i];

		for (size_t k = 0; k < file->docs.count; k++)
			if (!add_document(writer, file->docs.at[k]))
				return false;
	}
	return !options->output || options->json ||
	       confirm_data(&(struct confirmation){&yaml_format, str_from(options->output),
						   &writer->source, &writer->error},
			    buf_str(&writer->text), writer->roots.at, writer->roots.count);
}

void write_documents(const struct write_options *options, arg_list operands)
{
	struct writer writer = {.options = options};

	rows_read(operands, keep_row, &writer);
	if (!forest_finish(&writer.forest))
		diag_report(&writer.forest.error);
	rows_require_some(writer.forest.files.count);
	if (diag_status() == STATUS_FINE) {
		if (!compose(&writer))
			diag_report(&writer.error);
		else
			save_output(options->output ? options->output : "-", buf_str(&writer.text));
	}
	forest_free(&writer.forest);
	free(writer.roots.at);
	buf_free(&writer.text);
	source_free(&writer.source);
}
