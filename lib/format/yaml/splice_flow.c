#include "format/yaml/splice_flow.h"

#include "format/bracketed_list.h"
#include "format/yaml/rewrite_value.h"

struct flow {
	struct splicer *splicer;
	uint32_t collection;
	struct emit_options options;
};

static void edit_entry(void *context, const struct slot *slot)
{
	const struct flow *flow = context;
	struct entry entry = layout_entry(&flow->splicer->layout, flow->collection, slot->item);

	flow->splicer->descend(flow->splicer, &entry);
}

/* In JSON's style, what is new is spread over lines as its siblings are. */
static void emit_new_entry(void *context, struct buf *out, const struct node *child,
			   const struct spacing *spacing)
{
	struct emit_options options = ((const struct flow *)context)->options;

	if (spacing->own_lines && options.json) {
		options.newline = spacing->newline;
		options.margin = spacing->margin;
		options.unit = spacing->unit;
	}
	emit_flow_entry(out, child, &options);
}

static bool splice_entries(struct flow *flow, const struct rearrangement *plan)
{
	const struct layout *layout = &flow->splicer->layout;
	struct span span = layout_span(layout, flow->collection);
	struct entry entry = {.item = NO_ITEM};
	struct buf unit = {0};
	bool done;

	while (plan->insertions.count && layout_next_entry(layout, flow->collection, &entry))
		layout_learn_quoting(layout, &entry, &flow->options);
	buf_add_repeated(&unit, ' ', flow->options.step);
	done = brackets_splice(&(struct brackets){flow->splicer->splicing, span.body, span.end - 1,
						  plan, buf_str(&unit), edit_entry, emit_new_entry,
						  flow});
	buf_free(&unit);
	return done;
}

void flow_splice(struct splicer *splicer, const struct entry *owner, const struct node *node)
{
	struct flow flow = {splicer, owner->item, splicer->layout.options};
	struct rearrangement plan = rearrangement_of(splicer->splicing, owner->item, node);
	bool retags = intent_has(node, INTENT_RETAGGED);
	bool needs_braces = layout_is_bare_pair(&splicer->layout, owner->item) && node &&
			    (retags || rearrangement_is_needed(&plan));

	if (needs_braces || (!splice_entries(&flow, &plan) && node))
		rewrite_value(splicer, owner, node);
	else if (retags)
		rewrite_properties(splicer, owner, node, false);
	rearrangement_free(&plan);
}
