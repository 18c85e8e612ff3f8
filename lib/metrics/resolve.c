#include "metrics/resolve.h"

#include "metrics/escape.h"

static struct value from_docs(const struct resolver *resolver, const struct metric *metric,
			      const char *field)
{
	return catalog_look_up(&resolver->docs, &resolver->pending, metric, field);
}

static struct value escaped_plain(struct resolver *resolver, struct value plain)
{
	struct buf text = {0};

	if (plain.text.len == 0)
		return (struct value){0};
	rst_add_escaped(&text, plain.text);
	plain.text = arena_copy(&resolver->arena, buf_str(&text));
	buf_free(&text);
	return plain;
}

static struct field resolve_rst(struct resolver *resolver, const struct metric *metric)
{
	struct field rst = {metric->rst, FROM_PANEL};

	if (rst.value.text.len == 0)
		rst = (struct field){from_docs(resolver, metric, "rst"), FROM_DOCS};
	if (rst.value.text.len == 0)
		rst = (struct field){escaped_plain(resolver, metric->plain), FROM_PLAIN};
	rst.value.type = TYPE_STR;
	rst.value.tag = STR_NONE;
	return rst;
}

static struct field resolve_unit(const struct resolver *resolver, const struct metric *metric)
{
	struct field unit = {metric->unit, FROM_PANEL};

	if (!value_is_present(unit.value))
		unit = (struct field){catalog_look_up(&resolver->previous, NULL, metric, "unit"),
				      FROM_PREVIOUS};
	if (!value_is_present(unit.value))
		unit = (struct field){from_docs(resolver, metric, "unit"), FROM_DOCS};
	return unit;
}

static struct description *place_for(struct resolver *resolver, const struct metric *metric)
{
	struct section *section = table_intern(&resolver->by_name, &resolver->arena,
					       metric->section, sizeof(*section));
	struct description *description = table_intern(&section->by_name, &resolver->arena,
						       metric->name, sizeof(*description));

	if (!section->first) {
		*(resolver->last ? &resolver->last->next : &resolver->first) = section;
		resolver->last = section;
	}
	if (!description->metric) {
		*(section->last ? &section->last->next : &section->first) = description;
		section->last = description;
	}
	return description;
}

static void resolve(struct resolver *resolver, const struct metric *metric,
		    struct validation *validation)
{
	struct field rst = resolve_rst(resolver, metric);
	struct field unit = resolve_unit(resolver, metric);
	struct description *description;

	if (rst.origin != FROM_PLAIN)
		validate_rst(validation, metric, rst.value);
	if (!value_is_present(rst.value) && !value_is_present(unit.value))
		return;
	description = place_for(resolver, metric);
	if (description->metric && !value_is_present(rst.value))
		return;
	if (description->metric && !str_equal(description->rst.value.text, rst.value.text))
		validate_overruled(validation, description->metric, metric);
	description->metric = metric;
	description->rst = rst;
	description->unit = unit;
}

/* The next run would find these units in this one's General section. Now one run is enough. */
static void share_general_units(const struct resolver *resolver)
{
	const struct section *general = table_find(&resolver->by_name, GENERAL_SECTION);

	for (struct section *section = resolver->first; general && section;
	     section = section->next) {
		for (struct description *each = section->first; each; each = each->next) {
			const struct description *twin = table_find(&general->by_name, each->name);

			if (twin && !value_is_present(each->unit.value))
				each->unit = (struct field){twin->unit.value, FROM_GENERAL};
		}
	}
}

void resolve_all(struct resolver *resolver, const struct panels *panels,
		 struct validation *validation)
{
	for (size_t i = 0; i < panels->metrics.count; i++) {
		const struct metric *metric = &panels->metrics.at[i];

		validate_coverage(validation, metric);
		if (metric->described)
			resolve(resolver, metric, validation);
	}
	share_general_units(resolver);
}
