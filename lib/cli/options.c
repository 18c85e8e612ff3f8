#include "cli/options.h"

#include <getopt.h>
#include <signal.h>

#include "cli/stdout.h"

/* What getopt_long returns for the option at index 0 of a table, when it has no letter. */
enum { FIRST_LONG = 256, HELP_COLUMN = 28 };

static bool wants_help, wants_version;

static const struct option_spec common[] = {
	{'h', "help", NULL, "show this help", .flag = &wants_help},
	{0, "version", NULL, "show the version", .flag = &wants_version},
	{0},
};

/* The program's options and the common ones, as getopt_long wants them. */
struct option_parser {
	VEC(struct option_spec) specs;
	VEC(struct option) longs;
	struct buf letters;
};

static void add_options(struct option_parser *parser, const struct option_spec *spec)
{
	for (; spec && spec->name; spec++) {
		int code = spec->letter ? spec->letter : FIRST_LONG + (int)parser->specs.count;
		int argument = spec->argument ? required_argument : no_argument;

		VEC_PUSH(parser->specs, *spec);
		VEC_PUSH(parser->longs, (struct option){spec->name, argument, NULL, code});
		if (spec->letter)
			buf_printf(&parser->letters, "%c%s", spec->letter,
				   spec->argument ? ":" : "");
	}
}

static void print_option(const struct option_spec *spec)
{
	size_t start = stdout_buffer.len;
	size_t width;

	if (spec->letter)
		buf_printf(&stdout_buffer, "  -%c, --%s", spec->letter, spec->name);
	else
		buf_printf(&stdout_buffer, "      --%s", spec->name);
	if (spec->argument)
		buf_printf(&stdout_buffer, " %s", spec->argument);
	width = stdout_buffer.len - start;
	if (width + 2 > HELP_COLUMN) {
		buf_add_char(&stdout_buffer, '\n');
		width = 0;
	}
	buf_add_repeated(&stdout_buffer, ' ', HELP_COLUMN - width);
	buf_printf(&stdout_buffer, "%s\n", spec->help);
}

static void print_help(const struct program *program, const struct option_parser *parser)
{
	buf_printf(&stdout_buffer, "Usage: %s %s\n%s\n\nOptions:\n", program->name, program->usage,
		   program->summary);
	for (size_t i = 0; i < parser->specs.count; i++)
		print_option(&parser->specs.at[i]);
	buf_printf(&stdout_buffer, "\nExample:\n  %s\n\nSee %s(1).\n", program->example,
		   program->name);
}

static const struct option_spec *find_spec(const struct option_parser *parser, int code)
{
	for (size_t i = 0; i < parser->specs.count; i++)
		if (parser->longs.at[i].val == code)
			return &parser->specs.at[i];
	return NULL;
}

static void store(const struct option_spec *spec)
{
	if (spec->shares_list)
		VEC_PUSH(*spec->list, spec->name);
	if (spec->flag)
		*spec->flag = true;
	else if (spec->text)
		*spec->text = optarg;
	else
		VEC_PUSH(*spec->list, optarg);
}

static _Noreturn void refuse_option(const struct option_parser *parser, const char *word)
{
	const struct option_spec *spec = find_spec(parser, optopt);

	if (spec)
		options_refuse("--%s %s", spec->name,
			       spec->argument ? "needs an argument" : "takes no argument");
	if (optopt)
		options_refuse("unknown option -%c", optopt);
	options_refuse("unknown or ambiguous option %s", word);
}

static void read_options(struct option_parser *parser, int argc, char **argv)
{
	const char *letters = buf_cstr(&parser->letters);
	int code;

	opterr = 0;
	while ((code = getopt_long(argc, argv, letters, parser->longs.at, NULL)) != -1) {
		const struct option_spec *spec = find_spec(parser, code);

		if (!spec)
			refuse_option(parser, argv[optind - 1]);
		store(spec);
	}
}

arg_list options_parse(const struct program *program, int argc, char **argv)
{
	struct option_parser parser = {0};

	mem_on_exhaustion(diag_out_of_memory);
	diag_start(program->name, stdout_flush);
	diag_set_forwarding(program->forwarding);
	/* A file-size limit is then a failed write, which is reported and cleaned up after. */
	signal(SIGXFSZ, SIG_IGN);

	add_options(&parser, program->options);
	add_options(&parser, program->shared_options);
	add_options(&parser, common);
	VEC_PUSH(parser.longs, (struct option){0});
	read_options(&parser, argc, argv);
	if (wants_help)
		print_help(program, &parser);
	else if (wants_version)
		buf_printf(&stdout_buffer, "%s (conftsv) %s\n", program->name, PACKAGE_VERSION);
	free(parser.specs.at);
	free(parser.longs.at);
	buf_free(&parser.letters);
	if (wants_help || wants_version)
		exit(diag_finish());
	return (arg_list){.at = (const char **)argv + optind, .count = (size_t)(argc - optind)};
}

static bool has_long(const struct option_spec *spec, struct str word)
{
	bool has_argument = str_has(word, '=');
	struct str name = str_cut(&word, '=');

	for (; spec && spec->name; spec++)
		if (str_is(name, spec->name) && (spec->argument || !has_argument))
			return true;
	return false;
}

bool options_has_long(const struct program *program, struct str word)
{
	if (!str_starts(word, STR("--")))
		return false;
	word = str_skip(word, 2);
	return has_long(program->options, word) || has_long(program->shared_options, word) ||
	       has_long(common, word);
}

void options_refuse(const char *format, ...)
{
	static struct buf text;
	va_list args;

	va_start(args, format);
	buf_vprintf(&text, format, args);
	va_end(args);
	diag_die("%s; see '%s --help'", buf_cstr(&text), diag_program());
}
