#include "format/toml/section.h"

#include "format/lines.h"
#include "format/toml/key.h"
#include "format/toml/layout.h"
#include "format/toml/pair.h"

/* The pairs under one header, as they are being written. */
struct toml_body {
	const struct toml_splicer *splicer;
	const struct node *table; /* where their keys start */
	uint32_t model;           /* the old pair that new ones take after, or NO_ITEM */
	struct str margin;
};

static void add_piece(const struct toml_body *body, struct buf *out,
		      const struct toml_piece *piece);

static uint32_t item_of(const struct toml_piece *piece)
{
	return intent_of(piece->node)->item;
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
			   const struct toml_piece *piece)
{
	const struct toml_splicer *splicer = body->splicer;
	struct span span = splicer->source->spans.at[item_of(piece)];
	size_t made = splicer->splicing->edits->list.count;

	toml_edit_pair(splicer->splicing, body->table, piece->node);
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
		toml_add_inline(&line, item, STR_NONE, STR_NONE);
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
	struct toml_manner manner = {splicer->newline, .pair_margin = body->margin};
	struct buf pair = {0};

	toml_start_pair(&pair, splicer->source, body->table, node, body->model);
	if (toml_was(splicer->source, node, TOML_REPEATED) && node->type == TYPE_SEQ &&
	    node_count(node))
		add_former_tables(body, &pair, node);
	else if (toml_was(splicer->source, node, TOML_HEADED))
		toml_add_inline(&pair, node, STR_NONE, STR_NONE);
	else
		toml_add_pair_value(&pair, node, &manner);
	add_line(body, out, node, buf_str(&pair));
	buf_free(&pair);
}

static size_t offset_of(const struct source *source, struct toml_place place)
{
	return place.relation == TOML_AFTER ? toml_bottom(source, place.offset)
					    : toml_top(source, place.offset);
}

static void edit_piece(struct toml_body *body, const struct toml_piece *piece)
{
	const struct toml_splicer *splicer = body->splicer;
	struct buf lines = {0};
	size_t at;

	if (toml_piece_stays(piece)) {
		splicer->fates[item_of(piece)] = TOML_STAYS;
		take_after(body, item_of(piece));
		toml_edit_pair(splicer->splicing, body->table, piece->node);
		return;
	}
	at = offset_of(splicer->source, piece->place);
	add_piece(body, &lines, piece);
	text_edits_replace_lines(splicer->splicing->edits, at, at, buf_str(&lines),
				 splicer->newline);
	buf_free(&lines);
}

static void remove_pair(const struct toml_splicer *splicer, uint32_t pair)
{
	struct span span = splicer->source->spans.at[pair];

	text_edits_replace(splicer->splicing->edits, toml_top(splicer->source, span.entry),
			   toml_bottom(splicer->source, span.end), STR_NONE);
}

/* The keys start in `table`, which is the section's own unless that gives up its header. */
static void edit_body(const struct toml_splicer *splicer, const struct toml_piece *section,
		      const struct node *table)
{
	struct toml_body body = {splicer, table, NO_ITEM, STR_NONE};
	toml_statements old = {0};

	toml_list_pairs(splicer->source, item_of(section), &old);
	if (old.count)
		take_after(&body, old.at[0]);
	else
		body.margin = toml_margin(splicer->source, item_of(section));
	for (size_t i = 0; i < section->body.count; i++)
		edit_piece(&body, &section->body.at[i]);
	for (size_t i = 0; i < old.count; i++)
		if (splicer->fates[old.at[i]] != TOML_STAYS)
			remove_pair(splicer, old.at[i]);
	free(old.at);
}

void toml_edit_section(const struct toml_splicer *splicer, const struct toml_piece *section)
{
	splicer->fates[item_of(section)] = TOML_STAYS;
	toml_edit_header(splicer->splicing, section->node);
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
			       const struct toml_piece *section)
{
	const struct toml_splicer *splicer = body->splicer;
	size_t made = splicer->splicing->edits->list.count;

	remove_header(splicer->splicing, item_of(section));
	edit_body(splicer, section, body->table);
	add_cut_section(splicer, out, made, item_of(section));
}

static void add_pieces(const struct toml_body *body, struct buf *out, const toml_pieces *pieces)
{
	for (size_t i = 0; i < pieces->count; i++)
		add_piece(body, out, &pieces->at[i]);
}

static void add_piece(const struct toml_body *body, struct buf *out, const struct toml_piece *piece)
{
	if (piece->kind == TOML_OLD_PAIR)
		add_moved_pair(body, out, piece);
	else if (piece->kind == TOML_OLD_SECTION)
		add_folded_section(body, out, piece);
	else if (piece->body.count)
		add_pieces(body, out, &piece->body);
	else
		add_new_pair(body, out, piece->node);
}

/* New sections are indented as the model is. A new [[a]] has sections below it if the model has. */
static struct toml_manner manner_after(const struct toml_splicer *splicer, const struct node *node,
				       uint32_t model)
{
	const struct source *source = splicer->source;
	struct toml_manner manner = {splicer->newline, STR_NONE, STR_NONE, .prefers_inline = true,
				     .keeps_order = true};

	if (model == NO_ITEM)
		return manner;
	manner.header_margin = manner.pair_margin = toml_margin(source, model);
	if (source_first_value(source, model) != NO_ITEM)
		manner.pair_margin = toml_margin(source, source_first_value(source, model));
	if (node->parent->type == TYPE_SEQ)
		manner.prefers_inline = toml_sections_extent(source, model).end ==
					toml_body_extent(source, model).end;
	return manner;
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

	if (splicer->manner_for != node->parent) {
		splicer->manner_for = node->parent;
		splicer->manner =
			manner_after(splicer, node, first_header_in(splicer->source, node->parent));
	}
	toml_add_dotted_key(&name, splicer->source, NULL, node);
	toml_add_sections(&lines, node, &name, &splicer->manner);
	buf_add(out, buf_str(&lines));
	buf_free(&lines);
	buf_free(&name);
}

static void add_new_header(const struct toml_splicer *splicer, struct buf *out,
			   const struct toml_piece *section)
{
	if (section->node->parent) {
		buf_add_char(out, '[');
		toml_add_dotted_key(out, splicer->source, NULL, section->node);
		buf_add_char(out, ']');
		buf_add(out, splicer->newline);
	}
	add_pieces(&(struct toml_body){splicer, section->node, NO_ITEM, STR_NONE}, out,
		   &section->body);
}

void toml_add_section(struct toml_splicer *splicer, struct buf *out,
		      const struct toml_piece *section)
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
