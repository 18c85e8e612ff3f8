#include "schema/validate.h"

#include "schema/apply.h"
#include "schema/explain.h"

/* Most values are valid, and the verdict alone takes far less work than the faults. */
bool validate_node(struct registry *registry, const struct schema *schema, const struct node *node,
		   struct problems *problems, struct error *error)
{
	struct schema_run run = {registry, problems->arena, error};
	struct outcome outcome = apply_schema(&run, schema, node, WANT_VERDICT);

	if (outcome.failed)
		outcome = apply_schema(&run, schema, node, WANT_FAULTS);
	if (outcome.failed && !error_is_set(error))
		explain_faults(problems, outcome.faults, registry->version);
	return !error_is_set(error);
}
