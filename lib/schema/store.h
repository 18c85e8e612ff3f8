/*
 * The local copies of schemas: the files below the --schema-dir directories. There may be thousands
 * of large ones, so a search parses only those whose name or text makes them likely.
 * Any thread may search, and the answer does not depend on earlier searches.
 */
#ifndef CONFTSV_SCHEMA_STORE_H
#define CONFTSV_SCHEMA_STORE_H

#include "base/mem.h"
#include "base/str.h"

struct schema_store;

/* The directories are not read until a search needs them. */
struct schema_store *store_new(arg_list directories);
void store_free(struct schema_store *store);

/* The names of all files. They last as long as the store. */
arg_list store_files(struct schema_store *store);

/*
 * Both return the NUL-terminated name of the file for an address without a fragment, or an empty
 * one. The scheme, a final ".json" and which of SchemaStore's hosts is named make no difference.
 * The first goes by the $id at a file's root, and the second by the address's last segment.
 * The store may be NULL.
 */
struct str store_find_by_id(struct schema_store *store, struct str address);
struct str store_find_by_name(struct schema_store *store, struct str address);

#endif
