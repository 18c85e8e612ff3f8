#include "format/toml/plan.h"

#include "format/toml/shape.h"

/* Where the pieces of a table's children go. */
struct toml_scope {
	const struct source *source;
	toml_pieces *pairs, *sections;
	struct toml_place home; /* of the section that holds the pairs */
	size_t home_end;        /* where its last pair ends */
	bool allows_headers;
	bool is_folded; /* the sections will be written as dotted keys */
};

/* One table, while its children are placed. */
struct toml_arranger {
	const struct toml_scope *scope;
	const struct node *table;
	struct toml_shaper shaper;
	struct toml_queue pairs, sections;
	bool keeps_order; /* exactly, even if old children must move for it */
	/* The last child that is a pair and whose place counts. NULL once it has been passed. */
	const struct node *last_pair;
	bool met_pair;
};

static void plan_children(const struct toml_scope *scope, const struct node *table);

static uint32_t item_of(const struct node *node)
{
	return intent_of(node)->item;
}

static void plan_section(const struct toml_scope *outer, const struct node *table,
			 struct toml_piece piece)
{
	struct toml_scope scope = *outer;
	size_t index = scope.sections->count;

	scope.pairs = &piece.body;
	scope.home = piece.place;
	scope.home_end = toml_body_extent(scope.source, item_of(table)).end;
	toml_pieces_add(scope.sections, piece);
	plan_children(&scope, table);
	toml_pieces_sort(&piece.body, 0, piece.body.count);
	scope.sections->at[index].body = piece.body;
}

static void plan_old_section(const struct toml_scope *scope, const struct node *table)
{
	size_t start = toml_body_extent(scope->source, item_of(table)).start;

	plan_section(scope, table, (struct toml_piece){TOML_OLD_SECTION, table, {start, TOML_AT}});
}

static struct toml_place before_old_sections(const struct source *source, const struct node *node)
{
	struct toml_extent extent = {0};

	if (!intent_has(node, INTENT_ADDED))
		extent = toml_sections_extent(source, item_of(node));
	return (struct toml_place){extent.end ? extent.start : source->text.len, TOML_BEFORE};
}

static bool needs_section(const struct toml_scope *scope, const struct node *table)
{
	return toml_has_pairs(scope->source, table, scope->allows_headers) ||
	       (table->parent && node_count(table) == 0);
}

/* For a table that has no section of its own, as a in [a.b]. */
static void plan_implied(const struct toml_scope *scope, const struct node *table)
{
	if (needs_section(scope, table))
		plan_section(scope, table,
			     (struct toml_piece){TOML_NEW_HEADER, table,
						 before_old_sections(scope->source, table)});
	else
		plan_children(scope, table);
}

/* An array of tables, and a dotted table without pairs, are only the sections of their children. */
static void plan_sections(const struct toml_scope *scope, const struct node *node)
{
	const struct source *source = scope->source;

	if (!toml_keeps_form(source, node))
		toml_pieces_add(scope->sections,
				(struct toml_piece){TOML_NEW_TABLES, node,
						    before_old_sections(source, node)});
	else if (toml_was(source, node, TOML_HEADED))
		plan_old_section(scope, node);
	else if (toml_was(source, node, TOML_IMPLIED))
		plan_implied(scope, node);
	else
		plan_children(scope, node);
}

/* A dotted table that becomes one pair keeps the place of its first. */
static void plan_pair(const struct toml_scope *scope, const struct node *node)
{
	const struct source *source = scope->source;
	struct toml_piece piece = {TOML_NEW_PAIR, node};

	if (toml_was(source, node, TOML_INLINE))
		piece = (struct toml_piece){
			TOML_OLD_PAIR, node, {source->spans.at[item_of(node)].entry, TOML_AT}};
	else if (toml_was(source, node, TOML_DOTTED))
		piece.place = (struct toml_place){toml_body_extent(source, item_of(node)).start,
						  TOML_BEFORE};
	toml_pieces_add(scope->pairs, piece);
}

/* Moves the pieces to the list's end, in their order and without places. */
static void append_all(toml_pieces *list, toml_pieces *pieces)
{
	toml_pieces_sort(pieces, 0, pieces->count);
	for (size_t i = 0; i < pieces->count; i++) {
		pieces->at[i].place = (struct toml_place){0};
		toml_pieces_add(list, pieces->at[i]);
	}
	free(pieces->at);
}

/* For sections that must come before a pair of their table, which only dotted keys can. */
static void plan_folded(const struct toml_scope *outer, const struct node *node)
{
	toml_pieces pairs = {0};
	toml_pieces sections = {0};
	struct toml_scope scope = {outer->source, &pairs, &sections, .is_folded = true};

	if (toml_can_fold(scope.source, node))
		plan_sections(&scope, node);
	else
		plan_pair(&scope, node);
	append_all(outer->pairs, &pairs);
	append_all(outer->pairs, &sections);
}

static bool is_in_order(const struct toml_arranger *arranger, const struct toml_queue *queue,
			struct toml_place place)
{
	return !arranger->keeps_order || toml_place_compare(place, queue->anchor) >= 0;
}

/* Takes the pieces of one child, from `start` on. */
static void enqueue(const struct toml_arranger *arranger, struct toml_queue *queue, size_t start,
		    bool may_stay)
{
	struct toml_place first = toml_queue_first_place(queue, start);

	if (may_stay && is_in_order(arranger, queue, first))
		toml_queue_anchor(queue, first);
	else
		toml_queue_wait(queue, start);
}

static bool is_before_home(const struct toml_arranger *arranger, size_t start)
{
	return toml_place_compare(toml_queue_first_place(&arranger->sections, start),
				  arranger->scope->home) < 0;
}

/* With the first pair, the table's own header takes its turn among the sections. */
static void arrange_pairs(struct toml_arranger *arranger, const struct node *child,
			  enum toml_shape shape)
{
	const struct toml_scope *scope = arranger->scope;
	size_t start = scope->pairs->count;
	size_t first_section = scope->sections->count;
	bool had_pairs = toml_was(scope->source, child, TOML_INLINE) ||
			 toml_was(scope->source, child, TOML_DOTTED);

	if (arranger->last_pair && !arranger->met_pair)
		toml_queue_anchor(&arranger->sections, scope->home);
	arranger->met_pair = true;
	if (shape == TOML_AS_SECTIONS)
		plan_folded(scope, child);
	else if (shape == TOML_AS_DOTTED)
		plan_children(scope, child);
	else
		plan_pair(scope, child);
	enqueue(arranger, &arranger->pairs, start,
		had_pairs && shape != TOML_AS_SECTIONS && !intent_has(child, INTENT_MOVED));
	/* A section above the pairs would name the child too early. */
	if (arranger->keeps_order && is_before_home(arranger, first_section))
		toml_queue_wait(&arranger->sections, first_section);
}

/* Ahead of a pair, sections can stay only if they stand above the table's own header. */
static void arrange_sections(struct toml_arranger *arranger, const struct node *child)
{
	size_t start = arranger->scope->sections->count;
	bool may_stay = !intent_has(child, INTENT_ADDED | INTENT_MOVED);

	plan_sections(arranger->scope, child);
	enqueue(arranger, &arranger->sections, start,
		may_stay && (!arranger->last_pair || is_before_home(arranger, start)));
}

/* [a.b] may stand above [a], and so ahead of all a's pairs. Nothing can above the root or [[a]]. */
static bool can_be_section(const struct toml_arranger *arranger, const struct node *child)
{
	const struct source *source = arranger->scope->source;
	const struct node *table = arranger->table;

	return !arranger->last_pair ||
	       (!arranger->met_pair && !intent_has(child, INTENT_ADDED) && table->parent &&
		table->parent->type == TYPE_MAP && toml_was(source, table, TOML_HEADED));
}

/* A new key has no place in the order, unless a row moves it or puts another before it. */
static void find_order(struct toml_arranger *arranger)
{
	bool follows_move = false;

	arranger->keeps_order = arranger->scope->is_folded;
	FOR_CHILDREN (child, arranger->table)
		arranger->keeps_order |= intent_has(child, INTENT_MOVED);
	if (!arranger->keeps_order)
		return;
	FOR_CHILDREN (child, arranger->table) {
		bool has_place = arranger->scope->is_folded || follows_move ||
				 intent_has(child, INTENT_MOVED) ||
				 !intent_has(child, INTENT_ADDED);

		if (has_place && toml_shape_of(&arranger->shaper, child) != TOML_AS_SECTIONS)
			arranger->last_pair = child;
		follows_move = intent_has(child, INTENT_MOVED);
	}
}

static struct toml_place after_pairs(const struct toml_scope *scope, const struct node *table)
{
	size_t end = intent_has(table, INTENT_ADDED)
			     ? 0
			     : toml_body_extent(scope->source, item_of(table)).end;

	return (struct toml_place){end, TOML_AFTER};
}

static struct toml_place after_sections(const struct toml_scope *scope, const struct node *table)
{
	size_t end = scope->source->text.len;

	if (table->parent && !intent_has(table, INTENT_ADDED))
		end = toml_sections_extent(scope->source, item_of(table)).end;
	if (toml_was(scope->source, table, TOML_DOTTED) && scope->home_end > end)
		end = scope->home_end;
	return (struct toml_place){end, TOML_AFTER};
}

static void plan_children(const struct toml_scope *scope, const struct node *table)
{
	struct toml_arranger arranger = {
		scope, table, toml_shaper_of(scope->source, table, scope->allows_headers),
		.pairs.pieces = scope->pairs, .sections.pieces = scope->sections};

	find_order(&arranger);
	FOR_CHILDREN (child, table) {
		enum toml_shape shape = toml_shape_of(&arranger.shaper, child);

		if (shape == TOML_AS_SECTIONS && can_be_section(&arranger, child))
			arrange_sections(&arranger, child);
		else
			arrange_pairs(&arranger, child, shape);
		if (child == arranger.last_pair)
			arranger.last_pair = NULL;
	}
	toml_queue_finish(&arranger.pairs, after_pairs(scope, table));
	toml_queue_finish(&arranger.sections, after_sections(scope, table));
}

toml_pieces toml_plan_file(const struct source *source, const struct node *root)
{
	toml_pieces sections = {0};
	struct toml_scope scope = {source, NULL, &sections, .allows_headers = true};

	if (toml_body_extent(source, item_of(root)).end)
		plan_old_section(&scope, root);
	else
		plan_implied(&scope, root);
	toml_pieces_sort(&sections, 0, sections.count);
	return sections;
}

toml_pieces toml_plan_inline_table(const struct source *source, const struct node *table)
{
	toml_pieces pairs = {0};
	toml_pieces no_sections = {0};

	plan_children(&(struct toml_scope){source, &pairs, &no_sections}, table);
	toml_pieces_sort(&pairs, 0, pairs.count);
	return pairs;
}
