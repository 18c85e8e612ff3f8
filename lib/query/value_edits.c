#include "query/value_edits.h"

#include "base/run_command.h"
#include "base/utf8.h"
#include "model/equality.h"
#include "query/edit_claims.h"
#include "query/sibling_order.h"
#include "query/typed_value.h"

/* `works_below`: the edit is about the match's children. */
static bool edit_each(struct script_run *run, bool (*edit)(struct script_run *, struct node *),
		      bool works_below)
{
	for (size_t i = 0; i < run->found.count; i++) {
		struct node *node = run->found.at[i];

		run->outcome->has_matched = true;
		if (claims_allow(run, node, works_below) ? !edit(run, node) : run_has_failed(run))
			return false;
	}
	return true;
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
	site.format = run->draft->format;
	site.typings = &run->outcome->typings;
	return run->value ? run->value
			  : typed_value(&run->arena, run->command->text, site, run->draft->error);
}

/* It is worked out once for a parent, since that may take a look at all its children. */
static const struct node *value_for_child(struct script_run *run, const struct node *parent,
					  struct str segment)
{
	struct claim *item = &claims_of(run, parent)->item;

	if (item->command != run->command || run->value)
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
	if (!claim.value || !claims_lay(run, node, held, claim))
		return !run_has_failed(run);
	claims_note_edit(run, node);
	return draft_replace(run->draft, node, claim.value);
}

bool edit_set(struct script_run *run)
{
	return edit_each(run, replace, false);
}

static bool claim_node(struct script_run *run, struct node *node, struct claim *held)
{
	if (!claims_lay(run, node, held,
			(struct claim){run->command, NULL, run->command->has_star}))
		return false;
	claims_note_edit(run, node);
	return true;
}

static bool remove_node(struct script_run *run, struct node *node)
{
	if (claim_node(run, node, &claims_of(run, node)->value))
		draft_remove(node);
	return !run_has_failed(run);
}

bool edit_delete(struct script_run *run)
{
	return edit_each(run, remove_node, false);
}

/* Keys such as /users are common in some mappings, and a slip in all others. */
static bool is_path_for_key(const struct edit_command *command, const struct node *node)
{
	return !command->has_suffix && str_starts(command->text, STR("/")) &&
	       !str_starts(node_key(node), STR("~1"));
}

static bool rename_entry(struct script_run *run, struct node *node)
{
	if (is_path_for_key(run->command, node))
		return match_refuse(
			&run->tree, node, run->draft->error,
			": rename takes a key, and '%.*s' looks like a path; use move for "
			"a path, or rename:str for this key",
			STR_ARG(run->command->text));
	if (!run->command->has_suffix && run->command->text.len == 0)
		return match_refuse(&run->tree, node, run->draft->error,
				    ": the new key is empty; if that is meant, use rename:str");
	run->has_freed_keys = true;
	if (claim_node(run, node, &claims_of(run, node)->key))
		draft_rename(run->draft, node, run->command->text);
	return !run_has_failed(run);
}

bool edit_rename(struct script_run *run)
{
	return edit_each(run, rename_entry, false);
}

/* The user may have typed the comment as it is to appear, with its marker. */
static struct str comment_text(const struct script_run *run)
{
	const struct format *format = run->draft->format;
	struct str mark = str_from(format && format->comment_mark ? format->comment_mark : "#");
	struct str text = run->command->text;
	bool is_marked = str_starts(text, mark) && str_at(text, mark.len) == ' ';

	return is_marked && !run->command->has_suffix ? str_skip(text, mark.len + 1) : text;
}

static bool set_comment(struct script_run *run, struct node *node)
{
	if (claim_node(run, node, &claims_of(run, node)->comment))
		draft_comment(run->draft, node, comment_text(run));
	return !run_has_failed(run);
}

bool edit_comment(struct script_run *run)
{
	return edit_each(run, set_comment, false);
}

static bool set_lines_above(struct script_run *run, struct node *node)
{
	if (claim_node(run, node, &claims_of(run, node)->above))
		draft_comment_above(run->draft, node, run->command->text);
	return !run_has_failed(run);
}

bool edit_above(struct script_run *run)
{
	return edit_each(run, set_lines_above, false);
}

/*
 * A null becomes the collection that holds the segment. Without a `value`, the child takes the
 * edit's. `next` is the sibling that it is to precede, or NULL.
 */
static struct node *add_child(struct script_run *run, struct node *parent, struct str segment,
			      const struct node *value, struct node *next)
{
	struct node *child;

	if (parent->type == TYPE_NULL)
		draft_rewrite(run->draft, parent, segment_is_item(segment) ? TYPE_SEQ : TYPE_MAP,
			      STR_NONE, STR_NONE);
	if (!value)
		value = value_for_child(run, parent, segment);
	child = value ? draft_add(run->draft, parent, segment, value) : NULL;
	if (child)
		order_note_addition(run, child, next);
	return child;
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
	struct node *item = add_child(run, sequence, segment, NULL, NULL);

	if (item)
		claims_note_edit(run, item);
	return item != NULL;
}

bool edit_append(struct script_run *run)
{
	return edit_each(run, append, true);
}

static bool insert(struct script_run *run, struct node *next)
{
	struct position position = {0};
	struct node *item;

	position_parse(node_key(next), &position);
	item = add_child(run, next->parent,
			 segment_at(run, (struct position){position.index,
							   ++claims_of(run, next)->inserted}),
			 NULL, next);
	if (item && position.rank)
		draft_move(run->draft, item, next);
	if (item)
		claims_note_edit(run, item);
	return item != NULL;
}

bool edit_insert(struct script_run *run)
{
	for (size_t i = 0; i < run->found.count; i++) {
		struct node *parent = run->found.at[i]->parent;

		if (!run->unordered.count || run->unordered.at[run->unordered.count - 1] != parent)
			VEC_PUSH(run->unordered, parent);
	}
	return edit_each(run, insert, false);
}

/* Adds empty collections along the path. Returns the last, which is to hold the segment `leaf`. */
static struct node *add_parents(struct script_run *run, struct node *node, struct str path,
				struct str leaf)
{
	for (struct str segment; node && path_next(&path, &segment);) {
		struct node *empty = node_new(&run->arena, STR_NONE, 0);
		struct str rest = path;
		struct str next = leaf;

		path_next(&rest, &next);
		node_set(&run->arena, empty, segment_is_item(next) ? TYPE_SEQ : TYPE_MAP, STR_NONE,
			 STR_NONE);
		node = add_child(run, node, segment, empty, NULL);
	}
	return node;
}

static struct node *add_missing(struct script_run *run, struct value_place place)
{
	const struct edit_command *command = run->command;
	struct str segment = path_last(place.missing);
	struct node *node = add_parents(run, place.node, path_parent(place.missing), segment);
	const struct node *value = node ? value_for_child(run, node, segment) : NULL;

	node = value ? add_child(run, node, segment, value, NULL) : NULL;
	if (!node)
		return NULL;
	claims_of(run, node)->value =
		(struct claim){command, value, command->has_star || command->verb == VERB_DEFAULT};
	claims_note_edit(run, node);
	return node;
}

struct node *edit_put_at(struct script_run *run, struct value_place place)
{
	const struct claim *held;

	if (!claims_allow(run, place.node, place.missing.len > 0))
		return NULL;
	if (place.missing.len)
		return add_missing(run, place);
	held = replace(run, place.node) ? claims_on_value(run, place.node) : NULL;
	return held && held->value && (!run->value || node_equal(held->value, run->value))
		       ? place.node
		       : NULL;
}

struct node *edit_append_at(struct script_run *run, struct value_place place)
{
	struct node *sequence = claims_allow(run, place.node, true)
					? add_parents(run, place.node, place.missing, STR("0"))
					: NULL;

	return sequence && append(run, sequence) ? node_last(sequence) : NULL;
}

/* A default that names a key wins over one that has added it through a star. */
static bool overrules_default(const struct script_run *run, const struct node *node)
{
	const struct claim *held = claims_on_value(run, node);

	return held && intent_has(node, INTENT_ADDED) && held->command->has_star &&
	       !run->command->has_star;
}

bool edit_put(struct script_run *run)
{
	for (size_t i = 0; i < run->places.count && !run_has_failed(run); i++) {
		struct value_place place = run->places.at[i];

		run->outcome->has_matched = true;
		if (place.missing.len || run->command->verb != VERB_DEFAULT ||
		    overrules_default(run, place.node))
			edit_put_at(run, place);
	}
	return !run_has_failed(run);
}

static bool holds_all_of(const struct node *node, const struct node *value);

static bool has_item_that_holds(const struct node *sequence, const struct node *value)
{
	FOR_CHILDREN (item, sequence)
		if (holds_all_of(item, value))
			return true;
	return false;
}

/* Whether the node, as earlier edits have left it, has each of the value's keys and items. */
static bool holds_all_of(const struct node *node, const struct node *value)
{
	if (!node || intent_has(node, INTENT_REMOVED))
		return false;
	node = draft_value(node);
	if (!node_first(value) || node->type != value->type)
		return str_equal(node_tag(node), node_tag(value)) &&
		       node_equal_as(node, value, (struct equality){SAME_VALUE, YAML_1_2});
	FOR_CHILDREN (part, value)
		if (value->type == TYPE_MAP ? !holds_all_of(node_find(node, node_key(part)), part)
					    : !has_item_that_holds(node, part))
			return false;
	return true;
}

/* Text without a suffix has no type of its own, so 80 is there if '80' is. */
static bool lacks_value(struct script_run *run, const struct node *sequence)
{
	const struct node *value;

	FOR_CHILDREN (item, run->value ? NULL : sequence)
		if (!intent_has(item, INTENT_REMOVED) && !node_is_collection(draft_value(item)) &&
		    str_equal(node_value(draft_value(item)), run->command->text))
			return false;
	value = value_for_child(run, sequence, PATH_APPEND);
	return value && !has_item_that_holds(sequence, value);
}

bool edit_add(struct script_run *run)
{
	for (size_t i = 0; i < run->places.count && !run_has_failed(run); i++) {
		struct value_place place = run->places.at[i];

		run->outcome->has_matched = true;
		if (place.missing.len || !node_first(place.node) ||
		    (lacks_value(run, place.node) && order_check_whole(run, place.node)))
			edit_append_at(run, place);
	}
	return !run_has_failed(run);
}

/* The run's text as a value. With a suffix too, a scalar keeps its tag. */
static const struct node *computed_value(struct script_run *run, const struct node *old)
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

static bool gives_way_to_earlier(const struct script_run *run, const struct node *node,
				 bool gives_way)
{
	const struct claim *earlier = claims_on_value(run, node);

	return earlier && gives_way && !earlier->gives_way &&
	       !edit_has(earlier->command, COMPUTES_VALUE | TAKES_TARGET);
}

/* sub and pipe work on what earlier edits have left, as in sed, and so contradict none of them. */
static bool take_computed_text(struct script_run *run, struct node *node, bool gives_way)
{
	const struct claim *earlier = claims_on_value(run, node);
	const struct node *value = computed_value(run, draft_value(node));

	if (!value) {
		refuse_value(run, node, STR_NONE);
		return false;
	}
	claims_of(run, node)->value =
		(struct claim){run->command, value, gives_way && (!earlier || earlier->gives_way)};
	if (!gives_way)
		claims_note_edit(run, node);
	return draft_replace(run->draft, node, value);
}

static bool substitute(struct script_run *run, struct node *node, bool gives_way)
{
	struct str old = node_value(draft_value(node));
	struct error *error = run->draft->error;
	enum regex_result result;

	run->text.len = 0;
	result = substitution_apply(&run->command->substitution, old, &run->text, error);
	if (result == REGEX_TROUBLE) {
		buf_set(&error->file, run->tree.file);
		error->line = node->line;
		return false;
	}
	run->outcome->has_matched |= result == REGEX_MATCH;
	return str_equal(buf_str(&run->text), old) || gives_way_to_earlier(run, node, gives_way) ||
	       take_computed_text(run, node, gives_way);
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
bool edit_sub(struct script_run *run)
{
	const struct node *latest = NULL;

	for (size_t i = 0; i < run->found.count; i++) {
		struct node *node = run->found.at[i];

		if (node_is_within(node, latest))
			continue;
		latest = node;
		if (claims_allow(run, node, intent_has(node, INTENT_REMOVED))
			    ? !substitute_below(run, node, run->command->has_star)
			    : run_has_failed(run))
			return false;
	}
	return true;
}

/* Sets the run's text to the command's output, and returns its status. */
static int run_shell(struct script_run *run, struct str value)
{
	const char *words[] = {"/bin/sh", "-c", run->command->text.ptr, NULL};
	struct buf line = {0};
	struct str input;
	int status;

	buf_set(&line, value);
	if (!str_ends(value, STR("\n")))
		buf_add_char(&line, '\n');
	input = buf_str(&line);
	run->text.len = 0;
	status = run_command(&(struct command){words, .input = &input, .subject = run->tree.file},
			     &run->text, run->draft->error);
	buf_free(&line);
	return status;
}

/* No output most likely means that a command has failed before the last one of a pipeline. */
static bool check_output(struct script_run *run, const struct node *node, int status)
{
	struct str output = buf_str(&run->text);
	struct str command = run->command->text;
	const struct node *old = draft_value(node);
	struct error *error = run->draft->error;

	if (status)
		return match_refuse(&run->tree, node, error, ": '%.*s' failed with status %d",
				    STR_ARG(command), status);
	if (utf8_valid_length(output) < output.len)
		return match_refuse(&run->tree, node, error, ": the output of '%.*s' is not UTF-8",
				    STR_ARG(command));
	if (run->command->has_suffix || !node_value(old).len ||
	    (old->type == TYPE_STR ? output : str_trim(output)).len)
		return true;
	return match_refuse(&run->tree, node, error,
			    ": '%.*s' printed nothing; use pipe:str to allow an empty string",
			    STR_ARG(command));
}

static bool pipe_value(struct script_run *run, struct node *node)
{
	const struct node *old = draft_value(node);
	struct str value = old->type == TYPE_NULL ? STR_NONE : node_value(old);
	bool gives_way = run->command->has_star;
	int status;

	if (!claims_allow(run, node, intent_has(node, INTENT_REMOVED)))
		return !run_has_failed(run);
	if (gives_way && (old->type == TYPE_NULL || gives_way_to_earlier(run, node, true)))
		return true;
	status = run_shell(run, value);
	if (status < 0 || !check_output(run, node, status))
		return false;
	if (!str_ends(value, STR("\n")) && str_ends(buf_str(&run->text), STR("\n")))
		run->text.len--;
	return (!run->command->has_suffix && str_equal(buf_str(&run->text), value)) ||
	       take_computed_text(run, node, gives_way);
}

bool edit_pipe(struct script_run *run)
{
	return edit_each(run, pipe_value, false);
}
