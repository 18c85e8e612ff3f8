#include "query/apply_script.h"

#include "query/destination.h"
#include "query/match.h"
#include "query/node_table.h"
#include "query/typed_value.h"

/*
 * The edits are made one after another, and the draft keeps the old data visible to their patterns.
 * What is left to do here is to decide between edits that want different things for one node. Each
 * edit lays a claim to the node's value, key or comment. An edit that reaches the node through a
 * star gives way to one that names it, and two that name it must agree.
 */
struct claim {
	const struct edit_command *command; /* NULL if there is no claim */
	const struct node *value;           /* NULL for a deletion, a key or a comment */
	bool gives_way;
};

struct node_claims {
	struct str address;
	struct claim value, key, comment;
	struct claim item; /* the latest edit that has added a child, and the value for it */
	uint32_t inserted; /* how many new items go before it */
};

struct named_edit {
	const struct edit_command *command;
	const struct node *node;
};

struct script_run {
	struct draft *draft;
	struct tree tree;
	const struct edit_command *command;
	struct edit_outcome *outcome; /* the command's */
	struct arena arena;
	struct table claims;
	VEC(struct named_edit) named; /* those that must not be undone by a later edit */
	node_list found;
	place_list places;
	struct buf text;
};

static struct node_claims *claims_of(struct script_run *run, const struct node *node)
{
	return node_table_intern(&run->claims, &run->arena, node, sizeof(struct node_claims));
}

static const struct claim *value_claim(const struct script_run *run, const struct node *node)
{
	const struct node_claims *claims =
		intent_has(node, DRAFT_REPLACED | INTENT_REMOVED | INTENT_ADDED)
			? node_table_find(&run->claims, node)
			: NULL;

	return claims && claims->value.command ? &claims->value : NULL;
}

/* The outermost one at or above the node, since it overrules those below it. */
static const struct claim *enclosing_claim(const struct script_run *run, const struct node *node)
{
	const struct claim *outer = node ? enclosing_claim(run, node->parent) : NULL;

	return outer || !node ? outer : value_claim(run, node);
}

static bool refuse_pair(const struct script_run *run, const struct edit_command *first,
			const struct edit_command *second, const struct node *node)
{
	return match_refuse(&run->tree, node, run->draft->error,
			    ": '%.*s %.*s' and '%.*s %.*s' contradict each other",
			    STR_ARG(first->name), STR_ARG(first->selector.text),
			    STR_ARG(second->name), STR_ARG(second->selector.text));
}

static bool want_the_same(const struct claim *a, const struct claim *b)
{
	if (a->value && b->value)
		return node_equal(a->value, b->value);
	return !a->value && !b->value && str_equal(a->command->text, b->command->text);
}

/* False if the edit is not to be made. The draft's error is set if that is a contradiction. */
static bool lay_claim(struct script_run *run, const struct node *node, struct claim *held,
		      struct claim claim)
{
	if (!held->command || (held->gives_way && !claim.gives_way)) {
		*held = claim;
		return true;
	}
	if (held->gives_way == claim.gives_way && !want_the_same(held, &claim))
		refuse_pair(run, held->command, claim.command, node);
	return false;
}

static bool has_lost_its_children(const struct node *node)
{
	return draft_value(node) != node || intent_has(node, INTENT_REMOVED);
}

/* In an old list that has been replaced, an index could mean the old item or the new one. */
static bool is_out_of_reach(const struct script_run *run, const struct node *node)
{
	if (intent_has(node, INTENT_REMOVED) && !value_claim(run, node))
		return true;
	while ((node = node->parent))
		if (has_lost_its_children(node) ||
		    (node->type == TYPE_SEQ && intent_has(node, DRAFT_REPLACED) &&
		     !intent_has(node, INTENT_REWRITTEN)))
			return true;
	return false;
}

static bool is_undone_by(const struct claim *outer, const struct edit_command *command)
{
	if (!outer->value)
		return command->verb != VERB_DELETE;
	return outer->command > command && command->verb != VERB_DEFAULT;
}

/*
 * False if an earlier edit has taken away or replaced what this one would work on. An edit with a
 * star then passes the node over, and for another the draft's error is set.
 */
static bool may_edit(struct script_run *run, const struct node *node, bool adds_below)
{
	const struct claim *outer = enclosing_claim(run, adds_below ? node : node->parent);
	enum edit_verb verb = run->command->verb;

	if (!outer)
		return true;
	if (is_out_of_reach(run, node) || (adds_below && has_lost_its_children(node))) {
		if (!run->command->has_star && (outer->value || verb != VERB_DELETE))
			refuse_pair(run, outer->command, run->command, node);
		return false;
	}
	if (!run->command->has_star || (verb != VERB_SET && verb != VERB_PUT) || adds_below)
		return true;
	return outer->gives_way && outer->command != run->command;
}

static void note_edit(struct script_run *run, const struct node *node)
{
	if (!run->command->has_star)
		VEC_PUSH(run->named, (struct named_edit){run->command, node});
}

static bool check_nothing_is_undone(const struct script_run *run)
{
	for (size_t i = 0; i < run->named.count; i++) {
		struct named_edit edit = run->named.at[i];
		const struct claim *outer = enclosing_claim(run, edit.node->parent);
		const struct claim *own = value_claim(run, edit.node);
		enum edit_verb verb = edit.command->verb;

		if (!outer && own && !own->value && (verb == VERB_RENAME || verb == VERB_COMMENT))
			outer = own;
		if (outer && is_undone_by(outer, edit.command))
			return refuse_pair(run, outer->command, edit.command, edit.node);
	}
	return true;
}

static bool has_failed(const struct script_run *run)
{
	return error_is_set(run->draft->error);
}

/* Gives a refused value its place: the node, or its new child with the segment. */
static const struct node *refuse_value(struct script_run *run, const struct node *node,
				       struct str segment)
{
	struct error *error = run->draft->error;
	struct buf path = {0};

	node_add_path(&path, node);
	if (segment.len)
		path_push(&path, segment);
	error_format(error, run->tree.file, node->line, "%.*s: %.*s", STR_ARG(path_of(&path)),
		     STR_ARG(buf_str(&error->message)));
	buf_free(&path);
	return NULL;
}

/* NULL if the edit's text is refused at the site. */
static const struct node *value_for(struct script_run *run, struct value_site site)
{
	const struct edit_command *command = run->command;

	site.format = run->draft->format;
	site.typings = &run->outcome->typings;
	return command->value ? command->value
			      : typed_value(&run->arena, command->text, site, run->draft->error);
}

/* It is worked out once for a parent, since that may take a look at all its children. */
static const struct node *value_for_child(struct script_run *run, const struct node *parent,
					  struct str segment)
{
	struct claim *item = &claims_of(run, parent)->item;

	if (item->command != run->command)
		*item = (struct claim){run->command,
				       value_for(run, (struct value_site){.parent = parent})};
	return item->value ? item->value : refuse_value(run, parent, segment);
}

static bool replace(struct script_run *run, struct node *node)
{
	struct claim *held = &claims_of(run, node)->value;
	const struct node *old = !held->command                   ? draft_value(node)
				 : intent_has(node, INTENT_ADDED) ? NULL
								  : node;
	struct claim claim = {run->command, NULL, run->command->has_star};

	if (held->command && !held->gives_way && claim.gives_way)
		return true;
	claim.value = value_for(run, (struct value_site){.old = old, .parent = node->parent});
	if (!claim.value)
		refuse_value(run, node, STR_NONE);
	if (!claim.value || !lay_claim(run, node, held, claim))
		return !has_failed(run);
	note_edit(run, node);
	return draft_replace(run->draft, node, claim.value);
}

static bool make_change(struct script_run *run, struct node *node)
{
	const struct edit_command *command = run->command;
	struct node_claims *claims = claims_of(run, node);
	struct claim *held = command->verb == VERB_DELETE   ? &claims->value
			     : command->verb == VERB_RENAME ? &claims->key
							    : &claims->comment;

	if (!lay_claim(run, node, held, (struct claim){command, NULL, run->command->has_star}))
		return !has_failed(run);
	note_edit(run, node);
	if (command->verb == VERB_COMMENT)
		return draft_comment(run->draft, node, command->text);
	if (command->verb == VERB_RENAME)
		draft_rename(run->draft, node, command->text);
	else
		draft_remove(node);
	return true;
}

/* A null becomes the collection that holds the segment. Without a `value`, it takes the edit's. */
static struct node *add_child(struct script_run *run, struct node *parent, struct str segment,
			      const struct node *value)
{
	if (parent->type == TYPE_NULL)
		draft_rewrite(run->draft, parent, segment_is_item(segment) ? TYPE_SEQ : TYPE_MAP,
			      STR_NONE, STR_NONE);
	if (!value)
		value = value_for_child(run, parent, segment);
	return value ? draft_add(run->draft, parent, segment, value) : NULL;
}

static struct str segment_at(struct script_run *run, struct position position)
{
	run->text.len = 0;
	position_add(&run->text, position);
	return buf_str(&run->text);
}

/* The new item has the next index, by which later patterns can name it. */
static bool append(struct script_run *run, struct node *sequence)
{
	const struct node *last = node_last(sequence);
	struct str segment = last && str_equal(node_key(last), PATH_APPEND)
				     ? PATH_APPEND
				     : segment_at(run, (struct position){node_length(sequence)});
	struct node *item = add_child(run, sequence, segment, NULL);

	if (item)
		note_edit(run, item);
	return item != NULL;
}

static bool insert(struct script_run *run, struct node *next)
{
	struct position position = {0};
	struct node *item;

	position_parse(node_key(next), &position);
	item = add_child(run, next->parent,
			 segment_at(run, (struct position){position.index,
							   ++claims_of(run, next)->inserted}),
			 NULL);
	if (item && position.rank)
		draft_move(run->draft, item, next);
	if (item)
		note_edit(run, item);
	return item != NULL;
}

static bool add_missing(struct script_run *run, struct value_place place)
{
	const struct edit_command *command = run->command;
	const struct node *null = node_new(&run->arena, STR_NONE, 0);
	const struct node *value;
	struct node *node = place.node;
	struct str segment = STR_NONE;

	while (node && path_next(&place.missing, &segment) && place.missing.len)
		node = add_child(run, node, segment, null);
	value = node ? value_for_child(run, node, segment) : NULL;
	node = value ? add_child(run, node, segment, value) : NULL;
	if (!node)
		return false;
	claims_of(run, node)->value =
		(struct claim){command, value, command->has_star || command->verb == VERB_DEFAULT};
	note_edit(run, node);
	return true;
}

/* A default that names a key wins over one that has added it through a star. */
static bool overrules_default(const struct script_run *run, const struct node *node)
{
	const struct claim *held = value_claim(run, node);

	return held && intent_has(node, INTENT_ADDED) && held->command->has_star &&
	       !run->command->has_star;
}

static bool apply_at_places(struct script_run *run)
{
	const struct edit_command *command = run->command;
	bool ok = places_find(&run->tree, &command->selector, &run->arena, &run->places,
			      run->draft->error);

	for (size_t i = 0; ok && i < run->places.count; i++) {
		struct value_place place = run->places.at[i];

		run->outcome->has_matched = true;
		if (!place.missing.len && command->verb == VERB_DEFAULT &&
		    !overrules_default(run, place.node))
			continue;
		if (!may_edit(run, place.node, place.missing.len > 0))
			ok = !has_failed(run);
		else
			ok = place.missing.len ? add_missing(run, place) : replace(run, place.node);
	}
	return ok;
}

/* The result of a sub as a value. With a suffix too, a scalar keeps its tag. */
static const struct node *substituted_value(struct script_run *run, const struct node *old)
{
	struct value_site site = {run->draft->format, old, .is_computed = true};
	struct str text = buf_str(&run->text);
	struct error *error = run->draft->error;
	struct node *value;

	if (!run->command->has_suffix)
		return typed_value(&run->arena, text, site, error);
	value = typed_value_by_suffix(&run->arena, run->command->name, text, error);
	if (value && !node_is_collection(value) && !node_tag(value).len)
		node_set(&run->arena, value, value->type, node_tag(old), node_value(value));
	return value;
}

/* It works on what earlier edits have left, as in sed, unless it has to give way to one. */
static bool substitute(struct script_run *run, struct node *node, bool gives_way)
{
	const struct claim *earlier = value_claim(run, node);
	const struct node *old = draft_value(node);
	struct error *error = run->draft->error;
	const struct node *value;
	enum regex_result result;

	run->text.len = 0;
	result =
		substitution_apply(&run->command->substitution, node_value(old), &run->text, error);
	if (result == REGEX_TROUBLE) {
		buf_set(&error->file, run->tree.file);
		error->line = node->line;
		return false;
	}
	run->outcome->has_matched |= result == REGEX_MATCH;
	if (str_equal(buf_str(&run->text), node_value(old)) ||
	    (earlier && gives_way && !earlier->gives_way && earlier->command->verb != VERB_SUB))
		return true;
	value = substituted_value(run, old);
	if (!value) {
		refuse_value(run, node, STR_NONE);
		return false;
	}
	claims_of(run, node)->value =
		(struct claim){run->command, value, gives_way && (!earlier || earlier->gives_way)};
	if (!gives_way)
		note_edit(run, node);
	return draft_replace(run->draft, node, value);
}

static bool substitute_below(struct script_run *run, struct node *node, bool gives_way)
{
	if (intent_has(node, INTENT_REMOVED))
		return true;
	if (node_has_text(draft_value(node)))
		return substitute(run, node, gives_way);
	FOR_CHILDREN (child, draft_value(node))
		if (!substitute_below(run, child, true))
			return false;
	return true;
}

/* The matches are in document order, so those below one come right after it. */
static bool substitute_in_matches(struct script_run *run)
{
	const struct node *latest = NULL;

	for (size_t i = 0; i < run->found.count; i++) {
		struct node *node = run->found.at[i];

		if (node_is_within(node, latest))
			continue;
		latest = node;
		if (may_edit(run, node, intent_has(node, INTENT_REMOVED))
			    ? !substitute_below(run, node, run->command->has_star)
			    : has_failed(run))
			return false;
	}
	return true;
}

/* What the verb needs and the node is not, or NULL. */
static const char *misfit(enum edit_verb verb, const struct node *node)
{
	enum type holder = node->parent ? node->parent->type : TYPE_NULL;

	if (verb == VERB_APPEND && node->type != TYPE_SEQ && node->type != TYPE_NULL)
		return "a sequence";
	if (verb == VERB_INSERT && holder != TYPE_SEQ)
		return "an item of a sequence";
	return verb == VERB_RENAME && holder != TYPE_MAP ? "an entry of a mapping" : NULL;
}

static bool edit_match(struct script_run *run, struct node *node)
{
	enum edit_verb verb = run->command->verb;

	run->outcome->has_matched = true;
	if (!may_edit(run, node, verb == VERB_APPEND))
		return !has_failed(run);
	if (verb == VERB_SET)
		return replace(run, node);
	if (verb == VERB_APPEND || verb == VERB_INSERT)
		return (verb == VERB_APPEND ? append : insert)(run, node);
	return make_change(run, node);
}

/* Later patterns are to find the inserted items in their places. */
static void order_inserted_items(const struct script_run *run)
{
	const struct node *latest = NULL;

	for (size_t i = 0; i < run->found.count; i++) {
		struct node *parent = run->found.at[i]->parent;

		if (parent && parent != latest && parent->type == TYPE_SEQ)
			node_order_items(run->draft->arena, parent);
		latest = parent;
	}
}

/* A star or a test at the pattern's end may well match what the verb does not fit. */
static bool edit_matches(struct script_run *run)
{
	const struct edit_command *command = run->command;
	size_t steps = command->selector.steps.count;

	for (size_t i = 0; i < run->found.count; i++) {
		const char *need = misfit(command->verb, run->found.at[i]);

		if (need && steps && !step_is_plain(&command->selector.steps.at[steps - 1]))
			continue;
		if (need)
			return match_refuse(&run->tree, run->found.at[i], run->draft->error,
					    ": %.*s needs %s", STR_ARG(command->name), need);
		if (!edit_match(run, run->found.at[i]))
			return false;
	}
	if (command->verb == VERB_INSERT)
		order_inserted_items(run);
	return true;
}

static bool apply_command(struct script_run *run, const struct edit_command *command)
{
	const struct selector *selector = &command->selector;

	run->command = command;
	if (command->verb == VERB_PUT || command->verb == VERB_DEFAULT)
		return apply_at_places(run);
	if (!match_selector(&run->tree, selector, selector->steps.count, &run->found,
			    run->draft->error))
		return false;
	return command->verb == VERB_SUB ? substitute_in_matches(run) : edit_matches(run);
}

bool script_apply(const struct edit_script *script, struct draft *draft, struct node *root,
		  struct edit_outcome *outcomes)
{
	struct script_run run = {draft, {draft->name, .root = root}};
	bool ok = true;

	if (!match_tests(&run.tree, &script->where, draft->error))
		return !has_failed(&run);
	for (size_t i = 0; ok && i < script->commands.count; i++) {
		run.outcome = &outcomes[i];
		ok = apply_command(&run, &script->commands.at[i]);
	}
	ok = ok && check_nothing_is_undone(&run);
	arena_free(&run.arena);
	free(run.named.at);
	free(run.found.at);
	free(run.places.at);
	buf_free(&run.text);
	return ok;
}
