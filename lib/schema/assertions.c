#include "schema/assertions.h"

#include "base/utf8.h"
#include "model/number.h"

static enum number_reading read_number(const struct visit *visit, const struct node *node,
				       struct number *number)
{
	return number_read(number, node->type, node_value(node), visit->run->registry->version);
}

static bool has_right_kind(const struct visit *visit)
{
	const struct schema *schema = visit->schema;
	struct number number;

	if (schema->kinds == 0 || schema->kinds & visit->kinds)
		return !schema->is_false;
	return schema->kinds & KIND_INTEGER && !schema->integer_is_spelling &&
	       read_number(visit, visit->node, &number) == NUMBER_READ &&
	       number_is_integer(&number);
}

static bool check_choices(struct visit *visit, struct choices *choices)
{
	bool kind_fits;

	if (!choices)
		return true;
	if (choices_find(choices, &visit->run->registry->arena, visit->node)) {
		visit->outcome.is_option = true;
		return true;
	}
	kind_fits = visit->schema->kinds || choices->kinds & visit->kinds;
	visit_note_fault(visit, (struct note){kind_fits ? NOTE_NO_OPTION : NOTE_WRONG_KIND,
					      .choices = choices});
	return false;
}

/* NaN has no order, and so is in no range. */
static bool is_within(const struct visit *visit, const struct number *number, enum bound bound)
{
	int inside = bound == BOUND_MIN || bound == BOUND_ABOVE ? 1 : -1;
	struct number edge;
	int order;

	read_number(visit, visit->schema->bounds[bound], &edge);
	order = number_compare(number, &edge);
	return order == inside || (order == 0 && bound <= BOUND_MAX);
}

static void check_range(struct visit *visit, const struct number *number)
{
	static const char *const phrases[] = {"at least", "at most", "above", "below"};

	for (enum bound bound = 0; bound < BOUND_COUNT; bound++) {
		const struct node *edge = visit->schema->bounds[bound];

		if (edge && !is_within(visit, number, bound)) {
			visit_fail(visit, NULL, "%.*s is out of range: it must be %s %.*s",
				   STR_ARG(node_value(visit->node)), phrases[bound],
				   STR_ARG(node_value(edge)));
			return;
		}
	}
}

static void check_number(struct visit *visit)
{
	const struct node *multiple_of = visit->schema->multiple_of;
	struct number number;
	struct number step;

	if (read_number(visit, visit->node, &number) != NUMBER_READ) {
		visit_fail(visit, NULL, "the number is past the limit of %d digits",
			   NUMBER_CONVERTED_DIGITS);
		return;
	}
	check_range(visit, &number);
	if (multiple_of && read_number(visit, multiple_of, &step) == NUMBER_READ &&
	    !number_is_multiple(&number, &step))
		visit_fail(visit, NULL, "%.*s is not a multiple of %.*s",
			   STR_ARG(node_value(visit->node)), STR_ARG(node_value(multiple_of)));
}

/* A limit is an integer from 0 on, but may be written as 2.0 or be huge. */
static uint64_t limit_of(const struct visit *visit, const struct node *limit)
{
	struct number number;
	int64_t integer;

	read_number(visit, limit, &number);
	return number_to_int64(&number, &integer) ? (uint64_t)integer : UINT64_MAX;
}

static void fail_count(struct visit *visit, enum measure measure, size_t count,
		       const char *relation, struct str limit)
{
	static const char *const units[] = {"character", "item", "key", "item"};

	visit_fail(visit, NULL, "has %zu %s%s%s, and must have at %s %.*s", count, units[measure],
		   count == 1 ? "" : "s",
		   measure == MEASURE_MATCHES ? " of the sort that 'contains' asks for" : "",
		   relation, STR_ARG(limit));
}

static void check_count(struct visit *visit, enum measure measure, size_t count)
{
	const struct node *least = visit->schema->least[measure];
	const struct node *most = visit->schema->most[measure];

	if (least && count < limit_of(visit, least))
		fail_count(visit, measure, count, "least", node_value(least));
	else if (most && count > limit_of(visit, most))
		fail_count(visit, measure, count, "most", node_value(most));
}

void assertions_check_matches(struct visit *visit, size_t matches)
{
	if (matches == 0 && !visit->schema->least[MEASURE_MATCHES])
		fail_count(visit, MEASURE_MATCHES, 0, "least", STR("1"));
	check_count(visit, MEASURE_MATCHES, matches);
}

static void check_text(struct visit *visit)
{
	const struct schema *schema = visit->schema;
	struct str text = node_value(visit->node);

	if (schema->least[MEASURE_CHARACTERS] || schema->most[MEASURE_CHARACTERS])
		check_count(visit, MEASURE_CHARACTERS, utf8_count_characters(text));
	if (schema->pattern && !visit_matches(visit, schema->pattern, text))
		visit_fail(visit, NULL, "'%.*s' does not match %.*s", STR_ARG(text),
			   STR_ARG(schema->pattern->text));
}

static void check_unique(struct visit *visit)
{
	struct value_set seen = {.equality = {SAME_VALUE, visit->run->registry->version}};
	struct arena scratch = {0};

	FOR_CHILDREN (item, visit->node) {
		const struct node *earlier = value_set_add(&seen, &scratch, item);

		if (earlier)
			visit_fail(visit, item, "repeats item %.*s, and the items must all differ",
				   STR_ARG(node_key(earlier)));
	}
	arena_free(&scratch);
}

static void check_required(struct visit *visit)
{
	const struct property_set *required = visit->schema->required;

	for (size_t i = 0; required && i < required->count && visit_goes_on(visit); i++)
		if (!node_find_unmarked(visit->node, required->at[i].key))
			visit_note_fault(visit, (struct note){NOTE_MISSING_KEY,
							      .text = required->at[i].key});
}

static bool restricts_numbers(const struct schema *schema)
{
	for (enum bound bound = 0; bound < BOUND_COUNT; bound++)
		if (schema->bounds[bound])
			return true;
	return schema->multiple_of != NULL;
}

bool assertions_check(struct visit *visit)
{
	const struct schema *schema = visit->schema;

	if (!has_right_kind(visit)) {
		visit_note_fault(visit, (struct note){NOTE_WRONG_KIND});
		return false;
	}
	if (!check_choices(visit, schema->constant) || !check_choices(visit, schema->options))
		return false;
	if (visit->kinds & KIND_NUMBER && restricts_numbers(schema))
		check_number(visit);
	if (visit->kinds & (KIND_STRING | schema->pattern_kinds))
		check_text(visit);
	if (visit->kinds & KIND_ARRAY)
		check_count(visit, MEASURE_ITEMS, node_count(visit->node));
	if (visit->kinds & KIND_ARRAY && schema->has_unique_items && node_count(visit->node) > 1)
		check_unique(visit);
	if (visit->kinds & KIND_OBJECT) {
		check_count(visit, MEASURE_KEYS, node_count(visit->node));
		check_required(visit);
	}
	return true;
}

/* The one key that a schema requires, as in the usual {"required": ["uses"]}; or empty. */
static struct str only_required(const struct schema *schema)
{
	return schema->required && schema->required->count == 1 ? schema->required->at[0].key
								: STR_NONE;
}

void assertions_fail_ambiguous(struct visit *visit, const struct schema *first,
			       const struct schema *second)
{
	struct str one = only_required(first);
	struct str other = only_required(second);

	if (visit->kinds & KIND_OBJECT && one.len && other.len && !str_equal(one, other))
		visit_fail(visit, NULL, "has both '%.*s' and '%.*s', and may have only one of them",
			   STR_ARG(one), STR_ARG(other));
	else
		visit_fail(visit, NULL,
			   "fits two branches of oneOf, and may fit only one (%.*s:%u and %u)",
			   STR_ARG(first->resource->file->name), first->line, second->line);
}

static void fail_over_keys(struct visit *visit, const struct property_set *keys)
{
	const struct node *last = node_find_unmarked(visit->node, keys->at[keys->count - 1].key);
	struct buf others = {0};

	for (size_t i = 0; i + 1 < keys->count; i++)
		buf_printf(&others, "%s'%.*s'", i ? " and " : "together with ",
			   STR_ARG(keys->at[i].key));
	visit_fail(visit, last, "this key is not allowed %s (%.*s:%u)",
		   others.len ? buf_cstr(&others) : "here",
		   STR_ARG(visit->schema->resource->file->name), visit->schema->opposite->line);
	buf_free(&others);
}

void assertions_fail_opposite(struct visit *visit)
{
	const struct schema *opposite = visit->schema->opposite;
	struct str file = opposite->resource->file->name;

	if (visit->kinds & KIND_OBJECT && opposite->required && opposite->required->count)
		fail_over_keys(visit, opposite->required);
	else if (node_has_text(visit->node))
		visit_fail(visit, NULL, "'%.*s' is ruled out by 'not' (%.*s:%u)",
			   STR_ARG(node_value(visit->node)), STR_ARG(file), opposite->line);
	else
		visit_fail(visit, NULL, "this value is ruled out by 'not' (%.*s:%u)", STR_ARG(file),
			   opposite->line);
}
