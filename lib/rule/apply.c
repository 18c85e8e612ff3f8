#include "rule/apply.h"

#include "cmd/arguments.h"
#include "cmd/documents.h"
#include "cmd/out.h"
#include "cmd/output.h"
#include "model/gather.h"
#include "model/sink.h"
#include "row/path.h"
#include "row/pattern.h"
#include "rule/choose.h"

enum {
	NODE_OVERRIDDEN = NODE_FIRST_FREE_FLAG,    /* it holds a rule's value, changed or not */
	NODE_REPLACED = NODE_FIRST_FREE_FLAG << 1, /* tsvpatch needs a del row for what it held */
};

struct applier {
	const struct apply_options *options;
	struct rules rules;
	pattern_list records;
	struct buf name_field; /* as a segment */
	enum side side;
	struct buf file; /* that the rules have entered */
	struct buf text;

	struct arena *arena;
	struct row_sink sink;
	VEC(struct node *) changed;
	struct error error;
};

/* The rule's nodes are shared between records, and so must never be changed through one. */
static void override_field(struct applier *applier, struct node *record, const struct node *model)
{
	struct node *field = node_find(record, model->key);

	if (!field) {
		field = node_new(applier->arena, model->key, 0);
		node_append(applier->arena, record, field);
	} else if (node_equal(field, model)) {
		field->flags |= NODE_OVERRIDDEN;
		return;
	} else if (node_is_collection(field) || node_is_collection(model)) {
		field->flags |= NODE_REPLACED;
		field->line = 0;
	}
	field->flags |= NODE_OVERRIDDEN;
	field->type = model->type;
	field->tag = model->tag;
	field->value = model->value;
	field->first = model->first;
	field->last = model->last;
	field->index = model->index;
	VEC_PUSH(applier->changed, field);
}

static void explain(struct applier *applier, const struct record *record, const struct rule *rule)
{
	struct buf *text = &applier->text;

	buf_set(text, path_of(&applier->sink.path));
	buf_add(text, STR(": "));
	buf_add(text, record->name);
	buf_add(text, rule ? STR(": ") : STR(": no rule"));
	if (rule)
		rule_add_place(text, rule);
	out_report(record->file, record->line, buf_str(text));
}

static bool is_at_record_path(const struct applier *applier)
{
	for (size_t i = 0; i < applier->records.count; i++)
		if (pattern_matches(applier->records.at[i], path_of(&applier->sink.path)))
			return true;
	return false;
}

static enum side side_of(const struct applier *applier, const struct node *node)
{
	const struct node *field = applier->side ? NULL : node_get(node, "side");
	int named = field ? str_lookup(field->value, side_names) : -1;

	return named > 0 ? (enum side)named : applier->side;
}

static bool recognize(struct applier *applier, const struct node *node, struct record *record)
{
	const struct node *name = node_find(node, buf_str(&applier->name_field));

	if (applier->records.count ? !is_at_record_path(applier) : !node_has_text(name))
		return false;
	record->file = applier->sink.file;
	record->name = node_has_text(name) ? name->value : node_key_text(applier->arena, node);
	record->line = node_has_text(name) ? name->line : node->line;
	record->side = side_of(applier, node);
	return true;
}

static bool visit(struct applier *applier, struct node *node)
{
	size_t length = applier->sink.path.len;
	struct record record;

	if (node->type == TYPE_MAP && recognize(applier, node, &record)) {
		const struct rule *rule = rules_choose(&applier->rules, &record, &applier->error);

		if (error_is_set(&applier->error))
			return false;
		if (applier->options->explain)
			explain(applier, &record, rule);
		FOR_CHILDREN (model, rule ? rule->fields : NULL)
			override_field(applier, node, model);
	}
	FOR_CHILDREN (child, node) {
		if (!node_is_collection(child) || child->flags & NODE_OVERRIDDEN)
			continue;
		path_push(&applier->sink.path, child->key);
		if (!visit(applier, child))
			return false;
		applier->sink.path.len = length;
	}
	return true;
}

static void write_rows(struct applier *applier, const struct node *root)
{
	struct row_sink *sink = &applier->sink;

	for (size_t i = 0; i < applier->changed.count; i++) {
		const struct node *field = applier->changed.at[i];

		if (!(field->flags & NODE_REPLACED) && !applier->options->changed)
			continue;
		node_add_path(&sink->path, field);
		if (field->flags & NODE_REPLACED)
			sink_row(sink,
				 (struct row){.line = 0, .type = TYPE_DEL, .value = STR_NONE});
		if (applier->options->changed)
			sink_node(sink, field);
		sink->path.len = 0;
	}
	if (!applier->options->changed)
		sink_node(sink, root);
}

static bool enter_file(struct applier *applier, struct str file)
{
	if (str_equal(file, buf_str(&applier->file)))
		return true;
	applier->file.len = 0;
	if (!rules_enter_file(&applier->rules, file, &applier->error))
		return false;
	buf_set(&applier->file, file);
	return true;
}

static void handle_document(void *context, struct tree *tree, struct arena *arena)
{
	struct applier *applier = context;

	applier->arena = arena;
	applier->sink.file = tree->file;
	applier->sink.doc = tree->doc;
	applier->sink.path.len = applier->changed.count = 0;
	if (!enter_file(applier, tree->file) || !visit(applier, tree->root))
		diag_report(&applier->error);
	else if (!applier->options->explain)
		write_rows(applier, tree->root);
}

static void pass_del_row(void *context, const struct row *row)
{
	const struct applier *applier = context;

	if (!applier->options->explain && !applier->options->changed)
		row_pass(row);
}

static bool load_rules(struct applier *applier)
{
	const struct apply_options *options = applier->options;

	for (int side = SIDE_BOTH; side <= SIDE_TARGET; side++)
		for (size_t i = 0; i < options->dims[side].count; i++)
			if (!rules_add_argument(&applier->rules, (enum side)side,
						options->dims[side].at[i], &applier->error))
				return false;
	for (size_t i = 0; i < options->configs.count; i++)
		if (!rules_add_file(&applier->rules, options->configs.at[i], &applier->error))
			return false;
	return true;
}

static void start(struct applier *applier)
{
	const struct apply_options *options = applier->options;
	int side = options->side ? str_lookup(str_from(options->side), side_names) : SIDE_BOTH;

	if (options->explain)
		diag_set_relay(NULL);
	if (options->side && side <= SIDE_BOTH)
		options_refuse("--side takes baseline or target, not '%s'", options->side);
	applier->side = (enum side)side;
	applier->records = patterns_from_arguments(options->records);
	segment_encode(&applier->name_field, str_from(options->name_field), false);
	if (!load_rules(applier))
		diag_die_of(&applier->error);
}

void rules_run(const struct apply_options *options, arg_list operands)
{
	struct applier applier = {.options = options, .sink.handle = row_write_handler};

	start(&applier);
	documents_read(operands,
		       &(struct document_handler){handle_document, pass_del_row, &applier});
	if (diag_status() == STATUS_FINE && rules_report_idle(&applier.rules, applier.side) &&
	    options->strict)
		diag_raise(STATUS_FINDINGS);
	rules_free(&applier.rules);
	free(applier.records.at);
	free(applier.changed.at);
	buf_free(&applier.name_field);
	buf_free(&applier.file);
	buf_free(&applier.text);
	buf_free(&applier.sink.path);
}
