#include "cmd/confcheck.h"

#include <errno.h>
#include <sys/stat.h>

#include "cli/input.h"
#include "cli/row_output.h"
#include "format/load_tree.h"
#include "patch/draft_to_rows.h"
#include "schema/compile.h"
#include "schema/defaults.h"
#include "schema/validate.h"
#include "spec/validate_config.h"

struct config_checker {
	const struct confcheck_options *options;
	struct spec spec;            /* for a JSON Schema, only its registry is used */
	const struct schema *schema; /* NULL for a spec */
	struct problems problems;
	struct row_sink sink;
	struct buf text;

	/* A file's first document, if it is empty, waits until we know whether others follow. */
	struct tree waiting;
	struct arena waiting_memory;

	struct stat spec_file;
	size_t document_count;
	bool has_given_up; /* the schema is at fault, so other documents would fare no better */
};

static void write_rows(struct config_checker *checker, const struct tree *tree, struct arena *arena)
{
	if (!checker->options->quiet)
		tree_to_rows(&checker->sink, tree, arena);
}

static void report_problems(struct config_checker *checker, const struct tree *tree)
{
	struct problems *problems = &checker->problems;

	problems_sort(problems);
	for (size_t i = 0; i < problems->list.count; i++) {
		checker->text.len = 0;
		problem_add_text(&checker->text, &problems->list.at[i]);
		diag_note(tree->file, problems->list.at[i].line, "%s", buf_cstr(&checker->text));
		if (i == 0 && !checker->options->quiet)
			row_write_error(tree->file, tree->doc, problems->list.at[i].line,
					buf_str(&checker->text));
	}
	problems->list.count = 0;
	diag_raise(STATUS_FINDINGS);
}

static bool find_problems(struct config_checker *checker, struct tree *tree, struct error *error)
{
	struct registry *registry = &checker->spec.registry;
	struct problems *problems = &checker->problems;

	if (!checker->schema)
		return spec_validate_config(&checker->spec, tree, checker->options->allow_unknown,
					    problems, error);
	if (checker->options->fills_defaults &&
	    !defaults_fill(registry, checker->schema, tree, problems->arena, error))
		return false;
	return schema_validate(registry, checker->schema, tree->root, problems, error);
}

static void check_document(struct config_checker *checker, struct tree *tree, struct arena *arena)
{
	struct error error = {0};

	checker->problems.arena = arena;
	if (!find_problems(checker, tree, &error)) {
		buf_printf(&error.message, " (while checking %.*s)", STR_ARG(tree->file));
		diag_report(&error);
		checker->has_given_up = true;
	} else if (checker->problems.list.count)
		report_problems(checker, tree);
	else
		write_rows(checker, tree, arena);
}

/* `next` is the document that follows, or NULL. */
static void end_waiting(struct config_checker *checker, const struct tree *next)
{
	if (!checker->waiting.root)
		return;
	if (next && str_equal(next->file, checker->waiting.file))
		write_rows(checker, &checker->waiting, &checker->waiting_memory);
	else
		check_document(checker, &checker->waiting, &checker->waiting_memory);
	checker->waiting.root = NULL;
	arena_reset(&checker->waiting_memory);
}

static void begin_waiting(struct config_checker *checker, const struct tree *tree)
{
	struct arena *arena = &checker->waiting_memory;

	checker->waiting = (struct tree){.file = arena_copy(arena, tree->file),
					 .root = node_new(arena, STR_NONE, 0)};
	node_copy_into(arena, checker->waiting.root, tree->root);
}

static void take_document(void *context, struct tree *tree, struct arena *arena,
			  const struct config *config)
{
	struct config_checker *checker = context;
	const struct node *root = tree->root;

	checker->document_count++;
	end_waiting(checker, config && tree->doc == 0 ? NULL : tree);
	if (checker->has_given_up)
		return;
	if (root->type != TYPE_NULL || node_value(root).len || node_tag(root).len)
		check_document(checker, tree, arena);
	else if (tree->doc || tree->new_doc)
		write_rows(checker, tree, arena);
	else if (config && config->end_doc == 1)
		check_document(checker, tree, arena);
	else
		begin_waiting(checker, tree);
}

/* A directory of configs often holds their spec too. It is checked only if it is named itself. */
static bool is_not_the_spec(void *context, struct str name, const struct file *file)
{
	const struct stat *spec = &((const struct config_checker *)context)->spec_file;

	(void)name;
	return file->status.st_dev != spec->st_dev || file->status.st_ino != spec->st_ino;
}

/* Documents are checked one at a time, because a schema is completed as it is used. */
static void check_input(struct config_checker *checker, const char *spec_name, arg_list operands)
{
	struct input input = {
		.context = checker,
		.document = take_document,
		.row = checker->options->quiet ? NULL : row_write_handler,
		.may_matter = stat(spec_name, &checker->spec_file) == 0 ? is_not_the_spec : NULL,
	};
	size_t count = input_read(&input, operands);

	end_waiting(checker, NULL);
	if (operands.count == 0)
		input_require_some(count);
	if (checker->document_count == 0 && diag_status() != STATUS_TROUBLE)
		diag_trouble(STR_NONE, 0, "there is no config to check");
}

static void require_directories(arg_list names)
{
	struct stat status;

	for (size_t i = 0; i < names.count; i++) {
		if (stat(names.at[i], &status) != 0)
			diag_die("--schema-dir %s: %s", names.at[i], strerror(errno));
		if (!S_ISDIR(status.st_mode))
			diag_die("--schema-dir %s: %s", names.at[i], strerror(ENOTDIR));
	}
}

static bool read_spec(struct config_checker *checker, const char *name, struct error *error)
{
	const struct confcheck_options *options = checker->options;
	struct registry *registry = &checker->spec.registry;
	struct tree tree;

	if (!load_file(&tree, &registry->arena, name, error))
		return false;
	if (!options->is_schema && !node_get(tree.root, "$schema"))
		return spec_read(&checker->spec, &tree, error);
	if (options->allow_unknown)
		options_refuse(
			"--allow-unknown is for a spec; a JSON Schema says which keys it allows");
	registry->version = checker->spec.version == YAML_1_1 ? YAML_1_1 : YAML_1_2;
	registry->directories = options->schema_directories;
	checker->schema = compile_file(registry, &tree, DRAFT_2020, error);
	return checker->schema != NULL;
}

void confcheck_run(const struct confcheck_options *options, const char *spec_name,
		   arg_list operands)
{
	struct config_checker checker = {options, .sink.handle = row_write_handler};
	struct error error = {0};

	if (options->quiet)
		diag_set_forwarding(NULL);
	if (!scalar_parse_version(options->yaml_version, &checker.spec.version))
		options_refuse("--yaml takes 1.1 or 1.2, not '%s'", options->yaml_version);
	require_directories(options->schema_directories);
	if (!read_spec(&checker, spec_name, &error))
		diag_die_of(&error);
	check_input(&checker, spec_name, operands);
	spec_free(&checker.spec);
	problems_free(&checker.problems);
	arena_free(&checker.waiting_memory);
	buf_free(&checker.sink.path);
	buf_free(&checker.text);
}
