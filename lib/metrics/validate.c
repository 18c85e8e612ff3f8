#include "metrics/validate.h"

#include "cmd/out.h"
#include "cmd/output.h"
#include "metrics/rst.h"
#include "row/path.h"

enum { NODE_USED = NODE_FIRST_FREE_FLAG << 1 };

static void begin(struct validation *validation, const char *severity, struct str name)
{
	validation->text.len = 0;
	buf_printf(&validation->text, "%s: ", severity);
	segment_decode(&validation->text, name);
	buf_add(&validation->text, STR(": "));
}

static bool is_new(struct validation *validation, struct str file, uint32_t line)
{
	size_t length = validation->text.len;
	size_t known = validation->reported.count;

	diag_add_place(&validation->text, file, line);
	table_intern(&validation->reported, &validation->arena, buf_str(&validation->text),
		     sizeof(struct str));
	validation->text.len = length;
	return validation->reported.count > known;
}

static void report(struct validation *validation, struct str file, uint32_t line)
{
	if (!is_new(validation, file, line))
		return;
	if (diag_has_relay())
		diag_note(file, line, "%s", buf_cstr(&validation->text));
	else
		out_report(file, line, buf_str(&validation->text));
}

void validate_rst(struct validation *validation, const struct metric *metric, struct value rst)
{
	begin(validation, "error", metric->name);
	buf_add(&validation->text, STR("invalid RST: "));
	if (rst_check(rst.text, validation->roles, &validation->text))
		return;
	report(validation, rst.file, rst.line);
	if (validation->errors++ == 0 && diag_has_relay())
		row_write_error(rst.file, 0, rst.line, buf_str(&validation->text));
	diag_raise(STATUS_FINDINGS);
}

void validate_coverage(struct validation *validation, const struct metric *metric)
{
	bool is_placeholder =
		str_is(metric->name, "placeholder_range") || str_contains(metric->name, STR("::_"));
	bool has_text = metric->plain.text.len || metric->rst.text.len;

	if (!validation->warns_of_coverage || (metric->listed && (has_text || is_placeholder)))
		return;
	begin(validation, "warning", metric->name);
	buf_add_cstr(&validation->text,
		     metric->listed ? "the metric has no description"
				    : "no table of this file lists the described metric");
	report(validation, metric->file, metric->line);
}

void validate_overruled(struct validation *validation, const struct metric *loser,
			const struct metric *winner)
{
	if (!validation->warns_of_losses)
		return;
	begin(validation, "warning", loser->name);
	buf_printf(&validation->text, "the description at %.*s:%u takes its place in ",
		   STR_ARG(winner->file), winner->line);
	segment_decode(&validation->text, loser->section);
	report(validation, loser->file, loser->line);
}

static void mark_used(const struct tree *docs, struct str section, struct str name)
{
	struct node *entry = node_find_unmarked(node_find_unmarked(docs->root, section), name);

	if (entry)
		entry->flags |= NODE_USED;
}

void validate_docs(struct validation *validation, const struct tree *docs,
		   const struct panels *panels)
{
	for (size_t i = 0; i < panels->metrics.count; i++) {
		mark_used(docs, panels->metrics.at[i].section, panels->metrics.at[i].name);
		mark_used(docs, GENERAL_SECTION, panels->metrics.at[i].name);
	}
	FOR_CHILDREN (section, docs->root) {
		FOR_CHILDREN (entry, section) {
			if (entry->flags & NODE_USED)
				continue;
			begin(validation, "warning", entry->key);
			buf_add_cstr(&validation->text, "no architecture has this metric in ");
			segment_decode(&validation->text, section->key);
			report(validation, docs->file, entry->line);
		}
	}
}

void validation_free(struct validation *validation)
{
	arena_free(&validation->arena);
	buf_free(&validation->text);
}
