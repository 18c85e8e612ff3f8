#include "format/toml/plan_statements.h"
#include "format/origin.h"

#include "format/toml/choose_style.h"
#include "format/toml/emit.h"
#include "format/toml/layout.h"

/* The statements of one child, which are neighbours in their list. */
struct toml_run {
	size_t start, end;
};

/*
 * Places the children of one table in one list, as they come in their new order. Those that stay
 * are anchors, and the others wait for the next anchor to go before it.
 */
struct toml_queue {
	toml_statements *statements;
	VEC(struct toml_run) waiting;
	struct toml_place anchor; /* the latest */
};

enum toml_shape {
	TOML_AS_PAIR,
	TOML_AS_DOTTED, /* at least one pair with a dotted key, and perhaps sections too */
	TOML_AS_SECTIONS,
};

/* What the shapes of a table's children depend on. */
struct toml_shaper {
	const struct source *source;
	bool allows_headers; /* false in an inline table, and in one that is folded */
	struct neighbours *neighbours;
};

static int place_compare(struct toml_place a, struct toml_place b)
{
	if (a.offset != b.offset)
		return a.offset < b.offset ? -1 : 1;
	return (int)a.relation - (int)b.relation;
}

static void statements_add(toml_statements *statements, struct toml_statement statement)
{
	statement.order = statements->count;
	VEC_PUSH(*statements, statement);
}

static int compare_statements(const void *left, const void *right)
{
	const struct toml_statement *a = left;
	const struct toml_statement *b = right;
	int by_place = place_compare(a->place, b->place);

	return by_place ? by_place : (a->order > b->order) - (a->order < b->order);
}

static void statements_sort(toml_statements *statements, size_t start, size_t end)
{
	if (start < end)
		qsort(statements->at + start, end - start, sizeof(struct toml_statement),
		      compare_statements);
	for (size_t i = start; i < end; i++)
		statements->at[i].order = i;
}

void toml_statements_free(toml_statements *statements)
{
	for (size_t i = 0; i < statements->count; i++)
		toml_statements_free(&statements->at[i].body);
	free(statements->at);
}

/* This and the next take the statements from `start` to the end of the list. */
static struct toml_place queue_first_place(const struct toml_queue *queue, size_t start)
{
	struct toml_place first = {SIZE_MAX, TOML_AFTER};

	for (size_t i = start; i < queue->statements->count; i++)
		if (place_compare(queue->statements->at[i].place, first) < 0)
			first = queue->statements->at[i].place;
	return first;
}

static void queue_wait(struct toml_queue *queue, size_t start)
{
	VEC_PUSH(queue->waiting, (struct toml_run){start, queue->statements->count});
}

/* Puts all that wait before the place. */
static void queue_anchor(struct toml_queue *queue, struct toml_place place)
{
	queue->anchor = place;
	if (place.relation == TOML_AT)
		place.relation = TOML_BEFORE;
	for (size_t i = 0; i < queue->waiting.count; i++) {
		struct toml_run run = queue->waiting.at[i];

		statements_sort(queue->statements, run.start, run.end);
		for (size_t statement = run.start; statement < run.end; statement++)
			queue->statements->at[statement].place = place;
	}
	queue->waiting.count = 0;
}

static void queue_finish(struct toml_queue *queue, struct toml_place end)
{
	queue_anchor(queue, end);
	free(queue->waiting.at);
}

/* Whether the node is an old table or array of tables outside brackets that can stay one. */
static bool keeps_form(const struct source *source, const struct node *node)
{
	if (intent_has(node, INTENT_ADDED) || toml_was(source, node, TOML_INLINE))
		return false;
	if (toml_was(source, node, TOML_REPEATED))
		return node->type == TYPE_SEQ && toml_can_have_header(node);
	return node->type == TYPE_MAP && (!toml_was(source, node, TOML_DOTTED) || node_count(node));
}

/*
 * To fold a table is to write its sections as dotted keys. That leaves no line for a comment that
 * follows the header, so such a table becomes an inline one instead.
 */
static bool can_fold(const struct source *source, const struct node *node)
{
	return node->type == TYPE_MAP && node_count(node) && keeps_form(source, node) &&
	       !(source->items.at[intent_of(node)->item].flags & ITEM_COMMENTED);
}

/* It does not look at the order, which may still force sections to become pairs. */
static enum toml_shape shape_of(const struct toml_shaper *shaper, const struct node *child);

/* Whether any child is not written as sections. */
static bool has_pairs(const struct toml_shaper *shaper, const struct node *table)
{
	FOR_CHILDREN (child, table)
		if (shape_of(shaper, child) != TOML_AS_SECTIONS)
			return true;
	return false;
}

/* A copy keeps the headers that it had, and gets them if its entries need lines for comments. */
static bool copy_wants_headers(const struct node *node)
{
	if (origin_in(node, &toml_format))
		return !toml_copied_from(node, TOML_DOTTED);
	FOR_CHILDREN (child, node)
		if (origin_has_comments(child) || copy_wants_headers(child))
			return true;
	return false;
}

static enum toml_table_style style_of(const struct toml_shaper *shaper, const struct node *child)
{
	enum toml_table_style style;

	/* A new table is taken apart only if it is dotted. Any other is written as a whole. */
	if (intent_has(child->parent, INTENT_ADDED))
		return TOML_STYLE_DOTTED;
	style = toml_choose_table_style(shaper->neighbours, child);
	if (style != TOML_STYLE_NONE)
		return style;
	return child->parent->parent && toml_fits_line(child) ? TOML_STYLE_INLINE
							      : TOML_STYLE_HEADERS;
}

static enum toml_shape shape_of_new(const struct toml_shaper *shaper, const struct node *child)
{
	if (child->parent->type == TYPE_SEQ)
		return TOML_AS_SECTIONS;
	if (toml_copied_from(child, TOML_INLINE))
		return TOML_AS_PAIR;
	if (toml_copied_from(child, TOML_DOTTED) && child->type == TYPE_MAP && node_count(child))
		return TOML_AS_DOTTED;
	if (node_origin(child) && shaper->allows_headers &&
	    !intent_has(child->parent, INTENT_ADDED) && toml_can_have_header(child) &&
	    copy_wants_headers(child))
		return TOML_AS_SECTIONS;
	if (!toml_can_have_header(child))
		return TOML_AS_PAIR;
	if (style_of(shaper, child) == TOML_STYLE_DOTTED && child->type == TYPE_MAP &&
	    node_count(child))
		return TOML_AS_DOTTED;
	return shaper->allows_headers && style_of(shaper, child) == TOML_STYLE_HEADERS
		       ? TOML_AS_SECTIONS
		       : TOML_AS_PAIR;
}

static enum toml_shape shape_of(const struct toml_shaper *shaper, const struct node *child)
{
	const struct source *source = shaper->source;
	bool is_dotted = toml_was(source, child, TOML_DOTTED);

	if (intent_has(child, INTENT_ADDED))
		return shape_of_new(shaper, child);
	if (toml_was(source, child, TOML_INLINE))
		return TOML_AS_PAIR;
	if (!shaper->allows_headers && !can_fold(source, child))
		return TOML_AS_PAIR;
	if (!keeps_form(source, child))
		return !is_dotted && toml_can_have_header(child) ? TOML_AS_SECTIONS : TOML_AS_PAIR;
	return is_dotted && has_pairs(shaper, child) ? TOML_AS_DOTTED : TOML_AS_SECTIONS;
}

/* Where the statements of a table's children go. */
struct toml_scope {
	const struct source *source;
	toml_statements *pairs, *sections;
	struct toml_place home; /* of the section that holds the pairs */
	size_t home_end;        /* where its last pair ends */
	bool allows_headers;
	bool is_folded; /* the sections will be written as dotted keys */
	struct neighbours *neighbours;
};

static struct toml_shaper shaper_of(const struct toml_scope *scope)
{
	return (struct toml_shaper){scope->source, scope->allows_headers, scope->neighbours};
}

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
			 struct toml_statement statement)
{
	struct toml_scope scope = *outer;
	size_t index = scope.sections->count;

	scope.pairs = &statement.body;
	scope.home = statement.place;
	scope.home_end = toml_body_extent(scope.source, item_of(table)).end;
	statements_add(scope.sections, statement);
	plan_children(&scope, table);
	statements_sort(&statement.body, 0, statement.body.count);
	scope.sections->at[index].body = statement.body;
}

/* Whether the table is its one section, in which nothing but the header may have to change. */
static bool keeps_body(const struct toml_scope *scope, const struct node *table)
{
	if (scope->is_folded || !table->parent || intent_changes_value(table))
		return false;
	FOR_VALUES (value, scope->source, item_of(table))
		if (toml_form_of(scope->source, value) != TOML_INLINE)
			return false;
	return true;
}

static void plan_old_section(const struct toml_scope *scope, const struct node *table)
{
	size_t start = toml_body_extent(scope->source, item_of(table)).start;
	struct toml_statement statement = {
		TOML_OLD_SECTION, keeps_body(scope, table), table, {start, TOML_AT}};

	if (statement.keeps_body)
		statements_add(scope->sections, statement);
	else
		plan_section(scope, table, statement);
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
	struct toml_shaper shaper = shaper_of(scope);

	return has_pairs(&shaper, table) || (table->parent && node_count(table) == 0);
}

/* For a table that has no section of its own, as a in [a.b]. */
static void plan_implied(const struct toml_scope *scope, const struct node *table)
{
	if (needs_section(scope, table))
		plan_section(scope, table,
			     (struct toml_statement){TOML_NEW_HEADER, .node = table,
						     before_old_sections(scope->source, table)});
	else
		plan_children(scope, table);
}

/* An array of tables, and a dotted table without pairs, are only the sections of their children. */
static void plan_sections(const struct toml_scope *scope, const struct node *node)
{
	const struct source *source = scope->source;

	if (!keeps_form(source, node))
		statements_add(scope->sections,
			       (struct toml_statement){TOML_NEW_TABLES, .node = node,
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
	struct toml_statement statement = {TOML_NEW_PAIR, .node = node};

	if (toml_was(source, node, TOML_INLINE))
		statement =
			(struct toml_statement){TOML_OLD_PAIR,
						.node = node,
						{source->spans.at[item_of(node)].entry, TOML_AT}};
	else if (toml_was(source, node, TOML_DOTTED))
		statement.place = (struct toml_place){toml_body_extent(source, item_of(node)).start,
						      TOML_BEFORE};
	statements_add(scope->pairs, statement);
}

/* Moves the statements to the list's end, in their order and without places. */
static void append_all(toml_statements *list, toml_statements *statements)
{
	statements_sort(statements, 0, statements->count);
	for (size_t i = 0; i < statements->count; i++) {
		statements->at[i].place = (struct toml_place){0};
		statements_add(list, statements->at[i]);
	}
	free(statements->at);
}

/* For sections that must come before a pair of their table, which only dotted keys can. */
static void plan_folded(const struct toml_scope *outer, const struct node *node)
{
	toml_statements pairs = {0};
	toml_statements sections = {0};
	struct toml_scope scope = {outer->source, &pairs, &sections, .is_folded = true,
				   .neighbours = outer->neighbours};

	if (can_fold(scope.source, node))
		plan_sections(&scope, node);
	else
		plan_pair(&scope, node);
	append_all(outer->pairs, &pairs);
	append_all(outer->pairs, &sections);
}

static bool is_in_order(const struct toml_arranger *arranger, const struct toml_queue *queue,
			struct toml_place place)
{
	return !arranger->keeps_order || place_compare(place, queue->anchor) >= 0;
}

/* Takes the statements of one child, from `start` on. */
static void enqueue(const struct toml_arranger *arranger, struct toml_queue *queue, size_t start,
		    bool may_stay)
{
	struct toml_place first = queue_first_place(queue, start);

	if (may_stay && is_in_order(arranger, queue, first))
		queue_anchor(queue, first);
	else
		queue_wait(queue, start);
}

static bool is_before_home(const struct toml_arranger *arranger, size_t start)
{
	return place_compare(queue_first_place(&arranger->sections, start), arranger->scope->home) <
	       0;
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
		queue_anchor(&arranger->sections, scope->home);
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
		queue_wait(&arranger->sections, first_section);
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

		if (has_place && shape_of(&arranger->shaper, child) != TOML_AS_SECTIONS)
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
	struct toml_arranger arranger = {scope, table, shaper_of(scope),
					 .pairs.statements = scope->pairs,
					 .sections.statements = scope->sections};

	find_order(&arranger);
	FOR_CHILDREN (child, table) {
		enum toml_shape shape = shape_of(&arranger.shaper, child);

		if (shape == TOML_AS_SECTIONS && can_be_section(&arranger, child))
			arrange_sections(&arranger, child);
		else
			arrange_pairs(&arranger, child, shape);
		if (child == arranger.last_pair)
			arranger.last_pair = NULL;
	}
	queue_finish(&arranger.pairs, after_pairs(scope, table));
	queue_finish(&arranger.sections, after_sections(scope, table));
}

toml_statements toml_plan_file(struct neighbours *neighbours, const struct node *root)
{
	const struct source *source = neighbours->source;
	toml_statements sections = {0};
	struct toml_scope scope = {source, NULL, &sections, .allows_headers = true,
				   .neighbours = neighbours};

	if (toml_body_extent(source, item_of(root)).end)
		plan_old_section(&scope, root);
	else
		plan_implied(&scope, root);
	statements_sort(&sections, 0, sections.count);
	return sections;
}

toml_statements toml_plan_inline_table(struct neighbours *neighbours, const struct node *table)
{
	toml_statements pairs = {0};
	toml_statements no_sections = {0};

	plan_children(&(struct toml_scope){neighbours->source, &pairs, &no_sections,
					   .neighbours = neighbours},
		      table);
	statements_sort(&pairs, 0, pairs.count);
	return pairs;
}
