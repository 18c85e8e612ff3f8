/* One parameter as keywords of JSON Schema, and the means to write such keywords. */
#ifndef CONFTSV_SPEC_PUBLISH_PARAM_H
#define CONFTSV_SPEC_PUBLISH_PARAM_H

#include "spec/param.h"

/* Gives a mapping the key, or a list another item, of this type. One that it has is returned. */
struct node *publish_child(struct arena *arena, struct node *parent, struct str key, enum type type,
			   struct str text);

void publish_kinds(struct arena *arena, struct node *object, unsigned kinds);
void publish_param(struct arena *arena, struct node *object, const struct param *param);

#endif
