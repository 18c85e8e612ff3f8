#include "query/edit_plan.h"

#include "model/change_rows.h"
#include "model/scalar.h"
#include "row/path.h"

/* One edit at one of its matches. */
struct planned_edit {
	const struct edit_command *command;
	const struct node *node;
	struct str missing;       /* for put and default: the path that is added below the node */
	const struct node *value; /* NULL for delete, rename and comment */
	bool is_broad; /* the user reached this node with a star, or from above with sub */
	bool is_dropped;
};

/* What the edits do to one node. */
struct node_fate {
	struct str address;
	struct planned_edit *replacement; /* or deletion */
	struct table additions;           /* of struct planned_addition */
	uint32_t appends, appended, inserted;
	bool appends_collection;
};

struct planned_addition {
	struct str missing;
	struct planned_edit *edit;
};

void plan_init(struct edit_plan *plan, const struct edit_script *script)
{
	*plan = (struct edit_plan){script, mem_zeroed(script->commands.count, sizeof(bool))};
}

static struct node_fate *fate_of(struct edit_plan *plan, const struct node *node)
{
	return node_table_intern(&plan->fates, &plan->arena, node, sizeof(struct node_fate));
}

static struct planned_edit *replacement_of(const struct edit_plan *plan, const struct node *node)
{
	const struct node_fate *fate = node_table_find(&plan->fates, node);

	return fate ? fate->replacement : NULL;
}

/* The outermost, since it undoes those below it. */
static struct planned_edit *replacement_at_or_above(const struct edit_plan *plan,
						    const struct node *node)
{
	struct planned_edit *outer = node ? replacement_at_or_above(plan, node->parent) : NULL;

	return outer || !node ? outer : replacement_of(plan, node);
}

bool plan_removes(const struct edit_plan *plan, const struct node *node)
{
	return replacement_at_or_above(plan, node) != NULL;
}

static bool has_star(const struct selector *selector)
{
	for (size_t i = 0; i < selector->steps.count; i++)
		if (!selector->steps.at[i].test && !step_is_plain(&selector->steps.at[i]))
			return true;
	return false;
}

static struct planned_edit *add_edit(struct edit_plan *plan, const struct edit_command *command,
				     const struct node *node, const struct node *value)
{
	struct planned_edit *edit = ARENA_NEW(&plan->arena, struct planned_edit);

	*edit = (struct planned_edit){command, node, STR_NONE, value, has_star(&command->selector)};
	VEC_PUSH(plan->edits, edit);
	return edit;
}

static bool refuse_pair(struct edit_plan *plan, const struct planned_edit *a,
			const struct planned_edit *b)
{
	return match_refuse(plan->tree, b->node, plan->error,
			    ": '%.*s %.*s' and '%.*s %.*s' contradict each other",
			    STR_ARG(a->command->name), STR_ARG(a->command->selector.text),
			    STR_ARG(b->command->name), STR_ARG(b->command->selector.text));
}

static bool have_same_result(const struct planned_edit *a, const struct planned_edit *b)
{
	return a->value && b->value ? node_equal(a->value, b->value) : a->value == b->value;
}

/* Makes the edit the holder of a place. Of two that differ, the one that names the place wins. */
static bool claim(struct edit_plan *plan, struct planned_edit **holder, struct planned_edit *edit)
{
	struct planned_edit *other = *holder;

	if (!other) {
		*holder = edit;
	} else if (other->is_broad && !edit->is_broad) {
		other->is_dropped = true;
		*holder = edit;
	} else if (other->is_broad != edit->is_broad || have_same_result(other, edit)) {
		edit->is_dropped = true;
	} else {
		return refuse_pair(plan, other, edit);
	}
	return true;
}

static const struct node *value_for(struct edit_plan *plan, const struct edit_command *command,
				    const struct node *old)
{
	return command->value ? command->value : value_from_text(&plan->arena, command->text, old);
}

/* A bare value such as 2024-01-02 is edited as text, and stays unquoted if it is still one. */
static const struct node *substituted_value(struct edit_plan *plan, const struct node *old)
{
	struct str text = buf_str(&plan->text);
	struct node *value = value_from_text(&plan->arena, text, old);

	if (old->type == TYPE_BARE && scalar_plain_type(text) == TYPE_BARE)
		node_set(&plan->arena, value, TYPE_BARE, node_tag(old), text);
	return value;
}

/* A second sub on a value works on the result of the first, as in sed. */
static bool substitute(struct edit_plan *plan, const struct edit_command *command,
		       const struct node *node, bool is_below_match)
{
	struct planned_edit *edit = replacement_of(plan, node);
	bool follows = edit && edit->command->verb == VERB_SUB;
	struct str text = node_value(follows ? edit->value : node);

	plan->text.len = 0;
	if (!substitution_apply(&command->substitution, text, &plan->text, plan->error)) {
		buf_set(&plan->error->file, plan->tree->file);
		plan->error->line = node->line;
		return false;
	}
	if (str_equal(buf_str(&plan->text), text))
		return true;
	if (follows) {
		edit->value = substituted_value(plan, node);
		return true;
	}
	edit = add_edit(plan, command, node, substituted_value(plan, node));
	edit->is_broad |= is_below_match;
	return claim(plan, &fate_of(plan, node)->replacement, edit);
}

static bool substitute_below(struct edit_plan *plan, const struct edit_command *command,
			     const struct node *node, bool is_below_match)
{
	FOR_CHILDREN (child, node)
		if (!substitute_below(plan, command, child, true))
			return false;
	return !node_has_text(node) || substitute(plan, command, node, is_below_match);
}

/* What the verb needs and the node is not, or NULL. */
static const char *misfit(enum edit_verb verb, const struct node *node)
{
	enum type holder = node->parent ? node->parent->type : TYPE_NULL;

	if (verb == VERB_APPEND && node->type != TYPE_SEQ && node->type != TYPE_NULL)
		return "a sequence";
	if (verb == VERB_INSERT && (holder != TYPE_SEQ || !segment_is_index(node_key(node))))
		return "an item of a sequence";
	return verb == VERB_RENAME && holder != TYPE_MAP ? "an entry of a mapping" : NULL;
}

static bool plan_match(struct edit_plan *plan, const struct edit_command *command,
		       const struct node *node)
{
	const struct node *value =
		command->verb <= VERB_INSERT
			? value_for(plan, command, command->verb <= VERB_PUT ? node : NULL)
			: NULL;
	struct planned_edit *edit = add_edit(plan, command, node, value);

	if (command->verb == VERB_APPEND) {
		fate_of(plan, node)->appends++;
		fate_of(plan, node)->appends_collection |= node_is_collection(value);
	}
	return (command->verb > VERB_PUT && command->verb != VERB_DELETE) ||
	       claim(plan, &fate_of(plan, node)->replacement, edit);
}

static void note_match(struct edit_plan *plan, const struct edit_command *command)
{
	plan->matched[command - plan->script->commands.at] = true;
}

/* A star or a test at the pattern's end may well match what the verb does not fit. That is no
 * match. */
static bool plan_matches(struct edit_plan *plan, const struct edit_command *command)
{
	size_t steps = command->selector.steps.count;

	for (size_t i = 0; i < plan->found.count; i++) {
		const struct node *node = plan->found.at[i];
		const char *fault = misfit(command->verb, node);

		if (fault && steps && !step_is_plain(&command->selector.steps.at[steps - 1]))
			continue;
		if (fault)
			return match_refuse(plan->tree, node, plan->error, ": %.*s needs %s",
					    STR_ARG(command->name), fault);
		note_match(plan, command);
		if (!plan_match(plan, command, node))
			return false;
	}
	return true;
}

/* The matches are in document order, so those below one come right after it. */
static bool plan_substitutions(struct edit_plan *plan, const struct edit_command *command)
{
	const struct node *latest = NULL;

	for (size_t i = 0; i < plan->found.count; i++) {
		if (node_is_within(plan->found.at[i], latest))
			continue;
		latest = plan->found.at[i];
		note_match(plan, command);
		if (!substitute_below(plan, command, latest, false))
			return false;
	}
	return true;
}

static bool plan_addition(struct edit_plan *plan, const struct edit_command *command,
			  struct value_place place)
{
	struct planned_edit *edit =
		add_edit(plan, command, place.node, value_for(plan, command, NULL));
	struct planned_addition *addition =
		table_intern(&fate_of(plan, place.node)->additions, &plan->arena, place.missing,
			     sizeof(*addition));

	edit->missing = place.missing;
	return claim(plan, &addition->edit, edit);
}

static bool plan_places(struct edit_plan *plan, const struct edit_command *command)
{
	bool ok = true;

	for (size_t i = 0; ok && i < plan->places.count; i++) {
		struct value_place place = plan->places.at[i];

		note_match(plan, command);
		if (place.missing.len)
			ok = plan_addition(plan, command, place);
		else if (command->verb == VERB_PUT)
			ok = plan_match(plan, command, place.node);
	}
	return ok;
}

static bool plan_command(struct edit_plan *plan, const struct edit_command *command)
{
	const struct selector *selector = &command->selector;

	if (command->verb == VERB_PUT || command->verb == VERB_DEFAULT)
		return places_find(plan->tree, selector, &plan->arena, &plan->places,
				   plan->error) &&
		       plan_places(plan, command);
	if (!match_selector(plan->tree, selector, selector->steps.count, &plan->found, plan->error))
		return false;
	return command->verb == VERB_SUB ? plan_substitutions(plan, command)
					 : plan_matches(plan, command);
}

/* The edit that takes away what this one works on, or NULL. */
static const struct planned_edit *undoing(const struct edit_plan *plan,
					  const struct planned_edit *edit)
{
	const struct planned_edit *outer = replacement_at_or_above(plan, edit->node->parent);
	const struct planned_edit *own = replacement_of(plan, edit->node);
	enum edit_verb verb = edit->command->verb;

	if (outer || !own)
		return outer;
	if (edit->missing.len || verb == VERB_APPEND)
		return own;
	return (verb == VERB_RENAME || verb == VERB_COMMENT) && !own->value ? own : NULL;
}

/* An edit inside what goes away is dropped, unless the user asked for it by name. */
static bool drop_undone(struct edit_plan *plan)
{
	for (size_t i = 0; i < plan->edits.count; i++) {
		struct planned_edit *edit = plan->edits.at[i];
		const struct planned_edit *other = edit->is_dropped ? NULL : undoing(plan, edit);

		if (other && !edit->is_broad &&
		    (edit->command->verb != VERB_DELETE || other->value))
			return refuse_pair(plan, other, edit);
		edit->is_dropped |= other != NULL;
	}
	return true;
}

bool plan_make(struct edit_plan *plan, const struct tree *tree, struct error *error)
{
	arena_reset(&plan->arena);
	plan->fates = (struct table){0};
	plan->edits.count = 0;
	plan->tree = tree;
	plan->error = error;
	if (!match_tests(tree, &plan->script->where, error))
		return !error_is_set(error);
	for (size_t i = 0; i < plan->script->commands.count; i++)
		if (!plan_command(plan, &plan->script->commands.at[i]))
			return false;
	return drop_undone(plan);
}

/* Adds the value at a path below the node. A null becomes the collection that holds it. */
static void write_addition(struct edit_plan *plan, struct row_sink *sink, const struct node *node,
			   struct str path, const struct node *value)
{
	struct node *copy = node_new(&plan->arena, STR_NONE, 0);
	struct str segment;

	node_copy_into(&plan->arena, copy, value);
	if (node->type != TYPE_NULL && path_next(&path, &segment))
		change_rows_add(sink, plan->tree, node, segment,
				value_below(&plan->arena, path, copy));
	else
		change_rows_replace(sink, plan->tree, node, value_below(&plan->arena, path, copy));
}

static void write_item(struct edit_plan *plan, struct row_sink *sink, const struct node *sequence,
		       struct position position, const struct node *value)
{
	buf_set(&plan->text, STR("/"));
	position_add(&plan->text, position);
	write_addition(plan, sink, sequence, buf_str(&plan->text), value);
}

/* Rows below "-" would make one item together, so several collections need an index each. */
static void write_append(struct edit_plan *plan, struct row_sink *sink,
			 const struct planned_edit *edit)
{
	struct node_fate *fate = fate_of(plan, edit->node);
	struct position position = {node_length(edit->node) + fate->appended++};

	if (edit->node->type == TYPE_NULL || (fate->appends > 1 && fate->appends_collection))
		write_item(plan, sink, edit->node, position, edit->value);
	else
		change_rows_add(sink, plan->tree, edit->node, PATH_APPEND, edit->value);
}

static void write_insert(struct edit_plan *plan, struct row_sink *sink,
			 const struct planned_edit *edit)
{
	struct position position;

	position_parse(node_key(edit->node), &position);
	position.rank = ++fate_of(plan, edit->node)->inserted;
	write_item(plan, sink, edit->node->parent, position, edit->value);
}

static void write_edit(struct edit_plan *plan, struct row_sink *sink,
		       const struct planned_edit *edit)
{
	enum edit_verb verb = edit->command->verb;
	enum type action = verb == VERB_DELETE   ? TYPE_DEL
			   : verb == VERB_RENAME ? TYPE_RENAME
						 : TYPE_COMMENT;

	if (edit->missing.len)
		write_addition(plan, sink, edit->node, edit->missing, edit->value);
	else if (verb == VERB_APPEND)
		write_append(plan, sink, edit);
	else if (verb == VERB_INSERT)
		write_insert(plan, sink, edit);
	else if (!edit->value)
		change_rows_action(sink, plan->tree, edit->node, action, edit->command->text);
	else if (!node_equal(edit->node, edit->value))
		change_rows_replace(sink, plan->tree, edit->node, edit->value);
}

void plan_write(struct edit_plan *plan, struct row_sink *sink)
{
	for (size_t i = 0; i < plan->edits.count; i++)
		if (!plan->edits.at[i]->is_dropped)
			write_edit(plan, sink, plan->edits.at[i]);
}

void plan_free(struct edit_plan *plan)
{
	free(plan->matched);
	arena_free(&plan->arena);
	free(plan->edits.at);
	free(plan->found.at);
	free(plan->places.at);
	buf_free(&plan->text);
}
