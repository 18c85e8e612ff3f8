#include "edit/verify.h"

#include "edit/annotate.h"
#include "edit/audit.h"

struct verifier {
	struct draft *draft;
	struct confirmation confirmation;
	annotation_list annotations;
	struct edits *edits;
	struct buf *text;
};

static void note_item(void *context, struct node *node, uint32_t item)
{
	struct verifier *verifier = context;

	draft_node_of(node)->new_item = item;
	if (node_comment(node).len)
		VEC_PUSH(verifier->annotations, (struct annotation){node, item});
}

static size_t new_start(const struct verifier *verifier, const struct stretch *stretch)
{
	return edits_map(verifier->edits, stretch->start, false);
}

static bool confirm_stretch(struct verifier *verifier, const struct stretch *stretch)
{
	const char *text = buf_str(verifier->text).ptr;
	bool is_last = stretch->end == verifier->draft->source->text.len;
	size_t end =
		is_last ? verifier->text->len : edits_map(verifier->edits, stretch->end, false);

	verifier->annotations.count = 0;
	return confirm_data(&verifier->confirmation,
			    str_between(text + new_start(verifier, stretch), text + end),
			    stretch->roots.at, stretch->roots.count);
}

/* Comments have no part in the data, so a node that the new text does not spell out has none. */
static bool check_reached(const struct draft *draft, const struct node *node)
{
	if (node_comment(node).len && draft_node_of(node)->new_item == NO_ITEM &&
	    !str_equal(node_comment(node), ANNOTATE_REMOVE))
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

static bool check_and_annotate(struct verifier *verifier, const struct stretch *stretch,
			       struct edits *comments)
{
	const struct draft *draft = verifier->draft;

	if (!confirm_stretch(verifier, stretch) ||
	    !audit_stretch(draft, stretch, verifier->confirmation.source))
		return refuse_inexact(draft);
	for (size_t i = 0; i < stretch->roots.count; i++)
		if (intent_has(stretch->roots.at[i], DRAFT_ANNOTATED) &&
		    !check_reached(draft, stretch->roots.at[i]))
			return false;
	return verifier->annotations.count == 0 ||
	       annotate_place(&verifier->confirmation, &verifier->annotations,
			      new_start(verifier, stretch), comments);
}

static bool apply_comments(struct verifier *verifier, const stretch_list *stretches,
			   struct edits *comments)
{
	struct buf plain = *verifier->text;

	*verifier->text = (struct buf){0};
	edits_apply(comments, buf_str(&plain), verifier->text);
	buf_free(&plain);
	edits_compose(verifier->edits, comments);
	for (size_t i = 0; i < stretches->count; i++) {
		if (!confirm_stretch(verifier, &stretches->at[i]))
			return refuse_inexact(verifier->draft);
		for (size_t k = 0; k < verifier->annotations.count; k++)
			if (!annotate_confirm(&verifier->confirmation, verifier->annotations.at[k]))
				return false;
	}
	return true;
}

bool verify_edits(struct draft *draft, const stretch_list *stretches, struct edits *edits,
		  struct buf *new_text, struct source *parsed)
{
	struct verifier verifier = {
		draft,
		{draft->format, draft->name, parsed, draft->error, note_item, &verifier},
		.edits = edits,
		.text = new_text};
	struct edits comments = {0};
	bool ok = edits_apply(edits, draft->source->text, new_text);

	if (!ok) {
		error_format(draft->error, draft->name, 0, "two edits would touch the same bytes");
		return refuse_inexact(draft);
	}
	for (size_t i = 0; i < stretches->count && ok; i++)
		ok = check_and_annotate(&verifier, &stretches->at[i], &comments);
	ok = ok && (comments.list.count == 0 || apply_comments(&verifier, stretches, &comments));
	free(verifier.annotations.at);
	edits_free(&comments);
	return ok;
}
