#include "query/sibling_order.h"

#include "edit/reorder.h"
#include "model/result_tree.h"
#include "model/tree_stamps.h"
#include "query/sort_siblings.h"

struct order_link {
	struct str address;
	struct node *node;
	struct order_link *previous, *next;
};

struct sibling_order {
	struct str address;
	struct node *parent;
	struct order_link ring; /* it stands for both ends, and has no node */
	size_t unsorted;   /* how many at the end are new, and wait for --sorted to place them */
	bool was_replaced; /* before the list was made */
};

static void link_before(struct script_run *run, struct node *node, struct order_link *next)
{
	struct order_link *link =
		table_intern_address(&run->links, &run->arena, node, sizeof(*link));

	if (link == next)
		return;
	if (link->node) {
		link->previous->next = link->next;
		link->next->previous = link->previous;
	}
	*link = (struct order_link){link->address, node, next->previous, next};
	link->previous->next = next->previous = link;
}

static void link_all(struct script_run *run, struct sibling_order *order, const node_list *nodes)
{
	for (size_t i = 0; i < nodes->count; i++)
		link_before(run, nodes->at[i], &order->ring);
}

static void drop_removed(node_list *nodes)
{
	size_t kept = 0;

	for (size_t i = 0; i < nodes->count; i++)
		if (!intent_has(nodes->at[i], INTENT_REMOVED))
			nodes->at[kept++] = nodes->at[i];
	nodes->count = kept;
}

static void list_ring(const struct sibling_order *order, node_list *children)
{
	children->count = 0;
	for (const struct order_link *link = order->ring.next; link->node; link = link->next)
		VEC_PUSH(*children, link->node);
	drop_removed(children);
}

/* The new entries are placed together, so that many of them cost no more than one sort. */
static void place_unsorted(struct script_run *run, struct sibling_order *order)
{
	const struct order_link *link = &order->ring;
	node_list children = {0};
	size_t count = 0;

	if (!order->unsorted)
		return;
	for (; order->unsorted; order->unsorted--) {
		link = link->previous;
		count += !intent_has(link->node, INTENT_REMOVED);
	}
	list_ring(order, &children);
	siblings_place_new(run, &children, count);
	link_all(run, order, &children);
	free(children.at);
}

/* A list is void once a later edit has replaced the collection, and so given it another order. */
static struct sibling_order *find_order(const struct script_run *run, const struct node *parent)
{
	struct sibling_order *order = table_find_address(&run->orders, parent);

	return order && order->was_replaced == intent_has(parent, DRAFT_REPLACED) ? order : NULL;
}

static struct sibling_order *order_of(struct script_run *run, struct node *parent)
{
	struct sibling_order *order = find_order(run, parent);
	node_list children = {0};

	if (order)
		return order;
	order = table_intern_address(&run->orders, &run->arena, parent, sizeof(*order));
	if (!order->ring.next) {
		order->ring.previous = order->ring.next = &order->ring;
		VEC_PUSH(run->reordered, order);
	}
	order->parent = parent;
	order->unsorted = 0;
	order->was_replaced = intent_has(parent, DRAFT_REPLACED);
	reorder_preview(run->draft, parent, &children);
	link_all(run, order, &children);
	free(children.at);
	return order;
}

void order_list(struct script_run *run, struct node *parent, node_list *children)
{
	struct sibling_order *order = find_order(run, parent);

	if (order) {
		place_unsorted(run, order);
		list_ring(order, children);
	} else {
		reorder_preview(run->draft, parent, children);
		drop_removed(children);
	}
}

void order_move(struct script_run *run, struct node *node, struct node *sibling, bool is_after)
{
	struct order_link *link;

	place_unsorted(run, order_of(run, node->parent));
	link = table_find_address(&run->links, sibling);
	link_before(run, node, is_after ? link->next : link);
	/* This tells reorder_to which of two entries that trade places is the one to move. */
	draft_move(run->draft, node, NULL);
}

void order_set(struct script_run *run, struct node *parent, const node_list *children)
{
	link_all(run, order_of(run, parent), children);
}

void order_note_addition(struct script_run *run, struct node *child, struct node *next)
{
	bool is_sorted = run->script->is_sorted && !next;
	struct sibling_order *order =
		is_sorted ? order_of(run, child->parent) : find_order(run, child->parent);

	if (!order)
		return;
	if (next)
		place_unsorted(run, order);
	link_before(run, child, next ? table_find_address(&run->links, next) : &order->ring);
	order->unsorted += is_sorted;
}

void order_finish(struct script_run *run)
{
	node_list children = {0};

	for (size_t i = 0; i < run->reordered.count; i++) {
		struct node *parent = run->reordered.at[i]->parent;

		if (!find_order(run, parent) || intent_has(parent, INTENT_REMOVED))
			continue;
		order_list(run, parent, &children);
		reorder_to(run->draft, parent, &children);
	}
	free(children.at);
}

/* The sequence as rows name it, or NULL if the node is no sequence that rows have given. */
static const struct node *sequence_in_rows(const struct script_run *run, const struct node *node)
{
	if (run->draft->source || node->type != TYPE_SEQ ||
	    intent_has(node, INTENT_ADDED | DRAFT_REPLACED))
		return NULL;
	return result_tree_origin(&run->tree, draft_node_of(node)->origin);
}

static bool refuse_part(const struct script_run *run, const struct node *sequence,
			const char *reason)
{
	return match_refuse(&run->tree, sequence, run->draft->error,
			    ": %s; pass all of the document's rows, or use --in", reason);
}

bool order_check_whole(struct script_run *run, const struct node *sequence)
{
	const struct node *given = sequence_in_rows(run, sequence);

	return !given ||
	       (node_count(given) >= node_length(given) &&
		stamps_show_end(&run->tree, given) != END_IS_HIDDEN) ||
	       refuse_part(run, sequence, "the rows lack some of its items");
}

bool order_check_end(struct script_run *run, const struct node *sequence)
{
	const struct node *given = sequence_in_rows(run, sequence);

	return !given || stamps_show_end(&run->tree, given) == END_IS_SHOWN ||
	       refuse_part(run, sequence, "the rows do not show which item is its last");
}
