/* A parameter spec, checked and ready for use: see conftsv-spec(5). */
#ifndef CONFTSV_SPEC_SPEC_H
#define CONFTSV_SPEC_SPEC_H

#include "spec/checks.h"
#include "spec/name_trie.h"

/* The caller sets the version; the rest starts as zero. */
struct spec {
	enum yaml_version version; /* how the bare values of configs are read */
	struct registry registry;  /* its arena holds the spec */
	struct str file;
	/* The arguments, then the environment's, each in the spec's order. */
	VEC(const struct param *) params;
	struct table by_name;
	struct name_level root;
	struct checks checks;
};

/* The tree must last as long as the spec, and its values get their declared types. */
bool spec_read(struct spec *spec, const struct tree *tree, struct error *error);

/* An argument's name as a path whose segments have no marks. */
struct str spec_path_of(struct arena *arena, struct str name);

void spec_free(struct spec *spec);

#endif
