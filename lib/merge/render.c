#include "merge/render.h"

#include "format/lines.h"
#include "merge/carry_text.h"
#include "merge/merge_gaps.h"

void rendering_free(struct rendering *rendering)
{
	plan_free(&rendering->plan);
	source_free(&rendering->version.source);
	buf_free(&rendering->shaped);
	buf_free(&rendering->text);
}

static bool parse_rendering(struct rendering *rendering, const struct buf *text)
{
	struct error error = {0};
	bool ok = format_parse(rendering->version.format, &rendering->version.source, STR_NONE,
			       buf_str(text), &error);

	error_free(&error);
	return ok;
}

static bool ends_its_line(const struct merge_plan *plan, enum side side)
{
	return str_ends(plan->versions[side]->source.text, STR("\n"));
}

/* The last line break comes or goes as they have it, unless it is a part of a block scalar. */
static void carry_last_break(const struct merge_plan *plan, struct buf *text)
{
	const struct file_version *result = plan->versions[RESULT];
	bool is_wanted = ends_its_line(plan, THEIRS);
	struct str newline = line_break(buf_str(text), 0);
	uint32_t last = (uint32_t)result->source.items.count - 1;

	if (is_wanted == ends_its_line(plan, BASE) || plan->versions[BASE]->source.text.len == 0 ||
	    is_wanted == str_ends(buf_str(text), newline) || result->source.items.count == 0 ||
	    (!item_is_collection(version_item(result, last)) && version_is_block(result, last)))
		return;
	if (is_wanted)
		buf_add(text, newline);
	else
		text->len -= newline.len;
}

bool render(struct rendering *rendering, enum merge_method method)
{
	struct merge_plan *plan = &rendering->plan;
	struct text_edits edits = {0};
	bool changes;

	rendering->parses = false;
	if (plan->versions[OURS]->source.docs.count == 0 ||
	    !edit_nodes(plan, method, &rendering->shaped, &changes) ||
	    (changes && !parse_rendering(rendering, &rendering->shaped)))
		return false;
	plan_compare(plan, changes ? &rendering->version : plan->versions[OURS]);
	carry_text(plan, method, &edits);
	merge_gaps(plan, &edits);
	if (text_edits_apply(&edits, plan->versions[RESULT]->source.text, &rendering->text)) {
		carry_last_break(plan, &rendering->text);
		rendering->parses = parse_rendering(rendering, &rendering->text);
	}
	text_edits_free(&edits);
	if (!rendering->parses)
		return false;
	rendering->wrong = plan_compare(plan, &rendering->version);
	return !rendering->wrong;
}

bool render_with_comments(struct rendering *rendering, enum merge_method method)
{
	struct merge_plan *plan = &rendering->plan;

	return render(rendering, method) && plan_keeps_new_comments(plan, plan->preferred) &&
	       (plan->disputes.count ||
		plan_keeps_new_comments(plan, side_opposite(plan->preferred)));
}
