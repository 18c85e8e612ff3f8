#include "cmd/enumq.h"

#include "base/nearest_word.h"
#include "cli/input.h"
#include "cli/pattern_arguments.h"
#include "cli/stdout.h"
#include "edit/serialize.h"
#include "format/load_tree.h"
#include "spec/list_params.h"
#include "spec/parse_setting.h"
#include "spec/shell_export.h"
#include "spec/to_json_schema.h"
#include "spec/validate_config.h"

struct query {
	struct spec spec;
	struct problems problems;
	struct regex *match;
	arg_list arguments;
	struct buf answer; /* printed only if all of it is right */
	struct buf text;
};

#define FINDING(...) (diag_note(STR_NONE, 0, __VA_ARGS__), diag_raise(STATUS_FINDINGS))

static const struct param *find_param(struct query *query, struct str name, bool any_case)
{
	const struct param *param = setting_find_param(&query->spec, name, any_case);
	struct nearest nearest = {.word = name};

	if (param)
		return param;
	for (size_t i = 0; i < query->spec.params.count; i++)
		nearest_offer(&nearest, query->spec.params.at[i]->name);
	query->text.len = 0;
	nearest_add_hint(&nearest, &query->text);
	FINDING("unknown key '%.*s'%s", STR_ARG(name), buf_cstr(&query->text));
	return NULL;
}

static const struct param *named_param(struct query *query)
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
	value_add_text(&query->text, value);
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
		list_param_types(&query->answer, param->kinds);
	buf_add_char(&query->answer, '\n');
}

static void answer_describe(struct query *query)
{
	const struct param *param = query->arguments.count ? named_param(query) : NULL;

	if (param)
		list_params(&query->answer, &param, 1);
	else if (query->arguments.count == 0)
		list_params(&query->answer, query->spec.params.at, query->spec.params.count);
}

static void report_problems(struct query *query, struct str name)
{
	for (size_t i = 0; i < query->problems.list.count; i++)
		FINDING("%.*s%s%s", STR_ARG(name), name.len ? ": " : "",
			query->problems.list.at[i].text.ptr);
	query->problems.list.count = 0;
}

/* NULL, with the finding reported, if the parameter does not take the text. */
static const struct node *accept(struct query *query, const struct param *param, struct str text)
{
	struct error error = {0};
	const struct node *value =
		setting_parse(&query->spec, param, text, &query->problems, &error);

	if (error_is_set(&error))
		diag_report(&error);
	report_problems(query, param->name);
	return value;
}

static void check_pair(struct query *query, struct tree *config, struct str pair)
{
	const struct param *param;
	const struct node *value;

	if (!str_has(pair, '='))
		options_refuse("check takes KEY=VALUE, not '%s'", pair.ptr);
	param = find_param(query, str_cut(&pair, '='), true);
	value = param ? accept(query, param, pair) : NULL;
	if (!value)
		return;
	if (!param->is_env)
		setting_store(&query->spec, config, param, value);
	buf_add(&query->answer, param->name);
	buf_add_char(&query->answer, '=');
	add_line(query, text_of(query, value));
}

/* After a bad value the spec's checks would see the default in its place, and mislead. */
static void answer_check(struct query *query)
{
	struct tree config = {0};

	for (size_t i = 0; i < query->arguments.count; i++)
		check_pair(query, &config, str_from(query->arguments.at[i]));
	if (!config.root || diag_status() != STATUS_FINE)
		return;
	spec_fill_defaults(&query->spec, &config, query->problems.arena);
	checks_run(&query->spec.checks, config.root, YAML_1_2, &query->problems);
	report_problems(query, STR_NONE);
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
			export(query, param, param->fallback,
			       param->is_env ? export_for_recipes : export_for_make);
		else
			diag_note(query->spec.file, param->fallback->line,
				  "'%.*s' cannot name a Make variable, and is left out",
				  STR_ARG(param->name));
	}
}

static void answer_schema(struct query *query)
{
	struct serialize_options as_json = {&json_format, {STR_NONE, .indent = 2}, YAML_1_2};
	struct error error = {0};
	struct tree schema;

	if (!spec_to_json_schema(&query->spec, &schema, &error) ||
	    !serialize_tree(&query->answer, &schema, &as_json, &error))
		diag_report(&error);
}

static const struct query_command {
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
	{"schema", "no argument", 0, 0, answer_schema},
};

static const struct query_command *find_command(arg_list operands)
{
	if (operands.count == 0)
		options_refuse("give a command");
	for (const struct query_command *command = commands;
	     command < commands + COUNT_OF(commands); command++) {
		if (strcmp(command->name, operands.at[0]) != 0)
			continue;
		if (operands.count - 1 < command->least || operands.count - 1 > command->most)
			options_refuse("%s takes %s", command->name, command->usage);
		return command;
	}
	options_refuse("unknown command '%s'", operands.at[0]);
}

struct spec_input {
	struct tree tree;
	size_t documents;
};

static void keep_document(void *context, struct tree *tree, struct arena *arena,
			  const struct config *config)
{
	struct spec_input *spec = context;

	(void)arena;
	(void)config;
	spec->tree = *tree;
	spec->documents++;
}

static void read_spec_from_stdin(struct query *query)
{
	struct spec_input spec = {0};
	struct input input = {&spec, .document = keep_document,
			      .keep = &query->spec.registry.arena};
	struct error error = {0};

	input_require_some(input_read_operand(&input, "-"));
	if (diag_status() != STATUS_FINE)
		return;
	if (spec.documents != 1)
		diag_trouble(STR_NONE, 0, "the input must be one document, the spec");
	else if (!spec_read(&query->spec, &spec.tree, &error))
		diag_report(&error);
}

static void read_spec_file(struct query *query, const char *name)
{
	struct error error = {0};
	struct tree tree;

	if (!load_file(&tree, &query->spec.registry.arena, name, &error) ||
	    !spec_read(&query->spec, &tree, &error))
		diag_report(&error);
}

void enumq_run(const struct enumq_options *options, arg_list operands)
{
	const struct query_command *command = find_command(operands);
	struct query query = {.arguments = {.at = operands.at + 1, .count = operands.count - 1}};

	if (options->match && command->answer != answer_options)
		options_refuse("--match goes with the command options");
	query.match = options->match ? regex_from_argument(options->match) : NULL;
	query.problems.arena = &query.spec.registry.arena;
	if (options->spec)
		read_spec_file(&query, options->spec);
	else
		read_spec_from_stdin(&query);
	if (diag_status() == STATUS_FINE)
		command->answer(&query);
	if (diag_status() == STATUS_FINE)
		stdout_write(buf_str(&query.answer));
	regex_free(query.match);
	problems_free(&query.problems);
	spec_free(&query.spec);
	buf_free(&query.answer);
	buf_free(&query.text);
}
