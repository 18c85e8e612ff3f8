#include "format/toml/splice_section.h"

#include "format/blank_lines.h"
#include "format/lines.h"
#include "format/toml/layout.h"
#include "format/toml/splice_pair.h"

/* The pairs under one header, as they are being written. */
struct toml_body {
	const struct toml_splicer *splicer;
	const struct node *table; /* where their keys start */
	uint32_t model;           /* the old pair that new ones take after, or NO_ITEM */
	struct str margin;
	size_t bottom; /* the start of the line after the last old pair, or after the header */
};

static void add_statement(const struct toml_body *body, struct buf *out,
			  const struct toml_statement *statement);

static uint32_t item_of(const struct toml_statement *statement)
{
	return intent_of(statement->node)->item;
}

static void take_after(struct toml_body *body, uint32_t pair)
{
	body->model = pair;
	body->margin = toml_margin(body->splicer->source, pair);
}

/* Adds the old lines with the edits made in them since there were `made`, which it takes back. */
static void add_cut(const struct toml_splicer *splicer, struct buf *out, size_t made, size_t top,
		    size_t bottom)
{
	struct buf lines = {0};

	text_edits_take(splicer->splicing->edits, made, splicer->source->text, top, bottom, &lines);
	buf_add(out, buf_str(&lines));
	if (lines.len && lines.ptr[lines.len - 1] != '\n')
		buf_add(out, splicer->newline);
	buf_free(&lines);
}

static void add_moved_pair(const struct toml_body *body, struct buf *out,
			   const struct toml_statement *statement)
{
	const struct toml_splicer *splicer = body->splicer;
	struct span span = splicer->source->spans.at[item_of(statement)];
	size_t made = splicer->splicing->edits->list.count;

	toml_edit_pair(splicer->splicing, body->table, statement->node);
	add_cut(splicer, out, made, toml_top(splicer->source, span.entry),
		toml_bottom(splicer->source, span.end));
}

/* The text stands for the node. If that had a header, the line takes over its comments. */
static void add_line(const struct toml_body *body, struct buf *out, const struct node *node,
		     struct str text)
{
	const struct toml_splicer *splicer = body->splicer;
	const struct source *source = splicer->source;
	size_t made = splicer->splicing->edits->list.count;
	struct span header;

	if (!toml_was(source, node, TOML_HEADED)) {
		buf_add(out, body->margin);
		buf_add(out, text);
		buf_add(out, splicer->newline);
		return;
	}
	header = source->spans.at[intent_of(node)->item];
	text_edits_replace(splicer->splicing->edits, header.entry, header.body, text);
	add_cut(splicer, out, made, toml_top(source, header.entry),
		toml_bottom(source, header.body));
}

static void add_on_one_line(const struct toml_splicer *splicer, struct buf *out,
			    const struct node *node)
{
	toml_add_inline(out, node, STR_NONE, true,
			&(struct toml_emit_options){.neighbours = splicer->splicing->neighbours});
}

/* Each item of what was an array of tables gets a line, and so keeps its header's comments. */
static void add_former_tables(const struct toml_body *body, struct buf *out,
			      const struct node *array)
{
	const struct toml_splicer *splicer = body->splicer;
	struct buf line = {0};

	buf_add_char(out, '[');
	buf_add(out, splicer->newline);
	FOR_CHILDREN (item, array) {
		buf_set(&line, TOML_INDENT);
		add_on_one_line(splicer, &line, item);
		buf_add_char(&line, ',');
		add_line(body, out, item, buf_str(&line));
	}
	buf_add(out, body->margin);
	buf_add_char(out, ']');
	buf_free(&line);
}

static void add_new_pair(const struct toml_body *body, struct buf *out, const struct node *node)
{
	const struct toml_splicer *splicer = body->splicer;
	struct toml_emit_options options = {splicer->newline, .pair_margin = body->margin,
					    .neighbours = splicer->splicing->neighbours};
	struct buf pair = {0};

	toml_start_pair(&pair, splicer->splicing, body->table, node, body->model);
	if (toml_was(splicer->source, node, TOML_REPEATED) && node->type == TYPE_SEQ &&
	    node_count(node))
		add_former_tables(body, &pair, node);
	else if (toml_was(splicer->source, node, TOML_HEADED))
		add_on_one_line(splicer, &pair, node);
	else
		toml_add_pair_value(&pair, node, &options);
	add_line(body, out, node, buf_str(&pair));
	buf_free(&pair);
}

static void edit_pair(struct toml_body *body, const struct toml_statement *statement)
{
	const struct toml_splicer *splicer = body->splicer;

	splicer->fates[item_of(statement)] = TOML_STAYS;
	take_after(body, item_of(statement));
	toml_edit_pair(splicer->splicing, body->table, statement->node);
}

/* `previous` and `next` are the pairs that stay around the new ones, or NULL. */
static struct opening opening_of(const struct toml_body *body, const struct toml_statement *first,
				 const struct toml_statement *previous,
				 const struct toml_statement *next)
{
	const struct source *source = body->splicer->source;
	struct neighbours *neighbours = body->splicer->splicing->neighbours;
	size_t bottom =
		previous ? toml_bottom(source, source->spans.at[item_of(previous)].end) : NO_ENTRY;

	if (!next && !previous)
		return (struct opening){body->bottom};
	/* A new part of a dotted table stays with the others. */
	if (!next || (previous && first->place.relation == TOML_AFTER))
		return blank_lines_open(neighbours, first->node, next ? bottom : body->bottom,
					NO_ENTRY);
	return blank_lines_open(neighbours, first->node, bottom,
				toml_top(source, next->place.offset));
}

static void insert_statements(const struct toml_body *body, const struct toml_statement *statements,
			      size_t count, struct opening opening)
{
	const struct toml_splicer *splicer = body->splicer;
	struct buf lines = {0};

	for (size_t i = 0; i < count; i++) {
		if (i)
			opening.above = blank_lines_above(splicer->splicing->neighbours,
							  statements[i].node);
		blank_lines_add(&lines, opening.above, splicer->newline);
		add_statement(body, &lines, &statements[i]);
	}
	blank_lines_add(&lines, opening.below, splicer->newline);
	text_edits_replace_lines(splicer->splicing->edits, opening.at, opening.at, buf_str(&lines),
				 splicer->newline);
	buf_free(&lines);
}

static void edit_statements(struct toml_body *body, const toml_statements *statements)
{
	const struct toml_statement *previous = NULL;

	for (size_t i = 0, first = 0; i <= statements->count; i++) {
		const struct toml_statement *next =
			i < statements->count ? &statements->at[i] : NULL;

		if (next && !toml_statement_stays(next))
			continue;
		if (first < i)
			insert_statements(body, &statements->at[first], i - first,
					  opening_of(body, &statements->at[first], previous, next));
		if (next)
			edit_pair(body, next);
		previous = next;
		first = i + 1;
	}
}

static void remove_pairs(const struct toml_splicer *splicer, const toml_items *pairs)
{
	const struct source *source = splicer->source;
	struct line_remover remover = {source->text, splicer->splicing->edits};
	VEC(struct toml_extent) removed = {0};
	struct toml_extent kept = {SIZE_MAX, 0};

	for (size_t i = 0; i < pairs->count; i++) {
		struct span span = source->spans.at[pairs->at[i]];

		if (splicer->fates[pairs->at[i]] != TOML_STAYS) {
			VEC_PUSH(removed, (struct toml_extent){toml_top(source, span.entry),
							       toml_bottom(source, span.end)});
			continue;
		}
		kept.start = span.entry < kept.start ? span.entry : kept.start;
		kept.end = span.end > kept.end ? span.end : kept.end;
	}
	toml_sort_extents(removed.at, removed.count);
	for (size_t i = 0; i < removed.count; i++)
		blank_lines_remove_entry(
			&remover, removed.at[i].start, removed.at[i].end,
			kept.start<removed.at[i].start, kept.end> removed.at[i].end);
	free(removed.at);
}

/* The keys start in `table`, which is the section's own unless that gives up its header. */
static void edit_body(const struct toml_splicer *splicer, const struct toml_statement *section,
		      const struct node *table)
{
	struct toml_body body = {splicer, table, NO_ITEM, STR_NONE};
	toml_items old = {0};

	toml_list_pairs(splicer->source, item_of(section), &old);
	if (old.count)
		take_after(&body, old.at[0]);
	else
		body.margin = toml_margin(splicer->source, item_of(section));
	body.bottom = toml_bottom(splicer->source,
				  toml_body_extent(splicer->source, item_of(section)).end);
	edit_statements(&body, &section->body);
	remove_pairs(splicer, &old);
	free(old.at);
}

void toml_edit_section(const struct toml_splicer *splicer, const struct toml_statement *section)
{
	splicer->fates[item_of(section)] = TOML_STAYS;
	toml_edit_header(splicer->splicing, section->node);
	if (!section->keeps_body)
		edit_body(splicer, section, section->node);
}

static void add_cut_section(const struct toml_splicer *splicer, struct buf *out, size_t made,
			    uint32_t table)
{
	struct toml_extent extent = toml_body_extent(splicer->source, table);

	add_cut(splicer, out, made, toml_top(splicer->source, extent.start),
		toml_section_bottom(splicer->source, extent.end));
	splicer->fates[table] = TOML_MOVES;
}

/* Blank lines above the first pair go too, so that the header's comments stay with the table. */
static void remove_header(const struct splicing *splicing, uint32_t table)
{
	const struct source *source = splicing->source;
	struct span span = source->spans.at[table];
	size_t end = toml_bottom(source, span.body);

	if (span.end > span.body)
		end = skip_blank_lines(source->text, end);
	text_edits_replace(splicing->edits, span.entry - toml_margin(source, table).len, end,
			   STR_NONE);
}

static void add_folded_section(const struct toml_body *body, struct buf *out,
			       const struct toml_statement *section)
{
	const struct toml_splicer *splicer = body->splicer;
	size_t made = splicer->splicing->edits->list.count;

	remove_header(splicer->splicing, item_of(section));
	edit_body(splicer, section, body->table);
	add_cut_section(splicer, out, made, item_of(section));
}

static void add_statements(const struct toml_body *body, struct buf *out,
			   const toml_statements *statements)
{
	for (size_t i = 0; i < statements->count; i++)
		add_statement(body, out, &statements->at[i]);
}

static void add_statement(const struct toml_body *body, struct buf *out,
			  const struct toml_statement *statement)
{
	if (statement->kind == TOML_OLD_PAIR)
		add_moved_pair(body, out, statement);
	else if (statement->kind == TOML_OLD_SECTION)
		add_folded_section(body, out, statement);
	else if (statement->body.count)
		add_statements(body, out, &statement->body);
	else
		add_new_pair(body, out, statement->node);
}

/* New sections are indented as the model is. A new [[a]] has sections below it if the model has. */
static struct toml_emit_options options_after(const struct toml_splicer *splicer,
					      const struct node *node, uint32_t model)
{
	const struct source *source = splicer->source;
	struct toml_emit_options options = {splicer->newline,
					    STR_NONE,
					    STR_NONE,
					    .prefers_inline = true,
					    .keeps_order = true,
					    .neighbours = splicer->splicing->neighbours};

	if (model == NO_ITEM)
		return options;
	options.header_margin = options.pair_margin = toml_margin(source, model);
	if (source_first_value(source, model) != NO_ITEM)
		options.pair_margin = toml_margin(source, source_first_value(source, model));
	if (node->parent->type == TYPE_SEQ)
		options.prefers_inline = toml_sections_extent(source, model).end ==
					 toml_body_extent(source, model).end;
	return options;
}

static uint32_t first_header_in(const struct source *source, const struct node *parent)
{
	if (parent && !intent_has(parent, INTENT_ADDED))
		FOR_VALUES (value, source, intent_of(parent)->item)
			if (toml_form_of(source, value) == TOML_HEADED)
				return value;
	return NO_ITEM;
}

static void add_new_tables(struct toml_splicer *splicer, struct buf *out, const struct node *node)
{
	struct buf name = {0};
	struct buf lines = {0};

	if (splicer->options_for != node->parent) {
		splicer->options_for = node->parent;
		splicer->options = options_after(splicer, node,
						 first_header_in(splicer->source, node->parent));
	}
	toml_add_dotted_key(&name, splicer->splicing, NULL, node);
	toml_add_sections(&lines, node, &name, &splicer->options);
	buf_add(out, buf_str(&lines));
	buf_free(&lines);
	buf_free(&name);
}

static void add_new_header(const struct toml_splicer *splicer, struct buf *out,
			   const struct toml_statement *section)
{
	if (section->node->parent) {
		buf_add_char(out, '[');
		toml_add_dotted_key(out, splicer->splicing, NULL, section->node);
		buf_add_char(out, ']');
		buf_add(out, splicer->newline);
	}
	add_statements(&(struct toml_body){splicer, section->node, NO_ITEM, STR_NONE}, out,
		       &section->body);
}

void toml_add_section(struct toml_splicer *splicer, struct buf *out,
		      const struct toml_statement *section)
{
	size_t made = splicer->splicing->edits->list.count;

	if (section->kind == TOML_NEW_TABLES) {
		add_new_tables(splicer, out, section->node);
	} else if (section->kind == TOML_NEW_HEADER) {
		add_new_header(splicer, out, section);
	} else {
		toml_edit_section(splicer, section);
		add_cut_section(splicer, out, made, item_of(section));
	}
}
