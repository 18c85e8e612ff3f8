/* A parameter's options. */
#ifndef CONFTSV_SPEC_PARAM_OPTIONS_H
#define CONFTSV_SPEC_PARAM_OPTIONS_H

#include "schema/registry.h"

/* Makes the parameter's schema accept only the options, which are a list. */
void options_restrict(struct registry *registry, struct schema *schema, const struct node *options);

/*
 * Turns what a person typed into the option as the spec spells it, or a list's items into options.
 * Letter case may differ where only one option fits. False if the value, or an item,
 * is no option: that part stays as it is.
 */
bool options_take_spelling(struct registry *registry, const struct node *options,
			   struct node *value);

#endif
