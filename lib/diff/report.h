/* Differences as a report for a person. */
#ifndef CONFTSV_DIFF_REPORT_H
#define CONFTSV_DIFF_REPORT_H

#include "diff/compare.h"

/* The report on one pair of files. The caller sets the members above the blank line. */
struct diff_report {
	struct buf *out; /* gets whole lines, with control characters made harmless */
	bool colours;
	struct criteria *criteria;
	struct str old_name, new_name;
	bool has_documents; /* more than one, so that their numbers matter */

	bool has_title;
	struct buf line;
	VEC(struct name_counts) name_counts; /* one for each depth */
};

/* The files' names come before the first difference. */
void report_add_difference(struct diff_report *report, const struct difference *difference);

/* The same for a line about the files as a whole. */
void report_add_note(struct diff_report *report, const char *format, ...) PRINTF(2, 3);

void report_free(struct diff_report *report);

/* Adds the line for a file that only one side has. */
void report_add_unpaired(struct buf *out, bool colours, struct str name, bool is_old);

#endif
