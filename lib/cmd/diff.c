#include "cmd/diff.h"

#include "base/filename.h"
#include "cmd/input.h"
#include "cmd/output.h"
#include "diff/compare.h"
#include "diff/human.h"
#include "model/gather.h"
#include "model/sink.h"
#include "model/witness.h"

struct side {
	struct forest forest;
	struct str directory; /* that all its files lie below */
};

static void write_difference(struct row_sink *place, const struct node *old, const struct node *new)
{
	bool old_is_scalar = old && !node_is_collection(old);
	struct row row = {.line = old_is_scalar ? old->line : 0, .type = TYPE_DEL};

	if (differ_in_tag_only(old, new) || (old_is_scalar && new && !node_is_collection(new))) {
		sink_row(place, (struct row){.line = row.line,
					     .type = new->type,
					     .tag = new->tag,
					     .value = new->value});
		return;
	}
	/* At the root, a del row also tells tsvpatch that the document may be a new one. */
	if (old || place->path.len == 0)
		sink_row(place, row);
	if (new)
		sink_new_node(place, new, 0);
}

static void read_side(struct side *side, const char *name)
{
	rows_read_file(name, forest_put, &side->forest);
	if (!forest_finish(&side->forest))
		diag_report(&side->forest.error);
	for (size_t i = 0; i < side->forest.files.count; i++) {
		struct str file = side->forest.files.at[i]->name;

		if (i == 0)
			side->directory = filename_directory(file);
		while (!str_starts(file, side->directory))
			side->directory = filename_directory(
				(struct str){side->directory.ptr, side->directory.len - 1});
	}
}

static const struct forest_file *find_partner(const struct side *own, const struct side *other,
					      const struct forest_file *file)
{
	const struct forest_file *partner;
	struct buf name = {0};

	if (own->forest.files.count == 1 && other->forest.files.count == 1)
		return other->forest.files.at[0];
	buf_add(&name, other->directory);
	buf_add(&name, str_skip(file->name, own->directory.len));
	partner = table_find(&other->forest.by_name, buf_str(&name));
	buf_free(&name);
	return partner;
}

static const struct node *take_document(const struct forest_file *file, size_t *next, uint32_t doc)
{
	if (*next == file->docs.count || file->docs.at[*next]->doc != doc)
		return NULL;
	return file->docs.at[(*next)++]->root;
}

static uint32_t next_number(const struct forest_file *file, size_t next)
{
	return next < file->docs.count ? file->docs.at[next]->doc : UINT32_MAX;
}

static void compare_files(const struct forest_file *old, const struct forest_file *new, bool human)
{
	struct human_file report = {old->name, new->name,
				    .has_documents = old->docs.count + new->docs.count > 2};
	struct row_sink place = {row_write_handler, &report, .file = old->name};
	size_t old_next = 0;
	size_t new_next = 0;

	while (old_next < old->docs.count || new_next < new->docs.count) {
		uint32_t old_number = next_number(old, old_next);
		uint32_t new_number = next_number(new, new_next);

		place.doc = old_number < new_number ? old_number : new_number;
		if (compare_nodes(&place, take_document(old, &old_next, place.doc),
				  take_document(new, &new_next, place.doc),
				  human ? human_write_difference : write_difference))
			diag_raise(STATUS_FINDINGS);
	}
	buf_free(&place.path);
}

static void report_unpaired(struct str name, bool is_old, bool human)
{
	if (human)
		human_write_unpaired(name, is_old);
	else
		diag_note(name, 0, "only in %s", is_old ? "OLD" : "NEW");
	diag_raise(STATUS_FINDINGS);
}

static void compare_sides(const struct side *old, const struct side *new, bool human)
{
	for (size_t i = 0; i < old->forest.files.count; i++) {
		const struct forest_file *file = old->forest.files.at[i];
		const struct forest_file *partner = find_partner(old, new, file);

		if (partner)
			compare_files(file, partner, human);
		else
			report_unpaired(file->name, true, human);
	}
	for (size_t i = 0; i < new->forest.files.count; i++)
		if (!find_partner(new, old, new->forest.files.at[i]))
			report_unpaired(new->forest.files.at[i]->name, false, human);
}

void diff_run(const char *old_rows, const char *new_rows, bool human)
{
	struct side old = {0};
	struct side new = {0};

	read_side(&old, old_rows);
	read_side(&new, new_rows);
	if (diag_status() == STATUS_FINE)
		compare_sides(&old, &new, human);
	forest_free(&old.forest);
	forest_free(&new.forest);
}
