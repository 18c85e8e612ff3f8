/* One file that rows name: reading it, and working out its new bytes or its diff. */
#ifndef CONFTSV_CLI_TARGET_H
#define CONFTSV_CLI_TARGET_H

#include <time.h>

#include "base/file.h"
#include "patch/change.h"

/* Starts as zero, but for the names. Its functions are safe on any thread, one at a time. */
struct target {
	struct str real_name; /* from filename_resolve; first, for struct table */
	struct str name;      /* as the user gave it; NUL-terminated */
	struct buf rows;      /* those that may ask for something */
	struct unchanged unchanged;

	bool changes, creates;
	size_t stale_rows;
	struct stat before;
	struct buf result; /* its new bytes, or its diff */
	struct error error;
};

/* The memory that one thread reuses from file to file. All zero is empty. */
struct bench {
	struct file file;
	struct source source;
	const struct format *format; /* NULL if the file could not be read */
	struct sieve sieve;
	struct change change;
	struct buf scratch;
};

struct target_options {
	struct change_options change;
	bool diff;
	size_t threads; /* for one long stream of documents */
	struct timespec started;
};

/* Reads and parses the file onto the bench. It forgets the target's earlier result and error. */
void target_open(struct target *target, struct bench *bench, const struct target_options *options);

/* Empties the batch, and keeps the rows that may ask for something. */
void target_sift(struct target *target, struct bench *bench, struct batch *batch);

/* Sets the result or the error, for the file as it is on the bench. */
void target_compute(struct target *target, struct bench *bench,
		    const struct target_options *options);

/* The same for a file that has been parsed elsewhere, with spans. */
void target_compute_parsed(struct target *target, struct bench *bench,
			   const struct target_options *options, const struct file *file,
			   const struct format *format, const struct source *source);

void target_free(struct target *target);
void bench_free(struct bench *bench);

#endif
