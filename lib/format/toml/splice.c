/* Removes and inserts whole sections, and looks after the blank lines between them. */
#include "format/toml/splice.h"

#include "base/utf8.h"
#include "format/lines.h"
#include "format/toml/layout.h"
#include "format/toml/plan_statements.h"
#include "format/toml/splice_section.h"

struct toml_insertion {
	size_t at;
	struct str lines;
	bool has_header;
};

/* Both lists are in the file's order, and are used up from the front. */
struct toml_sweep {
	const struct splicing *splicing;
	struct str text, newline;
	struct str gap; /* the blank line between two sections, or nothing */
	VEC(struct toml_insertion) insertions;
	VEC(struct toml_extent) removals;
	size_t inserted, removed;
};

/* Neighbouring lines that go, perhaps none, with the blank lines on both sides. */
struct toml_hole {
	size_t top, start, end, bottom;
};

static size_t offset_of(const struct source *source, struct toml_place place)
{
	if (place.offset == source->text.len)
		return place.offset;
	return place.relation == TOML_AFTER ? toml_section_bottom(source, place.offset)
					    : toml_top(source, place.offset);
}

static void note_removal(struct toml_sweep *sweep, size_t start, size_t bottom)
{
	VEC_PUSH(sweep->removals,
		 (struct toml_extent){toml_top(sweep->splicing->source, start), bottom});
}

/* A root that loses all its pairs leaves a hole, as a section does. */
static void note_root_pairs(struct toml_sweep *sweep, uint32_t root)
{
	const struct source *source = sweep->splicing->source;
	toml_items pairs = {0};

	toml_list_pairs(source, root, &pairs);
	for (size_t i = 0; i < pairs.count; i++) {
		struct span span = source->spans.at[pairs.at[i]];

		note_removal(sweep, span.entry, toml_bottom(source, span.end));
	}
	free(pairs.at);
}

static void write_section(struct toml_sweep *sweep, struct toml_splicer *splicer,
			  const struct toml_statement *section)
{
	bool has_header = section->node->parent;
	struct buf lines = {0};

	if (!has_header && section->body.count == 0) {
		note_root_pairs(sweep, intent_of(section->node)->item);
	} else if (toml_statement_stays(section)) {
		toml_edit_section(splicer, section);
	} else {
		toml_add_section(splicer, &lines, section);
		VEC_PUSH(sweep->insertions,
			 (struct toml_insertion){offset_of(splicer->source, section->place),
						 arena_take(sweep->splicing->arena, &lines),
						 has_header});
	}
}

/* Comment lines after a section's last pair move with it, but are not removed with it. */
static void note_sections(struct toml_sweep *sweep, const toml_items *headers, const uint8_t *fates)
{
	const struct source *source = sweep->splicing->source;

	for (size_t i = 0; i < headers->count; i++) {
		enum toml_fate fate = fates[headers->at[i]];
		struct toml_extent extent;

		if (fate == TOML_STAYS)
			continue;
		extent = toml_body_extent(source, headers->at[i]);
		note_removal(sweep, extent.start,
			     (fate == TOML_MOVES ? toml_section_bottom : toml_bottom)(source,
										      extent.end));
	}
	toml_sort_extents(sweep->removals.at, sweep->removals.count);
}

/* It takes two headers to show that a file sets none off. */
static bool has_gaps(const struct source *source, const toml_items *headers)
{
	for (size_t i = 0; i < headers->count; i++) {
		size_t top = toml_top(source, source->spans.at[headers->at[i]].entry);

		if (skip_blank_lines_back(source->text, top) < top)
			return true;
	}
	return headers->count < 2;
}

static struct toml_hole take_hole(struct toml_sweep *sweep)
{
	size_t at = sweep->text.len;
	struct toml_hole hole;

	if (sweep->inserted < sweep->insertions.count)
		at = sweep->insertions.at[sweep->inserted].at;
	if (sweep->removed < sweep->removals.count && sweep->removals.at[sweep->removed].start < at)
		at = sweep->removals.at[sweep->removed].start;
	hole.top = skip_blank_lines_back(sweep->text, at);
	hole.start = hole.end = hole.bottom = skip_blank_lines(sweep->text, at);
	while (sweep->removed < sweep->removals.count &&
	       sweep->removals.at[sweep->removed].start <= hole.bottom) {
		hole.end = sweep->removals.at[sweep->removed++].end;
		hole.bottom = skip_blank_lines(sweep->text, hole.end);
	}
	return hole;
}

static const struct toml_insertion *next_insertion(const struct toml_sweep *sweep,
						   struct toml_hole hole)
{
	if (sweep->inserted == sweep->insertions.count ||
	    sweep->insertions.at[sweep->inserted].at > hole.bottom)
		return NULL;
	return &sweep->insertions.at[sweep->inserted];
}

static void fill_hole(struct toml_sweep *sweep, struct toml_hole hole)
{
	bool wants_gap = hole.top == hole.start && hole.top > utf8_bom_length(sweep->text);
	struct buf lines = {0};

	for (const struct toml_insertion *insertion; (insertion = next_insertion(sweep, hole));
	     sweep->inserted++) {
		buf_add(&lines, wants_gap && insertion->has_header ? sweep->gap : STR_NONE);
		buf_add(&lines, insertion->lines);
		wants_gap = true;
	}
	if (hole.end == hole.bottom && hole.bottom < sweep->text.len)
		buf_add(&lines, hole.top < hole.start ? sweep->newline : sweep->gap);
	text_edits_replace_lines(sweep->splicing->edits, hole.start, hole.end, buf_str(&lines),
				 sweep->newline);
	buf_free(&lines);
}

/* The blank lines of one side go too: none are left at the file's start or end, and none double. */
static void close_hole(struct toml_sweep *sweep, struct toml_hole hole)
{
	if (hole.bottom == sweep->text.len)
		hole.start = hole.top;
	else if (hole.top < hole.start || hole.top == utf8_bom_length(sweep->text))
		hole.end = hole.bottom;
	text_edits_replace(sweep->splicing->edits, hole.start, hole.end, STR_NONE);
}

static void sweep_file(struct toml_sweep *sweep)
{
	while (sweep->inserted < sweep->insertions.count ||
	       sweep->removed < sweep->removals.count) {
		struct toml_hole hole = take_hole(sweep);

		(next_insertion(sweep, hole) ? fill_hole : close_hole)(sweep, hole);
	}
	free(sweep->insertions.at);
	free(sweep->removals.at);
}

void toml_splice(const struct splicing *splicing, const struct node *root)
{
	const struct source *source = splicing->source;
	struct toml_splicer splicer = {splicing, source, toml_newline(source),
				       arena_zeroed(splicing->arena, source->items.count)};
	struct toml_sweep sweep = {splicing, source->text, splicer.newline};
	toml_statements sections = toml_plan_file(splicing->neighbours, root);
	toml_items headers = {0};

	for (size_t i = 0; i < sections.count; i++)
		write_section(&sweep, &splicer, &sections.at[i]);
	toml_list_headers(source, intent_of(root)->item, &headers);
	note_sections(&sweep, &headers, splicer.fates);
	sweep.gap = has_gaps(source, &headers) ? sweep.newline : STR_NONE;
	sweep_file(&sweep);
	toml_statements_free(&sections);
	free(headers.at);
}
