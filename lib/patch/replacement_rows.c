#include "patch/replacement_rows.h"

#include "edit/settle.h"
#include "model/result_tree.h"
#include "model/row_sink.h"

struct replacement_value {
	struct str address; /* of the node */
	struct patch_row *del;
	struct node *node;
	struct tree value;
	bool is_mixed, has_comments;
	struct replacement_value *next;
};

struct replacement_search {
	struct draft *draft;
	struct table by_node;
	struct replacement_value *list;
	struct unflattener unflattener;
	struct buf text;
};

static size_t path_length(const struct row *row)
{
	return str_equal(row->path, PATH_ROOT) ? 0 : row->path.len;
}

static void note_removal(struct replacement_search *search, struct patch_row *del)
{
	struct node *node = del->root ? node_at(del->root, del->row.path) : NULL;
	struct replacement_value *entry;

	if (!node || !node_is_collection(node))
		return;
	entry = table_intern_address(&search->by_node, search->draft->arena, node, sizeof(*entry));
	if (!entry->del)
		*entry =
			(struct replacement_value){entry->address, del, node, .next = search->list};
	search->list = entry->del == del ? entry : search->list;
	entry->is_mixed |= entry->del != del || del->state != ROW_FITS;
}

static struct replacement_value *find_at(const struct replacement_search *search,
					 const struct node *node)
{
	return table_find_address(&search->by_node, node);
}

/* The outermost one whose value the row concerns. *below gets the row with the rest of its path. */
static struct replacement_value *find_around(struct replacement_search *search,
					     const struct patch_row *patch_row, struct row *below)
{
	const struct row *row = &patch_row->row;
	struct str segment;

	*below = *row;
	below->path.len = path_length(row);
	for (const struct node *node = row->new_doc ? NULL : patch_row->root; node;
	     node = path_next(&below->path, &segment) ? node_find(node, segment_canonical(segment))
						      : NULL) {
		struct replacement_value *entry = find_at(search, node);

		if (entry && (below->path.len || type_is_data(row->type))) {
			below->path = below->path.len ? below->path : PATH_ROOT;
			return entry;
		}
	}
	return NULL;
}

static void gather(struct replacement_search *search, const struct patch_row *patch_row)
{
	const struct row *row = &patch_row->row;
	struct row below;
	struct replacement_value *entry = find_around(search, patch_row, &below);
	struct replacement_value *inner;
	struct error error = {0};

	if (!entry)
		return;
	inner = row->type == TYPE_DEL ? find_at(search, node_at(patch_row->root, row->path)) : NULL;
	if (inner)
		inner->is_mixed = true;
	entry->has_comments |= type_is_comment(row->type);
	entry->is_mixed = entry->is_mixed || row->line || row->stamp != entry->del->row.stamp ||
			  !(type_is_data(row->type) || type_is_comment(row->type)) ||
			  !result_tree_put(&search->unflattener, &entry->value, &below, &error);
	error_free(&error);
}

static bool is_given_again(struct unchanged *unchanged, uint32_t doc, const struct node *node,
			   struct buf *path)
{
	size_t length = path->len;

	FOR_CHILDREN (child, node) {
		path_push(path, node_key(child));
		if (is_given_again(unchanged, doc, child, path))
			return true;
		path->len = length;
	}
	return node_has_row(node) && unchanged_find(unchanged, doc, path_of(path));
}

static bool is_whole(struct replacement_search *search, struct replacement_value *entry,
		     struct unchanged *unchanged)
{
	const struct row *del = &entry->del->row;

	search->text.len = 0;
	node_add_path(&search->text, entry->node);
	return !entry->is_mixed && entry->value.root &&
	       !is_given_again(unchanged, del->doc, entry->node, &search->text) &&
	       result_tree_finish(&search->unflattener, &entry->value, entry->has_comments, NULL,
				  NULL, search->draft->error);
}

/* The del rows stay in the list, as rows that are done. */
static void take_whole_values(struct replacement_search *search, patch_row_list *patch_rows,
			      struct unchanged *unchanged)
{
	size_t kept = 0;

	for (struct replacement_value **link = &search->list; *link;) {
		(*link)->is_mixed = !is_whole(search, *link, unchanged);
		if ((*link)->is_mixed) {
			*link = (*link)->next;
		} else {
			(*link)->del->state = ROW_DONE;
			link = &(*link)->next;
		}
	}
	for (size_t i = 0; search->list && i < patch_rows->count; i++) {
		struct row below;
		const struct replacement_value *entry =
			find_around(search, patch_rows_at(patch_rows, i), &below);

		if (!entry || entry->is_mixed)
			patch_rows->at[kept++] = patch_rows->at[i];
	}
	patch_rows->count = search->list ? kept : patch_rows->count;
}

struct replacement_value *replacement_rows_take(struct draft *draft, patch_row_list *patch_rows,
						struct unchanged *unchanged)
{
	struct replacement_search search = {draft, .unflattener.arena = draft->arena};

	for (size_t i = 0; i < patch_rows->count; i++)
		if (patch_rows->at[i].row.type == TYPE_DEL && !patch_rows->at[i].row.new_doc)
			note_removal(&search, patch_rows_at(patch_rows, i));
	for (size_t i = 0; search.list && i < patch_rows->count; i++)
		gather(&search, patch_rows_at(patch_rows, i));
	take_whole_values(&search, patch_rows, unchanged);
	unflatten_free(&search.unflattener);
	buf_free(&search.text);
	return search.list;
}

static bool set_own_comments(struct draft *draft, struct node *node, const struct node *value)
{
	for (size_t i = 0; i < COMMENT_TYPE_COUNT; i++) {
		const struct row *row = result_node_actions(value)->comments[i];

		if (row && !draft_set_comment(draft, node, row->type, row->value))
			return false;
	}
	return true;
}

/* Once the draft is settled, its items stand in the order of the value's. */
static bool set_comments(struct draft *draft, struct node *node, const struct node *value)
{
	struct node *in_step = node_first(node);

	FOR_CHILDREN (child, value) {
		struct node *twin =
			node->type == TYPE_MAP ? node_find(node, node_key(child)) : in_step;

		if (twin &&
		    (!set_own_comments(draft, twin, child) || !set_comments(draft, twin, child)))
			return false;
		in_step = in_step ? node_next(in_step) : NULL;
	}
	return true;
}

bool replacement_rows_settle(struct draft *draft, const struct replacement_value *list)
{
	for (const struct replacement_value *entry = list; entry; entry = entry->next) {
		struct node *root = node_root(entry->node);

		if (!draft_replace(draft, entry->node, entry->value.root))
			return false;
		intent_of(root)->flags |= entry->has_comments ? DRAFT_COMMENTED : 0;
	}
	if (!draft_settle(draft))
		return false;
	for (const struct replacement_value *entry = list; entry; entry = entry->next)
		if (entry->has_comments && !set_comments(draft, entry->node, entry->value.root))
			return false;
	return true;
}
