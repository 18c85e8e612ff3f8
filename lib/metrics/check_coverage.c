#include "metrics/check_coverage.h"

#include "base/filename.h"

/* The entries of a file that is no panel have its name in place of a table's id. */
static bool is_of_other_layout(const struct baseline_entry *entry)
{
	return str_has(entry->owner.table, '.');
}

static bool has_layout(const struct architecture *architecture, const struct baseline_entry *entry)
{
	if (entry->owner.table.len == 0 && entry->rule == LINT_COUNTER)
		return architecture->has_panels || architecture->has_other_layouts;
	return is_of_other_layout(entry) ? architecture->has_other_layouts
					 : architecture->has_panels;
}

static bool lies_below_operand(const struct check_coverage *coverage,
			       const struct architecture *architecture)
{
	struct buf *name = &coverage->architectures->name;

	for (size_t i = 0; i < coverage->operands.count; i++) {
		filename_absolute(name, coverage->architectures->directory,
				  str_from(coverage->operands.at[i]));
		if (!str_ends(buf_str(name), STR("/")))
			buf_add_char(name, '/');
		if (architecture->directory.len > name->len &&
		    str_starts(architecture->directory, buf_str(name)))
			return true;
	}
	return false;
}

/* The run was given the directory of all architectures, and this one is no longer in it. */
static bool is_removed(const struct check_coverage *coverage, const struct baseline_entry *entry)
{
	const struct architectures *all = coverage->architectures;

	for (size_t i = 0; i < all->list.count; i++)
		if (has_layout(all->list.at[i], entry) &&
		    lies_below_operand(coverage, all->list.at[i]))
			return !architectures_have_neighbor(all, entry->owner.architecture);
	return false;
}

static bool has_table(const struct check_coverage *coverage,
		      const struct architecture *architecture, const struct baseline_entry *entry)
{
	struct buf *name = &coverage->architectures->name;
	uint32_t id;

	if (str_to_u32(entry->owner.table, &id))
		return architecture_table(architecture, id) || architecture_panel(architecture, id);
	buf_set(name, architecture->directory);
	buf_add(name, entry->owner.table);
	return table_find(&coverage->architectures->files, buf_str(name));
}

static bool includes_in(const struct check_coverage *coverage,
			const struct architecture *architecture, const struct baseline_entry *entry)
{
	bool is_whole = architecture->is_whole;

	if (architecture->has_rows || architecture_has_left_out(architecture, entry->owner))
		return false;
	switch (entry->rule) {
	case LINT_SAME:
		return architecture->is_compared_whole;
	case LINT_SET:
		return is_whole && architecture->has_sets;
	case LINT_BUDGET:
		return is_whole && architecture->has_budget;
	case LINT_PEAK:
	case LINT_TABLE:
	case LINT_TEMPLATE:
		/* These compare one file with another. */
		return is_whole;
	case LINT_COUNTER:
		if (architecture->counters == COUNTERS_UNDEFINED)
			return false;
		break;
	default:
		break;
	}
	return is_whole || has_table(coverage, architecture, entry);
}

bool check_coverage_includes(void *context, const struct baseline_entry *entry)
{
	const struct check_coverage *coverage = context;
	const struct architectures *all = coverage->architectures;
	bool is_included = false;

	if (coverage->is_off[entry->rule])
		return false;
	for (size_t i = 0; i < all->list.count; i++) {
		const struct architecture *architecture = all->list.at[i];

		if (!str_equal(architecture->name, entry->owner.architecture) ||
		    !has_layout(architecture, entry))
			continue;
		if (!includes_in(coverage, architecture, entry))
			return false;
		is_included = true;
	}
	return is_included || is_removed(coverage, entry);
}
