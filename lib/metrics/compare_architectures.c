#include "metrics/compare_architectures.h"

#include "metrics/equation_samples.h"
#include "metrics/metric_check.h"
#include "row/path.h"

/* One architecture's version of a metric. */
struct metric_version {
	const struct architecture *architecture;
	const struct id_owner *table;
	const struct metric_place *place;
};

struct group_check {
	const struct known_names *known_names;
	struct findings *findings;
	VEC(struct metric_version) versions;
};

/* The first column of `own` that has another value in `other`, or NULL. */
static const struct node *find_difference(const struct group_check *check,
					  struct metric_version own, struct metric_version other,
					  double *ratio)
{
	FOR_CHILDREN (column, own.place->metric) {
		const struct node *twin = node_find(other.place->metric, node_key(column));
		struct samples here;
		struct samples there;

		if (!twin || str_equal(node_value(column), node_value(twin)))
			continue;
		here = samples_of_text(metric_equation(check->known_names, column));
		there = samples_of_text(metric_equation(check->known_names, twin));
		if (samples_differ(&here, &there, ratio))
			return column;
	}
	return NULL;
}

static struct metric_version most_common(const struct group_check *check)
{
	const struct metric_version *versions = check->versions.at;
	size_t most = 0;
	size_t best = 0;
	double ratio;

	for (size_t i = 0; i + most < check->versions.count; i++) {
		size_t count = 1;

		for (size_t k = i + 1; k < check->versions.count; k++)
			count += !find_difference(check, versions[k], versions[i], &ratio);
		if (count > most) {
			most = count;
			best = i;
		}
	}
	return versions[best];
}

static void compare(const struct group_check *check, struct metric_version own,
		    struct metric_version usual)
{
	struct findings *findings = check->findings;
	double ratio;
	const struct node *column = find_difference(check, own, usual, &ratio);
	char id[sizeof("4294967295")];
	struct buf *text;

	if (!column)
		return;
	findings->file = own.table->file;
	findings->owner = (struct finding_owner){
		own.architecture->name, str_between(id, put_number(id, own.place->table_id)),
		own.place->name};
	text = findings_begin(findings);
	buf_printf(text, "%.*s, ", STR_ARG(own.place->name));
	segment_decode(text, node_key(column));
	buf_add(text, STR(": "));
	samples_describe_difference(text, ratio);
	buf_printf(text, "that of %.*s at %.*s:%u", STR_ARG(usual.architecture->name),
		   STR_ARG(usual.table->file),
		   node_find(usual.place->metric, node_key(column))->line);
	findings_end(findings, LINT_SAME, column->line);
	findings->owner = (struct finding_owner){0};
}

static void check_metric(struct group_check *check, const architecture_group *group,
			 const struct metric_place *place)
{
	struct metric_version usual;

	check->versions.count = 0;
	for (size_t i = 0; i < group->count; i++) {
		const struct id_owner *table = architecture_table(group->at[i], place->table_id);
		const struct metric_place *twin =
			table ? table_find(&table->metrics_by_name, place->name) : NULL;

		if (twin)
			VEC_PUSH(check->versions,
				 (struct metric_version){group->at[i], table, twin});
	}
	/* The first architecture that has the metric speaks for all of them. */
	if (check->versions.count < 2 || check->versions.at[0].place != place)
		return;
	usual = most_common(check);
	for (size_t i = 0; i < check->versions.count; i++)
		compare(check, check->versions.at[i], usual);
}

void compare_architectures(const architecture_group *group, const struct known_names *known_names,
			   struct findings *findings)
{
	struct group_check check = {known_names, findings};

	for (size_t i = 0; i + 1 < group->count; i++)
		for (const struct id_owner *table = group->at[i]->first_table; table;
		     table = table->next)
			for (size_t k = 0; k < table->metric_count; k++)
				check_metric(&check, group, &table->metrics[k]);
	free(check.versions.at);
}
