#include "format/yaml/rewrite_value.h"

#include "format/lines.h"
#include "model/comments.h"
#include "model/scalar.h"
#include "row/path.h"

/*
 * The new text has a head, which goes where the old value began, and lines, which go below.
 * A comment on the first line therefore stays where it is.
 */

/* The ranges of the old text that the new head and the new lines replace. */
struct place {
	size_t head_start, head_end;
	size_t lines_start, lines_end;
	bool has_lines; /* false: the lines' place is the end of the head's line, not yet looked up
			 */
};

static struct place place_of_block_collection(const struct layout *layout,
					      const struct entry *entry)
{
	struct str text = layout->text;
	struct span span = layout_span(layout, entry->item);
	struct place place = {entry->after_lead, entry->after_lead, line_start(text, span.body),
			      line_next(text, span.end), true};

	if (span.start < span.body) {
		place.head_start = span.start;
		place.head_end = layout_properties(layout, entry->item).end;
	} else if (entry->lead == LEAD_NOTHING || !line_starts_at(text, span.body)) {
		place = (struct place){span.body, line_end(text, span.end), 0, 0, false};
	}
	return place;
}

static struct place place_of(const struct layout *layout, const struct entry *entry)
{
	const struct item *item = layout_item(layout, entry->item);
	struct span span = layout_span(layout, entry->item);

	if (item_is_block_collection(item))
		return place_of_block_collection(layout, entry);
	if (item_is_block_scalar(item))
		return (struct place){span.start, layout_block_header(layout, entry).end,
				      line_next(layout->text, span.body),
				      line_next(layout->text, span.end), true};
	return (struct place){span.start, span.end, 0, 0, false};
}

/* Without a head, the blanks before the old value go too, and its line if it had one to itself. */
static void remove_head(struct splicer *splicer, struct place place)
{
	struct str text = splicer->layout.text;
	size_t start = skip_blanks_back(text, place.head_start);

	if (place.head_start == place.head_end)
		return;
	if (!line_starts_at(text, start))
		text_edits_replace(splicer->edits, start, place.head_end, STR_NONE);
	else if (skip_blanks(text, place.head_end) == line_end(text, place.head_end))
		text_edits_replace(splicer->edits, start, line_next(text, place.head_end),
				   STR_NONE);
	else
		text_edits_replace(splicer->edits, place.head_start,
				   skip_blanks(text, place.head_end), STR_NONE);
}

static void put_head(struct splicer *splicer, const struct entry *entry, struct place place)
{
	struct str text = splicer->layout.text;
	struct buf lead = {0};

	if (entry->lacks_colon && !entry->in_flow) {
		place.head_start = place.head_end = line_end(text, place.head_end);
		buf_add(&lead, line_break(text, place.head_end));
		buf_add_repeated(&lead, ' ', entry->indent);
	}
	if (entry->lacks_colon)
		buf_add_char(&lead, ':');
	if (splicer->head.len && place.head_start == place.head_end)
		buf_add_char(&lead, ' ');
	if (lead.len == 0 && splicer->head.len == 0) {
		remove_head(splicer, place);
	} else if (lead.len == 0) {
		text_edits_replace(splicer->edits, place.head_start, place.head_end,
				   buf_str(&splicer->head));
	} else {
		buf_add(&lead, buf_str(&splicer->head));
		text_edits_replace(splicer->edits, place.head_start, place.head_end,
				   buf_str(&lead));
	}
	buf_free(&lead);
}

static void put(struct splicer *splicer, const struct entry *entry, struct place place)
{
	struct str text = splicer->layout.text;

	put_head(splicer, entry, place);
	if (!place.has_lines && splicer->lines.len == 0)
		return;
	if (!place.has_lines)
		place.lines_start = place.lines_end = line_next(text, place.head_end);
	text_edits_replace_lines(splicer->edits, place.lines_start, place.lines_end,
				 buf_str(&splicer->lines), line_break(text, place.head_end));
}

static void add_space(struct buf *head)
{
	if (head->len)
		buf_add_char(head, ' ');
}

static void drop_space(struct buf *head)
{
	head->len -= str_ends(buf_str(head), STR(" "));
}

/* Starts the head with the old anchor and any node's tag, each followed by a space. */
static void begin_head(struct splicer *splicer, const struct entry *entry, const struct node *node)
{
	buf_set(&splicer->head, layout_properties(&splicer->layout, entry->item).anchor);
	add_space(&splicer->head);
	if (node && emit_tag(&splicer->head, node))
		add_space(&splicer->head);
	splicer->lines.len = 0;
}

static bool tag_still_fits(const struct layout *layout, const struct entry *entry,
			   const struct node *node)
{
	const struct item *item = layout_item(layout, entry->item);

	return !item_is_collection(item) && item->type == node->type &&
	       layout_properties(layout, entry->item).tag.len &&
	       str_equal(source_tag(layout->source, item), node_tag(node));
}

/* A value that stood on several lines is wrapped again, with its old indentation and width. */
static struct wrap wrap_like(struct str text, size_t start, size_t end)
{
	struct str through = {text.ptr, end};
	struct wrap wrap = {0};
	size_t second = line_next(through, start);

	if (second == end)
		return wrap;
	second = skip_blank_lines(through, second);
	if (second == end)
		return wrap;
	wrap.newline = line_break(text, start);
	wrap.model = str_trim(str_slice(text, start, end));
	wrap.column = line_column(text, start);
	wrap.indent = skip_blanks(text, second) - second;
	wrap.width = lines_widest(text, start, end);
	return wrap;
}

static bool header_still_fits(struct block_header header, struct str text)
{
	if (quote_needs_indent_digit(text) && !header.has_digit)
		return false;
	if (!str_ends(text, STR("\n")))
		return header.strips;
	return quote_needs_keeping(text) ? header.keeps : !header.strips;
}

static bool can_stay_block(const struct layout *layout, const struct entry *entry,
			   const struct node *node, size_t indent)
{
	size_t below = line_next(layout->text, layout_span(layout, entry->item).end);

	if (node->type != TYPE_STR || !quote_allows_block(node_value(node)) ||
	    lines_join_block(layout->text, below, indent))
		return false;
	return !quote_needs_indent_digit(node_value(node)) ||
	       (entry->lead != LEAD_NOTHING && indent - entry->indent <= 9);
}

static bool add_block_scalar(struct splicer *splicer, const struct entry *entry,
			     const struct node *node, struct place *place)
{
	const struct layout *layout = &splicer->layout;
	struct str text = layout->text;
	struct span span = layout_span(layout, entry->item);
	enum style style = layout_item(layout, entry->item)->style;
	struct block_header header = layout_block_header(layout, entry);
	struct wrap wrap = {.newline = line_break(text, span.body), .indent = header.indent};

	if (wrap.indent == 0)
		wrap.indent = entry->indent + layout->options.step;
	if (!can_stay_block(layout, entry, node, wrap.indent))
		return false;
	if (place->lines_start < span.end) {
		struct wrap old = wrap_like(text, place->lines_start, span.end);

		wrap.width = old.width;
		wrap.model = old.model;
	}
	if (header_still_fits(header, node_value(node)))
		buf_add(&splicer->head, str_slice(text, span.body, header.end));
	else
		quote_add_block_header(&splicer->head, node_value(node), style,
				       wrap.indent - entry->indent);
	quote_add_block_body(&splicer->lines, node_value(node), style, &wrap);
	if (quote_needs_keeping(node_value(node)))
		place->lines_end = skip_blank_lines(text, place->lines_end);
	if (span.end == text.len && !str_ends(node_value(node), STR("\n")))
		splicer->lines.len -= wrap.newline.len;
	return true;
}

/* Unquoted, :info is a symbol to Ruby. Whoever changes it to :debug wants a symbol again. */
static bool stays_unquoted(const struct layout *layout, uint32_t old, const struct node *node,
			   bool in_flow)
{
	const struct item *item = layout_item(layout, old);

	return item->type == TYPE_STR && item->style == STYLE_PLAIN &&
	       !(item->flags & ITEM_ALIAS) && !layout_properties(layout, old).tag.len &&
	       node->type == TYPE_STR &&
	       scalar_are_mistaken_alike(source_text(layout->source, item), node_value(node)) &&
	       quote_allows_plain(node_value(node), in_flow);
}

static void add_inline_scalar(struct splicer *splicer, const struct entry *entry,
			      const struct node *node)
{
	const struct layout *layout = &splicer->layout;
	const struct item *item = layout_item(layout, entry->item);
	struct span span = layout_span(layout, entry->item);
	bool writes_null = entry->in_flow || entry->lead == LEAD_NOTHING;
	enum style style = layout->options.json ? STYLE_DOUBLE : STYLE_PLAIN;
	struct wrap wrap = {0};

	if (!item_is_collection(item) && !item_is_block_scalar(item)) {
		style = item->style == STYLE_PLAIN ? style : item->style;
		wrap = wrap_like(layout->text, span.body, span.end);
	}
	/* A plain value shows that quotes are unwanted, but not which to use if needed. */
	if (style == STYLE_PLAIN && node->type == TYPE_STR &&
	    (item->type != TYPE_STR || !quote_allows_plain(node_value(node), entry->in_flow) ||
	     !scalar_is_surely_string(node_value(node))))
		style = emit_quotes(node, entry->in_flow, &layout->options);
	if (node->type == TYPE_NULL &&
	    (layout->options.json || (writes_null && node_value(node).len == 0)))
		buf_add(&splicer->head, STR("null"));
	else if (!node_origin(node) && stays_unquoted(layout, entry->item, node, entry->in_flow))
		buf_add(&splicer->head, node_value(node));
	else
		emit_scalar(&splicer->head, node, style, entry->in_flow, &wrap);
}

static void move_first_line_to_head(struct splicer *splicer)
{
	struct buf *lines = &splicer->lines;
	size_t second = line_next(buf_str(lines), 0);

	buf_add(&splicer->head, (struct str){buf_str(lines).ptr, line_end(buf_str(lines), 0)});
	memmove(lines->ptr, lines->ptr + second, lines->len - second);
	lines->len -= second;
}

/* Only a block scalar has lines of its own. Any other text pushes the old comment to its end. */
static bool rewrite_as_copy(struct splicer *splicer, const struct entry *entry,
			    const struct node *node)
{
	const struct layout *layout = &splicer->layout;
	struct emit_options options = layout->options;

	if (entry->in_flow || !node_origin(node))
		return false;
	layout_fit_options(layout, line_next(layout->text, layout_span(layout, entry->item).end),
			   entry->indent, &options);
	begin_head(splicer, entry, node);
	if (!emit_copied_value(&splicer->lines, node, entry->lead, entry->indent, &options))
		return false;
	if (char_in(str_at(buf_str(&splicer->lines), 0), "|>")) {
		buf_add(&splicer->lines, options.newline);
		move_first_line_to_head(splicer);
	} else {
		buf_add(&splicer->head, buf_str(&splicer->lines));
		splicer->lines.len = 0;
	}
	put(splicer, entry, place_of(layout, entry));
	return true;
}

/* Plain text cannot hold several lines as they are, so a value that gets them becomes a block. */
static bool becomes_block(const struct layout *layout, const struct entry *entry,
			  const struct node *node)
{
	const struct item *item = layout_item(layout, entry->item);

	return item->style == STYLE_PLAIN && !(item->flags & ITEM_ALIAS) &&
	       !item_is_collection(item) && !entry->in_flow && !entry->lacks_colon &&
	       entry->lead != LEAD_NOTHING && !layout->options.json &&
	       str_has(str_trim(node_value(node)), '\n') && !quote_needs_keeping(node_value(node));
}

static bool add_new_block(struct splicer *splicer, const struct entry *entry,
			  const struct node *node)
{
	const struct layout *layout = &splicer->layout;
	size_t end = layout_span(layout, entry->item).end;
	struct wrap wrap = {line_break(layout->text, end),
			    .indent = entry->indent + layout->options.step};

	if (!can_stay_block(layout, entry, node, wrap.indent) ||
	    line_starts_at(layout->text, layout_span(layout, entry->item).start))
		return false;
	quote_add_block_header(&splicer->head, node_value(node), STYLE_LITERAL,
			       layout->options.step);
	quote_add_block_body(&splicer->lines, node_value(node), STYLE_LITERAL, &wrap);
	return true;
}

static void rewrite_scalar(struct splicer *splicer, const struct entry *entry,
			   const struct node *node)
{
	const struct layout *layout = &splicer->layout;
	struct span span = layout_span(layout, entry->item);
	struct properties old = layout_properties(layout, entry->item);
	const struct item *item = layout_item(layout, entry->item);
	struct place place = place_of(layout, entry);

	begin_head(splicer, entry, node);
	if (tag_still_fits(layout, entry, node) ||
	    (old.anchor.len && old.tag.len == 0 && splicer->head.len == old.anchor.len + 1 &&
	     !item_is_collection(item))) {
		splicer->head.len = 0;
		place.head_start = span.body;
	}
	if (item_is_block_scalar(item)
		    ? !add_block_scalar(splicer, entry, node, &place)
		    : !(becomes_block(layout, entry, node) && add_new_block(splicer, entry, node)))
		add_inline_scalar(splicer, entry, node);
	drop_space(&splicer->head);
	put(splicer, entry, place);
}

/* Brackets stay, unless they were empty and so showed no style, or a copy brings its own. */
static bool stays_in_brackets(const struct layout *layout, const struct entry *entry,
			      const struct node *node)
{
	const struct item *item = layout_item(layout, entry->item);

	return entry->in_flow || layout->options.json || !node_first(node) ||
	       (item->flags & ITEM_FLOW && item->size && !node_origin(node)) ||
	       emit_prefers_flow(node, entry->indent, &layout->options);
}

static void add_block_collection(struct splicer *splicer, const struct entry *entry,
				 const struct node *node, struct place *place)
{
	struct str text = splicer->layout.text;
	struct emit_options options = splicer->layout.options;
	size_t indent = emit_child_indent(node, entry->lead, entry->indent, &options);
	bool after_dash = entry->lead == LEAD_DASH && splicer->head.len == 0 &&
			  skip_blanks_back(text, place->head_start) == entry->after_lead;
	struct buf *lines = &splicer->lines;

	/* A copy's first line may have a comment, and the dash's line has room for only one. */
	if (node_origin(node) && comments_ending_line(splicer->layout.source, place->head_end - 1))
		after_dash = false;
	if (after_dash)
		indent = place->head_start - entry->start + entry->indent +
			 (place->head_start == place->head_end);
	layout_fit_options(&splicer->layout,
			   line_next(text, layout_span(&splicer->layout, entry->item).end), indent,
			   &options);
	emit_entries(lines, node, indent, after_dash, &options);
	if (after_dash)
		move_first_line_to_head(splicer);
}

static void rewrite_collection(struct splicer *splicer, const struct entry *entry,
			       const struct node *node)
{
	struct place place = place_of(&splicer->layout, entry);
	bool in_brackets = stays_in_brackets(&splicer->layout, entry, node);

	/* emit_flow writes the tag itself. */
	begin_head(splicer, entry, in_brackets ? NULL : node);
	if (in_brackets)
		emit_flow(&splicer->head, node, &splicer->layout.options);
	else
		add_block_collection(splicer, entry, node, &place);
	drop_space(&splicer->head);
	put(splicer, entry, place);
}

/* A document with no text at all: its mark is where the next one starts. */
static void fill_empty_document(struct splicer *splicer, size_t at, const struct node *node)
{
	struct emit_options options = splicer->layout.options;

	splicer->lines.len = 0;
	emit_document(&splicer->lines, node, &options);
	text_edits_replace_lines(splicer->edits, at, at, buf_str(&splicer->lines), options.newline);
}

void rewrite_value(struct splicer *splicer, const struct entry *entry, const struct node *node)
{
	struct span span = layout_span(&splicer->layout, entry->item);

	if (!node->parent && span.start == span.end)
		fill_empty_document(splicer, span.start, node);
	else if (rewrite_as_copy(splicer, entry, node))
		return;
	else if (node_is_collection(node))
		rewrite_collection(splicer, entry, node);
	else
		rewrite_scalar(splicer, entry, node);
}

/* Puts the anchor and tag above a block collection that has no room after a key or dash. */
static void put_head_above(struct splicer *splicer, size_t body, bool emptied)
{
	struct str text = splicer->layout.text;
	size_t at = emptied ? comments_above(splicer->layout.source, body, SIZE_MAX) : body;

	buf_add(&splicer->head, line_break(text, body));
	buf_add_repeated(&splicer->head, ' ', line_column(text, at));
	text_edits_replace(splicer->edits, at, at, buf_str(&splicer->head));
}

void rewrite_properties(struct splicer *splicer, const struct entry *entry, const struct node *node,
			bool emptied)
{
	const struct layout *layout = &splicer->layout;
	struct span span = layout_span(layout, entry->item);
	struct place place = place_of(layout, entry);

	begin_head(splicer, entry, node);
	if (!item_is_block_collection(layout_item(layout, entry->item))) {
		text_edits_replace(splicer->edits, span.start, span.body, buf_str(&splicer->head));
		return;
	}
	if (emptied)
		buf_add(&splicer->head, node->type == TYPE_MAP ? STR("{}") : STR("[]"));
	drop_space(&splicer->head);
	if (place.has_lines)
		put_head(splicer, entry, place);
	else
		put_head_above(splicer, span.body, emptied);
}

void rewrite_key(struct splicer *splicer, const struct entry *entry, const struct node *node)
{
	struct arena *arena = splicer->splicing->arena;
	const struct item *old = layout_item(&splicer->layout, entry->key);
	struct span span = layout_span(&splicer->layout, entry->key);
	struct node *key = node_new(arena, STR_NONE, 0);

	node_set(arena, key, TYPE_STR, STR_NONE, node_key_text(arena, node));
	splicer->head.len = 0;
	if (stays_unquoted(&splicer->layout, entry->key, key, entry->in_flow))
		buf_add(&splicer->head, node_value(key));
	else
		emit_scalar(&splicer->head, key,
			    item_is_block_scalar(old) ? STYLE_DOUBLE : old->style, entry->in_flow,
			    &(struct wrap){0});
	text_edits_replace(splicer->edits, span.body, span.end, buf_str(&splicer->head));
}
