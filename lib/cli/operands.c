#include "cli/operands.h"

static bool letters_take_next(const struct option_spec *options, const char *letters)
{
	for (; *letters; letters++)
		for (const struct option_spec *spec = options; spec->name; spec++)
			if (spec->letter == *letters && spec->argument)
				return letters[1] == '\0';
	return false;
}

/* A long option may be shortened. */
static bool name_takes_next(const struct option_spec *spec, const char *name)
{
	for (; spec->name; spec++)
		if (spec->argument && str_starts(str_from(spec->name), str_from(name)))
			return true;
	return false;
}

/* Whether the next word is this option's argument. The flag --in is not short for --include. */
static bool takes_next(const struct program *program, const char *word)
{
	if (word[1] != '-')
		return letters_take_next(program->options, word + 1) ||
		       letters_take_next(program->shared_options, word + 1);
	return strcmp(word, "--in") != 0 && (name_takes_next(program->options, word + 2) ||
					     name_takes_next(program->shared_options, word + 2));
}

static const struct option_spec *find_option(const struct option_spec *spec, const char *name)
{
	while (spec->name && strcmp(spec->name, name) != 0)
		spec++;
	return spec->name ? spec : NULL;
}

/* Where the program has a --null of its own, the one for a list of files needs another name. */
static void copy_file_options(struct operands *operands, const struct program *program)
{
	for (const struct option_spec *shared = program->shared_options; shared->name; shared++) {
		struct option_spec spec = *shared;

		if (strcmp(spec.name, "null") == 0 && find_option(program->options, "null")) {
			spec.letter = 0;
			spec.name = "null-names";
		}
		VEC_PUSH(operands->for_files, spec);
	}
	VEC_PUSH(operands->for_files, (struct option_spec){0});
}

/* Takes the operands out of argv, and returns how many words are left in it. */
static int take_operands(struct operands *operands, const struct program *program, int argc,
			 char **argv, size_t (*argument_count)(const char *operand))
{
	bool has_options = true;
	int kept = 1;

	for (int at = 1; at < argc;) {
		const char *word = argv[at];
		bool is_in = !operands->has_in && strcmp(word, "--in") == 0;

		if (has_options && strcmp(word, "--") == 0) {
			has_options = false;
			at++;
		} else if (is_in || (has_options && word[0] == '-' && word[1])) {
			operands->has_in |= is_in;
			argv[kept++] = argv[at++];
			if (at < argc && takes_next(program, word))
				argv[kept++] = argv[at++];
		} else if (operands->has_in) {
			VEC_PUSH(operands->files, argv[at++]);
		} else {
			for (size_t left = 1 + (argument_count ? argument_count(word) : 0);
			     left && at < argc; left--)
				VEC_PUSH(operands->own, argv[at++]);
		}
	}
	return kept;
}

void operands_parse(struct operands *operands, const struct program *program, int argc, char **argv,
		    size_t (*argument_count)(const char *operand))
{
	struct program adapted = *program;

	*operands = (struct operands){program};
	copy_file_options(operands, program);
	adapted.shared_options = operands->for_files.at;
	options_parse(&adapted, take_operands(operands, &adapted, argc, argv, argument_count),
		      argv);
}

static bool is_given(const struct option_spec *spec)
{
	return spec->flag ? *spec->flag : spec->text ? *spec->text != NULL : spec->list->count > 0;
}

/* The others choose among files, and standard input is only one. */
static bool applies_to_stdin(const struct option_spec *spec)
{
	return strcmp(spec->name, "format") == 0 || strcmp(spec->name, "jobs") == 0;
}

void operands_check_in(const struct operands *operands)
{
	const struct option_spec *options = operands->for_files.at;

	for (const struct option_spec *spec = options; spec->name && !operands->has_in; spec++)
		if (is_given(spec) && !applies_to_stdin(spec))
			options_refuse("--%s needs --in", spec->name);
	if (operands->has_in && operands->files.count == 0 &&
	    !is_given(find_option(options, "git")) && !is_given(find_option(options, "files-from")))
		options_refuse("--in needs a file or directory");
}

const char *operands_only_input(const struct operands *operands)
{
	if (!operands->has_in)
		return "-";
	return operands->files.count == 1 &&
			       !is_given(find_option(operands->for_files.at, "files-from"))
		       ? operands->files.at[0]
		       : NULL;
}

void operands_free(struct operands *operands)
{
	free(operands->own.at);
	free(operands->files.at);
	free(operands->for_files.at);
}
