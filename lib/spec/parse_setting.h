/* Settings that a person types, on a command line or in the environment. */
#ifndef CONFTSV_SPEC_PARSE_SETTING_H
#define CONFTSV_SPEC_PARSE_SETTING_H

#include "spec/spec.h"

/*
 * The parameter with this name, or else a copy under this name of one whose wildcard matches it.
 * `any_case` lets the letter case differ where only one parameter fits. NULL if there is none.
 */
const struct param *setting_find_param(struct spec *spec, struct str name, bool any_case);

/*
 * The value as the spec spells it. NULL if the parameter does not take the text, with problems
 * added, or with the error set. The problems' arena must be the spec's.
 */
const struct node *setting_parse(struct spec *spec, const struct param *param, struct str text,
				 struct problems *problems, struct error *error);

/* Puts an argument's value into a config, whose root starts as NULL. */
void setting_store(struct spec *spec, struct tree *config, const struct param *param,
		   const struct node *value);

#endif
