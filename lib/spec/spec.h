/* A parameter spec, checked and ready for use: see conftsv-spec(5). */
#ifndef CONFTSV_SPEC_SPEC_H
#define CONFTSV_SPEC_SPEC_H

#include "base/mem.h"
#include "spec/param.h"

struct check {
	const struct expr *assertion;
	struct str text, message;
	uint32_t line;
};

/* All zero is empty. */
struct spec {
	struct str file;
	struct arena arena;
	/* The arguments, then the environment's, each in the spec's order. */
	VEC(struct param *) params;
	struct table by_name;
	VEC(struct check) checks;
};

/* The tree must last as long as the spec, and its values get their declared types. */
bool spec_read(struct spec *spec, const struct tree *tree, struct error *error);
bool spec_read_file(struct spec *spec, const char *name, struct error *error);
void spec_free(struct spec *spec);

#endif
