/*
 * Input: a line of actions, a line with a value (N for a newline), then a file. Each action goes to
 * one of the file's rows in turn. The change is refused
 * with a reason, or the new text flattens to exactly the rows that were given.
 */
#include "base/utf8.h"
#include "edit/unified_diff.h"
#include "fuzz.h"
#include "model/flatten.h"
#include "row/path.h"

/* Aliases may add millions of rows, which would only slow the search. */
enum { MOST_ROWS = 2000 };

struct plan {
	struct str actions, value;
	size_t seen;
	struct buf rows;
	struct buf expected; /* without lines */
	bool reshapes;
};

static void add_without_line(void *buf, const struct row *row)
{
	struct row lineless = *row;

	lineless.line = lineless.stamp = 0;
	if (row->type == TYPE_NULL)
		lineless.value = STR_NONE;
	row_format(buf, &lineless);
}

static void reshape(struct plan *plan, struct row row, char action)
{
	struct buf path = {0};

	plan->reshapes = true;
	row.line = row.stamp = 0;
	buf_add(&path, action == 'a' || action == 'p' ? path_parent(row.path) : row.path);
	if (action == 'a' || action == 'm' || action == 'l') {
		path.len -= str_equal(buf_str(&path), PATH_ROOT);
		path_push(&path, action == 'm' ? STR("new") : PATH_APPEND);
	} else {
		row.type = action == 'g' ? TYPE_MAP : TYPE_DEL;
		row.tag = action == 'g' ? STR("!t") : STR_NONE;
		row.value = STR_NONE;
	}
	row.path = path_of(&path);
	row_format(&plan->rows, &row);
	buf_free(&path);
}

/* A capital letter aims at the row's parent. */
static void restructure(struct plan *plan, struct row row, char action)
{
	static const char letters[] = "rbfcxu";
	static const enum type types[] = {TYPE_RENAME,  TYPE_BEFORE, TYPE_BEFORE,
					  TYPE_COMMENT, TYPE_INT,    TYPE_INT};
	char letter = char_lower(action);
	struct buf path = {0};

	plan->reshapes = true;
	buf_add(&path, letter == action && row.path.len > 1 ? row.path : path_parent(row.path));
	if (letter == 'x')
		path_push(&path, STR("~+0"));
	row = (struct row){row.file,
			   row.doc,
			   .path = path_of(&path),
			   .type = types[strchr(letters, letter) - letters],
			   .value = plan->value,
			   .new_doc = letter == 'u'};
	if (char_in(letter, "bxu"))
		row.value = letter == 'b' ? PATH_APPEND : STR("7");
	row_format(&plan->rows, &row);
	buf_free(&path);
}

static void plan_row(void *context, const struct row *old)
{
	struct plan *plan = context;
	char action = str_at(plan->actions, plan->seen);
	struct row row = *old;

	if (plan->seen++ > MOST_ROWS)
		return;
	if (char_in(action, "samlin") && !type_is_collection(row.type)) {
		row.type = action == 'i' ? TYPE_INT : action == 'n' ? TYPE_NULL : TYPE_STR;
		row.value = action == 'i' ? STR("7") : action == 'n' ? STR_NONE : plan->value;
		row.tag = STR_NONE;
	}
	if (char_in(action, "amldpg"))
		reshape(plan, row, action);
	else if (char_in(char_lower(action), "rbfcxu"))
		restructure(plan, row, action);
	else if (char_in(action, "sin"))
		row_format(&plan->rows, &row);
	add_without_line(&plan->expected, &row);
}

static bool flatten(struct source *source, struct str name, struct str text, row_handler *handle,
		    void *context)
{
	struct error error = {0};
	bool ok = format_parse(format_of_name(name), source, name, text, &error);

	REQUIRE(ok != error_is_set(&error));
	if (ok)
		flatten_all(&(struct flattening){source, name, handle, context});
	error_free(&error);
	return ok;
}

static void check_change(struct plan *plan, struct str name, const struct source *source)
{
	struct str text = source->text;
	struct source new_source = {0};
	struct spliced_text change = {0};
	struct error error = {0};
	struct buf found = {0};
	bool ok = patch_source(name, source, buf_str(&plan->rows), &change, &error);

	REQUIRE(ok != error_is_set(&error));
	if (ok && change.edits.list.count) {
		REQUIRE(flatten(&new_source, name, buf_str(&change.text), add_without_line,
				&found));
		/* A changed key that was merged in moves to the end, so the order may differ. */
		REQUIRE(plan->reshapes || found.len == plan->expected.len);
		REQUIRE(plan->reshapes || str_contains(text, STR("<<")) ||
			str_equal(buf_str(&found), buf_str(&plan->expected)));
		unified_add(&found, name, false, &change.edits, text, buf_str(&change.text));
	}
	spliced_text_free(&change);
	source_free(&new_source);
	error_free(&error);
	buf_free(&found);
}

void fuzz_splice(struct str input)
{
	struct plan plan = {.actions = str_cut(&input, '\n')};
	struct str name = STR("f.yaml");
	struct source source = {.wants_spans = true};
	struct buf value = {0};

	buf_add(&value, str_cut(&input, '\n'));
	for (size_t i = 0; i < value.len; i++)
		if (value.ptr[i] == 'N')
			value.ptr[i] = '\n';
	plan.value = (struct str){buf_str(&value).ptr, utf8_valid_length(buf_str(&value))};
	if (flatten(&source, name, input, plan_row, &plan) && plan.seen <= MOST_ROWS)
		check_change(&plan, name, &source);
	source_free(&source);
	buf_free(&plan.rows);
	buf_free(&plan.expected);
	buf_free(&value);
}
