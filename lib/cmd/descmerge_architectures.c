#include "cmd/descmerge_architectures.h"

#include <errno.h>

#include "base/filename.h"
#include "cli/diagnostics.h"
#include "cli/input.h"
#include "metrics/panel.h"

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
	struct buf directory, name;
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
	buf_set(&run->name, str_from(directory));
	if (run->name.len && !str_ends(buf_str(&run->name), STR("/")))
		buf_add_char(&run->name, '/');
	buf_add(&run->name, catalog->architecture);
	buf_add_cstr(&run->name, suffix);
	catalog->old = merging_load(run->merging, buf_cstr(&run->name));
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

static void read_documents(struct catalog_run *run, arg_list operands,
			   void (*handle)(void *context, struct tree *tree, struct arena *scratch,
					  const struct config *config))
{
	if (!filename_resolve(&run->directory, "."))
		diag_die("cannot find the current directory: %s", strerror(errno));
	input_read(&(struct input){run, .document = handle}, operands);
}

static void finish(struct catalog_run *run)
{
	for (size_t i = 0; i < run->catalogs.count; i++)
		free(run->catalogs.at[i]->metrics.at);
	free(run->catalogs.at);
	buf_free(&run->directory);
	buf_free(&run->name);
}

static void add_panel(void *context, struct tree *tree, struct arena *scratch,
		      const struct config *config)
{
	struct catalog_run *run = context;
	struct arch_catalog *catalog;

	(void)scratch;
	(void)config;
	if (!panel_of(tree) || panel_is_template(tree->file))
		return;
	filename_absolute(&run->name, buf_str(&run->directory), tree->file);
	catalog = catalog_for(run, panel_architecture(buf_str(&run->name)),
			      filename_directory(buf_str(&run->name)));
	descriptions_add(&catalog->metrics, &run->merging->arena, &run->merging->sections, tree);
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

void catalogs_sync(struct merging_run *merging, arg_list operands)
{
	struct catalog_run run = {merging};

	read_documents(&run, operands, add_panel);
	for (size_t i = 0; i < run.catalogs.count; i++)
		if (is_chosen(&run, run.catalogs.at[i]->architecture))
			load_old(&run, run.catalogs.at[i], merging->options->per_arch_output,
				 OWN_SUFFIX);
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
	filename_absolute(&run->name, buf_str(&run->directory), tree->file);
	catalog = catalog_for(run, architecture, buf_str(&run->name));
	catalog->wanted = catalog_to_docs(tree, &run->merging->arena, &run->merging->validator);
	catalog->rest = REST_REMOVED;
	load_old(run, catalog, run->merging->options->docs_output_dir, DOCS_SUFFIX);
}

void catalogs_make_docs(struct merging_run *merging, arg_list operands)
{
	arg_list chosen = merging->options->archs;
	struct catalog_run run = {merging};

	read_documents(&run, operands, add_own_file);
	for (size_t i = 0; i < chosen.count && diag_status() == STATUS_FINE; i++)
		if (!table_find(&run.by_architecture, str_from(chosen.at[i])))
			diag_trouble(STR_NONE, 0, "found no %s" OWN_SUFFIX " with descriptions",
				     chosen.at[i]);
	write_all(&run);
	finish(&run);
}
