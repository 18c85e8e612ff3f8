#include "schema/error_messages.h"

#include "base/nearest_word.h"
#include "base/utf8.h"
#include "format/format.h"
#include "row/path.h"
#include "schema/references.h"

enum {
	MOST_OPTIONS_SHOWN = 50,
	MOST_BYTES_SHOWN = 200,     /* of one value */
	MOST_SCHEMAS_SEARCHED = 64, /* for the known keys of one mapping */
};

/*
 * Writes one message: for one fault, or for the alternatives of an anyOf or oneOf, nearest first.
 */
struct explainer {
	struct problems *problems;
	struct buf *out;
	struct registry *registry;
	enum yaml_version version;
	note_list alternatives;
};

static void add_value(struct buf *out, const struct node *value, bool as_typed, bool needs_quotes)
{
	size_t start = out->len;

	if (as_typed || (node_has_text(value) && !needs_quotes))
		value_add_text(out, value);
	else if (node_has_text(value))
		buf_printf(out, "\"%.*s\"", STR_ARG(node_value(value)));
	else if (value->type == TYPE_NULL)
		buf_add_cstr(out, "null");
	else
		format_show_inline(out, value);
	if (out->len - start > MOST_BYTES_SHOWN) {
		out->len = utf8_character_start(buf_str(out), start + MOST_BYTES_SHOWN);
		buf_add_cstr(out, "...");
	}
}

/* Whether a spec's options are lists. Those are shown as a user types them for enumq: a,b. */
static bool are_typed_lists(const struct choices *choices)
{
	return choices && choices->set.equality.any_order && choices->kinds & KIND_ARRAY;
}

/* A string needs quotes if it is empty, or if it could be taken for an option of another type. */
static bool looks_unlike_string(const struct choices *choices, const struct node *option)
{
	return option->type == TYPE_STR && scalar_core_type(node_value(option)) != TYPE_STR &&
	       (choices->kinds != KIND_STRING || node_value(option).len == 0);
}

static const struct choices *choices_of(const struct note *way)
{
	return way->choices ? way->choices : way->schema->options;
}

struct option_list {
	struct value_set shown;
	size_t shown_count, left_out;
};

static void add_choices(struct explainer *explainer, struct option_list *list,
			const struct choices *choices)
{
	const char *separator = are_typed_lists(choices) ? " | " : ", ";
	size_t i = 0;

	for (; i < choices->count && list->shown_count < MOST_OPTIONS_SHOWN; i++) {
		if (value_set_add(&list->shown, explainer->problems->arena, choices->at[i]))
			continue;
		buf_add_cstr(explainer->out,
			     list->shown_count++ ? separator : "; the options are: ");
		add_value(explainer->out, choices->at[i], are_typed_lists(choices),
			  looks_unlike_string(choices, choices->at[i]));
	}
	list->left_out += choices->count - i;
}

/* Returns whether the list is whole. */
static bool add_options(struct explainer *explainer)
{
	struct option_list list = {.shown.equality = {SAME_VALUE, explainer->version}};

	for (size_t i = 0; i < explainer->alternatives.count; i++)
		if (choices_of(explainer->alternatives.at[i]))
			add_choices(explainer, &list, choices_of(explainer->alternatives.at[i]));
	if (list.left_out)
		buf_printf(explainer->out, " and %zu more", list.left_out);
	return list.left_out == 0;
}

static void add_nearest_option(struct explainer *explainer, const struct node *node)
{
	struct nearest nearest = {.word = node_value(node)};

	for (size_t i = 0; i < explainer->alternatives.count; i++) {
		const struct choices *choices = choices_of(explainer->alternatives.at[i]);

		if (choices && problems_afford_hint(explainer->problems, choices->count))
			for (size_t k = 0; k < choices->count; k++)
				nearest_offer(&nearest, node_value(choices->at[k]));
	}
	nearest_add_hint(&nearest, explainer->out);
}

static unsigned wanted_kinds(const struct explainer *explainer, bool with_options)
{
	unsigned kinds = 0;

	for (size_t i = 0; i < explainer->alternatives.count; i++) {
		const struct note *way = explainer->alternatives.at[i];

		if (with_options || !choices_of(way))
			kinds |= way->choices ? way->choices->kinds : way->schema->kinds;
	}
	return kinds & KIND_NUMBER ? kinds & ~(unsigned)KIND_INTEGER : kinds;
}

static const char *const *kind_names_of(const struct note *fault)
{
	return fault->schema->kind_names ? fault->schema->kind_names : kind_names;
}

static void add_what_came(struct explainer *explainer, const struct node *node, unsigned wanted)
{
	enum type type = scalar_type_under(node->type, node_value(node), explainer->version);

	if (!node_has_text(node)) {
		buf_add_cstr(explainer->out, type == TYPE_MAP   ? "a mapping"
					     : type == TYPE_SEQ ? "a list"
								: "no value");
		return;
	}
	/* Text from a command line or the environment has no line, and no type of its own. */
	if (node->line)
		buf_printf(explainer->out, "the %s ", type_name(type).ptr);
	buf_printf(explainer->out, "'%.*s'%s", STR_ARG(node_value(node)),
		   wanted & KIND_STRING ? "; put it in quotes" : "");
}

static void word_wrong_kind(struct explainer *explainer, const struct note *fault)
{
	unsigned wanted = wanted_kinds(explainer, true);

	if (wanted == 0) {
		buf_add_cstr(explainer->out, "nothing is allowed here");
		return;
	}
	buf_add_cstr(explainer->out, "expected ");
	kinds_add_names(explainer->out, wanted, kind_names_of(fault));
	buf_add_cstr(explainer->out, ", got ");
	add_what_came(explainer, fault->node, wanted);
	add_options(explainer);
}

static void word_no_option(struct explainer *explainer, const struct note *fault)
{
	unsigned other_kinds = wanted_kinds(explainer, false);
	bool is_whole;

	buf_add_char(explainer->out, '\'');
	if (node_is_collection(fault->node) || node_value(fault->node).len)
		add_value(explainer->out, fault->node, are_typed_lists(fault->choices), false);
	buf_add_cstr(explainer->out, "' is not allowed");
	is_whole = add_options(explainer);
	if (other_kinds) {
		buf_add_cstr(explainer->out, ", or a value of type ");
		kinds_add_names(explainer->out, other_kinds, kind_names_of(fault));
	}
	if (!is_whole)
		add_nearest_option(explainer, fault->node);
}

/* Returns how many different keys would each do. */
static size_t add_missing_keys(struct explainer *explainer)
{
	struct table named = {0};

	for (size_t i = 0; i < explainer->alternatives.count; i++) {
		struct str *key = &explainer->alternatives.at[i]->text;

		if (!table_add(&named, explainer->problems->arena, key))
			buf_printf(explainer->out, "%s '%.*s'", i ? "," : "needs one of the keys",
				   STR_ARG(*key));
	}
	return named.count;
}

static void report_missing(struct explainer *explainer, const struct note *fault)
{
	struct buf below = {0};

	if (add_missing_keys(explainer) > 1) {
		problems_add(explainer->problems, fault->node);
		return;
	}
	explainer->out->len = 0;
	if (fault->schema->dependency)
		buf_printf(explainer->out, " with '%.*s'", STR_ARG(fault->schema->dependency->key));
	path_push(&below, fault->text);
	problems_add_missing(explainer->problems, fault->node, buf_str(&below));
	buf_free(&below);
}

struct key_search {
	struct problems *problems;
	struct registry *registry;
	struct nearest nearest;
	size_t visits;
};

static void offer_keys(struct key_search *search, const struct property_set *properties)
{
	if (properties && problems_afford_hint(search->problems, properties->count))
		for (size_t i = 0; i < properties->count; i++)
			nearest_offer(&search->nearest, properties->at[i].key);
}

static void offer_keys_in_place(struct key_search *search, const struct schema *schema);

static void offer_keys_of_all(struct key_search *search, struct schema_list list)
{
	for (size_t i = 0; i < list.count && search->visits < MOST_SCHEMAS_SEARCHED; i++)
		offer_keys_in_place(search, list.at[i]);
}

/* NULL if there is no reference, or a bad one, which is no trouble while no value needs it. */
static const struct schema *target_of(struct registry *registry, const struct schema *schema)
{
	struct error ignored = {0};

	if (schema->reference &&
	    resolve_reference(registry, schema->resource, schema->reference, &ignored))
		return schema->reference->target;
	error_free(&ignored);
	return NULL;
}

/* unevaluatedProperties also knows the keys of the other schemas on the same mapping. */
static void offer_keys_in_place(struct key_search *search, const struct schema *schema)
{
	if (!schema || search->visits++ >= MOST_SCHEMAS_SEARCHED)
		return;
	offer_keys(search, schema->properties);
	offer_keys_in_place(search, target_of(search->registry, schema));
	offer_keys_in_place(search, schema->then);
	offer_keys_in_place(search, schema->otherwise);
	offer_keys_of_all(search, schema->all_of);
	offer_keys_of_all(search, schema->any_of);
	offer_keys_of_all(search, schema->one_of);
}

static void report_unknown(const struct explainer *explainer, const struct note *fault)
{
	struct problems *problems = explainer->problems;
	struct key_search search = {
		problems, explainer->registry, {.word = segment_unmarked(node_key(fault->node))}};
	const struct property_set *patterns = fault->schema->key_patterns;

	if (fault->schema->other_keys)
		offer_keys(&search, fault->schema->properties);
	else
		offer_keys_in_place(&search, fault->schema);
	if (str_equal(search.nearest.best, search.nearest.word)) {
		buf_add_cstr(&problems->text, "this key is not allowed together with the others");
		problems_add(problems, fault->node);
	} else if (!fault->schema->properties && patterns && patterns->count == 1) {
		buf_printf(&problems->text, "the key does not match %.*s",
			   STR_ARG(patterns->at[0].pattern->text));
		problems_add(problems, fault->node);
	} else {
		problems_add_unknown(problems, fault->node, search.nearest.best);
	}
}

/* Flattens the alternatives of nested branches into one list, and returns the first. */
static const struct note *find_alternatives(struct explainer *explainer, struct note *fault)
{
	struct arena *arena = explainer->problems->arena;
	note_list waiting = {0};
	struct table seen = {0};

	explainer->alternatives.count = 0;
	VEC_PUSH(waiting, fault);
	while (waiting.count) {
		struct note *note = waiting.at[--waiting.count];

		if (note->kind != NOTE_EITHER && note->kind != NOTE_PAIR) {
			VEC_PUSH(explainer->alternatives, note);
		} else if (table_add_key(&seen, arena, STR_OF_BYTES(note))) {
			VEC_PUSH(waiting, note->right);
			VEC_PUSH(waiting, note->left);
		}
	}
	free(waiting.at);
	while (fault->kind == NOTE_EITHER || fault->kind == NOTE_PAIR)
		fault = fault->left;
	return fault;
}

static void add_other_kinds(struct explainer *explainer, const struct note *fault)
{
	unsigned kinds = wanted_kinds(explainer, false) & ~fault->schema->kinds &
			 ~kinds_of_node(fault->node, explainer->version);

	if (kinds == 0)
		return;
	buf_add_cstr(explainer->out, "; a value of type ");
	kinds_add_names(explainer->out, kinds, kind_names_of(fault));
	buf_add_cstr(explainer->out, " would also do");
}

static void word_missing_item(struct explainer *explainer, const struct note *fault)
{
	const struct choices *wanted = schema_choices(fault->schema->contains);

	buf_add_cstr(explainer->out,
		     wanted->count == 1 ? "needs the item '" : "lacks a required item");
	if (wanted->count == 1) {
		add_value(explainer->out, wanted->at[0], false, false);
		buf_add_char(explainer->out, '\'');
	} else {
		add_choices(explainer,
			    &(struct option_list){.shown.equality = wanted->set.equality}, wanted);
	}
	if (!fault->right)
		return;
	fault = find_alternatives(explainer, fault->right);
	buf_add_cstr(explainer->out, ", or else ");
	node_add_path(explainer->out, fault->node);
	path_push(explainer->out, fault->text);
	buf_add_cstr(explainer->out, " must be given");
}

static void word(struct explainer *explainer, const struct note *fault)
{
	if (fault->kind == NOTE_WRONG_KIND) {
		word_wrong_kind(explainer, fault);
	} else if (fault->kind == NOTE_NO_OPTION) {
		word_no_option(explainer, fault);
	} else if (fault->kind == NOTE_MISSING_ITEM) {
		word_missing_item(explainer, fault);
	} else if (fault->kind == NOTE_BAD_KEY) {
		buf_add_cstr(explainer->out, "as a key, ");
		word(explainer, find_alternatives(explainer, fault->left));
	} else {
		buf_add(explainer->out, fault->text);
		add_other_kinds(explainer, fault);
	}
}

static void explain(struct explainer *explainer, struct note *alternatives)
{
	const struct note *fault = find_alternatives(explainer, alternatives);

	if (fault->kind == NOTE_MISSING_KEY) {
		report_missing(explainer, fault);
	} else if (fault->kind == NOTE_UNKNOWN_KEY) {
		report_unknown(explainer, fault);
	} else {
		word(explainer, fault);
		problems_add(explainer->problems, fault->node);
	}
}

void error_messages_add(struct problems *problems, struct note *faults, struct registry *registry)
{
	struct explainer explainer = {problems, &problems->text, registry, registry->version};
	note_list list = notes_list(problems->arena, faults);

	for (size_t i = 0; i < list.count; i++)
		explain(&explainer, list.at[i]);
	free(list.at);
	free(explainer.alternatives.at);
}
