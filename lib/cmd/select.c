#include "cmd/select.h"

#include "cmd/arguments.h"
#include "cmd/input.h"
#include "cmd/out.h"
#include "cmd/output.h"
#include "row/pattern.h"

struct selector {
	const struct select_options *options;
	pattern_list patterns;
	bool matched;
};

static void write_value(const struct selector *selector, const struct row *row)
{
	bool nul_separated = selector->options->nul_separated;

	if (type_is_collection(row->type) || row->type == TYPE_DEL)
		return;
	if (nul_separated && str_has(row->value, '\0')) {
		diag_trouble(row->file, row->line,
			     "%.*s holds a NUL, which -0 would take for its end",
			     STR_ARG(row->path));
		return;
	}
	buf_add(&out_buffer, row->value);
	buf_add_char(&out_buffer, nul_separated ? '\0' : '\n');
	out_commit();
}

static void handle_row(void *context, const struct row *row)
{
	struct selector *selector = context;

	if (patterns_cover(&selector->patterns, row->path) == selector->options->invert)
		return;
	selector->matched = true;
	if (diag_has_relay())
		row_pass(row);
	else
		write_value(selector, row);
}

void select_rows(const struct select_options *options, arg_list patterns)
{
	struct selector selector = {.options = options};

	if (options->values || options->nul_separated)
		diag_set_relay(NULL);
	if (patterns.count == 0)
		options_refuse("give at least one PATTERN");
	selector.patterns = patterns_from_arguments(patterns);
	rows_read_file("-", handle_row, &selector);
	diag_raise(selector.matched ? STATUS_FINE : STATUS_FINDINGS);
	free(selector.patterns.at);
}
