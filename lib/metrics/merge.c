#include "metrics/merge.h"

#include "base/filename.h"
#include "cmd/documents.h"
#include "cmd/input.h"
#include "cmd/out.h"
#include "cmd/output.h"
#include "format/load.h"
#include "metrics/resolve.h"
#include "model/form.h"
#include "model/gather.h"
#include "model/sink.h"
#include "row/path.h"

struct merger {
	const struct merge_options *options;
	struct panels panels;
	struct resolver resolver;
	struct validation validation;
	struct row_sink sink;
	struct error error;
};

static bool check_sections(const struct tree *map, struct error *error)
{
	struct form form = {map->file, error};

	if (!form_expect(&form, map->root, TYPE_MAP, "the map of sections"))
		return false;
	FOR_CHILDREN (entry, map->root)
		if (!node_has_text(entry) || !str_is_digits(segment_unmarked(entry->key)))
			return FORM_FAIL(&form, entry,
					 "expected a table's id and a section's name, "
					 "as in '701: Launch statistics'");
	return true;
}

static bool load_sections(struct merger *merger)
{
	struct buf name = {0};
	struct tree map = {0};
	bool ok;

	if (merger->options->sections)
		buf_add_cstr(&name, merger->options->sections);
	else
		filename_of_data(&name, "sections.yaml");
	ok = load_file(&map, &merger->resolver.arena, buf_cstr(&name), &merger->error) &&
	     check_sections(&map, &merger->error);
	merger->panels.sections = map.root;
	buf_free(&name);
	return ok;
}

static void keep_pending(void *context, const struct row *row)
{
	struct merger *merger = context;
	struct resolver *resolver = &merger->resolver;

	if (row->type != TYPE_DEL &&
	    !tree_put(&resolver->pending, &resolver->arena, row, &merger->error))
		diag_report(&merger->error);
}

static void load_side_inputs(struct merger *merger)
{
	const struct merge_options *options = merger->options;
	struct resolver *resolver = &merger->resolver;

	if (!load_sections(merger) ||
	    !catalog_load(&resolver->docs, &resolver->arena, options->docs, &merger->error) ||
	    !catalog_load(&resolver->previous, &resolver->arena, options->previous, &merger->error))
		diag_die_of(&merger->error);
	resolver->pending.file = resolver->docs.file;
	if (options->pending)
		rows_read_file(options->pending, keep_pending, merger);
}

static void handle_document(void *context, struct tree *tree, struct arena *arena)
{
	struct merger *merger = context;

	panels_add(&merger->panels, tree, arena);
}

static void explain(struct buf *path, struct field field)
{
	static const char *const origins[] = {
		[FROM_PANEL] = "the panel",
		[FROM_PREVIOUS] = "the previous file",
		[FROM_DOCS] = "the docs",
		[FROM_GENERAL] = "the entry in General",
		[FROM_PLAIN] = "the plain description",
	};

	buf_printf(path, ": from %s", origins[field.origin]);
	out_report(field.value.file, field.value.line, buf_str(path));
}

static void write_field(struct merger *merger, const struct description *description,
			const char *name, struct field field)
{
	struct buf *path = &merger->sink.path;

	if (!value_is_present(field.value) ||
	    (merger->options->docs_patch && field.origin != FROM_PANEL))
		return;
	path->len = 0;
	path_push(path, description->metric->section);
	path_push(path, description->name);
	path_push(path, str_from(name));
	if (merger->options->explain)
		explain(path, field);
	else
		sink_row(&merger->sink, (struct row){.type = field.value.type,
						     .tag = field.value.tag,
						     .value = field.value.text});
}

static void write_result(struct merger *merger)
{
	const struct resolver *resolver = &merger->resolver;

	merger->sink.file =
		merger->options->docs_patch ? resolver->docs.file : resolver->previous.file;
	if (merger->options->replace && resolver->first)
		sink_row(&merger->sink,
			 (struct row){.line = 0, .type = TYPE_DEL, .value = STR_NONE});
	for (const struct section *section = resolver->first; section; section = section->next) {
		for (const struct description *each = section->first; each; each = each->next) {
			write_field(merger, each, "rst", each->rst);
			write_field(merger, each, "unit", each->unit);
		}
	}
}

static void check_options(const struct merge_options *options)
{
	if (options->explain || options->validate || options->stale)
		diag_set_relay(NULL);
	if (options->replace + options->docs_patch + options->explain + options->validate +
		    options->stale >
	    1)
		options_refuse(
			"choose one of --replace, --docs-patch, --explain, --validate and --stale");
	if ((options->docs_patch || options->stale) && !options->docs)
		options_refuse("--docs-patch and --stale need --docs");
}

static void judge(struct merger *merger)
{
	const struct merge_options *options = merger->options;

	if (options->stale) {
		validate_docs(&merger->validation, &merger->resolver.docs, &merger->panels);
		return;
	}
	resolve_all(&merger->resolver, &merger->panels, &merger->validation);
	if (options->explain || (!options->validate && merger->validation.errors == 0))
		write_result(merger);
}

void merge_run(const struct merge_options *options, arg_list operands)
{
	struct merger merger = {
		options, .validation = {options->roles, options->validate, !options->docs_patch},
		.sink.handle = row_write_handler};

	check_options(options);
	load_side_inputs(&merger);
	rows_require_some(documents_read(
		operands, &(struct document_handler){handle_document, NULL, &merger}));
	if (diag_status() == STATUS_FINE)
		judge(&merger);
	panels_free(&merger.panels);
	arena_free(&merger.resolver.arena);
	validation_free(&merger.validation);
	buf_free(&merger.sink.path);
}
