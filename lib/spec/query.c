#include "spec/query.h"

#include "base/nearest.h"
#include "cmd/arguments.h"
#include "cmd/input.h"
#include "cmd/out.h"
#include "model/gather.h"
#include "row/pattern.h"
#include "spec/describe.h"
#include "spec/export.h"
#include "spec/options.h"
#include "spec/spec.h"

struct query {
	struct spec spec;
	struct forest forest;
	struct regex *match;
	arg_list arguments;
	struct buf answer; /* printed only if all of it is right */
	struct buf text;
};

#define FINDING(...) (diag_note(STR_NONE, 0, __VA_ARGS__), diag_raise(STATUS_FINDINGS))

static struct param *find_folded(const struct spec *spec, struct str name)
{
	struct param *found = NULL;

	for (size_t i = 0; i < spec->params.count; i++) {
		if (!str_equal_folded(spec->params.at[i]->name, name))
			continue;
		if (found)
			return NULL;
		found = spec->params.at[i];
	}
	return found;
}

static struct param *find_by_wildcard(struct query *query, struct str name)
{
	buf_set(&query->text, STR("/"));
	buf_add(&query->text, name);
	for (size_t i = 0; i < query->spec.params.count; i++) {
		struct param *param = query->spec.params.at[i];

		if (param->has_wildcard && pattern_matches(param->path, buf_str(&query->text))) {
			struct param *instance = ARENA_NEW(&query->spec.arena, struct param);

			*instance = *param;
			instance->name = name;
			return instance;
		}
	}
	return NULL;
}

static struct param *find_param(struct query *query, struct str name, bool any_case)
{
	struct param *param = table_find(&query->spec.by_name, name);
	struct nearest nearest = {.word = name};

	if (param || (any_case && (param = find_folded(&query->spec, name))) ||
	    (param = find_by_wildcard(query, name)))
		return param;
	for (size_t i = 0; i < query->spec.params.count; i++)
		nearest_offer(&nearest, query->spec.params.at[i]->name);
	query->text.len = 0;
	nearest_add_hint(&nearest, &query->text);
	FINDING("unknown key '%.*s'%s", STR_ARG(name), buf_cstr(&query->text));
	return NULL;
}

static struct param *named_param(struct query *query)
{
	return find_param(query, str_from(query->arguments.at[0]), false);
}

static void add_line(struct query *query, struct str line)
{
	buf_add(&query->answer, line);
	buf_add_char(&query->answer, '\n');
}

static struct str text_of(struct query *query, const struct node *value)
{
	query->text.len = 0;
	param_add_text(&query->text, value);
	return buf_str(&query->text);
}

static void answer_keys(struct query *query)
{
	static const char *const sections[] = {"arguments", "envs", NULL};
	int section =
		query->arguments.count ? str_lookup(str_from(query->arguments.at[0]), sections) : 0;

	if (section < 0)
		options_refuse("keys takes arguments or envs, not '%s'", query->arguments.at[0]);
	for (size_t i = 0; i < query->spec.params.count; i++)
		if (query->arguments.count == 0 || query->spec.params.at[i]->is_env == section)
			add_line(query, query->spec.params.at[i]->name);
}

static void answer_options(struct query *query)
{
	const struct param *param = named_param(query);
	struct error error = {0};

	FOR_CHILDREN (option, param ? param->options : NULL) {
		struct str text = text_of(query, option);

		if (!query->match || regex_search(query->match, text, &error) == REGEX_MATCH)
			add_line(query, text);
		if (error_is_set(&error))
			diag_die_of(&error);
	}
	if (param && query->answer.len == 0)
		FINDING("%.*s has no options%s", STR_ARG(param->name),
			param->options ? " that match" : "");
}

static void answer_default(struct query *query)
{
	const struct param *param = named_param(query);

	if (param && param->fallback)
		add_line(query, text_of(query, param->fallback));
	else if (param)
		FINDING("%.*s has no default", STR_ARG(param->name));
}

static void answer_type(struct query *query)
{
	const struct param *param = named_param(query);

	if (param)
		add_line(query, str_from(param_type_names[param->type]));
}

static void answer_describe(struct query *query)
{
	struct param *param = query->arguments.count ? named_param(query) : NULL;

	if (param)
		describe_params(&param, 1);
	else if (query->arguments.count == 0)
		describe_params(query->spec.params.at, query->spec.params.count);
}

/* NULL, with the finding reported, if the parameter does not take the text. */
static const struct node *accept(struct query *query, const struct param *param, struct str text)
{
	struct node *value = param_parse(param, text, &query->spec.arena);

	query->text.len = 0;
	if (!param_check(param, value, READ_TYPED, &query->spec.arena, &query->text))
		return value;
	FINDING("%.*s: %s", STR_ARG(param->name), buf_cstr(&query->text));
	return NULL;
}

static void answer_check(struct query *query)
{
	for (size_t i = 0; i < query->arguments.count; i++) {
		struct str text = str_from(query->arguments.at[i]);
		const struct param *param;
		const struct node *value;

		if (!str_has(text, '='))
			options_refuse("check takes KEY=VALUE, not '%s'", text.ptr);
		param = find_param(query, str_cut(&text, '='), true);
		value = param ? accept(query, param, text) : NULL;
		if (!value)
			continue;
		buf_add(&query->answer, param->name);
		buf_add_char(&query->answer, '=');
		add_line(query, text_of(query, value));
	}
}

static void export(struct query *query, const struct param *param, const struct node *value,
		   void (*add)(struct buf *out, struct str name, struct str value))
{
	struct str text = text_of(query, value);

	if (str_has(text, '\0'))
		diag_trouble(query->spec.file, value->line,
			     "%.*s holds a NUL, which no variable can", STR_ARG(param->name));
	add(&query->answer, param->name, text);
}

static void answer_env(struct query *query)
{
	for (size_t i = 0; i < query->spec.params.count; i++) {
		const struct param *param = query->spec.params.at[i];
		const char *given = param->is_env ? getenv(param->name.ptr) : NULL;
		const struct node *value =
			given ? accept(query, param, str_from(given)) : param->fallback;

		if (param->is_env && value)
			export(query, param, value, export_for_shell);
		else if (param->is_env && !given && param->required)
			FINDING("%.*s: required, but not set", STR_ARG(param->name));
	}
}

static void answer_make(struct query *query)
{
	for (size_t i = 0; i < query->spec.params.count; i++) {
		const struct param *param = query->spec.params.at[i];

		if (!param->fallback || param->has_wildcard)
			continue;
		if (export_is_make_name(param->name))
			export(query, param, param->fallback, export_for_make);
		else
			diag_note(query->spec.file, param->fallback->line,
				  "'%.*s' cannot name a Make variable, and is left out",
				  STR_ARG(param->name));
	}
}

static const struct command {
	const char *name, *usage;
	size_t least, most;
	void (*answer)(struct query *query);
} commands[] = {
	{"keys", "[arguments|envs]", 0, 1, answer_keys},
	{"options", "KEY", 1, 1, answer_options},
	{"default", "KEY", 1, 1, answer_default},
	{"type", "KEY", 1, 1, answer_type},
	{"describe", "[KEY]", 0, 1, answer_describe},
	{"check", "KEY=VALUE...", 1, SIZE_MAX, answer_check},
	{"env", "no argument", 0, 0, answer_env},
	{"make", "no argument", 0, 0, answer_make},
};

static const struct command *find_command(arg_list operands)
{
	if (operands.count == 0)
		options_refuse("give a command");
	for (const struct command *command = commands; command < commands + COUNT_OF(commands);
	     command++) {
		if (strcmp(command->name, operands.at[0]) != 0)
			continue;
		if (operands.count - 1 < command->least || operands.count - 1 > command->most)
			options_refuse("%s takes %s", command->name, command->usage);
		return command;
	}
	options_refuse("unknown command '%s'", operands.at[0]);
}

static void read_spec_rows(struct query *query)
{
	const struct forest *forest = &query->forest;
	struct error error = {0};

	rows_require_some(rows_read_file("-", forest_put, &query->forest));
	if (!forest_finish(&query->forest))
		diag_report(&query->forest.error);
	if (diag_status() != STATUS_FINE)
		return;
	if (forest->files.count != 1 || forest->files.at[0]->docs.count != 1)
		diag_trouble(STR_NONE, 0, "the rows must be those of one document, the spec");
	else if (!spec_read(&query->spec, forest->files.at[0]->docs.at[0], &error))
		diag_report(&error);
}

void query_run(const struct query_options *options, arg_list operands)
{
	const struct command *command = find_command(operands);
	struct query query = {.arguments = {.at = operands.at + 1, .count = operands.count - 1}};
	struct error error = {0};

	if (options->match && command->answer != answer_options)
		options_refuse("--match goes with the command options");
	query.match = options->match ? regex_from_argument(options->match) : NULL;
	if (!options->spec)
		read_spec_rows(&query);
	else if (!spec_read_file(&query.spec, options->spec, &error))
		diag_report(&error);
	if (diag_status() == STATUS_FINE)
		command->answer(&query);
	if (diag_status() == STATUS_FINE)
		out_write(buf_str(&query.answer));
	regex_free(query.match);
	spec_free(&query.spec);
	forest_free(&query.forest);
	buf_free(&query.answer);
	buf_free(&query.text);
}
