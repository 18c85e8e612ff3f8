#include "cmd/descmerge_inputs.h"

#include "cli/row_output.h"
#include "cli/stdout.h"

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

void merging_start(struct merging_run *merging, const struct merging_options *options)
{
	struct error error = {0};

	*merging = (struct merging_run){
		.options = options,
		.writes_rows = !options->explain && !options->validate && !options->stale,
		.validator = {options->roles, options->validate, true, report, merging},
		.sink.handle = row_write_handler,
	};
	if (!merging->writes_rows)
		diag_set_forwarding(NULL);
	if (!descriptions_load_sections(&merging->sections, &merging->arena, options->sections,
					&error))
		diag_die_of(&error);
	merging->docs = merging_load(merging, options->docs);
	merging->pending.file = merging->docs.file;
}

void merging_free(struct merging_run *merging)
{
	arena_free(&merging->arena);
	description_validator_free(&merging->validator);
	buf_free(&merging->sink.path);
}

struct tree merging_load(struct merging_run *merging, const char *name)
{
	struct error error = {0};
	struct tree catalog;

	if (!catalog_load(&catalog, &merging->arena, name, &error))
		diag_die_of(&error);
	return catalog;
}

bool merging_is_by_hand(const struct merging_run *merging, const struct tree *previous)
{
	return node_first(previous->root) ? catalog_is_kept_by_hand(previous)
					  : merging->options->plain;
}

struct merged_descriptions merging_resolve(struct merging_run *merging,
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

struct tree merging_for_docs(struct merging_run *merging, const described_list *metrics)
{
	struct tree nothing = {0};
	struct merged_descriptions merged = {{&merging->docs, &nothing, &merging->pending, false},
					     &merging->arena};
	struct tree for_docs;

	/* The run that writes the architecture's own file gives these warnings. */
	merging->validator.warns_of_losses = false;
	merge_descriptions(&merged, metrics, &merging->validator);
	merging->validator.warns_of_losses = true;
	for_docs = merged_to_docs(&merged);
	for_docs.file = merging->docs.file;
	return for_docs;
}
