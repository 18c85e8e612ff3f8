#include "format/toml/splice_pair.h"

#include "base/utf8.h"
#include "format/bracketed_list.h"
#include "format/lines.h"
#include "format/origin.h"
#include "format/toml/choose_style.h"
#include "format/toml/emit.h"
#include "format/toml/layout.h"
#include "format/toml/lexer.h"
#include "format/toml/plan_statements.h"

static bool has_key(const struct node *node)
{
	return node->parent && node->parent->type == TYPE_MAP;
}

static void add_part(struct buf *out, const struct splicing *splicing, const struct node *node)
{
	struct span key;
	struct str written;

	if (intent_has(node, INTENT_ADDED)) {
		toml_add_new_key(out, node, splicing->neighbours);
		return;
	}
	key = splicing->source->spans.at[intent_of(node)->item - 1];
	written = str_slice(splicing->source->text, key.start, key.end);
	if (intent_has(node, INTENT_RENAMED))
		toml_add_key(out, node_key(node), written);
	else
		buf_add(out, written);
}

void toml_add_dotted_key(struct buf *out, const struct splicing *splicing, const struct node *table,
			 const struct node *node)
{
	size_t start = out->len;

	if (node == table || !node->parent)
		return;
	toml_add_dotted_key(out, splicing, table, node->parent);
	if (!has_key(node))
		return;
	buf_add(out, out->len > start ? STR(".") : STR_NONE);
	add_part(out, splicing, node);
}

/* Goes through the parts from `table` down to the node, which start at `at`. Returns their end. */
static size_t edit_parts(const struct splicing *splicing, const struct node *table,
			 const struct node *node, size_t at)
{
	struct str text = splicing->source->text;
	struct buf part = {0};
	size_t end;

	if (node == table || !node->parent)
		return at;
	at = edit_parts(splicing, table, node->parent, at);
	if (!has_key(node))
		return at;
	while (char_in(text.ptr[at], " \t.["))
		at++;
	end = toml_key_end(text, at);
	if (intent_has(node, INTENT_RENAMED)) {
		toml_add_key(&part, node_key(node), str_slice(splicing->source->text, at, end));
		text_edits_replace(splicing->edits, at, end, buf_str(&part));
		buf_free(&part);
	}
	return end;
}

void toml_edit_header(const struct splicing *splicing, const struct node *node)
{
	edit_parts(splicing, NULL, node, splicing->source->spans.at[intent_of(node)->item].entry);
}

/* Edits the renamed parts of an old pair's key, and lengthens it so that it starts in `table`. */
static void edit_pair_key(const struct splicing *splicing, const struct node *table,
			  const struct node *node)
{
	const struct source *source = splicing->source;
	size_t start = source->spans.at[intent_of(node)->item].entry;
	const struct node *old_table = node->parent;
	struct buf prefix = {0};

	while (toml_was(source, old_table, TOML_DOTTED))
		old_table = old_table->parent;
	if (old_table != table) {
		toml_add_dotted_key(&prefix, splicing, table, old_table);
		buf_add_char(&prefix, '.');
		text_edits_replace(splicing->edits, start, start, buf_str(&prefix));
		buf_free(&prefix);
	}
	edit_parts(splicing, old_table, node, start);
}

/* An array or an inline table that is being edited. */
struct toml_list {
	const struct splicing *splicing;
	const struct node *node;
	uint32_t model; /* the old entry that new ones take after, or NO_ITEM */
};

static void edit_value(const struct splicing *splicing, const struct node *node);

void toml_edit_pair(const struct splicing *splicing, const struct node *table,
		    const struct node *node)
{
	edit_pair_key(splicing, table, node);
	edit_value(splicing, node);
}

/* Several blanks before the model's = mean that the table's are lined up. */
static size_t blanks_after_key(const struct source *source, struct str key, uint32_t model)
{
	struct span span = source->spans.at[model];
	size_t equals = skip_blanks_back(source->text, span.start) - 1;
	size_t blanks = equals - skip_blanks_back(source->text, equals);
	size_t column = utf8_count_characters(str_slice(source->text, span.entry, equals));
	size_t width = utf8_count_characters(key);

	if (blanks < 2)
		return blanks;
	return width < column ? column - width : 1;
}

void toml_start_pair(struct buf *out, const struct splicing *splicing, const struct node *table,
		     const struct node *node, uint32_t model)
{
	const struct source *source = splicing->source;
	size_t start = out->len;

	toml_add_dotted_key(out, splicing, table, node);
	if (model == NO_ITEM) {
		buf_add(out, STR(" = "));
		return;
	}
	buf_add_repeated(out, ' ', blanks_after_key(source, str_skip(buf_str(out), start), model));
	buf_add(out,
		source->text.ptr[source->spans.at[model].start - 1] == '=' ? STR("=") : STR("= "));
}

static struct str written_value(const struct source *source, uint32_t value)
{
	return str_slice(source->text, source->spans.at[value].start, source->spans.at[value].end);
}

static void edit_slot(void *context, const struct slot *slot)
{
	const struct toml_list *list = context;
	const struct node *child = list->splicing->nodes_by_item[slot->item];

	if (list->node->type == TYPE_MAP)
		toml_edit_pair(list->splicing, list->node, child);
	else
		edit_value(list->splicing, child);
}

static void emit_new_entry(void *context, struct buf *out, const struct node *child,
			   const struct spacing *spacing)
{
	const struct toml_list *list = context;
	const struct source *source = list->splicing->source;
	struct toml_emit_options options = {spacing->own_lines ? spacing->newline : STR_NONE,
					    .pair_margin = spacing->margin,
					    .neighbours = list->splicing->neighbours};

	if (list->node->type == TYPE_MAP)
		toml_start_pair(out, list->splicing, list->node, child, list->model);

	if (!toml_add_copied_value(out, child, spacing->own_lines ? spacing->margin : STR_NONE,
				   toml_newline(source)))
		toml_add_inline(out, child, STR_NONE, !spacing->own_lines, &options);
}

static int compare_slots(const void *left, const void *right)
{
	const struct slot *a = left;
	const struct slot *b = right;

	return (a->start > b->start) - (a->start < b->start);
}

static void find_slots(struct rearrangement *plan, const struct source *source, uint32_t table)
{
	toml_items pairs = {0};

	toml_list_pairs(source, table, &pairs);
	for (size_t i = 0; i < pairs.count; i++) {
		struct span span = source->spans.at[pairs.at[i]];

		VEC_PUSH(plan->slots,
			 (struct slot){pairs.at[i], span.entry, span.end, .removed = true});
	}
	if (pairs.count)
		qsort(plan->slots.at, pairs.count, sizeof(struct slot), compare_slots);
	free(pairs.at);
}

static size_t slot_of_statement(const struct rearrangement *plan, const struct source *source,
				const struct toml_statement *statement)
{
	struct slot wanted = {0};
	const struct slot *slot;

	if (statement->kind != TOML_OLD_PAIR || plan->slots.count == 0)
		return NO_SLOT;
	wanted.start = source->spans.at[intent_of(statement->node)->item].entry;
	slot = bsearch(&wanted, plan->slots.at, plan->slots.count, sizeof(wanted), compare_slots);
	return (size_t)(slot - plan->slots.at);
}

/* Brackets need one entry that stays if any moves, and any one will do. */
static void keep_one_in_place(toml_statements *statements)
{
	struct toml_statement *old = NULL;

	for (size_t i = 0; i < statements->count; i++)
		if (statements->at[i].kind == TOML_OLD_PAIR && !(old && toml_statement_stays(old)))
			old = &statements->at[i];
	if (old)
		old->place.relation = TOML_AT;
}

/* An inline table's entries are its pairs, which with dotted keys are not its children. */
static struct rearrangement rearrange_table(const struct splicing *splicing,
					    const struct node *table)
{
	const struct source *source = splicing->source;
	toml_statements statements = toml_plan_inline_table(splicing->neighbours, table);
	struct rearrangement plan = {0};
	size_t placed = 0;

	find_slots(&plan, source, intent_of(table)->item);
	keep_one_in_place(&statements);
	for (size_t i = 0; i < statements.count; i++) {
		size_t slot = slot_of_statement(&plan, source, &statements.at[i]);
		bool stays = toml_statement_stays(&statements.at[i]);

		if (slot != NO_SLOT) {
			plan.slots.at[slot].removed = false;
			plan.slots.at[slot].moved = !stays;
		}
		if (!stays)
			VEC_PUSH(plan.insertions,
				 (struct insertion){statements.at[i].node, slot, plan.slots.count});
		while (stays && placed < plan.insertions.count)
			plan.insertions.at[placed++].before = slot;
	}
	toml_statements_free(&statements);
	return plan;
}

static bool edit_entries(const struct splicing *splicing, const struct node *node)
{
	uint32_t item = intent_of(node)->item;
	struct span span = splicing->source->spans.at[item];
	struct rearrangement plan = node->type == TYPE_MAP ? rearrange_table(splicing, node)
							   : rearrangement_of(splicing, item, node);
	struct toml_list list = {splicing, node,
				 plan.slots.count ? plan.slots.at[plan.slots.count - 1].item
						  : NO_ITEM};
	bool done = (plan.slots.count == 0 && plan.insertions.count == 0) ||
		    brackets_splice(&(struct brackets){
			    splicing, span.start, span.end - 1, &plan, TOML_INDENT, edit_slot,
			    emit_new_entry, &list, .array = node->type == TYPE_SEQ ? node : NULL,
			    .width = TOML_WIDE_LINE, .last_comma = true});

	rearrangement_free(&plan);
	return done;
}

static void edit_value(const struct splicing *splicing, const struct node *node)
{
	const struct source *source = splicing->source;
	uint32_t item = intent_of(node)->item;
	bool is_rewritten = intent_has(node, INTENT_REWRITTEN);
	struct toml_emit_options options = {.neighbours = splicing->neighbours};
	size_t entry = source->spans.at[item].entry;
	struct buf text = {0};

	if (!intent_has(node, INTENT_DIRTY))
		return;
	if (!is_rewritten && (!node_is_collection(node) || edit_entries(splicing, node)))
		return;
	options.newline = toml_newline(source);
	if ((node_origin(node) && str_has(origin_text(node_origin(node)), '\n')) ||
	    (node_is_collection(node) && line_starts_at(source->text, entry)))
		options.pair_margin = line_margin(source->text, entry);
	if (!toml_add_copied_value(&text, node, options.pair_margin, options.newline))
		toml_add_inline(&text, node, written_value(source, item),
				!line_starts_at(source->text, entry), &options);
	text_edits_replace(splicing->edits, source->spans.at[item].start,
			   source->spans.at[item].end, buf_str(&text));
	buf_free(&text);
}
