/* The values that copy takes from another file, and which of them go to which document. */
#ifndef CONFTSV_QUERY_COPY_SOURCES_H
#define CONFTSV_QUERY_COPY_SOURCES_H

#include "base/file.h"
#include "format/format.h"
#include "query/selector.h"

/* All zero is empty. */
struct copy_file {
	struct str name;
	struct file file;
	struct source source;
	const struct format *format;
	struct arena *arena;
	node_list roots;
};

struct copy_source {
	const struct node *match; /* in its document's tree */
	const struct node *model; /* the same value alone, with its origins (format/origin.h) */
	const struct copy_source *next;
};

struct source_list {
	struct str document_name; /* first, for struct table */
	const struct copy_source *first;
	struct copy_source *last;
};

/* It lives in the file's arena. Threads may share it. */
struct copy_sources {
	struct source_list all, passing; /* the second from documents that pass the tests */
	struct table by_document_name;
	bool is_stream, has_tests;
};

/* "-" is standard input. Call copy_file_free after a failure too. */
bool copy_file_read(struct copy_file *from, const char *name, struct arena *arena,
		    struct error *error);
void copy_file_free(struct copy_file *from);

bool copy_sources_find(struct copy_sources *sources, const struct copy_file *from,
		       const struct selector *selector, const test_list *tests,
		       struct error *error);

/*
 * The first source for a document, or NULL. Of a stream, it gets those of the document with its own
 * kind and name. Failing that, it gets those that pass the tests or else all, but only if the tests
 * have chosen it or it `is_alone` in its file.
 */
const struct copy_source *copy_sources_for(const struct copy_sources *sources,
					   const struct node *root, bool is_alone);

#endif
