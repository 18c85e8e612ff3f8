/*
 * From a plan to its text, in two steps: node edits give our text the planned shape, and byte edits
 * then bring in their spelling and comments. The text is parsed again and compared with the plan,
 * so a mistake in either step is a failure, and never a wrong result.
 */
#ifndef CONFTSV_MERGE_RENDER_H
#define CONFTSV_MERGE_RENDER_H

#include "merge/edit_nodes.h"

/* The caller sets the plan and the version, with its format and wanting spans. */
struct rendering {
	struct merge_plan plan;
	struct buf shaped, text; /* after the first step, and after the second */
	struct file_version version;
	bool parses;
	const struct merge_entry *wrong; /* the first entry whose data is not as planned */
};

/* Returns whether the text holds the planned data. It may be tried again with another method. */
bool render(struct rendering *rendering, enum merge_method method);

/* The same, but false too if a new comment is lost, unless its side has lost a dispute. */
bool render_with_comments(struct rendering *rendering, enum merge_method method);

void rendering_free(struct rendering *rendering);

#endif
