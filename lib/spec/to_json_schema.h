/* A spec's arguments as a JSON Schema, for editors and other tools. */
#ifndef CONFTSV_SPEC_TO_JSON_SCHEMA_H
#define CONFTSV_SPEC_TO_JSON_SCHEMA_H

#include "spec/spec.h"

/*
 * The schema is of draft 7, which editors know best, and lies in the spec's arena. Where JSON
 * Schema cannot say what the spec does, it accepts more.
 */
bool spec_to_json_schema(struct spec *spec, struct tree *schema, struct error *error);

#endif
