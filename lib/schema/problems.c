#include "schema/problems.h"

#include "base/nearest_word.h"
#include "model/result_tree.h"
#include "model/tree_stamps.h"

/* The budget for "the nearest is" hints, counted in comparisons of two words. */
enum { HINT_EFFORT_AT_ONCE = 2000000, HINT_EFFORT_PER_WORD = 200 };

void problems_start(struct problems *problems, struct arena *arena, const struct tree *from_rows)
{
	problems->list.count = 0;
	problems->arena = arena;
	problems->hint_effort = 0;
	problems->from_rows = from_rows;
	problems->edit_marks = (struct table){0};
}

struct edit_mark {
	struct str address;
	bool is_edited;
};

static bool is_edited(const struct problems *problems, const struct node *node)
{
	const struct edit_mark *mark = table_find_address(&problems->edit_marks, node);
	const struct tree *tree = problems->from_rows;

	if (mark)
		return mark->is_edited;
	/* A default that has been filled in has no origin, and no line. */
	return node->line && stamp_shows_edit(tree, result_tree_origin(tree, node));
}

void problems_before_respelling(struct problems *problems, const struct node *node)
{
	if (problems->from_rows && node->type == TYPE_BARE) {
		bool was_edited = is_edited(problems, node);
		struct edit_mark *mark = table_intern_address(&problems->edit_marks,
							      problems->arena, node, sizeof(*mark));

		mark->is_edited = was_edited;
	}
	FOR_CHILDREN (child, problems->from_rows ? node : NULL)
		problems_before_respelling(problems, child);
}

/* A filter's new rows have a stamp and no line. */
static bool is_added(const struct node *node)
{
	FOR_CHILDREN (child, node)
		if (!is_added(child))
			return false;
	return node->line == 0 && (node_first(node) || node->stamp);
}

static void add_provenance(struct problems *problems, const struct node *node, bool is_about_value)
{
	if (!problems->from_rows)
		return;
	if (is_added(node))
		buf_add_cstr(&problems->text, " (not in the file: it was added on the way)");
	else if (is_about_value && is_edited(problems, node))
		buf_add_cstr(&problems->text, " (not as in the file: it was changed on the way)");
}

static void add_at(struct problems *problems, uint32_t line, struct str place,
		   const struct node *invalid)
{
	VEC_PUSH(problems->list,
		 (struct problem){line ? line : 1, place,
				  arena_copy(problems->arena, buf_str(&problems->text)), invalid,
				  problems->list.count});
	problems->text.len = 0;
}

static void add(struct problems *problems, const struct node *node, struct str place,
		const struct node *invalid)
{
	while (node->line == 0 && node->parent)
		node = node->parent;
	add_at(problems, node->line, place, invalid);
}

void problems_add_at_line(struct problems *problems, uint32_t line)
{
	add_at(problems, line, STR_NONE, NULL);
}

static struct str place_of(struct arena *arena, const struct node *node, struct str below)
{
	struct buf path = {0};
	struct str place;

	node_add_path(&path, node);
	buf_add(&path, below);
	place = path.len ? arena_copy(arena, buf_str(&path)) : STR("the document");
	buf_free(&path);
	return place;
}

void problems_add(struct problems *problems, const struct node *value)
{
	add_provenance(problems, value, true);
	add(problems, value, place_of(problems->arena, value, STR_NONE), value);
}

void problems_add_placeless(struct problems *problems, const struct node *node)
{
	add(problems, node, STR_NONE, NULL);
}

void problems_add_missing(struct problems *problems, const struct node *parent, struct str below)
{
	struct str remark = arena_copy(problems->arena, buf_str(&problems->text));

	problems->text.len = 0;
	buf_printf(&problems->text, "required%s, but missing", remark.ptr);
	add(problems, parent, place_of(problems->arena, parent, below), NULL);
}

void problems_add_unknown(struct problems *problems, const struct node *child, struct str nearest)
{
	buf_add_cstr(&problems->text, "unknown key");
	nearest_add_hint(&(struct nearest){.best = nearest}, &problems->text);
	add_provenance(problems, child, false);
	add(problems, child, place_of(problems->arena, child, STR_NONE), NULL);
}

bool problems_afford_hint(struct problems *problems, size_t known)
{
	problems->hint_effort -= HINT_EFFORT_PER_WORD;
	if (problems->hint_effort > HINT_EFFORT_AT_ONCE)
		return false;
	problems->hint_effort += (int64_t)known;
	return true;
}

static int compare_places(const void *left, const void *right)
{
	const struct problem *a = left;
	const struct problem *b = right;

	if (a->line != b->line)
		return a->line < b->line ? -1 : 1;
	return (a->arrival > b->arrival) - (a->arrival < b->arrival);
}

void problems_sort(struct problems *problems)
{
	struct problem *all = problems->list.at;
	struct table said = {0};
	size_t kept = 0;

	for (size_t i = 0; i < problems->list.count; i++) {
		buf_add_number(&problems->text, all[i].line);
		problem_add_text(&problems->text, &all[i]);
		if (table_add_key(&said, problems->arena, buf_str(&problems->text)))
			all[kept++] = all[i];
		problems->text.len = 0;
	}
	problems->list.count = kept;
	if (kept)
		qsort(all, kept, sizeof(*all), compare_places);
}

void problem_add_text(struct buf *out, const struct problem *problem)
{
	buf_add(out, problem->place);
	buf_add_cstr(out, problem->place.len ? ": " : "");
	buf_add(out, problem->text);
}

void value_add_text(struct buf *out, const struct node *value)
{
	if (!node_is_collection(value))
		buf_add(out, node_value(value));
	FOR_CHILDREN (item, value) {
		value_add_text(out, item);
		buf_add_repeated(out, ',', node_next(item) != NULL);
	}
}

void problems_free(struct problems *problems)
{
	free(problems->list.at);
	buf_free(&problems->text);
}
