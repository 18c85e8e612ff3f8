#include "schema/identifiers.h"

#include "schema/uri.h"

/* Schemas differ in the scheme and the last # that they write, so both are left out here. */
static const struct {
	const char *address;
	enum schema_draft draft;
} drafts[] = {
	{"//json-schema.org/draft-04/schema", DRAFT_4},
	{"//json-schema.org/draft-06/schema", DRAFT_6},
	{"//json-schema.org/draft-07/schema", DRAFT_7},
	{"//json-schema.org/draft/2019-09/schema", DRAFT_2019},
	{"//json-schema.org/draft/2020-12/schema", DRAFT_2020},
	/* It meant "the latest draft", and draft 7 was the last to have it. */
	{"//json-schema.org/schema", DRAFT_7},
};

bool identifiers_read_draft(const struct node *source, enum schema_draft *draft, struct str file,
			    struct error *error)
{
	const struct node *named = node_get(source, "$schema");
	struct str address;

	if (!named)
		return true;
	address = node_value(named);
	str_cut(&address, ':');
	address.len -= str_ends(address, STR("#"));
	for (size_t i = 0; i < COUNT_OF(drafts); i++) {
		if (str_is(address, drafts[i].address)) {
			*draft = drafts[i].draft;
			return true;
		}
	}
	return FAIL(error, file, named->line,
		    "$schema is '%.*s', and must name draft 4, 6, 7, 2019-09 or 2020-12 of JSON "
		    "Schema",
		    STR_ARG(node_value(named)));
}

static bool enter_resource(struct registry *registry, struct schema *schema,
			   const struct node *source, struct str id, struct error *error)
{
	struct resource *outer = schema->resource;
	struct resource *resource = outer;

	if (outer->source != source) {
		resource = ARENA_NEW(&registry->arena, struct resource);
		*resource = (struct resource){
			.file = outer->file, .draft = outer->draft, .source = source};
	}
	resource->uri = uri_resolve(&registry->arena, outer->uri, id);
	registry_name(registry, &registry->resources, resource->uri, resource);
	schema->resource = resource;
	return identifiers_read_draft(source, &resource->draft, resource->file->name, error);
}

static void register_anchors(struct registry *registry, struct schema *schema,
			     const struct node *source)
{
	struct resource *resource = schema->resource;
	const struct node *plain = node_get(source, "$anchor");
	const struct node *dynamic = node_get(source, "$dynamicAnchor");
	const struct node *recursive = node_get(source, "$recursiveAnchor");

	if (plain)
		registry_name(registry, &resource->anchors, node_value(plain), schema);
	if (dynamic && resource->draft == DRAFT_2020) {
		registry_name(registry, &resource->anchors, node_value(dynamic), schema);
		registry_name(registry, &resource->dynamic_anchors, node_value(dynamic), schema);
	}
	if (recursive && resource->draft == DRAFT_2019 && resource->source == source &&
	    scalar_is_true(node_value(recursive)))
		registry_name(registry, &resource->dynamic_anchors, STR_NONE, schema);
}

/* The old drafts ignore an $id beside a $ref, but on a file's root it is always meant. */
static struct str id_of(const struct node *source, const struct resource *outer)
{
	const struct node *id = node_get(source, outer->draft == DRAFT_4 ? "id" : "$id");

	if (!node_has_text(id) ||
	    (outer->draft < DRAFT_2019 && outer->source != source && node_get(source, "$ref")))
		return STR_NONE;
	return node_value(id);
}

bool identifiers_register(struct registry *registry, struct schema *schema,
			  const struct node *source, struct error *error)
{
	struct str fragment = id_of(source, schema->resource);
	struct str id = str_cut(&fragment, '#');

	registry_name(registry, &registry->schemas, STR_OF_BYTES(source), schema);
	if (id.len && !enter_resource(registry, schema, source, id, error))
		return false;
	if (fragment.len)
		registry_name(registry, &schema->resource->anchors, fragment, schema);
	if (schema->resource->draft >= DRAFT_2019)
		register_anchors(registry, schema, source);
	return true;
}
