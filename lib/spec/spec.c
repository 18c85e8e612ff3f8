#include "spec/spec.h"

#include "base/limits.h"
#include "base/nearest.h"
#include "expr/evaluate.h"
#include "format/load.h"
#include "model/form.h"
#include "row/path.h"
#include "spec/options.h"

struct spec_reader {
	struct spec *spec;
	struct form form;
	struct buf text;
};

/* A field that is there but null is as good as left out. */
static struct node *field(const struct node *entry, const char *name)
{
	struct node *node = node_get(entry, name);

	return node && node->type != TYPE_NULL ? node : NULL;
}

static bool expect_scalar(const struct form *form, const struct node *node)
{
	return !node || node_has_text(node) ||
	       FORM_FAIL(form, node, "%.*s must be text", STR_ARG(node->key));
}

static bool is_variable_name(struct str name)
{
	for (size_t i = 0; i < name.len; i++)
		if (!char_is_alnum(name.ptr[i]) && name.ptr[i] != '_')
			return false;
	return name.len && !char_is_digit(name.ptr[0]);
}

static bool read_name(struct spec_reader *reader, struct param *param, const struct node *entry)
{
	struct spec *spec = reader->spec;
	struct buf key = {0};

	param->name = node_key_text(&spec->arena, entry);
	if (param->name.len == 0 || str_count(param->name, '/') >= LIMIT_DEPTH)
		return FORM_FAIL(&reader->form, entry,
				 "a name is empty, or past the limit of %d levels", LIMIT_DEPTH);
	if (param->is_env && !is_variable_name(param->name))
		return FORM_FAIL(&reader->form, entry, "'%.*s' cannot name an environment variable",
				 STR_ARG(param->name));
	if (table_add(&spec->by_name, &spec->arena, param))
		return FORM_FAIL(&reader->form, entry,
				 "'%.*s' is named twice; keep it in one section",
				 STR_ARG(param->name));
	reader->text.len = 0;
	for (struct str rest = str_skip(param->name, param->name.ptr[0] == '/'); rest.len;
	     key.len = 0) {
		segment_encode(&key, str_cut(&rest, '/'), false);
		path_push(&reader->text, segment_unmarked(buf_str(&key)));
	}
	buf_free(&key);
	param->path = arena_copy(&spec->arena, buf_str(&reader->text));
	param->has_wildcard = str_has(param->name, '*');
	return (param->path.len && !str_contains(param->name, STR("**"))) ||
	       FORM_FAIL(&reader->form, entry, "'%.*s' is no name: each level takes a key or one *",
			 STR_ARG(param->name));
}

static bool read_types(const struct form *form, struct param *param, const struct node *entry)
{
	static const char *const truths[] = {"false", "true", NULL};
	const struct node *items = field(entry, "items");
	const struct node *required = field(entry, "required");
	int item_type = PARAM_ANY;
	int type = PARAM_STR;
	struct datum flag = {0};

	if (!form_choose(form, field(entry, "type"), param_type_names, &type) ||
	    !form_choose(form, items, param_type_names, &item_type))
		return false;
	if (required && !datum_read(&flag, TYPE_BOOL, required->value))
		return form_choose(form, required, truths, &type);
	if (items && (type != PARAM_LIST || item_type == PARAM_LIST))
		return FORM_FAIL(form, items, "items gives the scalar type of a list's items");
	param->type = (enum param_type)type;
	param->items = (enum param_type)item_type;
	param->required = flag.integer;
	return true;
}

static enum param_type scalar_type(const struct param *param)
{
	return param->type == PARAM_LIST ? param->items : param->type;
}

static bool read_bounds(struct spec_reader *reader, struct param *param, const struct node *entry)
{
	static const struct param any_number = {.type = PARAM_FLOAT};

	for (int bound = 0; bound < BOUND_COUNT; bound++) {
		struct node *limit = param->bounds[bound] = field(entry, bound_names[bound]);

		if (!limit)
			continue;
		if (scalar_type(param) != PARAM_INT && scalar_type(param) != PARAM_FLOAT)
			return FORM_FAIL(&reader->form, limit, "%s needs the type int or float",
					 bound_names[bound]);
		if (param_read(&any_number, limit, READ_SPEC, &reader->spec->arena, &reader->text))
			return FORM_FAIL(&reader->form, limit, "%s must be a number",
					 bound_names[bound]);
	}
	return true;
}

static bool read_texts(const struct form *form, struct param *param, const struct node *entry)
{
	const struct node *match = field(entry, "match");
	const struct node *help = field(entry, "help");

	if (!expect_scalar(form, match) || !expect_scalar(form, help))
		return false;
	param->help = help ? help->value : STR_NONE;
	if (!match)
		return true;
	param->pattern = match->value;
	param->match = regex_compile(match->value, form->file, match->line, form->error);
	return param->match != NULL;
}

static bool refuse_value(struct spec_reader *reader, const struct param *param, const char *what,
			 const struct node *fault)
{
	return !fault || FORM_FAIL(&reader->form, fault, "%s of %.*s: %s", what,
				   STR_ARG(param->name), buf_cstr(&reader->text));
}

static bool read_values(struct spec_reader *reader, struct param *param, const struct node *entry)
{
	struct arena *arena = &reader->spec->arena;
	struct param item = *param;

	item.type = scalar_type(param);
	param->options = field(entry, "options");
	param->fallback = field(entry, "default");
	reader->text.len = 0;
	if (!form_expect(&reader->form, param->options, TYPE_SEQ, "options"))
		return false;
	if (!node_first(param->options))
		param->options = NULL;
	FOR_CHILDREN (option, param->options)
		if (!refuse_value(reader, param, "an option",
				  param_read(option->type == TYPE_SEQ ? param : &item, option,
					     READ_SPEC, arena, &reader->text)))
			return false;
	return !param->fallback ||
	       refuse_value(reader, param, "the default",
			    param_check(param, param->fallback, READ_SPEC, arena, &reader->text));
}

static bool read_section(struct spec_reader *reader, const struct node *root, const char *name)
{
	static const char *const keys[] = {"type",  "options", "default", "required", "min",  "max",
					   "above", "below",   "match",   "items",    "help", NULL};
	const struct form *form = &reader->form;

	if (!form_expect(form, node_get(root, name), TYPE_MAP, name))
		return false;
	FOR_CHILDREN (entry, node_get(root, name)) {
		struct param *param = ARENA_NEW(&reader->spec->arena, struct param);

		VEC_PUSH(reader->spec->params, param);
		param->is_env = strcmp(name, "envs") == 0;
		if (!read_name(reader, param, entry) ||
		    !form_expect_keys(form, entry, keys, "a parameter") ||
		    !read_types(form, param, entry) || !read_bounds(reader, param, entry) ||
		    !read_texts(form, param, entry) || !read_values(reader, param, entry))
			return false;
	}
	return true;
}

/* In a check, server.port is the argument server/port, and server is the mapping that holds it. */
static bool names_argument(struct str name, const struct param *param)
{
	if (param->is_env || name.len > param->name.len ||
	    (name.len < param->name.len && param->name.ptr[name.len] != '/'))
		return false;
	for (size_t i = 0; i < name.len; i++)
		if (name.ptr[i] != param->name.ptr[i] &&
		    !(name.ptr[i] == '.' && param->name.ptr[i] == '/'))
			return false;
	return true;
}

static bool check_name(const struct spec_reader *reader, const struct node *place, struct str name)
{
	const struct spec *spec = reader->spec;
	struct nearest nearest = {.word = name};
	struct error *error = reader->form.error;

	for (size_t i = 0; i < spec->params.count; i++)
		if (names_argument(name, spec->params.at[i]))
			return true;
	for (size_t i = 0; i < spec->params.count; i++)
		if (!spec->params.at[i]->is_env)
			nearest_offer(&nearest, spec->params.at[i]->name);
	error_format(error, spec->file, place->line, "the check uses '%.*s', which is no argument",
		     STR_ARG(name));
	nearest_add_hint(&nearest, &error->message);
	if (str_has(nearest.best, '/'))
		buf_add_cstr(&error->message, ", written with a dot for each slash");
	return false;
}

static bool check_names(const struct spec_reader *reader, const struct node *place,
			const struct expr *expr)
{
	if (expr->kind == EXPR_CALL && !evaluate_knows_call(expr))
		return FORM_FAIL(&reader->form, place,
				 "the check calls %.*s; there are len(x), min(...) and max(...)",
				 STR_ARG(expr->text));
	if (expr->kind == EXPR_NAME && !evaluate_is_constant(expr->text))
		return check_name(reader, place, expr->text);
	for (const struct expr *operand = expr->first; operand; operand = operand->next)
		if (!check_names(reader, place, operand))
			return false;
	return true;
}

static bool read_check(struct spec_reader *reader, const struct node *entry)
{
	static const char *const keys[] = {"assert", "message", NULL};
	const struct node *assertion = field(entry, "assert");
	const struct node *message = field(entry, "message");
	struct expr_fault fault;
	struct check check;

	if (!form_expect_keys(&reader->form, entry, keys, "a check") ||
	    !expect_scalar(&reader->form, assertion) || !expect_scalar(&reader->form, message))
		return false;
	if (!assertion)
		return FORM_FAIL(&reader->form, entry, "the check needs assert");
	check.text = str_trim(assertion->value);
	check.message = message ? str_trim(message->value) : STR("a check failed");
	check.line = assertion->line;
	check.assertion = expr_parse(&reader->spec->arena, check.text, &fault);
	if (!check.assertion)
		return FORM_FAIL(&reader->form, assertion, "malformed check: %s, after '%.*s'",
				 fault.reason, STR_ARG(((struct str){check.text.ptr, fault.at})));
	VEC_PUSH(reader->spec->checks, check);
	return check_names(reader, assertion, check.assertion);
}

bool spec_read(struct spec *spec, const struct tree *tree, struct error *error)
{
	static const char *const keys[] = {"arguments", "envs", "checks", NULL};
	struct spec_reader reader = {spec, {tree->file, error}, {0}};
	const struct node *checks = node_get(tree->root, "checks");
	bool ok;

	spec->file = tree->file;
	ok = form_expect_keys(&reader.form, tree->root, keys, "a spec") &&
	     read_section(&reader, tree->root, "arguments") &&
	     read_section(&reader, tree->root, "envs") &&
	     form_expect(&reader.form, checks, TYPE_SEQ, "checks");
	FOR_CHILDREN (entry, checks)
		ok = ok && read_check(&reader, entry);
	buf_free(&reader.text);
	return ok;
}

bool spec_read_file(struct spec *spec, const char *name, struct error *error)
{
	struct tree tree;

	return load_file(&tree, &spec->arena, name, error) && spec_read(spec, &tree, error);
}

void spec_free(struct spec *spec)
{
	for (size_t i = 0; i < spec->params.count; i++)
		regex_free(spec->params.at[i]->match);
	free(spec->params.at);
	free(spec->checks.at);
	arena_free(&spec->arena);
}
