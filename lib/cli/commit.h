/* The end of every program that edits files: the messages, and then the diff or the writing. */
#ifndef CONFTSV_CLI_COMMIT_H
#define CONFTSV_CLI_COMMIT_H

#include "cli/target.h"

struct patch_options {
	struct target_options target;
	bool verbose;
};

typedef VEC(struct target *) target_list;

/* Works out the target's result again, because its file has changed since it was read. */
typedef void target_refresher(void *context, struct target *target);

/* Reports each target's error. Unless the program has had trouble, it writes all files or their
 * diffs. */
void commit_targets(const struct patch_options *options, const target_list *targets,
		    target_refresher *refresh, void *context);

#endif
