/* The columns of a table that has one line for each match. tsvget(1) describes them. */
#ifndef CONFTSV_QUERY_TABLE_FIELDS_H
#define CONFTSV_QUERY_TABLE_FIELDS_H

#include <pthread.h>
#include <stdatomic.h>

#include "model/scalar.h"
#include "query/nearest_path.h"

struct table_field {
	struct str text; /* as written */
	bool is_from_root;
	size_t levels_up;         /* one for each ../ that it starts with */
	struct selector selector; /* from there */
	struct selector dotted;   /* a.b as the path a/b, where there is no such key; or no steps */
	int property;             /* which of @key and the others is wanted; -1 for the value */

	atomic_bool is_found;
	struct nearest_path near; /* a likely spelling, as long as it has not been found */
};

/* The caller sets the version. Once all fields are added, threads may share it. */
struct table_fields {
	enum yaml_version version;
	VEC(struct table_field) fields;
	struct arena arena;
	pthread_mutex_t mutex; /* guards the nearest paths */
};

#define TABLE_FIELDS_INIT \
	{ \
		.mutex = PTHREAD_MUTEX_INITIALIZER \
	}

/* The text must outlive the table. */
bool table_fields_add(struct table_fields *table, struct str text, struct error *error);

/* Adds the line with the fields' names, without its line break. */
void table_fields_add_header(struct buf *out, const struct table_fields *table);

/* Writes the lines of one document. The caller sets the first three members. */
struct table_writer {
	struct table_fields *table;
	const struct tree *tree;
	struct error *error;

	struct table_cell *cells;
	node_list values;
};

/* Adds a match's cells without a line break. A failure adds nothing, and ends the writer's use. */
bool table_writer_add_line(struct table_writer *writer, struct buf *out, struct node *match);
void table_writer_free(struct table_writer *writer);

/*
 * After the last line: adds the message for a field that no match has had. Returns whether that is
 * a mistake, as when a key is spelled nearly like it, and not just something that nobody has set.
 */
bool table_fields_describe_missing(struct buf *message, const struct table_fields *table,
				   const struct table_field *field);

void table_fields_free(struct table_fields *table);

#endif
