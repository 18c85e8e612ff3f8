/*
 * Input: a line of actions, then a file. The file is refused with a line, or each value's span
 * holds that value and the document can be written and read again. Each action then goes to one of
 * its rows in turn, and the new text must hold the intended data in order. In an odd layout an edit
 * may be refused for a comment's sake.
 */
#include "edit/serialize.h"
#include "fuzz.h"
#include "model/flatten.h"
#include "row/path.h"

#define NAME STR("f.json")

/* With a longer path, a message would be cut before it gives its reason. */
enum { LONGEST_PATH = 200 };

struct plan {
	struct str actions;
	struct buf rows;
	struct serializer serializer;
};

static void check_span(const struct source *source, uint32_t index, struct source *part)
{
	const struct item *item = &source->items.at[index];
	struct span span = source->spans.at[index];
	struct error error = {0};

	REQUIRE(span.entry <= span.start && span.start < span.end && span.end <= source->text.len);
	REQUIRE(format_parse(&json_format, part, NAME,
			     (struct str){source->text.ptr + span.start, span.end - span.start},
			     &error));
	REQUIRE(part->docs.count == 1 && part->items.at[0].type == item->type);
	REQUIRE(part->items.at[0].size == item->size);
	REQUIRE(str_equal(source_text(part, &part->items.at[0]), source_text(source, item)));
}

/* a: add a sibling; b: the same before it; d: delete; m: move; r: rename; s: set a string. */
static void add_action(struct buf *rows, struct row row, char action)
{
	struct str last = path_last(row.path);
	bool is_item = segment_is_index(last);
	struct buf path = {0};

	row.line = row.stamp = 0;
	row.type = action == 'd' ? TYPE_DEL : action == 'r' ? TYPE_RENAME : TYPE_STR;
	row.value = action == 'd' ? STR_NONE : STR("n\"ew");
	if (action == 'm') {
		row.type = TYPE_BEFORE;
		row.value = is_item ? STR("0") : STR("a");
	} else if (action == 'a' || action == 'b') {
		buf_add(&path, path_parent(row.path));
		path_push(&path, !is_item ? STR("new") : action == 'a' ? PATH_APPEND : STR("~+"));
		buf_add(&path, is_item && action == 'b' ? last : STR_NONE);
		buf_add(&path, action == 'a' ? STR("/k/0") : STR_NONE);
		row.path = buf_str(&path);
	}
	row_format(rows, &row);
	buf_free(&path);
}

static void plan_row(void *context, const struct row *row)
{
	struct plan *plan = context;
	char action = str_at(plan->actions, 0);
	struct error error = {0};

	REQUIRE(serialize_put(&plan->serializer, row, &error));
	plan->actions = str_skip(plan->actions, plan->actions.len > 0);
	if (row->path.len <= LONGEST_PATH &&
	    char_in(action, str_equal(row->path, PATH_ROOT) ? "as" : "abdmrs"))
		add_action(&plan->rows, *row, action);
}

static void check_change(const struct source *source, struct str rows)
{
	struct spliced_text change = {0};
	struct error error = {0};
	bool ok = patch_source(NAME, source, rows, &change, &error);
	struct str message = buf_str(&error.message);
	bool is_fault = str_starts(message, STR("cannot make this change exactly")) &&
			!str_contains(message, STR("deeper than the limit")) &&
			!str_contains(message, STR("comment"));

	if (is_fault)
		fprintf(stderr, "%.*s%.*s\n", STR_ARG(rows), STR_ARG(message));
	REQUIRE(ok == (message.len == 0) && !is_fault);
	spliced_text_free(&change);
	error_free(&error);
}

static void check_parsed(const struct source *source, struct str actions)
{
	struct serialize_options options = {&json_format, {NAME, actions.len % 3}};
	struct plan plan = {actions, .serializer = {&options}};
	struct source part = {0};
	struct error error = {0};

	for (uint32_t i = 0; i < source->items.count; i++)
		check_span(source, i, &part);
	flatten_all(&(struct flattening){source, NAME, plan_row, &plan});
	REQUIRE(serialize_finish(&plan.serializer, &error));
	check_change(source, buf_str(&plan.rows));
	serialize_free(&plan.serializer);
	source_free(&part);
	buf_free(&plan.rows);
}

void fuzz_json(struct str input)
{
	struct str actions = str_cut(&input, '\n');
	struct source source = {.wants_spans = true};
	struct error error = {0};

	if (format_parse(&json_format, &source, NAME, input, &error))
		check_parsed(&source, actions);
	else
		REQUIRE(error_is_set(&error) && error.line > 0);
	source_free(&source);
	error_free(&error);
}
