/* One config against a spec. */
#ifndef CONFTSV_SPEC_VALIDATE_CONFIG_H
#define CONFTSV_SPEC_VALIDATE_CONFIG_H

#include "spec/spec.h"

/* Adds the defaults that the tree lacks. */
void spec_fill_defaults(struct spec *spec, struct tree *tree, struct arena *arena);

/*
 * Makes the tree the effective config: with defaults, with declared types, and with its keys in the
 * spec's order. Adds all that is wrong to the problems, whose arena must be the tree's. False, with
 * the error set, if a pattern gave no answer.
 */
bool spec_validate_config(struct spec *spec, struct tree *tree, bool allow_unknown,
			  struct problems *problems, struct error *error);

#endif
