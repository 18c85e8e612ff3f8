#include "query/parse_script.h"

#include "base/nearest_word.h"
#include "base/utf8.h"
#include "query/destination.h"
#include "query/edit_verbs.h"
#include "query/prefilter.h"
#include "query/typed_value.h"

static const char *usage_of(enum edit_verb verb)
{
	return edit_verbs[verb].arguments;
}

/* Without what follows a colon. -1 if there is no such verb. */
static int verb_of(struct str word)
{
	struct str name = str_cut(&word, ':');

	for (int verb = 0; verb < VERB_COUNT; verb++)
		if (str_is(name, edit_verbs[verb].name))
			return verb;
	return -1;
}

size_t script_argument_count(const char *word)
{
	int verb = verb_of(str_from(word));

	return verb < 0 ? 0 : str_count(str_from(usage_of((enum edit_verb)verb)), ' ') + 1;
}

/* What other tools call the edits. */
static const char *const foreign_verbs[][2] = {
	{"del", "delete"}, {"rm", "delete"}, {"remove", "delete"}, {"unset", "delete"},
	{"mv", "move"},    {"cp", "copy"},   {"replace", "sub"},   {"push", "append"},
};

static bool refuse_word(struct str word, struct error *error)
{
	struct nearest nearest = {.word = word};

	for (size_t i = 0; i < VERB_COUNT; i++)
		nearest_offer(&nearest, str_from(edit_verbs[i].name));
	for (size_t i = 0; i < COUNT_OF(foreign_verbs); i++)
		if (str_is(word, foreign_verbs[i][0]))
			nearest.best = str_from(foreign_verbs[i][1]);
	error_format(error, STR_NONE, 0, "unknown edit '%.*s'", STR_ARG(word));
	nearest_add_hint(&nearest, &error->message);
	if (str_has(word, '=') || str_has(word, '('))
		buf_add_cstr(&error->message, "; edits are words, as in: set .a.b 1 delete .c");
	else if (str_starts(word, STR("/")) && !format_of_name(word))
		buf_add_cstr(&error->message, "; each pattern needs an edit of its own, and files "
					      "come after --in");
	else if (str_has(word, '.') || str_has(word, '/'))
		buf_add_cstr(&error->message, "; files come after --in");
	return false;
}

static bool has_equals_after_tests(struct str word)
{
	while (word.len && !char_in(word.ptr[word.len - 1], "=]"))
		word.len--;
	return str_ends(word, STR("="));
}

/* `word` is the last argument that it has. An empty shell variable without quotes is none. */
static bool refuse_short_edit(const char *name, struct str word, bool is_before_in,
			      struct error *error)
{
	enum edit_verb verb = (enum edit_verb)verb_of(str_from(name));

	error_format(error, STR_NONE, 0, "%s needs %s%s", name, usage_of(verb),
		     is_before_in ? " before --in" : "");
	if (verb == VERB_SUB ? str_starts(word, STR("s/")) && str_count(word, '/') >= 3
			     : has_equals_after_tests(word))
		buf_printf(&error->message, ", as arguments of their own, not as '%.*s'",
			   STR_ARG(word));
	else if (is_before_in)
		buf_add_cstr(&error->message, "; write an empty one as ''");
	return false;
}

static bool claim_stdin(struct edit_script *script, const char *name, struct error *error)
{
	if (strcmp(name, "-") != 0 && strcmp(name, "/dev/stdin") != 0)
		return true;
	if (script->stdin_is_taken)
		return FAIL(error, STR_NONE, 0, "standard input can be read only once");
	script->stdin_is_taken = true;
	return true;
}

/* A byte order mark says how the file was saved, and is no part of its text. */
static bool read_value_file(struct edit_script *script, struct edit_command *command,
			    struct error *error)
{
	struct str name = command->text;
	struct file file = {0};
	bool ok = claim_stdin(script, name.ptr, error) && file_read(&file, name.ptr, error);
	struct str text = buf_str(&file.text);

	if (ok && str_has(text, '\0'))
		ok = FAIL(error, name, 0, "a binary file cannot be a value; encode it first");
	else if (ok && text.len == 0 && !S_ISREG(file.status.st_mode))
		ok = FAIL(error, name, 0, "no input; write an empty value as ''");
	ok = ok && file_check_utf8(text, name, error);
	if (ok)
		command->value = typed_value_by_suffix(&script->arena, command->name,
						       utf8_skip_bom(text), error);
	buf_free(&file.text);
	return ok;
}

/* What follows the colon in set:str, set:yaml and set:file. */
static bool read_suffix(struct edit_script *script, struct edit_command *command,
			struct error *error)
{
	struct str suffix = command->name;

	str_cut(&suffix, ':');
	command->has_suffix = str_has(command->name, ':');
	if (!command->has_suffix)
		return true;
	if (str_is(suffix, "file") && edit_has(command, TAKES_VALUE))
		return read_value_file(script, command, error);
	if (str_is(suffix, "str")
		    ? !str_has(str_from(usage_of(command->verb)), ' ')
		    : !str_is(suffix, "yaml") || !edit_has(command, TAKES_VALUE | COMPUTES_VALUE))
		return FAIL(
			error, STR_NONE, 0,
			"unknown edit '%.*s'; only those with a VALUE take :str, :yaml or :file",
			STR_ARG(command->name));
	if (!edit_has(command, TAKES_VALUE))
		return true;
	command->value = typed_value_by_suffix(&script->arena, command->name, command->text, error);
	return command->value != NULL;
}

static bool is_star(const struct selector_step *step)
{
	return !step->test && !step_is_plain(step);
}

static bool has_star(const struct selector *selector)
{
	for (size_t i = 0; i < selector->steps.count; i++)
		if (is_star(&selector->steps.at[i]))
			return true;
	return false;
}

static bool read_pattern(struct edit_command *command, struct str pattern, struct error *error)
{
	if (!selector_parse(&command->selector, pattern, error))
		return false;
	command->has_star = has_star(&command->selector);
	command->needed_steps = edit_has(command, MAKES_KEYS)
					? places_needed_steps(&command->selector)
					: command->selector.steps.count;
	if (command->verb == VERB_DEFAULT && command->needed_steps == command->selector.steps.count)
		return FAIL(error, STR_NONE, 0,
			    "default can add nothing at '%.*s': it must end in a plain key, and "
			    "not right after **",
			    STR_ARG(pattern));
	return true;
}

static bool parse_second(struct edit_script *script, struct edit_command *command,
			 const char *prefix, struct str text, const char *suffix,
			 struct error *error)
{
	struct buf pattern = {0};

	buf_printf(&pattern, "%s%s%s", prefix, text.ptr, suffix);
	text = arena_take(&script->arena, &pattern);
	return selector_parse(&command->second, text, error);
}

/* As with --where, a sibling's test needs no brackets. */
static bool read_second_pattern(struct edit_script *script, struct edit_command *command,
				struct error *error)
{
	struct str text = command->text;

	if (command->verb != VERB_SORT_BY && str_has(text, '=') && !str_has(text, '[') &&
	    !char_in(text.ptr[0], "/\"~"))
		return parse_second(script, command, "/[", text, "]", error);
	return parse_second(script, command, char_in(str_at(text, 0), "/.") ? "" : "/", text, "",
			    error);
}

/* Where FROM and TO start alike, a star in that part stands for the same key in both. */
static void bind_stars(struct edit_command *command)
{
	const struct selector_step *from = command->selector.steps.at;
	const struct selector_step *to = command->second.steps.at;
	size_t count = command->selector.steps.count;
	size_t bound = 0;

	for (size_t i = 0; i < count && i < command->second.steps.count &&
			   from[i].kind == to[i].kind && str_equal(from[i].text, to[i].text);
	     i++)
		bound = is_star(&from[i]) ? i + 1 : bound;
	for (size_t i = bound; i < count; i++)
		if (from[i].kind == STEP_ANY_DEPTH)
			return;
	command->is_relative = bound > 0;
	command->first_step = bound;
	command->levels_up = count - bound;
}

static bool read_target(struct edit_script *script, struct edit_command *command,
			struct error *error)
{
	struct str text = command->text;

	for (; str_starts(text, STR("../")) || str_is(text, ".."); command->levels_up++)
		text = str_skip(text, text.len > 2 ? 3 : 2);
	command->is_relative = command->levels_up > 0;
	if (str_starts(text, STR("./")) || str_contains(text, STR("/../")) ||
	    str_ends(text, STR("/..")))
		return FAIL(error, STR_NONE, 0,
			    "'%.*s' must be a path from the root, or have all its ../ at the start",
			    STR_ARG(command->text));
	if (!parse_second(script, command,
			  !command->is_relative ? ""
			  : text.len            ? "/"
						: ".",
			  text, "", error))
		return false;
	if (!command->is_relative)
		bind_stars(command);
	command->has_star |= has_star(&command->second);
	return true;
}

static bool read_arguments(struct edit_script *script, struct edit_command *command,
			   struct error *error)
{
	if (edit_has(command, TAKES_PATH))
		return read_second_pattern(script, command, error);
	if (edit_has(command, TAKES_TARGET))
		return read_target(script, command, error);
	return command->verb != VERB_SUB ||
	       substitution_compile(&command->substitution, command->text, command->last_argument,
				    error);
}

/* `words` are the verb and its arguments. */
static bool read_command(struct edit_script *script, const char *const *words, size_t count,
			 struct error *error)
{
	struct edit_command *command;

	for (size_t i = 1; i < count; i++)
		if (utf8_valid_length(str_from(words[i])) < strlen(words[i]))
			return FAIL(error, STR_NONE, 0, "'%s' is not UTF-8", words[i]);
	VEC_PUSH(script->commands, (struct edit_command){.name = str_from(words[0])});
	command = &script->commands.at[script->commands.count - 1];
	command->verb = (enum edit_verb)verb_of(command->name);
	command->kind = &edit_verbs[command->verb];
	command->text = count > 2 ? str_from(words[2]) : STR_NONE;
	command->last_argument = count > 2 ? str_from(words[count - 1]) : STR_NONE;
	return read_pattern(command, str_from(words[1]), error) &&
	       read_suffix(script, command, error) && read_arguments(script, command, error);
}

static bool read_from_file(struct edit_script *script, struct error *error)
{
	bool has_copy = false;

	for (size_t i = 0; i < script->commands.count; i++) {
		if (script->commands.at[i].verb == VERB_MOVE)
			return FAIL(error, STR_NONE, 0,
				    "move does not change the file of --from; copy the value, and "
				    "then delete it there");
		has_copy |= script->commands.at[i].verb == VERB_COPY;
	}
	if (!has_copy)
		return FAIL(error, STR_NONE, 0, "--from needs a copy");
	if (!claim_stdin(script, script->from_name, error) ||
	    !copy_file_read(&script->from, script->from_name, &script->arena, error))
		return false;
	for (size_t i = 0; i < script->commands.count; i++) {
		struct edit_command *command = &script->commands.at[i];

		if (command->verb == VERB_COPY &&
		    !copy_sources_find(&command->sources, &script->from, &command->selector,
				       &script->where, error))
			return false;
	}
	return true;
}

bool script_parse(struct edit_script *script, arg_list words, struct error *error)
{
	for (size_t at = 0, count; at < words.count; at += count) {
		const char *word = words.at[at];

		count = script_argument_count(word) + 1;
		if (count == 1 && at && strcmp(words.at[at - 1], "--in") == 0)
			return refuse_short_edit(
				script->commands.at[script->commands.count - 1].name.ptr,
				str_from(words.at[at - 2]), true, error);
		if (count == 1)
			return refuse_word(str_from(word), error);
		if (at + count > words.count)
			return refuse_short_edit(word, str_from(words.at[words.count - 1]), false,
						 error);
		if (!read_command(script, words.at + at, count, error))
			return false;
	}
	return !script->from_name || read_from_file(script, error);
}

bool script_may_match(const struct edit_script *script, struct str text)
{
	for (size_t i = 0; i < script->commands.count; i++) {
		const struct edit_command *command = &script->commands.at[i];

		if ((script->from_name && command->verb == VERB_COPY) ||
		    prefilter_may_match(text, &command->selector, command->needed_steps))
			return prefilter_may_pass(text, &script->where);
	}
	return false;
}

void script_free(struct edit_script *script)
{
	for (size_t i = 0; i < script->commands.count; i++) {
		selector_free(&script->commands.at[i].selector);
		selector_free(&script->commands.at[i].second);
		substitution_free(&script->commands.at[i].substitution);
	}
	free(script->commands.at);
	copy_file_free(&script->from);
	tests_free(&script->where);
	arena_free(&script->arena);
}
