#include "query/edit_script.h"

#include "base/nearest_word.h"
#include "base/utf8.h"
#include "query/destination.h"
#include "query/prefilter.h"
#include "query/typed_value.h"

static const char *const verb_names[] = {"set",    "put",    "default", "append", "insert",
					 "delete", "rename", "comment", "sub",    NULL};

static const char *usage_of(enum edit_verb verb)
{
	static const char *const usages[] = {
		[VERB_DELETE] = "PATTERN",
		[VERB_RENAME] = "PATTERN KEY",
		[VERB_COMMENT] = "PATTERN TEXT",
		[VERB_SUB] = "PATTERN REGEX REPLACEMENT",
	};

	return verb <= VERB_INSERT ? "PATTERN VALUE" : usages[verb];
}

/* Without what follows a colon. -1 if there is no such verb. */
static int verb_of(struct str word)
{
	return str_lookup(str_cut(&word, ':'), verb_names);
}

size_t script_argument_count(const char *word)
{
	int verb = verb_of(str_from(word));

	return verb < 0 ? 0 : str_count(str_from(usage_of((enum edit_verb)verb)), ' ') + 1;
}

static bool refuse_word(struct str word, struct error *error)
{
	struct nearest nearest = {.word = word};

	for (size_t i = 0; verb_names[i]; i++)
		nearest_offer(&nearest, str_from(verb_names[i]));
	error_format(error, STR_NONE, 0, "unknown edit '%.*s'", STR_ARG(word));
	nearest_add_hint(&nearest, &error->message);
	if (str_has(word, '.') || str_has(word, '/'))
		buf_add_cstr(&error->message, "; files come after --in");
	return false;
}

/* `word` is the last argument that it has. An empty shell variable without quotes is none. */
static bool refuse_short_edit(const char *name, struct str word, bool is_before_in,
			      struct error *error)
{
	enum edit_verb verb = (enum edit_verb)verb_of(str_from(name));

	error_format(error, STR_NONE, 0, "%s needs %s%s", name, usage_of(verb),
		     is_before_in ? " before --in" : "");
	if (verb == VERB_SUB ? str_starts(word, STR("s/")) && str_count(word, '/') >= 3
			     : str_has(word, '=') && !str_ends(word, STR("]")))
		buf_printf(&error->message, ", as arguments of their own, not as '%.*s'",
			   STR_ARG(word));
	else if (is_before_in)
		buf_add_cstr(&error->message, "; write an empty one as ''");
	return false;
}

/* What follows the colon in set:str and set:yaml. */
static bool read_suffix(struct edit_script *script, struct edit_command *command,
			struct error *error)
{
	bool makes_values = command->verb <= VERB_INSERT || command->verb == VERB_SUB;
	struct str suffix = command->name;

	str_cut(&suffix, ':');
	command->has_suffix = str_has(command->name, ':');
	if (!command->has_suffix)
		return true;
	if (str_is(suffix, "str") ? command->verb == VERB_DELETE
				  : !str_is(suffix, "yaml") || !makes_values)
		return FAIL(error, STR_NONE, 0,
			    "unknown edit '%.*s'; only those with a VALUE take :str or :yaml",
			    STR_ARG(command->name));
	if (command->verb > VERB_INSERT)
		return true;
	command->value = typed_value_by_suffix(&script->arena, command->name, command->text, error);
	return command->value != NULL;
}

static bool has_star(const struct selector *selector)
{
	for (size_t i = 0; i < selector->steps.count; i++)
		if (!selector->steps.at[i].test && !step_is_plain(&selector->steps.at[i]))
			return true;
	return false;
}

static bool read_pattern(struct edit_command *command, struct str pattern, struct error *error)
{
	bool adds = command->verb == VERB_PUT || command->verb == VERB_DEFAULT;

	if (!selector_parse(&command->selector, pattern, error))
		return false;
	command->has_star = has_star(&command->selector);
	command->needed_steps =
		adds ? places_needed_steps(&command->selector) : command->selector.steps.count;
	if (command->verb == VERB_DEFAULT && command->needed_steps == command->selector.steps.count)
		return FAIL(error, STR_NONE, 0,
			    "default can add nothing at '%.*s': it must end in a plain key, and "
			    "not right after **",
			    STR_ARG(pattern));
	return true;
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
	command->text = count > 2 ? str_from(words[2]) : STR_NONE;
	command->last_argument = count > 2 ? str_from(words[count - 1]) : STR_NONE;
	return read_pattern(command, str_from(words[1]), error) &&
	       read_suffix(script, command, error) &&
	       (command->verb != VERB_SUB ||
		substitution_compile(&command->substitution, command->text, str_from(words[3]),
				     error));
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
	return true;
}

bool script_may_match(const struct edit_script *script, struct str text)
{
	for (size_t i = 0; i < script->commands.count; i++) {
		const struct edit_command *command = &script->commands.at[i];

		if (prefilter_may_match(text, &command->selector, command->needed_steps))
			return prefilter_may_pass(text, &script->where);
	}
	return false;
}

void script_free(struct edit_script *script)
{
	for (size_t i = 0; i < script->commands.count; i++) {
		selector_free(&script->commands.at[i].selector);
		substitution_free(&script->commands.at[i].substitution);
	}
	free(script->commands.at);
	tests_free(&script->where);
	arena_free(&script->arena);
}
