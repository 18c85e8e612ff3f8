/*
 * The owner of compiled schemas, and the names under which references find them. Several threads
 * may validate with one registry: references and patterns are completed under registry_lock.
 */
#ifndef CONFTSV_SCHEMA_REGISTRY_H
#define CONFTSV_SCHEMA_REGISTRY_H

#include "base/mem.h"
#include "schema/schema.h"
#include "schema/store.h"

/* Each takes some hundred bytes, and YAML's aliases could make millions from a small file. */
#define LIMIT_SUBSCHEMAS 500000

enum schema_draft { DRAFT_4, DRAFT_6, DRAFT_7, DRAFT_2019, DRAFT_2020 };

/* Whether `format` is checked. The drafts ask for that up to 7, and later leave it to the user. */
enum format_checks { FORMATS_BY_DRAFT, FORMATS_ALWAYS, FORMATS_NEVER };

struct schema_file {
	struct str name; /* for messages */
	struct str uri;  /* file:///... */
	struct resource *outermost;
};

/* A file's root, or a schema with an $id: the base of the references within it. */
struct resource {
	struct str uri;
	struct schema_file *file;
	enum schema_draft draft;
	const struct node *source;
	struct table anchors;
	struct table dynamic_anchors; /* $recursiveAnchor is the one with the empty name */
};

/* The caller sets the members above the blank line; the rest starts as zero. */
struct registry {
	enum yaml_version version; /* for bare values in schemas and documents; not YAML_UNSTATED */
	struct schema_store *store; /* where references find other files; may be NULL */
	bool reads_no_files;        /* references stay within what has been compiled */
	enum format_checks formats;
	const struct regex_dialect *dialect; /* of the patterns; NULL for ECMA-262 */
	/* If not NULL, it makes plain JSON Schema of each file that a reference leads to. */
	void (*translate)(struct arena *arena, struct node *root);

	struct arena arena;
	struct table resources; /* by URI */
	struct table schemas;   /* by the address of their source */
	VEC(struct schema_file *) files;
	VEC(struct regex *) regexes;
};

/* Held to add to any registry that another thread may be using. */
void registry_lock(void);
void registry_unlock(void);

/* If the name is taken already, it keeps its first meaning. */
void registry_name(struct registry *registry, struct table *table, struct str name, void *thing);
void *registry_named(const struct table *table, struct str name);

/* The schema that has been compiled from the node, or NULL. */
struct schema *registry_schema_of(const struct registry *registry, const struct node *source);

/* For a schema that failed to compile, so that the next attempt fails in the same way. */
void registry_forget_schema(struct registry *registry, const struct node *source);

/* Compiles the pattern unless that has been done. NULL is the dialect of Python. */
bool registry_compile_pattern(struct registry *registry, struct text_pattern *pattern,
			      const struct regex_dialect *dialect, struct str file,
			      struct error *error);

void registry_free(struct registry *registry);

#endif
