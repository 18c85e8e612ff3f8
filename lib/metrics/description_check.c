#include "metrics/description_check.h"

#include "metrics/rst.h"
#include "metrics/unit_spelling.h"
#include "row/path.h"

static struct buf *begin(struct description_validator *validator, const char *severity,
			 struct str name)
{
	validator->text.len = 0;
	buf_add_cstr(&validator->text, severity);
	segment_decode(&validator->text, name);
	buf_add(&validator->text, STR(": "));
	return &validator->text;
}

static bool is_new(struct description_validator *validator, struct str file, uint32_t line)
{
	size_t length = validator->text.len;
	size_t known = validator->reported.count;

	buf_add(&validator->text, file);
	buf_add(&validator->text, (struct str){(const char *)&line, sizeof(line)});
	table_intern(&validator->reported, &validator->arena, buf_str(&validator->text),
		     sizeof(struct str));
	validator->text.len = length;
	return validator->reported.count > known;
}

static void report(struct description_validator *validator, struct str file, uint32_t line,
		   bool is_error)
{
	if (!is_new(validator, file, line))
		return;
	validator->handle(validator->context, file, line, buf_str(&validator->text), is_error);
	validator->errors += is_error;
}

void description_check_rst(struct description_validator *validator, struct str name,
			   struct located_scalar rst)
{
	struct buf *text = begin(validator, "error: ", name);

	buf_add(text, STR("invalid RST: "));
	if (!rst_check(rst.text, validator->roles, text))
		report(validator, rst.file, rst.line, true);
}

void description_check_coverage(struct description_validator *validator,
				const struct described_metric *metric)
{
	bool has_text = metric->plain.text.len || metric->rst.text.len;

	if (!validator->warns_of_coverage)
		return;
	if (metric->table && (has_text || str_is(metric->name, "placeholder_range") ||
			      str_contains(metric->name, STR("::_"))))
		return;
	buf_add_cstr(begin(validator, "warning: ", metric->name),
		     metric->table ? "the metric has no description"
				   : "no table of this file lists the described metric");
	report(validator, metric->file, metric->line, false);
}

void description_warn_overruled(struct description_validator *validator,
				const struct described_metric *loser,
				const struct described_metric *winner)
{
	if (!validator->warns_of_losses)
		return;
	buf_printf(begin(validator, "warning: ", loser->name),
		   "the description at %.*s:%u takes its place in ", STR_ARG(winner->file),
		   winner->line);
	segment_decode(&validator->text, loser->section);
	report(validator, loser->file, loser->line, false);
}

void description_warn_edited(struct description_validator *validator,
			     const struct described_metric *metric, struct located_scalar edited)
{
	buf_printf(begin(validator, "warning: ", metric->name),
		   "this rst is not used, as the one at %.*s:%u counts as edited by hand",
		   STR_ARG(edited.file), edited.line);
	report(validator, metric->rst.file, metric->rst.line, false);
}

static struct str key_in_docs(struct description_validator *validator, struct str section,
			      struct str name)
{
	buf_set(&validator->text, segment_unmarked(section));
	path_push(&validator->text, segment_unmarked(name));
	return buf_str(&validator->text);
}

static void note_used(struct description_validator *validator, struct str section, struct str name)
{
	table_intern(&validator->used, &validator->arena, key_in_docs(validator, section, name),
		     sizeof(struct str));
}

void description_note_used(struct description_validator *validator, const described_list *metrics)
{
	for (size_t i = 0; i < metrics->count; i++) {
		note_used(validator, metrics->at[i].section, metrics->at[i].name);
		note_used(validator, GENERAL_SECTION, metrics->at[i].name);
	}
}

/* Warns of the catalog's entries that are not among the keys. The section's name ends the text. */
static void warn_of_others(struct description_validator *validator, const struct tree *catalog,
			   const struct table *keys, const char *text)
{
	FOR_CHILDREN (section, catalog->root) {
		FOR_CHILDREN (entry, section) {
			if (table_find(keys,
				       key_in_docs(validator, node_key(section), node_key(entry))))
				continue;
			buf_add_cstr(begin(validator, "warning: ", node_key(entry)), text);
			segment_decode(&validator->text, node_key(section));
			report(validator, catalog->file, entry->line, false);
		}
	}
}

void description_check_docs(struct description_validator *validator, const struct tree *docs)
{
	warn_of_others(validator, docs, &validator->used, "no architecture has this metric in ");
}

void description_check_previous(struct description_validator *validator,
				const described_list *metrics, const struct tree *previous)
{
	struct table present = {0};

	if (!validator->warns_of_drift)
		return;
	for (size_t i = 0; i < metrics->count; i++)
		table_add_key(&present, &validator->arena,
			      key_in_docs(validator, metrics->at[i].section, metrics->at[i].name));
	warn_of_others(validator, previous, &present, "no panel has this metric in ");
}

void description_check_unit(struct description_validator *validator,
			    const struct described_metric *metric, struct located_scalar unit,
			    struct located_scalar in_docs)
{
	if (!validator->warns_of_drift || in_docs.text.len == 0)
		return;
	if (unit.text.len == 0 || str_equal(unit.text, in_docs.text)) {
		unit = metric->table_unit;
		if (unit.text.len == 0 || unit_spelling_agrees(unit.text, in_docs.text))
			return;
	}
	buf_printf(begin(validator, "warning: ", metric->name),
		   "the unit is '%.*s', but '%.*s' at %.*s:%u", STR_ARG(unit.text),
		   STR_ARG(in_docs.text), STR_ARG(in_docs.file), in_docs.line);
	report(validator, unit.file, unit.line, false);
}

void description_validator_free(struct description_validator *validator)
{
	arena_free(&validator->arena);
	buf_free(&validator->text);
}
