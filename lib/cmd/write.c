#include "cmd/write.h"

#include "cmd/input.h"
#include "cmd/out.h"
#include "cmd/save.h"
#include "edit/compose.h"

enum { WIDEST_INDENT = 16 };

static const struct format *choose_format(const struct write_options *given)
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
	if (asked && asked->parse != named->parse)
		options_refuse("the name %s says %s, but the options say %s", given->output,
			       named->name, asked->name);
	return named;
}

static size_t choose_indent(const struct write_options *given, const struct format *format)
{
	uint32_t indent = 0;

	if (!given->indent)
		return 0;
	if (!str_to_u32(str_from(given->indent), &indent) || indent > WIDEST_INDENT)
		options_refuse("--indent takes a number from 0 to %d", WIDEST_INDENT);
	if (format == &json_lines_format && indent)
		options_refuse("%s has one document a line, so it takes no --indent",
			       given->output);
	if (format != &json_lines_format && format != &json_format)
		options_refuse("--indent is for JSON; add --json");
	return indent;
}

/* A wrong command line ends the program. */
static struct compose_options choose(const struct write_options *given)
{
	struct compose_options options = {.format = choose_format(given)};
	bool has_file = given->output && strcmp(given->output, "-") != 0;

	options.spelling.name = has_file ? str_from(given->output) : STR_NONE;
	options.write_early = has_file ? NULL : out_write;
	options.spelling.indent = choose_indent(given, options.format);
	options.heading = given->comment ? str_from(given->comment) : STR_NONE;
	if (given->comment && options.format->comments_are_foreign)
		options_refuse("%s has no comments", options.format->name);
	if (!scalar_parse_version(given->version, &options.version))
		options_refuse("--yaml takes 1.1 or 1.2");
	return options;
}

static void put_row(void *composition, const struct row *row)
{
	struct error error = {0};

	if (!compose_put(composition, row, &error))
		diag_report(&error);
}

/* Programs that share stdout must not come between the documents. */
static void finish(struct composition *composition, const char *output)
{
	bool is_in_pieces = composition->options->write_early;
	struct error error = {0};

	if (is_in_pieces)
		out_hold();
	if (compose_finish(composition, &error))
		save_output(output, buf_str(&composition->text));
	else
		diag_report(&error);
	if (is_in_pieces)
		out_release();
}

void write_documents(const struct write_options *options, arg_list operands)
{
	struct compose_options chosen = choose(options);
	struct composition composition = {&chosen};

	rows_read(operands, put_row, &composition);
	rows_require_some(composition.forest.files.count);
	if (diag_status() == STATUS_FINE)
		finish(&composition, options->output ? options->output : "-");
	compose_free(&composition);
}
