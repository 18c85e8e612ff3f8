#include "cli/match_output.h"

#include "cli/diagnostics.h"
#include "cli/stdout.h"
#include "edit/excerpt.h"
#include "edit/json_line.h"
#include "model/source_to_tree.h"

struct placed_node {
	struct node node;
	uint32_t item;
};

static void note_item(void *unused, struct node *node, const struct child *child, bool is_copy)
{
	(void)unused;
	(void)is_copy;
	((struct placed_node *)node)->item = child->value;
}

struct tree match_tree(const struct config *config, uint32_t doc, struct arena *arena,
		       const struct pruning *pruning)
{
	const struct source *source = config->source;
	struct tree_conversion conversion = {source, arena, .skips_identities = true,
					     .pruning = pruning};

	if (!source->docs.count)
		return source_to_tree(source, config->name, doc, arena);
	if (source->wants_spans) {
		conversion.node_size = sizeof(struct placed_node);
		conversion.note = note_item;
	}
	return (struct tree){config->name, doc,
			     .root = source_item_to_tree(&conversion, source->docs.at[doc].root)};
}

static void commit(const struct match_printer *printer)
{
	if (printer->task)
		task_output_commit(printer->task);
	else
		stdout_commit();
}

static const struct format *format_of(const struct match_printer *printer)
{
	const struct format *format =
		printer->config ? printer->config->format : format_of_name(printer->tree->file);

	return format ? format : &yaml_format;
}

static bool refuse_second_table(const struct excerpt *excerpt, uint32_t line, struct error *error)
{
	return FAIL(error, excerpt->name, line,
		    "a second match, and TOML text can hold only one; --json prints several");
}

/* What goes before a match depends on the first one, so until that is known a task must wait. */
static bool start_text(const struct match_printer *printer, struct excerpt *excerpt, uint32_t line)
{
	struct match_output *output = printer->output;
	const struct config *config = printer->config;
	const struct format *syntax;

	*excerpt = (struct excerpt){config ? config->name : printer->tree->file, format_of(printer),
				    config ? config->source : NULL, .key = STR_NONE};
	if (printer->task && !output->syntax)
		task_output_flush(printer->task);
	syntax = output->syntax;
	if (!syntax)
		return true;
	if (!format_same_syntax(syntax, excerpt->format))
		return FAIL(printer->error, excerpt->name, line,
			    "this match cannot follow the %s text before it; --json prints matches "
			    "of any format",
			    syntax->name);
	if (syntax->root_is_table)
		return refuse_second_table(excerpt, line, printer->error);
	excerpt->continues_stream = true;
	return true;
}

static void end_text(const struct match_printer *printer, const struct excerpt *excerpt)
{
	if (!excerpt->continues_stream)
		printer->output->syntax = format_syntax(excerpt->format);
	commit(printer);
}

/* A file that nothing will follow may keep its BOM, and a last line without a line break. */
bool match_print_file(const struct match_printer *printer)
{
	const struct config *config = printer->config;
	const char *only_input = printer->output->only_input;
	struct excerpt excerpt;

	if (!start_text(printer, &excerpt, 0))
		return false;
	if (only_input && str_is(config->name, only_input) && !config->format->front)
		buf_add(printer->out, config->source->text);
	else if (!excerpt_add_file(printer->out, &excerpt, printer->error))
		return false;
	end_text(printer, &excerpt);
	return true;
}

/* An item goes by the key of its list. */
static void add_key(struct buf *key, const struct node *node)
{
	while (node->parent && node->parent->type != TYPE_MAP)
		node = node->parent;
	segment_decode(key, node_key(node));
}

static bool add_excerpt(const struct match_printer *printer, struct excerpt *excerpt,
			const struct node *match)
{
	if (!printer->config)
		return excerpt_add_node(printer->out, excerpt, match, printer->error);
	if (!match->parent)
		return excerpt_add_document(printer->out, excerpt, printer->tree->doc,
					    printer->error);
	excerpt->item = ((const struct placed_node *)match)->item;
	return excerpt_add(printer->out, excerpt, printer->error);
}

/* Of two TOML matches, neither is printed, so that one is not taken for all. */
static bool print_texts(const struct match_printer *printer, const node_list *matches)
{
	struct buf key = {0};
	struct excerpt excerpt;

	for (size_t i = 0;
	     i < matches->count && start_text(printer, &excerpt, matches->at[i]->line); i++) {
		if (excerpt.format->root_is_table && matches->count > 1)
			return refuse_second_table(&excerpt, matches->at[1]->line, printer->error);
		key.len = 0;
		add_key(&key, matches->at[i]);
		excerpt.key = buf_str(&key);
		if (!add_excerpt(printer, &excerpt, matches->at[i]))
			break;
		end_text(printer, &excerpt);
	}
	buf_free(&key);
	return !error_is_set(printer->error);
}

bool match_print(const struct match_printer *printer, const node_list *matches)
{
	struct match_output *output = printer->output;
	struct table_writer writer = {&output->table, printer->tree, printer->error};

	if (output->form == MATCH_AS_TEXT)
		return print_texts(printer, matches);
	for (size_t i = 0; i < matches->count; i++) {
		if (!(output->form == MATCH_AS_FIELDS
			      ? table_writer_add_line(&writer, printer->out, matches->at[i])
			      : json_line_add(printer->out, printer->tree, matches->at[i],
					      output->table.version, printer->error)))
			break;
		buf_add_char(printer->out, '\n');
		commit(printer);
	}
	table_writer_free(&writer);
	return !error_is_set(printer->error);
}

void match_report_missing_fields(const struct match_output *output)
{
	struct buf message = {0};

	for (size_t i = 0; i < output->table.fields.count; i++) {
		const struct table_field *field = &output->table.fields.at[i];

		if (field->is_found)
			continue;
		message.len = 0;
		if (table_fields_describe_missing(&message, &output->table, field))
			diag_raise(STATUS_FINDINGS);
		diag_note(STR_NONE, 0, "%s", buf_cstr(&message));
	}
	buf_free(&message);
}
