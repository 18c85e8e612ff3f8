/*
 * Keeping other runs of these programs, on this machine, away from a set of files.
 *
 * The files are not opened and need not exist, nothing is left on the disk, and one descriptor
 * serves for any number of them. Locks that other programs hold are not waited for.
 */
#ifndef CONFTSV_BASE_LOCK_H
#define CONFTSV_BASE_LOCK_H

#include "base/error.h"
#include "base/mem.h"

struct lock {
	int fd;
};

/*
 * Waits until no other run holds any of the files, whose names come from filename_resolve. A run
 * holds nothing while it waits, so there is no deadlock. Fails if one and the same run is in the
 * way for a minute. Where the file system has no locks, it succeeds without one.
 *
 * Take one lock at a time. Closing a directory above the files may release it early.
 */
bool lock_take(struct lock *lock, arg_list files, struct error *error);

/* For a lock that was taken. */
void lock_release(struct lock *lock);

#endif
