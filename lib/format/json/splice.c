#include "format/json/splice.h"

#include "format/bracket_style.h"
#include "format/bracketed_list.h"
#include "format/json/infer_layout.h"
#include "format/lines.h"

struct json_splicer {
	const struct splicing *splicing;
	struct json_layout layout;
	struct buf text;
};

static struct span span_of(const struct json_splicer *splicer, uint32_t item)
{
	return splicer->splicing->source->spans.at[item];
}

/* Puts the splicer's text in the item's place. */
static void replace_item(struct json_splicer *splicer, uint32_t item)
{
	struct span span = span_of(splicer, item);

	text_edits_replace(splicer->splicing->edits, span.start, span.end, buf_str(&splicer->text));
}

/* A new collection gets lines of its own only if its entry starts a line. */
static void rewrite_value(struct json_splicer *splicer, const struct node *node)
{
	struct str old_text = splicer->splicing->source->text;
	size_t entry = span_of(splicer, intent_of(node)->item).entry;
	struct json_layout layout = splicer->layout;

	layout.indented &= line_starts_at(old_text, entry);
	if (layout.indented)
		layout.margin = line_margin(old_text, entry);
	splicer->text.len = 0;
	json_add_value(&splicer->text, node, &layout);
	replace_item(splicer, intent_of(node)->item);
}

static void emit_new_entry(void *context, struct buf *out, const struct node *child,
			   const struct spacing *spacing)
{
	const struct json_splicer *splicer = context;
	struct json_layout layout = splicer->layout;

	layout.indented = spacing->own_lines;
	if (spacing->own_lines) {
		layout.newline = spacing->newline;
		layout.margin = spacing->margin;
		layout.unit = spacing->unit.len ? spacing->unit : layout.unit;
	}
	json_add_entry(out, child, &layout);
}

static void edit_slot(void *context, const struct slot *slot);

/* False if the brackets are empty, and so show no layout. */
static bool edit_entries(struct json_splicer *splicer, const struct node *node)
{
	uint32_t item = intent_of(node)->item;
	struct rearrangement plan = rearrangement_of(splicer->splicing, item, node);
	bool done = brackets_splice(&(struct brackets){
		.splicing = splicer->splicing,
		.open = span_of(splicer, item).start,
		.close = span_of(splicer, item).end - 1,
		.plan = &plan,
		.unit = splicer->layout.unit,
		.tight = !splicer->layout.space_after_comma,
		.edit = edit_slot,
		.emit = emit_new_entry,
		.context = splicer,
		.array = node->type == TYPE_SEQ && node->parent && splicer->layout.indented ? node
											    : NULL,
		.width = USUAL_WIDTH,
		.last_comma = splicer->layout.last_comma,
	});

	rearrangement_free(&plan);
	return done;
}

static void edit_value(struct json_splicer *splicer, const struct node *node)
{
	if (intent_has(node, INTENT_REWRITTEN) ||
	    (node_is_collection(node) && !edit_entries(splicer, node) && node_first(node)))
		rewrite_value(splicer, node);
}

static void edit_slot(void *context, const struct slot *slot)
{
	struct json_splicer *splicer = context;
	const struct node *node = splicer->splicing->nodes_by_item[slot->item];

	if (intent_has(node, INTENT_RENAMED)) {
		splicer->text.len = 0;
		json_add_key(&splicer->text, node);
		replace_item(splicer, slot->item - 1);
	}
	if (intent_has(node, INTENT_DIRTY))
		edit_value(splicer, node);
}

void json_splice(const struct splicing *splicing, const struct intent *root, bool may_indent)
{
	struct json_splicer splicer = {
		splicing, .layout = json_infer_layout(splicing->source, root->item, may_indent)};

	splicer.layout.neighbours = splicing->neighbours;
	edit_value(&splicer, &root->node);
	buf_free(&splicer.text);
}
