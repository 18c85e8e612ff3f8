/* Which directories of the two sides correspond, and so which files do. */
#ifndef CONFTSV_DIFF_PAIR_FILES_H
#define CONFTSV_DIFF_PAIR_FILES_H

#include "model/document_set.h"

/* The files of one side. */
struct file_set {
	struct document_set documents;
	struct str root; /* files pair by their names below it; it is empty or ends with a slash */
	bool is_directory; /* the user has named the root */
};

/* Sets the roots that the user has not named to those under which most names agree. */
void pair_files_choose_roots(struct file_set *old, struct file_set *new);

/* Sets `name` to the file's name on the other side. False if the file is outside its root. */
bool pair_files_other_name(struct buf *name, const struct file_set *own,
			   const struct file_set *other, const struct document_file *file);

/* The other side's file that pairs with this one, or NULL. */
const struct document_file *pair_files_find_partner(const struct file_set *own,
						    const struct file_set *other,
						    const struct document_file *file);

#endif
