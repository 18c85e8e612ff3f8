#include "diff/report.h"

#include "base/utf8.h"
#include "diff/occurrences.h"
#include "format/format.h"
#include "row/path.h"

#define BOLD "\033[1m"
#define RED "\033[31m"
#define GREEN "\033[32m"
#define RESET "\033[0m"

/* Which names the items of one sequence have once, and which several times. */
struct name_counts {
	const struct node *sequence;
	struct occurrences names;
};

/* `colour` may be NULL. */
static void add_line(struct buf *out, const char *colour, struct str text)
{
	buf_add_cstr(out, colour ? colour : "");
	utf8_add_printable(out, text);
	buf_add_cstr(out, colour ? RESET "\n" : "\n");
}

static void end_line(struct diff_report *report, const char *colour)
{
	add_line(report->out, report->colours ? colour : NULL, buf_str(&report->line));
	report->line.len = 0;
}

static void add_title(struct diff_report *report)
{
	report->has_title = true;
	buf_add(&report->line, report->old_name);
	if (!str_equal(report->old_name, report->new_name)) {
		buf_add(&report->line, STR(" -> "));
		buf_add(&report->line, report->new_name);
	}
	end_line(report, BOLD);
}

static uint64_t hash_own_name(struct diff_report *report, const struct node *item)
{
	const struct node *name = item_name(item);

	return name ? criteria_hash_content(report->criteria, name) : 0;
}

static void count_names(struct diff_report *report, struct name_counts *counts,
			const struct node *sequence)
{
	uint32_t number = 0;

	occurrences_free(&counts->names);
	counts->sequence = sequence;
	FOR_CHILDREN (item, sequence) {
		uint64_t name = hash_own_name(report, item);

		if (name)
			occurrence_note(&occurrences_enter(&counts->names, name)->old, number++);
	}
}

/* Whether its name is enough to find the item, old or new, in the old sequence. */
static bool has_unique_name(struct diff_report *report, const struct node *sequence, size_t depth,
			    const struct node *item)
{
	uint64_t name = hash_own_name(report, item);
	const struct occurrence *slot;

	if (!name)
		return false;
	while (report->name_counts.count <= depth)
		VEC_PUSH(report->name_counts, (struct name_counts){0});
	if (report->name_counts.at[depth].sequence != sequence)
		count_names(report, &report->name_counts.at[depth], sequence);
	slot = occurrences_find(&report->name_counts.at[depth].names, name);
	return !slot || (item->parent == sequence && slot->old != ENTRY_SEVERAL);
}

/* An item with a unique name is shown as [name=x], the pattern that would select it. */
static void add_step(struct diff_report *report, const struct node *parent, size_t depth,
		     const struct node *child, struct str segment)
{
	const struct node *name = item_name(child);

	if (parent->type != TYPE_SEQ || !has_unique_name(report, parent, depth, child)) {
		buf_add(&report->line, segment);
		return;
	}
	buf_add_cstr(&report->line, name->parent == child ? "[name=" : "[metadata/name=");
	buf_add(&report->line, node_value(name));
	buf_add_char(&report->line, ']');
}

/* Returns the node's depth. Adds nothing for the root. */
static size_t add_path(struct diff_report *report, const struct node *node)
{
	size_t depth;

	if (!node->parent)
		return 0;
	depth = add_path(report, node->parent);
	buf_add_char(&report->line, '/');
	add_step(report, node->parent, depth, node, node_key(node));
	return depth + 1;
}

static void add_document(struct buf *line, struct str number, const struct node *root)
{
	const struct node *name = item_name(root);
	const struct node *kind = name ? item_kind(root) : NULL;

	if (segment_is_insertion(number))
		buf_add(line, STR("new document"));
	else
		buf_printf(line, "document %.*s", STR_ARG(number));
	buf_add_cstr(line, name ? ":" : "");
	if (kind)
		buf_printf(line, " %.*s", STR_ARG(node_value(kind)));
	if (name)
		buf_printf(line, " %.*s", STR_ARG(node_value(name)));
}

static void add_own_document(struct buf *line, const struct difference *difference)
{
	const struct tree *tree = difference->tree;
	struct buf number = {0};

	position_add(&number, (struct position){tree->doc, tree->new_doc});
	buf_add(line, STR(" ("));
	add_document(line, buf_str(&number), tree->root ? tree->root : difference->new);
	buf_add_char(line, ')');
	buf_free(&number);
}

/* `below` continues the path. Returns the depth of the difference's parent. */
static size_t add_place(struct diff_report *report, const struct difference *difference,
			struct str below)
{
	const struct node *old = difference->old;
	size_t depth = 0;

	buf_add(&report->line, STR("  "));
	if (difference->parent) {
		depth = add_path(report, difference->parent);
		buf_add_char(&report->line, '/');
		add_step(report, difference->parent, depth, old ? old : difference->new,
			 old ? node_key(old) : difference->segment);
	} else if (below.len == 0) {
		buf_add(&report->line, PATH_ROOT);
	}
	buf_add(&report->line, below);
	if (report->has_documents)
		add_own_document(&report->line, difference);
	return depth;
}

static void add_destination(struct diff_report *report, const struct difference *difference,
			    size_t depth)
{
	bool moves = difference->kind == DIFFERENCE_MOVED;

	if (!difference->successor) {
		buf_add_cstr(&report->line, moves ? " moved to the end" : " inserted at the end");
		return;
	}
	buf_add_cstr(&report->line, moves ? " moved before " : " inserted before ");
	if (difference->parent)
		add_step(report, difference->parent, depth, difference->successor,
			 difference->sibling);
	else
		add_document(&report->line, difference->sibling, difference->successor);
}

static bool is_inserted(const struct diff_report *report, const struct difference *difference)
{
	return difference->kind == DIFFERENCE_ADDED &&
	       (difference->parent ? difference->parent->type == TYPE_SEQ : report->has_documents);
}

static const char *const comment_headings[COMMENT_TYPE_COUNT] = {
	" comment", " comment above", " detached comment", " comment below"};

static void add_heading(struct diff_report *report, const struct difference *difference)
{
	size_t depth = add_place(report, difference, STR_NONE);

	if (difference->kind == DIFFERENCE_MOVED || is_inserted(report, difference)) {
		add_destination(report, difference, depth);
	} else if (difference->kind == DIFFERENCE_RENAMED) {
		buf_add(&report->line, STR(" renamed to "));
		segment_decode(&report->line, node_key(difference->new));
	} else if (difference->kind == DIFFERENCE_COMMENTED) {
		buf_add_cstr(&report->line, comment_headings[comment_index(difference->comment)]);
	}
	end_line(report, NULL);
}

static void add_signed_lines(struct diff_report *report, char sign, struct str rest)
{
	while (rest.len) {
		struct str line = str_cut(&rest, '\n');

		buf_printf(&report->line, line.len ? "    %c " : "    %c", sign);
		buf_add(&report->line, line);
		end_line(report, sign == '-' ? RED : GREEN);
	}
}

static void add_comment(struct diff_report *report, char sign, const struct node *node,
			enum type type)
{
	struct str text = node ? node_comment_of(node, type) : STR_NONE;

	add_signed_lines(report, sign, type == TYPE_ABOVE ? text : str_trim(text));
}

/* The comments that come with a new value. `path` leads from the difference to the node. */
static void add_new_comments(struct diff_report *report, const struct difference *difference,
			     const struct node *node, struct buf *path)
{
	size_t length = path->len;

	for (size_t i = 0; (length || !difference->old) && i < COMMENT_TYPE_COUNT; i++) {
		if (str_trim(node_comment_of(node, comment_type(i))).len == 0)
			continue;
		add_place(report, difference, buf_str(path));
		buf_add_cstr(&report->line, comment_headings[i]);
		end_line(report, NULL);
		add_comment(report, '+', node, comment_type(i));
	}
	FOR_CHILDREN (child, node) {
		path_push(path, node_key(child));
		add_new_comments(report, difference, child, path);
		path->len = length;
	}
}

/* As YAML, so that the string '1' and the number 1 look different. */
static void add_value(struct diff_report *report, char sign, const struct node *node, bool tag_only)
{
	struct buf text = {0};

	if (tag_only)
		buf_add(&text, node_tag(node).len ? node_tag(node) : STR("(no tag)"));
	else if (node)
		format_show_block(&text, node);
	add_signed_lines(report, sign, buf_str(&text));
	buf_free(&text);
}

void report_add_difference(struct diff_report *report, const struct difference *difference)
{
	bool tag_only = difference->kind == DIFFERENCE_RETAGGED;
	struct buf path = {0};

	if (!report->has_title)
		add_title(report);
	add_heading(report, difference);
	if (difference->kind == DIFFERENCE_RENAMED || difference->kind == DIFFERENCE_MOVED)
		return;
	if (difference->kind == DIFFERENCE_COMMENTED) {
		add_comment(report, '-', difference->old, difference->comment);
		add_comment(report, '+', difference->new, difference->comment);
		return;
	}
	add_value(report, '-', difference->old, tag_only);
	add_value(report, '+', difference->new, tag_only);
	if (report->criteria->comments && difference->new && !tag_only)
		add_new_comments(report, difference, difference->new, &path);
	buf_free(&path);
}

void report_add_note(struct diff_report *report, const char *format, ...)
{
	va_list args;

	if (!report->has_title)
		add_title(report);
	buf_add_cstr(&report->line, "  ");
	va_start(args, format);
	buf_vprintf(&report->line, format, args);
	va_end(args);
	end_line(report, NULL);
}

void report_free(struct diff_report *report)
{
	for (size_t i = 0; i < report->name_counts.count; i++)
		occurrences_free(&report->name_counts.at[i].names);
	free(report->name_counts.at);
	buf_free(&report->line);
}

void report_add_unpaired(struct buf *out, bool colours, struct str name, bool is_old)
{
	const char *colour = is_old ? RED : GREEN;
	struct buf line = {0};

	buf_add(&line, name);
	buf_add_cstr(&line, is_old ? ": only in OLD" : ": only in NEW");
	add_line(out, colours ? colour : NULL, buf_str(&line));
	buf_free(&line);
}
