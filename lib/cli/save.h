/* Writing a program's results to files. A report of trouble says which files were written. */
#ifndef CONFTSV_CLI_SAVE_H
#define CONFTSV_CLI_SAVE_H

#include "base/atomic_replace.h"

/*
 * Reads a file again that has changed since it was read, and renews `creates`, `before` and
 * `bytes`. `index` is the place that the file had in the list. Returns false if there is nothing
 * to write any more, or after reporting trouble, which stops the writing of every file.
 */
typedef bool save_refresher(void *context, size_t index, struct replacement *file);

/*
 * Waits for other runs that are writing any of the files, has the stale ones refreshed while it
 * keeps those runs out, and replaces them all. So of several runs on one file, each builds on the
 * one before. A program that has reported trouble writes nothing.
 * Returns how many files were written; they are then the first ones of the list.
 */
size_t save_files(struct replacement *files, size_t count, save_refresher *refresh, void *context);

/*
 * For an option such as -o. A file is replaced, unless it holds the bytes already. A pipe, a
 * device or a name such as /dev/stdout is written to, and "-" is standard output.
 */
void save_output(const char *name, struct str bytes);

#endif
