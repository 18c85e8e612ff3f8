#include "cmd/tsv2yaml.h"

#include "cli/input.h"
#include "cli/save.h"
#include "cli/stdout.h"
#include "edit/serialize.h"
#include "model/flatten.h"

enum { WIDEST_INDENT = 16 };

static const struct format *choose_format(const struct tsv2yaml_options *given)
{
	const struct format *asked = given->json ? &json_format : given->toml ? &toml_format : NULL;
	const struct format *named = given->output ? format_of_name(str_from(given->output)) : NULL;

	if (given->json && given->toml)
		options_refuse("give --json or --toml, not both");
	if (!named)
		return asked ? asked : &yaml_format;
	if (named->front)
		options_refuse("%s is %s; tsvpatch can edit its front matter", given->output,
			       named->name);
	if (asked && !format_same_syntax(asked, named))
		options_refuse("the name %s says %s, but the options say %s", given->output,
			       named->name, asked->name);
	return named;
}

static size_t choose_indent(const struct tsv2yaml_options *given, const struct format *format)
{
	uint32_t indent = 0;

	if (!given->indent)
		return 0;
	if (!str_to_u32(str_from(given->indent), &indent) || indent > WIDEST_INDENT)
		options_refuse("--indent takes a number from 0 to %d", WIDEST_INDENT);
	if (format->one_line && indent)
		options_refuse("%s has one document a line, so it takes no --indent",
			       given->output);
	if (!format->one_line && !format->takes_indent)
		options_refuse("--indent is for JSON; add --json");
	return indent;
}

/* A wrong command line ends the program. */
static struct serialize_options choose(const struct tsv2yaml_options *given)
{
	struct serialize_options options = {.format = choose_format(given)};
	bool has_file = given->output && strcmp(given->output, "-") != 0;

	options.target.name = has_file ? str_from(given->output) : STR_NONE;
	options.write_early = has_file ? NULL : stdout_write;
	options.target.indent = choose_indent(given, options.format);
	options.heading = given->comment ? str_from(given->comment) : STR_NONE;
	if (given->comment && options.format->comments_are_foreign)
		options_refuse("%s has no comments", options.format->name);
	if (!scalar_parse_version(given->version, &options.version))
		options_refuse("--yaml takes " YAML_VERSION_NAMES);
	return options;
}

static void put_row(void *serializer, const struct row *row)
{
	struct error error = {0};

	if (!serialize_put(serializer, row, &error))
		diag_report(&error);
}

static void put_config(void *serializer, const struct config *config)
{
	if (!serialize_put_source(serializer, config->source, config->name))
		flatten_all(
			&(struct flattening){config->source, config->name, put_row, serializer});
}

static bool is_an_input(const struct document_set *documents, const char *name)
{
	struct stat output;
	struct stat input;

	if (stat(name, &output) != 0 || !S_ISREG(output.st_mode))
		return false;
	for (size_t i = 0; i < documents->files.count; i++)
		if (stat(documents->files.at[i]->name.ptr, &input) == 0 &&
		    file_is_same(&input, &output))
			return true;
	return false;
}

static void refuse_to_drop_comments(void *unused, const struct config *config)
{
	(void)unused;
	if (config->source->comments.count)
		diag_trouble(config->name, 0,
			     "writing it anew would drop its comments; edit it with tsvpatch or "
			     "tsvedit, or pipe it from conf2tsv --comments");
}

/* Whoever writes a file over itself most likely means to edit it. */
static void check_output(const struct serializer *serializer)
{
	const char *name = serializer->options->target.name.ptr;

	if (!serializer->has_comments && !serializer->options->heading.len &&
	    is_an_input(&serializer->documents, name))
		input_read_operand(&(struct input){.config_in_order = refuse_to_drop_comments,
						   .wants_spans = true,
						   .ignores_options = true},
				   name);
}

/* Programs that share stdout must not come between the documents. */
static void finish(struct serializer *serializer, const char *output)
{
	bool is_in_pieces = serializer->options->write_early;
	struct error error = {0};

	if (is_in_pieces)
		stdout_hold();
	if (serialize_finish(serializer, &error))
		save_output(output, buf_str(&serializer->text));
	else
		diag_report(&error);
	if (is_in_pieces)
		stdout_release();
}

void tsv2yaml_run(const struct tsv2yaml_options *options, arg_list operands)
{
	struct serialize_options chosen = choose(options);
	struct serializer serializer = {&chosen};
	struct input input = {&serializer, .row = put_row};

	/* Of several operands, one may hold rows that edit another. */
	if (operands.count <= 1 && !input_has_file_list())
		input.config_in_order = put_config;
	input_read(&input, operands);
	input_require_some(serializer.documents.files.count);
	if (diag_status() == STATUS_FINE)
		check_output(&serializer);
	if (diag_status() == STATUS_FINE)
		finish(&serializer, options->output ? options->output : "-");
	serialize_free(&serializer);
}
