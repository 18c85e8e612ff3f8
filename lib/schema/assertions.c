#include "schema/assertions.h"

#include "base/utf8.h"
#include "model/number.h"
#include "schema/string_formats.h"

static enum number_reading read_number(const struct evaluation *eval, const struct node *node,
				       struct number *number)
{
	return number_read(number, node->type, node_value(node), eval->run->registry->version);
}

/* Most numbers are a few plain digits, and need none of number.h's care. */
static inline bool is_small_integer(const struct node *node, uint32_t *integer)
{
	struct str text = node_value(node);

	return node->type == TYPE_INT && str_to_u32(text, integer) &&
	       (text.ptr[0] != '0' || text.len == 1);
}

static bool has_right_kind(const struct evaluation *eval)
{
	const struct schema *schema = eval->schema;
	struct number number;

	if (schema->kinds == 0 || schema->kinds & eval->kinds)
		return !schema->is_false;
	return schema->kinds & KIND_INTEGER && !schema->integer_is_spelling &&
	       read_number(eval, eval->node, &number) == NUMBER_READ && number_is_integer(&number);
}

static bool holds_placeholder(const struct node *node)
{
	FOR_CHILDREN (child, node)
		if (node_is_placeholder(child) || holds_placeholder(child))
			return true;
	return false;
}

static inline bool check_choices(struct evaluation *eval, struct choices *choices)
{
	bool kind_fits;

	if (!choices)
		return true;
	if (choices_find(choices, eval->node)) {
		eval->result.is_option = true;
		return true;
	}
	if (choices->kinds & eval->kinds && holds_placeholder(eval->node)) {
		eval->result.is_assumed = true;
		return true;
	}
	kind_fits = eval->schema->kinds || choices->kinds & eval->kinds;
	evaluation_add_fault(eval, (struct note){kind_fits ? NOTE_NO_OPTION : NOTE_WRONG_KIND,
						 .choices = choices});
	return false;
}

/* As number_compare. Both can be read. */
static int compare_with(const struct evaluation *eval, const struct node *edge)
{
	struct number numbers[2];
	uint32_t small[2];

	if (is_small_integer(eval->node, &small[0]) && is_small_integer(edge, &small[1]))
		return (small[0] > small[1]) - (small[0] < small[1]);
	read_number(eval, eval->node, &numbers[0]);
	read_number(eval, edge, &numbers[1]);
	return number_compare(&numbers[0], &numbers[1]);
}

/* NaN has no order, and so is in no range. */
static bool is_within(const struct evaluation *eval, enum bound bound)
{
	int inside = bound == BOUND_MIN || bound == BOUND_ABOVE ? 1 : -1;
	int order = compare_with(eval, eval->schema->bounds[bound]);

	return order == inside || (order == 0 && bound <= BOUND_MAX);
}

static void check_range(struct evaluation *eval)
{
	static const char *const phrases[] = {"at least", "at most", "above", "below"};

	for (enum bound bound = 0; bound < BOUND_COUNT; bound++) {
		const struct node *edge = eval->schema->bounds[bound];

		if (edge && !is_within(eval, bound)) {
			evaluation_fail(eval, NULL, "%.*s is out of range: it must be %s %.*s",
					STR_ARG(node_value(eval->node)), phrases[bound],
					STR_ARG(node_value(edge)));
			return;
		}
	}
}

static void check_number(struct evaluation *eval)
{
	const struct node *multiple_of = eval->schema->multiple_of;
	struct number number;
	struct number step;
	uint32_t small;

	if ((multiple_of || !is_small_integer(eval->node, &small)) &&
	    read_number(eval, eval->node, &number) != NUMBER_READ) {
		evaluation_fail(eval, NULL, "the number is past the limit of %d digits",
				NUMBER_CONVERTED_DIGITS);
		return;
	}
	check_range(eval);
	if (multiple_of && read_number(eval, multiple_of, &step) == NUMBER_READ &&
	    !number_is_multiple(&number, &step))
		evaluation_fail(eval, NULL, "%.*s is not a multiple of %.*s",
				STR_ARG(node_value(eval->node)), STR_ARG(node_value(multiple_of)));
}

/* A limit is an integer from 0 on, but may be written as 2.0 or be huge. */
static uint64_t limit_of(const struct evaluation *eval, const struct node *limit)
{
	struct number number;
	int64_t integer;
	uint32_t small;

	if (is_small_integer(limit, &small))
		return small;
	read_number(eval, limit, &number);
	return number_to_int64(&number, &integer) ? (uint64_t)integer : UINT64_MAX;
}

static void fail_count(struct evaluation *eval, enum measure measure, size_t count,
		       const char *relation, struct str limit)
{
	static const char *const units[] = {"character", "item", "key", "item"};

	evaluation_fail(eval, NULL, "has %zu %s%s%s, and must have at %s %.*s", count,
			units[measure], count == 1 ? "" : "s",
			measure == MEASURE_MATCHES ? " of the sort that 'contains' asks for" : "",
			relation, STR_ARG(limit));
}

static inline bool is_limited(const struct schema *schema, enum measure measure)
{
	return schema->least[measure] || schema->most[measure];
}

static void check_count(struct evaluation *eval, enum measure measure, size_t count)
{
	const struct node *least = eval->schema->least[measure];
	const struct node *most = eval->schema->most[measure];

	if (least && count < limit_of(eval, least))
		fail_count(eval, measure, count, "least", node_value(least));
	else if (most && count > limit_of(eval, most))
		fail_count(eval, measure, count, "most", node_value(most));
}

void assertions_check_matches(struct evaluation *eval, size_t certain, size_t possible)
{
	const struct schema *schema = eval->schema;
	const struct node *least = schema->least[MEASURE_MATCHES];
	uint64_t needed = least ? limit_of(eval, least) : 1;
	size_t matches = certain;

	for (; matches < needed && possible; possible--, matches++)
		eval->result.is_assumed = true;
	if (matches || least)
		check_count(eval, MEASURE_MATCHES, matches);
	else if (schema_choices(schema->contains))
		evaluation_add_fault(eval, (struct note){NOTE_MISSING_ITEM});
	else
		fail_count(eval, MEASURE_MATCHES, 0, "least", STR("1"));
}

static bool has_format(struct evaluation *eval)
{
	const struct schema *schema = eval->schema;

	return (!schema->format_pattern ||
		evaluation_matches(eval, schema->format_pattern, node_value(eval->node))) &&
	       (!schema->format->test || schema->format->test(eval->node));
}

static void check_text(struct evaluation *eval)
{
	const struct schema *schema = eval->schema;
	struct str text = node_value(eval->node);

	if (is_limited(schema, MEASURE_CHARACTERS))
		check_count(eval, MEASURE_CHARACTERS, utf8_count_characters(text));
	if (schema->pattern && !evaluation_matches(eval, schema->pattern, text))
		evaluation_fail(eval, NULL, "'%.*s' does not match %.*s", STR_ARG(text),
				STR_ARG(schema->pattern->text));
	if (schema->format && !has_format(eval))
		evaluation_fail(eval, NULL, "'%.*s' is not %s", STR_ARG(text),
				schema->format->wanted);
}

static void check_unique(struct evaluation *eval)
{
	struct value_set seen = {.equality = {SAME_VALUE, eval->run->registry->version}};
	struct arena scratch = {0};

	FOR_CHILDREN (item, eval->node) {
		const struct node *earlier = node_is_placeholder(item) || holds_placeholder(item)
						     ? NULL
						     : value_set_add(&seen, &scratch, item);

		if (earlier)
			evaluation_fail(eval, item,
					"repeats item %.*s, and the items must all differ",
					STR_ARG(node_key(earlier)));
	}
	arena_free(&scratch);
}

static void check_required(struct evaluation *eval)
{
	const struct property_set *required = eval->schema->required;

	for (size_t i = 0; required && i < required->count && evaluation_goes_on(eval); i++)
		if (!node_find_unmarked(eval->node, required->at[i].key))
			evaluation_add_fault(
				eval, (struct note){NOTE_MISSING_KEY, .text = required->at[i].key});
}

static bool restricts_numbers(const struct schema *schema)
{
	for (enum bound bound = 0; bound < BOUND_COUNT; bound++)
		if (schema->bounds[bound])
			return true;
	return schema->multiple_of != NULL;
}

bool assertions_check(struct evaluation *eval)
{
	const struct schema *schema = eval->schema;

	if (!has_right_kind(eval)) {
		evaluation_add_fault(eval, (struct note){NOTE_WRONG_KIND});
		return false;
	}
	if (!check_choices(eval, schema->constant) || !check_choices(eval, schema->options))
		return false;
	if (eval->kinds & KIND_NUMBER && restricts_numbers(schema))
		check_number(eval);
	if (eval->kinds & (KIND_STRING | schema->pattern_kinds))
		check_text(eval);
	if (eval->kinds & KIND_ARRAY && is_limited(schema, MEASURE_ITEMS))
		check_count(eval, MEASURE_ITEMS, node_count(eval->node));
	if (eval->kinds & KIND_ARRAY && schema->has_unique_items && node_count(eval->node) > 1)
		check_unique(eval);
	if (eval->kinds & KIND_OBJECT && is_limited(schema, MEASURE_KEYS))
		check_count(eval, MEASURE_KEYS, node_count(eval->node));
	if (eval->kinds & KIND_OBJECT)
		check_required(eval);
	return true;
}

/* The one key that a schema requires, as in the usual {"required": ["uses"]}; or empty. */
static struct str only_required(const struct schema *schema)
{
	return schema->required && schema->required->count == 1 ? schema->required->at[0].key
								: STR_NONE;
}

static void fail_over_cause(struct evaluation *eval, const struct node *cause, struct str other_key)
{
	evaluation_fail(eval, cause, "'%.*s' is not allowed here together with the key '%.*s'",
			STR_ARG(node_value(cause)), STR_ARG(other_key));
}

void assertions_fail_ambiguous(struct evaluation *eval, struct unwanted_pass first,
			       struct unwanted_pass second)
{
	struct str one = only_required(first.schema);
	struct str other = only_required(second.schema);

	if (!(eval->kinds & KIND_OBJECT) || !one.len || !other.len || str_equal(one, other))
		evaluation_fail(eval, NULL,
				"fits two branches of oneOf, and may fit only one (%.*s:%u and %u)",
				STR_ARG(first.schema->resource->file->name), first.schema->line,
				second.schema->line);
	else if (first.cause)
		fail_over_cause(eval, first.cause, other);
	else if (second.cause)
		fail_over_cause(eval, second.cause, one);
	else
		evaluation_fail(eval, NULL,
				"has both '%.*s' and '%.*s', and may have only one of them",
				STR_ARG(one), STR_ARG(other));
}

void assertions_fail_branches(struct evaluation *eval, struct schema_list branches)
{
	bool is_shown = node_has_text(eval->node);
	struct str text = is_shown ? node_value(eval->node) : STR("this value");

	evaluation_fail(eval, NULL, "%s%.*s%s fits none of the %zu alternatives (%.*s:%u)",
			is_shown ? "'" : "", STR_ARG(text), is_shown ? "'" : "", branches.count,
			STR_ARG(eval->schema->resource->file->name), eval->schema->line);
}

static void fail_over_keys(struct evaluation *eval, const struct property_set *keys)
{
	const struct node *last = node_find_unmarked(eval->node, keys->at[keys->count - 1].key);
	struct buf others = {0};

	for (size_t i = 0; i + 1 < keys->count; i++)
		buf_printf(&others, "%s'%.*s'", i ? " and " : "together with ",
			   STR_ARG(keys->at[i].key));
	evaluation_fail(eval, last, "this key is not allowed %s (%.*s:%u)",
			others.len ? buf_cstr(&others) : "here",
			STR_ARG(eval->schema->resource->file->name), eval->schema->opposite->line);
	buf_free(&others);
}

void assertions_fail_opposite(struct evaluation *eval, struct unwanted_pass pass)
{
	const struct schema *opposite = pass.schema;
	const struct node *value = pass.cause ? pass.cause : eval->node;
	struct str file = opposite->resource->file->name;

	if (pass.cause && eval->schema->dependency)
		fail_over_cause(eval, pass.cause, eval->schema->dependency->key);
	else if (value->type == TYPE_MAP && opposite->required && opposite->required->count)
		fail_over_keys(eval, opposite->required);
	else if (node_has_text(value))
		evaluation_fail(eval, value, "'%.*s' is ruled out by 'not' (%.*s:%u)",
				STR_ARG(node_value(value)), STR_ARG(file), opposite->line);
	else
		evaluation_fail(eval, NULL, "this value is ruled out by 'not' (%.*s:%u)",
				STR_ARG(file), opposite->line);
}
