#include "edit/verify.h"

#include "edit/audit.h"
#include "edit/place_comments.h"

struct verifier {
	struct draft *draft;
	struct reparse reparse;
	annotation_list annotations;
	struct text_edits *edits;
	struct buf *text;
};

static void note_item(void *context, struct node *node, uint32_t item)
{
	struct verifier *verifier = context;

	draft_node_of(node)->new_item = item;
	if (node_comment(node).len)
		VEC_PUSH(verifier->annotations, (struct annotation){node, item});
}

static size_t new_start(const struct verifier *verifier, const struct document_range *range)
{
	return text_edits_map(verifier->edits, range->start, false);
}

static bool confirm_stretch(struct verifier *verifier, const struct document_range *range)
{
	const char *text = buf_str(verifier->text).ptr;
	bool is_last = range->end == verifier->draft->source->text.len;
	size_t end =
		is_last ? verifier->text->len : text_edits_map(verifier->edits, range->end, false);

	verifier->annotations.count = 0;
	return reparse_and_compare(&verifier->reparse,
				   str_between(text + new_start(verifier, range), text + end),
				   range->roots.at, range->roots.count);
}

/* Comments have no part in the data, so a node that the new text does not spell out has none. */
static bool check_reached(const struct draft *draft, const struct node *node)
{
	if (node_comment(node).len && draft_node_of(node)->new_item == NO_ITEM &&
	    !str_equal(node_comment(node), COMMENT_REMOVE))
		return intent_refuse(node, draft->name,
				     "it has no line of its own for a comment; if it comes through "
				     "an alias, comment the anchor",
				     draft->error);
	FOR_CHILDREN (child, node)
		if (intent_has(child, DRAFT_TOUCHED) && !check_reached(draft, child))
			return false;
	return true;
}

static bool refuse_inexact(const struct draft *draft)
{
	return FAIL(draft->error, draft->name, draft->error->line,
		    "cannot make this change exactly: %.*s; edit the file by hand",
		    STR_ARG(buf_str(&draft->error->message)));
}

static bool check_and_annotate(struct verifier *verifier, const struct document_range *range,
			       struct text_edits *comments)
{
	const struct draft *draft = verifier->draft;

	if (!confirm_stretch(verifier, range) ||
	    !audit_stretch(draft, range, verifier->reparse.source))
		return refuse_inexact(draft);
	for (size_t i = 0; i < range->roots.count; i++)
		if (intent_has(range->roots.at[i], DRAFT_ANNOTATED) &&
		    !check_reached(draft, range->roots.at[i]))
			return false;
	return verifier->annotations.count == 0 ||
	       place_comments(&verifier->reparse, &verifier->annotations,
			      new_start(verifier, range), comments);
}

static bool apply_comments(struct verifier *verifier, const range_list *ranges,
			   struct text_edits *comments)
{
	struct buf plain = *verifier->text;

	*verifier->text = (struct buf){0};
	text_edits_apply(comments, buf_str(&plain), verifier->text);
	buf_free(&plain);
	text_edits_compose(verifier->edits, comments);
	for (size_t i = 0; i < ranges->count; i++) {
		if (!confirm_stretch(verifier, &ranges->at[i]))
			return refuse_inexact(verifier->draft);
		for (size_t k = 0; k < verifier->annotations.count; k++)
			if (!place_comments_verify(&verifier->reparse, verifier->annotations.at[k]))
				return false;
	}
	return true;
}

bool verify_edits(struct draft *draft, const range_list *ranges, struct text_edits *edits,
		  struct buf *new_text, struct source *parsed)
{
	struct verifier verifier = {
		draft,
		{draft->format, draft->name, parsed, draft->error, note_item, &verifier},
		.edits = edits,
		.text = new_text};
	struct text_edits comments = {0};
	bool ok = text_edits_apply(edits, draft->source->text, new_text);

	if (!ok) {
		error_format(draft->error, draft->name, 0, "two edits would touch the same bytes");
		return refuse_inexact(draft);
	}
	for (size_t i = 0; i < ranges->count && ok; i++)
		ok = check_and_annotate(&verifier, &ranges->at[i], &comments);
	ok = ok && (comments.list.count == 0 || apply_comments(&verifier, ranges, &comments));
	free(verifier.annotations.at);
	text_edits_free(&comments);
	return ok;
}
