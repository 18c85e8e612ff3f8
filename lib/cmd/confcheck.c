#include "cmd/confcheck.h"

#include <errno.h>
#include <sys/stat.h>

#include "cli/input_documents.h"
#include "cli/input_files.h"
#include "cli/input_rows.h"
#include "cli/row_output.h"
#include "format/load.h"
#include "model/row_sink.h"
#include "model/source_to_tree.h"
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
	size_t config_count;
	bool skips_spec;
	bool has_given_up; /* the schema is at fault, so other documents would fare no better */
};

static void write_rows(struct config_checker *checker, const struct tree *tree)
{
	if (checker->options->quiet)
		return;
	sink_enter_tree(&checker->sink, tree);
	sink_node(&checker->sink, tree->root);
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
		write_rows(checker, tree);
}

/* `next` is the document that follows, or NULL. */
static void end_waiting(struct config_checker *checker, const struct tree *next)
{
	if (!checker->waiting.root)
		return;
	if (next && str_equal(next->file, checker->waiting.file))
		write_rows(checker, &checker->waiting);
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

static void take_document(void *context, struct tree *tree, struct arena *arena)
{
	struct config_checker *checker = context;
	const struct node *root = tree->root;

	end_waiting(checker, tree);
	if (checker->has_given_up)
		return;
	if (root->type != TYPE_NULL || node_value(root).len || node_tag(root).len)
		check_document(checker, tree, arena);
	else if (tree->doc || tree->new_doc)
		write_rows(checker, tree);
	else
		begin_waiting(checker, tree);
}

static bool is_same_file(const struct stat *a, const struct stat *b)
{
	return a->st_dev == b->st_dev && a->st_ino == b->st_ino;
}

/* A directory of configs often holds their spec too. It is checked only if it is named itself. */
static bool must_skip_spec(const char *spec_name, struct stat *spec_file, arg_list operands)
{
	struct stat operand;

	if (stat(spec_name, spec_file) != 0)
		return false;
	for (size_t i = 0; i < operands.count; i++)
		if (stat(operands.at[i], &operand) == 0 && is_same_file(&operand, spec_file))
			return false;
	return true;
}

/* Files are parsed side by side, but checked in turn: a schema is completed as it is used. */
static void take_config(void *context, void *state, const struct config *config, struct turn *turn)
{
	struct config_checker *checker = context;
	struct arena arena = {0};

	(void)state;
	(void)turn;
	if (checker->skips_spec && is_same_file(&config->file->status, &checker->spec_file))
		return;
	for (uint32_t doc = config->first_doc; doc < config->end_doc; doc++) {
		struct tree tree = source_to_tree(config->source, config->name, doc, &arena);

		take_document(checker, &tree, &arena);
		arena_reset(&arena);
	}
	arena_free(&arena);
	end_waiting(checker, NULL);
	checker->config_count++;
}

/* Unlike its rows, a file still knows the line of a key whose value starts further down. */
static void check_configs(struct config_checker *checker, const char *spec_name, arg_list operands)
{
	struct file_job job = {.pace = PACE_IN_ORDER, .context = checker, .handle = take_config};

	checker->skips_spec = must_skip_spec(spec_name, &checker->spec_file, operands);
	files_run(&job, operands);
	if (checker->config_count == 0 && diag_status() != STATUS_TROUBLE)
		diag_trouble(STR_NONE, 0, "there is no config to check");
}

static void check_rows(struct config_checker *checker, arg_list operands)
{
	row_handler *pass_on = checker->options->quiet ? NULL : row_write_handler;

	rows_require_some(documents_read(
		operands, &(struct document_handler){take_document, pass_on, checker}));
	end_waiting(checker, NULL);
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
	if (files_are_all_configs(operands))
		check_configs(&checker, spec_name, operands);
	else
		check_rows(&checker, operands);
	spec_free(&checker.spec);
	problems_free(&checker.problems);
	arena_free(&checker.waiting_memory);
	buf_free(&checker.sink.path);
	buf_free(&checker.text);
}
