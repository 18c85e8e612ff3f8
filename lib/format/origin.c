#include "format/origin.h"

#include "format/lines.h"
#include "model/comments.h"
#include "model/source_to_tree.h"

size_t value_end(const struct source *source, uint32_t value)
{
	size_t end = 0;

	for (uint32_t item = value; item < source_next(source, value); item++)
		if (source->spans.at[item].end > end)
			end = source->spans.at[item].end;
	return end;
}

static size_t entry_of(const struct origin *origin)
{
	return origin->source->spans.at[origin->item].entry;
}

/* The start of all the comment lines that lead up to an entry, even across blank lines. */
static size_t first_leading_comment(const struct source *source, size_t entry)
{
	size_t index = comments_from(source, entry);

	for (; index; index--) {
		const struct comment *comment = &source->comments.at[index - 1];
		size_t next = comment->end;

		while (char_is_space(str_at(source->text, next)))
			next++;
		if (next != entry || !line_starts_at(source->text, comment->start))
			break;
		entry = comment->start;
	}
	return index;
}

/* A comment after "]" or after a closing quote, where that is not on the entry's first line. */
static const struct comment *last_line_comment(const struct source *source, uint32_t item)
{
	struct span span = source->spans.at[item];
	size_t next = skip_blanks(source->text, span.end);
	const struct comment *comment;

	if (item_is_collection(&source->items.at[item]) &&
	    !(source->items.at[item].flags & ITEM_FLOW))
		return NULL;
	next = skip_blanks(source->text, next + (str_at(source->text, next) == ','));
	comment = comments_ending_line(source, next - 1);
	return comment && comment->start == next && comment->line_start > span.entry ? comment
										     : NULL;
}

static struct origin *own_origin(const struct node *node)
{
	return (struct origin *)node_origin(node);
}

/* Of the entries that start at one place, as a and b do in a.b = 1, the outermost has the lines. */
static void find_comments(const struct node *node)
{
	struct origin *origin = own_origin(node);
	const struct source *source = origin->source;
	size_t entry = entry_of(origin);

	if (source->items.at[origin->item].flags & ITEM_COMMENTED)
		origin->first_line = comments_ending_line(source, entry);
	origin->last_line = last_line_comment(source, origin->item);
	if (node->parent && entry != entry_of(node_origin(node->parent))) {
		struct comment_range above = {first_leading_comment(source, entry),
					      comments_from(source, entry)};

		origin->above = above;
		origin->follows_blank_line = line_follows_blank(
			source->text,
			above.first < above.end ? source->comments.at[above.first].start : entry);
	}
	FOR_CHILDREN (child, node)
		find_comments(child);
}

/* The comments that open a document stay with its first entry, unless brackets come between. */
static void find_document_comments(const struct node *root, size_t doc)
{
	struct origin *origin = own_origin(root);
	const struct source *source = origin->source;
	const struct node *first = node_first(root);
	bool first_opens = first && entry_of(node_origin(first)) == entry_of(origin);
	size_t last =
		comments_from(source, line_next(source->text, value_end(source, origin->item)));

	origin->is_document = true;
	own_origin(first_opens ? first : root)->above =
		(struct comment_range){comments_from(source, comments_document_start(source, doc)),
				       comments_from(source, entry_of(origin))};
	origin->below = (struct comment_range){
		last, comments_from(source, comments_document_start(source, doc + 1))};
}

/* In YAML, the comments that follow an entry further in than its key are its own too. */
static void find_entry_comments(struct origin *origin)
{
	const struct source *source = origin->source;
	size_t entry = entry_of(origin);
	size_t column = origin_in(origin->model, &yaml_format) && line_opens_at(source->text, entry)
				? line_column(source->text, entry)
				: SIZE_MAX;
	size_t next = line_next(source->text, value_end(source, origin->item));
	size_t index = comments_from(source, next);

	origin->above =
		(struct comment_range){comments_from(source, comments_above(source, entry, column)),
				       comments_from(source, entry)};
	origin->below.first = index;
	for (; index < source->comments.count; index++) {
		const struct comment *comment = &source->comments.at[index];

		if (comment->start - comment->line_start <= column ||
		    skip_blanks(source->text, skip_blank_lines(source->text, next)) !=
			    comment->start)
			break;
		next = line_next(source->text, comment->end);
	}
	origin->below.end = index;
}

struct origin_maker {
	struct arena *arena;
	struct origin common;
};

static void add_origin(void *context, struct node *node, const struct child *child, bool is_copy)
{
	struct origin_maker *maker = context;
	struct origin *origin = ARENA_NEW(maker->arena, struct origin);

	*origin = maker->common;
	origin->is_through_alias = is_copy;
	origin->model = node;
	origin->key = child->key;
	origin->item = child->value;
	origin->value = source_resolve(origin->source, child->value);
	node_set_origin(maker->arena, node, origin);
}

struct node *origin_tree(struct arena *arena, const struct format *format,
			 const struct source *source, uint32_t item)
{
	struct origin_maker maker = {arena, {format, source}};
	struct node *root = source_item_to_tree(
		&(struct tree_conversion){source, arena, .note = add_origin, &maker}, item);
	size_t doc = source_document_of(source, item);

	node_index_all(root);
	find_comments(root);
	if (source_document_of_root(source, item))
		find_document_comments(root, doc);
	else if (source->comments.count)
		find_entry_comments(own_origin(root));
	return root;
}

void origin_mark_local(const struct node *node, bool is_moved)
{
	own_origin(node)->is_moved = is_moved && !node_origin(node)->is_through_alias;
	own_origin(node)->keeps_aliases = true;
	FOR_CHILDREN (child, node)
		origin_mark_local(child, is_moved);
}

void origin_expand_aliases(const struct node *node)
{
	own_origin(node)->keeps_aliases = false;
}

struct str origin_kept_alias(const struct node *node)
{
	const struct origin *origin = node_origin(node);
	struct span span;

	if (!origin || !origin->keeps_aliases || origin->item == origin->value ||
	    !origin_if_unchanged(node, &yaml_format))
		return STR_NONE;
	span = origin->source->spans.at[origin->item];
	return str_slice(origin->source->text, span.start, span.end);
}

struct str anchor_of_item(const struct source *source, uint32_t item)
{
	struct str text = {source->text.ptr, source->spans.at[item].body};
	size_t start = source->spans.at[item].start;
	size_t end;

	while (start < text.len && text.ptr[start] != '&')
		start++;
	for (end = start; end < text.len && !space_length(text, end);)
		end++;
	return str_slice(text, start, end);
}

struct str origin_moved_anchor(const struct node *node)
{
	const struct origin *origin = node_origin(node);

	return origin && origin->is_moved &&
			       origin->source->items.at[origin->item].flags & ITEM_PROPERTIES
		       ? anchor_of_item(origin->source, origin->item)
		       : STR_NONE;
}

const struct origin *origin_in(const struct node *node, const struct format *format)
{
	const struct origin *origin = node_origin(node);

	return origin && format_same_syntax(origin->format, format) ? origin : NULL;
}

const struct origin *origin_if_unchanged(const struct node *node, const struct format *format)
{
	const struct origin *origin = origin_in(node, format);

	return origin && node_equal_in_order(node, origin->model) ? origin : NULL;
}

bool origin_has_comments(const struct node *node)
{
	const struct origin *origin = node_origin(node);

	return origin &&
	       (origin->above.first < origin->above.end || origin->first_line || origin->last_line);
}

enum style origin_quotes(const struct node *node)
{
	const struct origin *origin = node_origin(node);
	enum style style = origin ? origin->source->items.at[origin->value].style : STYLE_PLAIN;

	return style == STYLE_SINGLE || (style == STYLE_DOUBLE && origin_in(node, &yaml_format))
		       ? style
		       : STYLE_PLAIN;
}

struct str origin_text(const struct origin *origin)
{
	struct span span = origin->source->spans.at[origin->value];

	return str_slice(origin->source->text, span.body, span.end);
}
