#include "cmd/descmerge.h"

#include <errno.h>

#include "base/filename.h"
#include "cli/diagnostics.h"
#include "cli/input.h"
#include "cli/row_output.h"
#include "cli/stdout.h"
#include "metrics/description_catalog.h"
#include "metrics/merge_descriptions.h"
#include "metrics/panel.h"
#include "metrics/section_choice.h"
#include "model/unflatten.h"
#include "row/path.h"

struct merging_run {
	const struct descmerge_options *options;
	bool writes_rows; /* findings then go to stderr, and otherwise to stdout */
	struct arena arena;
	struct tree sections, docs;
	struct tree pending; /* changes to the docs that are not written yet */
	struct description_validator validator;
	struct row_sink sink;
	struct buf directory, name; /* the current one; for any file */
};

static void report(void *context, struct str file, uint32_t line, struct str text, bool is_error)
{
	struct merging_run *merging = context;

	if (is_error)
		diag_raise(STATUS_FINDINGS);
	if (!merging->writes_rows) {
		stdout_report(file, line, text);
		return;
	}
	diag_note(file, line, "%.*s", (int)text.len, text.ptr);
	if (is_error && merging->validator.errors == 0)
		row_write_error(file, 0, line, text);
}

/* As catalog_load, but trouble ends the program. */
static struct tree merging_load(struct merging_run *merging, const char *name)
{
	struct error error = {0};
	struct tree catalog;

	if (!catalog_load(&catalog, &merging->arena, name, &error))
		diag_die_of(&error);
	return catalog;
}

/* Loads the map of sections and the docs. Trouble with them ends the program. */
static void merging_start(struct merging_run *merging, const struct descmerge_options *options)
{
	struct error error = {0};

	*merging = (struct merging_run){
		.options = options,
		.writes_rows = !options->explain && !options->validate && !options->stale,
		.validator = {options->roles, options->validate, true,
			      options->validate || options->drift, report, merging},
		.sink.handle = row_write_handler,
	};
	if (!merging->writes_rows)
		diag_set_forwarding(NULL);
	if (!descriptions_load_sections(&merging->sections, &merging->arena, options->sections,
					&error))
		diag_die_of(&error);
	if (!filename_resolve(&merging->directory, "."))
		diag_die("cannot find the current directory: %s", strerror(errno));
	merging->docs = merging_load(merging, options->docs);
	merging->pending.file = merging->docs.file;
}

static void merging_free(struct merging_run *merging)
{
	arena_free(&merging->arena);
	description_validator_free(&merging->validator);
	buf_free(&merging->sink.path);
	buf_free(&merging->directory);
	buf_free(&merging->name);
}

/* Valid until `name` is used again. */
static struct str merging_absolute(struct merging_run *merging, struct str file)
{
	filename_absolute(&merging->name, buf_str(&merging->directory), file);
	return buf_str(&merging->name);
}

/* Whether this previous file is kept by hand, or is new and will be. */
static bool merging_is_by_hand(const struct merging_run *merging, const struct tree *previous)
{
	return node_first(previous->root) ? catalog_is_kept_by_hand(previous)
					  : merging->options->plain;
}

/* A generated file follows a map that the user has given, whatever it held before. */
static void merging_choose_sections(const struct merging_run *merging, described_list *metrics,
				    const struct tree *previous)
{
	if (merging_is_by_hand(merging, previous))
		section_choice_apply(metrics, previous, NULL);
	else if (!merging->options->sections)
		section_choice_apply(metrics, previous, &merging->docs);
}

/* Reports what is wrong with the descriptions. `previous` must outlast the result. */
static struct merged_descriptions merging_resolve(struct merging_run *merging,
						  const described_list *metrics,
						  const struct tree *previous)
{
	bool by_hand = merging_is_by_hand(merging, previous);
	struct merged_descriptions merged = {{&merging->docs, previous, &merging->pending, by_hand},
					     &merging->arena};
	bool docs_are_missing = merging->options->docs && !merging->docs.root;
	struct error error = {0};

	merge_descriptions(&merged, metrics, &merging->validator);
	if (docs_are_missing && !by_hand && merging->writes_rows && diag_status() == STATUS_FINE &&
	    !merged_check_no_rst_is_lost(&merged, metrics, &error))
		diag_report(&error);
	return merged;
}

/* The panels' own rst and units, as a catalog for the docs. Reports invalid RST. */
static struct tree merging_for_docs(struct merging_run *merging, const described_list *metrics)
{
	struct tree nothing = {0};
	struct merged_descriptions merged = {{&merging->docs, &nothing, &merging->pending, false},
					     &merging->arena};
	bool warns_of_drift = merging->validator.warns_of_drift;
	struct tree for_docs;

	/* The run that writes the architecture's own file gives these warnings. */
	merging->validator.warns_of_losses = merging->validator.warns_of_drift = false;
	merge_descriptions(&merged, metrics, &merging->validator);
	merging->validator.warns_of_losses = true;
	merging->validator.warns_of_drift = warns_of_drift;
	for_docs = merged_to_docs(&merged);
	for_docs.file = merging->docs.file;
	return for_docs;
}

#define OWN_SUFFIX "_metrics_description.yaml"
#define DOCS_SUFFIX "_metrics.yaml"

/* The file that is written for one architecture. */
struct arch_catalog {
	struct str architecture;
	struct str source; /* the absolute name of the directory or file that it is made from */
	described_list metrics;
	struct tree old, wanted;
	enum update_rest rest;
};

struct catalog_run {
	struct merging_run *merging;
	struct table by_architecture;
	VEC(struct arch_catalog *) catalogs;
};

static bool is_chosen(const struct catalog_run *run, struct str architecture)
{
	arg_list chosen = run->merging->options->archs;

	for (size_t i = 0; i < chosen.count; i++)
		if (str_is(architecture, chosen.at[i]))
			return true;
	return chosen.count == 0;
}

/* Two sources under one name would overwrite each other's result, so that ends the program. */
static struct arch_catalog *catalog_for(struct catalog_run *run, struct str architecture,
					struct str source)
{
	struct arena *arena = &run->merging->arena;
	struct arch_catalog *catalog =
		table_intern(&run->by_architecture, arena, architecture, sizeof(*catalog));

	if (catalog->source.len == 0) {
		catalog->source = arena_copy(arena, source);
		VEC_PUSH(run->catalogs, catalog);
	}
	if (!str_equal(catalog->source, source))
		diag_die("%.*s and %.*s are both the architecture %.*s", STR_ARG(catalog->source),
			 STR_ARG(source), STR_ARG(architecture));
	return catalog;
}

static void load_old(struct catalog_run *run, struct arch_catalog *catalog, const char *directory,
		     const char *suffix)
{
	struct buf *name = &run->merging->name;

	buf_set(name, str_from(directory));
	if (name->len && !str_ends(buf_str(name), STR("/")))
		buf_add_char(name, '/');
	buf_add(name, catalog->architecture);
	buf_add_cstr(name, suffix);
	catalog->old = merging_load(run->merging, buf_cstr(name));
}

/* The pending changes to the docs come first. */
static void write_all(const struct catalog_run *run)
{
	struct merging_run *merging = run->merging;

	if (!merging->writes_rows || diag_status() != STATUS_FINE)
		return;
	catalog_write_update(
		&(struct catalog_update){&merging->sink, &merging->docs, REST_IGNORED, true},
		&merging->pending);
	for (size_t i = 0; i < run->catalogs.count; i++) {
		const struct arch_catalog *catalog = run->catalogs.at[i];

		catalog_write_update(&(struct catalog_update){&merging->sink, &catalog->old,
							      catalog->rest, true},
				     &catalog->wanted);
	}
}

static void finish(struct catalog_run *run)
{
	for (size_t i = 0; i < run->catalogs.count; i++)
		free(run->catalogs.at[i]->metrics.at);
	free(run->catalogs.at);
}

static void add_panel(void *context, struct tree *tree, struct arena *scratch,
		      const struct config *config)
{
	struct catalog_run *run = context;
	struct str file = merging_absolute(run->merging, tree->file);
	struct arch_catalog *catalog;

	(void)scratch;
	(void)config;
	if (!panel_of(tree) || panel_is_template(tree->file))
		return;
	catalog = catalog_for(run, panel_architecture(file), filename_directory(file));
	descriptions_add(&catalog->metrics, &run->merging->arena, &run->merging->sections,
			 catalog->architecture, tree);
}

static void take_docs_from_latest(struct catalog_run *run)
{
	struct merging_run *merging = run->merging;
	const char *name = merging->options->latest_arch;
	const struct arch_catalog *latest =
		name ? table_find(&run->by_architecture, str_from(name)) : NULL;

	if (latest && is_chosen(run, latest->architecture) &&
	    !merging_is_by_hand(merging, &latest->old))
		merging->pending = merging_for_docs(merging, &latest->metrics);
}

/* Returns whether any of them takes text from the docs. */
static bool resolve_chosen(struct catalog_run *run)
{
	bool uses_docs = false;

	for (size_t i = 0; i < run->catalogs.count; i++) {
		struct arch_catalog *catalog = run->catalogs.at[i];
		struct merged_descriptions merged;

		if (!is_chosen(run, catalog->architecture))
			continue;
		merged = merging_resolve(run->merging, &catalog->metrics, &catalog->old);
		catalog->wanted = merged_to_catalog(&merged);
		catalog->rest = merged.sources.is_kept_by_hand ? REST_IGNORED : REST_REMOVED;
		uses_docs |= !merged.sources.is_kept_by_hand;
	}
	return uses_docs;
}

static void warn_of_stale_docs(const struct catalog_run *run)
{
	struct merging_run *merging = run->merging;

	/* A run that writes some architectures may not have been given the others. */
	if (merging->writes_rows && (merging->options->archs.count || diag_status() != STATUS_FINE))
		return;
	for (size_t i = 0; i < run->catalogs.count; i++)
		description_note_used(&merging->validator, &run->catalogs.at[i]->metrics);
	description_check_docs(&merging->validator, &merging->docs);
}

/* From panels to each architecture's own file, and to the docs. */
static void catalogs_sync(struct merging_run *merging, arg_list operands)
{
	struct catalog_run run = {merging};

	input_read(&(struct input){&run, .document = add_panel}, operands);
	for (size_t i = 0; i < run.catalogs.count; i++) {
		struct arch_catalog *catalog = run.catalogs.at[i];

		if (is_chosen(&run, catalog->architecture))
			load_old(&run, catalog, merging->options->per_arch_output, OWN_SUFFIX);
		merging_choose_sections(merging, &catalog->metrics, &catalog->old);
	}
	if (diag_status() == STATUS_FINE && merging->writes_rows)
		take_docs_from_latest(&run);
	if (diag_status() == STATUS_FINE && resolve_chosen(&run))
		warn_of_stale_docs(&run);
	write_all(&run);
	finish(&run);
}

static void add_own_file(void *context, struct tree *tree, struct arena *scratch,
			 const struct config *config)
{
	struct catalog_run *run = context;
	struct str architecture = filename_last(tree->file);
	struct arch_catalog *catalog;
	struct error error = {0};

	(void)scratch;
	(void)config;
	if (!str_ends(architecture, STR(OWN_SUFFIX)) || tree->doc > 0) {
		diag_trouble(tree->file, 0,
			     "expected one document in a file named ARCH" OWN_SUFFIX);
		return;
	}
	architecture.len -= STR(OWN_SUFFIX).len;
	if (!is_chosen(run, architecture))
		return;
	if (!catalog_check_shape(tree, &error)) {
		diag_report(&error);
		return;
	}
	catalog = catalog_for(run, architecture, merging_absolute(run->merging, tree->file));
	catalog->wanted = catalog_to_docs(tree, &run->merging->arena, &run->merging->validator);
	catalog->rest = REST_REMOVED;
	load_old(run, catalog, run->merging->options->docs_output_dir, DOCS_SUFFIX);
}

/* From the architectures' own files to a file of docs for each. */
static void catalogs_make_docs(struct merging_run *merging, arg_list operands)
{
	arg_list chosen = merging->options->archs;
	struct catalog_run run = {merging};

	input_read(&(struct input){&run, .document = add_own_file}, operands);
	for (size_t i = 0; i < chosen.count && diag_status() == STATUS_FINE; i++)
		if (!table_find(&run.by_architecture, str_from(chosen.at[i])))
			diag_trouble(STR_NONE, 0, "found no %s" OWN_SUFFIX " with descriptions",
				     chosen.at[i]);
	write_all(&run);
	finish(&run);
}

/* A run on the panels of one architecture. */
struct single_merge {
	struct merging_run *merging;
	described_list metrics;
	struct tree previous;
};

static void keep_pending(void *context, const struct row *row)
{
	struct merging_run *merging = context;
	struct unflattener unflattener = {&merging->arena};
	struct error error = {0};

	if (type_is_data(row->type) && !unflatten_row(&unflattener, &merging->pending, row, &error))
		diag_report(&error);
	unflatten_free(&unflattener);
}

static void add_document(void *context, struct tree *tree, struct arena *scratch,
			 const struct config *config)
{
	struct single_merge *run = context;

	(void)scratch;
	(void)config;
	descriptions_add(&run->metrics, &run->merging->arena, &run->merging->sections,
			 panel_architecture(merging_absolute(run->merging, tree->file)), tree);
}

static void explain_field(const struct merged_entry *entry, const char *key,
			  struct entry_field field)
{
	static const char *const origins[] = {
		[FROM_PANEL] = "the panel",
		[FROM_TABLE] = "the table",
		[FROM_PREVIOUS] = "the previous file",
		[FROM_EDIT] = "the previous file, where it was edited",
		[FROM_DOCS] = "the docs",
		[FROM_GENERAL] = "the entry in General",
		[FROM_PLAIN] = "the plain description",
	};
	struct buf text = {0};

	if (!located_is_present(field.value))
		return;
	path_push(&text, entry->metric->section);
	path_push(&text, entry->name);
	buf_printf(&text, "/%s: from %s", key, origins[field.origin]);
	stdout_report(field.value.file, field.value.line, buf_str(&text));
	buf_free(&text);
}

static void explain(const struct merged_descriptions *merged)
{
	for (const struct merged_section *section = merged->first; section;
	     section = section->next) {
		for (const struct merged_entry *each = section->first; each; each = each->next) {
			explain_field(each, "plain", each->fields.plain);
			explain_field(each, "rst", each->fields.rst);
			explain_field(each, "unit", each->fields.unit);
		}
	}
}

static void write_docs_patch(struct single_merge *run)
{
	struct merging_run *merging = run->merging;
	struct tree wanted = merging_for_docs(merging, &run->metrics);

	if (diag_status() == STATUS_FINE)
		catalog_write_update(&(struct catalog_update){&merging->sink, &merging->docs,
							      REST_IGNORED, false},
				     &wanted);
}

static void write_result(struct single_merge *run, const struct merged_descriptions *merged)
{
	struct catalog_update update = {&run->merging->sink, &run->previous, REST_IGNORED, false};
	struct tree wanted = merged_to_catalog(merged);

	if (merged->sources.is_kept_by_hand)
		update.rest = REST_PASSED_ON;
	else if (run->merging->options->replace)
		update.rest = REST_REMOVED;
	catalog_write_update(&update, &wanted);
}

static void conclude(struct single_merge *run)
{
	struct merging_run *merging = run->merging;
	struct merged_descriptions merged;

	merging_choose_sections(merging, &run->metrics, &run->previous);
	if (merging->options->stale) {
		description_note_used(&merging->validator, &run->metrics);
		description_check_docs(&merging->validator, &merging->docs);
		return;
	}
	if (merging->options->docs_patch) {
		write_docs_patch(run);
		return;
	}
	merged = merging_resolve(merging, &run->metrics, &run->previous);
	if (merging->options->explain)
		explain(&merged);
	else if (merging->writes_rows && diag_status() == STATUS_FINE)
		write_result(run, &merged);
}

static void merge_one(struct merging_run *merging, arg_list operands)
{
	struct single_merge run = {merging,
				   .previous = merging_load(merging, merging->options->previous)};

	if (merging->options->pending)
		input_read_operand(
			&(struct input){merging, .row = keep_pending, .ignores_options = true},
			merging->options->pending);
	input_require_some(input_read(&(struct input){&run, .document = add_document}, operands));
	if (diag_status() == STATUS_FINE)
		conclude(&run);
	free(run.metrics.at);
}

static void check_options(const struct descmerge_options *options)
{
	int single_modes =
		options->replace + options->docs_patch + options->explain + options->stale;

	if (single_modes + options->validate > 1)
		options_refuse(
			"choose one of --replace, --docs-patch, --explain, --validate and --stale");
	if ((options->docs_patch || options->stale) && !options->docs)
		options_refuse("--docs-patch and --stale need --docs");
	if ((options->per_arch_output || options->docs_output_dir) &&
	    (single_modes || options->previous || options->pending))
		options_refuse("--per-arch-output and --docs-output-dir do not go with the options "
			       "for one architecture");
	if (options->per_arch_output && options->docs_output_dir)
		options_refuse("choose one of --per-arch-output and --docs-output-dir");
	if (options->latest_arch && !(options->per_arch_output && options->docs))
		options_refuse("--latest-arch needs --per-arch-output and --docs");
	if (options->archs.count && !options->per_arch_output && !options->docs_output_dir)
		options_refuse("--arch needs --per-arch-output or --docs-output-dir");
}

void descmerge_run(const struct descmerge_options *options, arg_list operands)
{
	struct merging_run merging;

	merging_start(&merging, options);
	check_options(options);
	if (options->per_arch_output)
		catalogs_sync(&merging, operands);
	else if (options->docs_output_dir)
		catalogs_make_docs(&merging, operands);
	else
		merge_one(&merging, operands);
	merging_free(&merging);
}
