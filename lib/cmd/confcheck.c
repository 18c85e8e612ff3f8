#include "cmd/confcheck.h"

#include <errno.h>
#include <sys/stat.h>

#include "cli/input.h"
#include "cli/row_output.h"
#include "cli/stdout.h"
#include "cmd/confcheck_auto.h"
#include "format/load_tree.h"
#include "model/source_to_tree.h"
#include "patch/draft_to_rows.h"
#include "schema/compile.h"
#include "schema/defaults.h"
#include "schema/kubernetes.h"
#include "schema/references.h"
#include "schema/strict_syntax.h"
#include "schema/validate.h"
#include "spec/validate_config.h"

/* What one thread needs to check a document. */
struct worker {
	struct task_output *output; /* NULL for documents from rows, which come in order */
	struct arena arena;
	struct problems problems;
	struct row_sink sink;
};

struct config_checker {
	const struct confcheck_options *options;
	struct spec spec;            /* for a JSON Schema, only its registry is used */
	const struct schema *schema; /* NULL for a spec */
	struct syntax_rules syntax;
	struct stat spec_file;
	struct confcheck_report report;
	_Atomic bool has_seen_document;

	/* Of rows, a file's empty first document waits until we know whether others follow. */
	struct worker for_rows;
	struct tree waiting;
};

static void add_row(void *output, const struct row *row)
{
	row_format(&((struct task_output *)output)->text, row);
	task_output_commit(output);
}

static void write_rows(const struct config_checker *checker, struct worker *worker,
		       const struct tree *tree, struct arena *arena)
{
	worker->sink.handle = worker->output ? add_row : row_write_handler;
	worker->sink.context = worker->output;
	if (checker->report.writes_rows)
		tree_to_rows(&worker->sink, tree, arena);
}

static bool find_problems(struct config_checker *checker, struct tree *tree,
			  struct problems *problems, struct error *error)
{
	struct registry *registry = &checker->spec.registry;

	if (!checker->schema)
		return spec_validate_config(&checker->spec, tree, checker->options->allow_unknown,
					    problems, error);
	if (checker->options->fills_defaults &&
	    !defaults_fill(registry, checker->schema, tree, problems->arena, error))
		return false;
	return schema_validate(registry, checker->schema, tree->root, problems, error);
}

/*
 * `config` is NULL for a document from rows. A file's syntax is checked with its first document.
 * A tree without a root is known to fit the schema.
 */
static void check_document(struct config_checker *checker, struct worker *worker, struct tree *tree,
			   struct arena *arena, const struct config *config)
{
	struct problems *problems = &worker->problems;
	struct error error = {0};

	problems_start(problems, arena, config ? NULL : tree);
	if (config && tree->doc == 0)
		strict_syntax_check(problems, &checker->syntax, config->name, config->file,
				    config->format, config->source);
	if ((!tree->root || find_problems(checker, tree, problems, &error)) &&
	    problems->list.count == 0) {
		write_rows(checker, worker, tree, arena);
		return;
	}
	if (worker->output)
		task_output_flush(worker->output);
	if (error_is_set(&error))
		confcheck_report_schema_fault(&checker->report, tree->file, &error);
	else
		confcheck_report_problems(&checker->report, tree, problems);
}

static struct tree build_tree(struct config_checker *checker, const struct config *config,
			      uint32_t doc, struct arena *arena)
{
	if (checker->report.writes_rows)
		return source_to_tree(config->source, config->name, doc, arena);
	if (checker->schema && !checker->options->fills_defaults &&
	    schema_accepts_large(&checker->spec.registry, checker->schema, config->source, doc))
		return (struct tree){config->name, doc};
	return source_to_unstamped_tree(config->source, config->name, doc, arena);
}

static void take_config(void *context, void *state, const struct config *config,
			struct task_output *output)
{
	struct config_checker *checker = context;
	struct worker *worker = state;
	struct arena *arena = &worker->arena;

	checker->has_seen_document = true;
	worker->output = output;
	for (uint32_t doc = config->first_doc; doc < config->end_doc; doc++) {
		struct tree tree = build_tree(checker, config, doc, arena);

		if (tree.root && node_is_empty_document(tree.root) &&
		    config->source->docs.count > 1)
			write_rows(checker, worker, &tree, arena);
		else
			check_document(checker, worker, &tree, arena, config);
		arena_reset(arena);
	}
}

/* `next` is the document that follows, or NULL. */
static void end_waiting(struct config_checker *checker, const struct tree *next)
{
	struct worker *worker = &checker->for_rows;

	if (!checker->waiting.root)
		return;
	if (next && str_equal(next->file, checker->waiting.file))
		write_rows(checker, worker, &checker->waiting, &worker->arena);
	else
		check_document(checker, worker, &checker->waiting, &worker->arena, NULL);
	checker->waiting.root = NULL;
	arena_reset(&worker->arena);
}

static void begin_waiting(struct config_checker *checker, const struct tree *tree)
{
	struct arena *arena = &checker->for_rows.arena;

	checker->waiting = (struct tree){.file = arena_copy(arena, tree->file),
					 .root = node_new(arena, STR_NONE, 0)};
	node_copy_into(arena, checker->waiting.root, tree->root);
}

static void take_document_from_rows(void *context, struct tree *tree, struct arena *arena,
				    const struct config *unused)
{
	struct config_checker *checker = context;

	(void)unused;
	checker->has_seen_document = true;
	end_waiting(checker, tree);
	if (!node_is_empty_document(tree->root))
		check_document(checker, &checker->for_rows, tree, arena, NULL);
	else if (tree->doc || tree->new_doc)
		write_rows(checker, &checker->for_rows, tree, arena);
	else
		begin_waiting(checker, tree);
}

static void free_worker(void *unused, void *state)
{
	struct worker *worker = state;

	(void)unused;
	arena_free(&worker->arena);
	problems_free(&worker->problems);
	buf_free(&worker->sink.path);
}

/* A directory of configs often holds their spec too. It is checked only if it is named itself. */
static bool is_not_the_spec(void *context, struct str name, const struct file *file)
{
	const struct stat *spec = &((const struct config_checker *)context)->spec_file;

	(void)name;
	return !file_is_same(&file->status, spec);
}

static void check_input(struct config_checker *checker, arg_list operands)
{
	struct input input = {
		.context = checker,
		.config = take_config,
		.state_size = sizeof(struct worker),
		.release = free_worker,
		.splits_streams = true,
		.document = take_document_from_rows,
		.row = checker->report.writes_rows ? row_write_handler : NULL,
		.may_matter = is_not_the_spec,
	};
	size_t count = input_read(&input, operands);

	end_waiting(checker, NULL);
	if (operands.count == 0)
		input_require_some(count);
	if (!checker->has_seen_document && diag_status() != STATUS_TROUBLE)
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

/* The operand may name a part of a schema after a #, unless a file has just that name. */
static bool read_spec(struct config_checker *checker, const char *operand, struct error *error)
{
	const struct confcheck_options *options = checker->options;
	struct registry *registry = &checker->spec.registry;
	const char *part = stat(operand, &checker->spec_file) == 0 ? NULL : strrchr(operand, '#');
	const char *name =
		part ? arena_copy(&registry->arena, str_between(operand, part)).ptr : operand;
	enum schema_draft draft = DRAFT_2020;
	struct tree tree;

	if (!load_file(&tree, &registry->arena, name, error) ||
	    (!part && !kubernetes_require_one_schema(&tree, error)))
		return false;
	if (stat(name, &checker->spec_file) != 0)
		checker->spec_file = (struct stat){0};
	if (!options->is_schema && !part && !node_get(tree.root, "$schema")) {
		node_index_all(tree.root);
		if (spec_read(&checker->spec, &tree, error))
			return true;
		if (!node_get(tree.root, "arguments") && !str_has(buf_str(&error->message), ';'))
			buf_add_cstr(&error->message,
				     "; give the spec or schema first, or use --auto");
		return false;
	}
	if (options->allow_unknown)
		options_refuse(
			"--allow-unknown is for a spec; a JSON Schema says which keys it allows");
	registry->version = scalar_stated_version(checker->spec.version);
	if ((part || registry->version == YAML_KUBERNETES) &&
	    kubernetes_adopt_file(registry, tree.root)) {
		registry->version = options->yaml_version ? registry->version : YAML_KUBERNETES;
		draft = DRAFT_7;
	}
	checker->schema = compile_file(registry, &tree, draft, error);
	if (checker->schema && part)
		checker->schema =
			references_find_part(registry, checker->schema, str_from(part), error);
	return checker->schema != NULL;
}

static void list_schemas(struct config_checker *checker)
{
	struct registry *registry = &checker->spec.registry;
	struct error error = {0};

	if (!references_resolve_all(registry, &error))
		diag_report(&error);
	if (!checker->schema)
		buf_printf(&stdout_buffer, "%s\n", checker->spec.file.ptr);
	for (size_t i = 0; i < registry->files.count; i++)
		buf_printf(&stdout_buffer, "%s\n", registry->files.at[i]->name.ptr);
}

static void run_with_spec(struct config_checker *checker, arg_list operands)
{
	struct error error = {0};

	if (!read_spec(checker, operands.at[0], &error))
		diag_die_of(&error);
	checker->syntax.schema = checker->schema;
	if (checker->options->lists_schemas)
		list_schemas(checker);
	else
		check_input(checker,
			    (arg_list){.at = operands.at + 1, .count = operands.count - 1});
}

static void read_strictness(struct config_checker *checker)
{
	const struct confcheck_options *options = checker->options;

	if (!scalar_parse_version(options->yaml_version, &checker->spec.version))
		options_refuse("--yaml takes " YAML_VERSION_NAMES ", not '%s'",
			       options->yaml_version);
	checker->syntax.is_toml_1_0 = confcheck_wants_toml_1_0(options);
	if (options->toml_version && !checker->syntax.is_toml_1_0 &&
	    strcmp(options->toml_version, "1.1") != 0)
		options_refuse("--toml takes 1.0 or 1.1, not '%s'", options->toml_version);
	if (options->checks_formats && options->ignores_formats)
		options_refuse("give only one of --formats and --no-formats");
	checker->spec.registry.formats = options->checks_formats    ? FORMATS_ALWAYS
					 : options->ignores_formats ? FORMATS_NEVER
								    : FORMATS_BY_DRAFT;
}

static void check_options(const struct confcheck_options *options, arg_list operands)
{
	if (options->is_auto &&
	    (options->allow_unknown || options->is_schema || options->lists_schemas))
		options_refuse("--allow-unknown, --schema and --list-schemas are about a SPEC, and "
			       "--auto takes none");
	if (!options->is_auto &&
	    (options->catalogs.count || options->allow_missing || options->verbose))
		options_refuse("--catalog, --allow-missing and --verbose need --auto");
	if (!options->is_auto && operands.count == 0)
		options_refuse("give a SPEC, or --auto");
}

void confcheck_run(const struct confcheck_options *options, arg_list operands)
{
	struct config_checker checker = {
		options,
		.report = {options->for_github, !options->quiet && !options->is_auto &&
							!options->for_github &&
							!options->lists_schemas},
	};

	confcheck_report_start(&checker.report);
	check_options(options, operands);
	read_strictness(&checker);
	require_directories(options->schema_directories);
	checker.spec.registry.store = store_new(options->schema_directories);
	checker.spec.registry.version = checker.spec.version;
	if (options->is_auto)
		confcheck_auto_run(options, &checker.spec.registry, &checker.report, operands);
	else
		run_with_spec(&checker, operands);
	store_free(checker.spec.registry.store);
	spec_free(&checker.spec);
	free_worker(NULL, &checker.for_rows);
	confcheck_report_free(&checker.report);
}
