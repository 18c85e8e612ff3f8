/* Catalogs in SchemaStore's format, which give each schema the globs of its files. */
#ifndef CONFTSV_SCHEMA_CATALOG_H
#define CONFTSV_SCHEMA_CATALOG_H

#include "base/arena.h"
#include "base/error.h"
#include "base/mem.h"

struct catalog_entry {
	struct str address; /* the schema's */
	struct str file;    /* the catalog's, from which a relative address starts */
};

/* The entries for one file, the most likely first. */
struct catalog_matches {
	const struct catalog_entry **at;
	size_t count;
};

/* All zero is empty. One thread at a time. */
struct catalog {
	struct arena arena;
	VEC(struct catalog_glob) globs;
	size_t file_count;
};

/* Adds the entries of one more file. */
bool catalog_read(struct catalog *catalog, const char *name, struct error *error);

/*
 * The entries of an earlier catalog come first, and then those whose glob spells out more of the
 * name. The list lasts as long as the catalog. A malformed glob sets the error, once, and matches
 * nothing.
 */
struct catalog_matches catalog_match(struct catalog *catalog, struct str absolute_name,
				     struct error *error);

/* Whether a glob has this name, such as .circleci, for one of its directories. */
bool catalog_names_directory(const struct catalog *catalog, struct str name);

void catalog_free(struct catalog *catalog);

#endif
