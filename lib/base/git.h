/* Asking git which files belong to a repository. */
#ifndef CONFTSV_BASE_GIT_H
#define CONFTSV_BASE_GIT_H

#include "base/error.h"
#include "base/hash_table.h"

/*
 * Adds to the table the files below `directory` that git tracks or would track, and the
 * directories that lead to them, named from `directory` on. Some may have been deleted since.
 * The files of submodules are not among them. Git's own messages go to stderr.
 */
bool git_list(const char *directory, struct table *names, struct arena *arena, struct error *error);

#endif
