#include "cmd/descmerge.h"

#include "cli/input.h"
#include "cli/stdout.h"
#include "cmd/descmerge_architectures.h"
#include "model/unflatten.h"
#include "row/path.h"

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
	descriptions_add(&run->metrics, &run->merging->arena, &run->merging->sections, tree);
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

static void check_options(const struct merging_options *options)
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

void descmerge_run(const struct merging_options *options, arg_list operands)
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
