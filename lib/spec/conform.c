#include "spec/conform.h"

#include "base/nearest.h"
#include "cmd/documents.h"
#include "cmd/input.h"
#include "cmd/output.h"
#include "model/gather.h"
#include "model/sink.h"
#include "row/path.h"
#include "row/pattern.h"
#include "spec/options.h"
#include "spec/verdict.h"

struct conformer {
	const struct conform_options *options;
	struct spec spec;
	struct verdict verdict;
	struct row_sink sink;
	struct buf scratch;
	const struct param *param; /* that is being looked for */
	uint32_t rank;             /* its place in the spec, from 1 */
};

/* A node's origin is the rank of the first parameter that reaches it, which orders the output. */
static void touch(const struct conformer *conformer, struct node *node, unsigned flag)
{
	if (!(node->flags & (NODE_DECLARED | NODE_ON_PATH)) || conformer->rank < node->origin)
		node->origin = conformer->rank;
	node->flags |= (uint16_t)flag;
	if (flag == NODE_ON_PATH && node->type != TYPE_SEQ)
		node_mark_unsorted(node);
}

static void reject(struct conformer *conformer, struct node *node, const struct node *fault)
{
	verdict_keep(&conformer->verdict, fault);
	for (; node; node = node->parent)
		node->flags |= NODE_INVALID;
}

static void reject_value(struct conformer *conformer, struct node *node, const struct node *fault)
{
	buf_add(verdict_begin(&conformer->verdict, fault, STR_NONE), buf_str(&conformer->scratch));
	conformer->scratch.len = 0;
	reject(conformer, node, fault);
}

static void check_value(struct conformer *conformer, struct node *node)
{
	struct arena *arena = conformer->verdict.arena;
	const struct node *fault;

	touch(conformer, node, NODE_DECLARED);
	conformer->scratch.len = 0;
	fault = param_check(conformer->param, node, READ_CONFIG, arena, &conformer->scratch);
	if (!fault)
		return;
	reject_value(conformer, node, fault);
	for (struct node *item = fault == node ? NULL : fault->next; item; item = item->next)
		if (!param_read_item(conformer->param, item, arena, &conformer->scratch))
			reject_value(conformer, node, item);
}

static void copy_default(struct arena *arena, struct node *node, const struct node *model)
{
	node->type = model->type;
	node->tag = model->tag;
	node->value = model->value;
	param_respell(node, arena);
	FOR_CHILDREN (child, model) {
		struct node *copy = node_new(arena, child->key, 0);

		node_append(arena, node, copy);
		copy_default(arena, copy, child);
	}
}

static void fill_in(struct conformer *conformer, struct node *node, struct str rest)
{
	struct arena *arena = conformer->verdict.arena;
	struct str segment;

	while (path_next(&rest, &segment)) {
		struct node *child;

		node->type = TYPE_MAP;
		node->value = STR_NONE;
		buf_set(&conformer->scratch, segment_is_index(segment) ? STR("~:") : STR_NONE);
		buf_add(&conformer->scratch, segment);
		child = node_new(arena, buf_str(&conformer->scratch), 0);
		node_append(arena, node, child);
		touch(conformer, child, rest.len ? NODE_ON_PATH : NODE_DECLARED);

		node = child;
	}
	copy_default(arena, node, conformer->param->fallback);
}

static void handle_missing(struct conformer *conformer, struct node *parent, struct str rest)
{
	const struct param *param = conformer->param;

	if (str_has(rest, '*'))
		return;
	/* A default cannot make an item: it would not land at its index. */
	if (param->fallback && parent->type != TYPE_SEQ) {
		fill_in(conformer, parent, rest);
	} else if (param->required) {
		buf_add_cstr(verdict_begin(&conformer->verdict, parent, rest),
			     "required, but missing");
		verdict_keep(&conformer->verdict, parent);
	}
}

static bool can_hold(const struct node *node, struct str glob)
{
	return node->type == TYPE_MAP || node->type == TYPE_NULL ||
	       (node->type == TYPE_SEQ && (segment_is_index(glob) || str_has(glob, '*')));
}

static void visit(struct conformer *conformer, struct node *node, struct str rest)
{
	struct str from_here = rest;
	struct node *found;
	struct str glob;

	if (!path_next(&rest, &glob)) {
		check_value(conformer, node);
		return;
	}
	if (!can_hold(node, glob)) {
		buf_add_cstr(verdict_begin(&conformer->verdict, node, STR_NONE),
			     "expected a mapping");
		if (!(node->flags & NODE_INVALID))
			reject(conformer, node, node);
		touch(conformer, node, NODE_DECLARED);
		return;
	}
	touch(conformer, node, NODE_ON_PATH);
	if (str_has(glob, '*')) {
		FOR_CHILDREN (child, node)
			if (pattern_matches_segment(glob, child->key))
				visit(conformer, child, rest);
	} else if ((found = node_find_unmarked(node, glob))) {
		visit(conformer, found, rest);
	} else {
		handle_missing(conformer, node, from_here);
	}
}

/* A default may make a key that a wildcard then has to cover, so those go second. */
static void visit_params(struct conformer *conformer, struct node *root, bool with_wildcards)
{
	for (size_t i = 0; i < conformer->spec.params.count; i++) {
		conformer->param = conformer->spec.params.at[i];
		conformer->rank = (uint32_t)i + 1;
		if (!conformer->param->is_env && conformer->param->has_wildcard == with_wildcards)
			visit(conformer, root, conformer->param->path);
	}
}

static void report_unknown(struct conformer *conformer, const struct node *node)
{
	struct buf *text = verdict_begin(&conformer->verdict, node, STR_NONE);
	struct nearest nearest = {
		.word = arena_copy(conformer->verdict.arena,
				   (struct str){text->ptr + 1, text->len - strlen("/: ")})};
	size_t depth = str_count(nearest.word, '/') + 1;

	for (size_t i = 0; i < conformer->spec.params.count; i++) {
		const struct param *param = conformer->spec.params.at[i];
		struct str path = param->path;

		while (str_count(path, '/') > depth)
			path = path_parent(path);
		if (!param->is_env)
			nearest_offer(&nearest, str_skip(path, 1));
	}
	buf_add_cstr(text, "unknown key");
	nearest_add_hint(&nearest, text);
	verdict_keep(&conformer->verdict, node);
}

static void find_unknown(struct conformer *conformer, const struct node *node)
{
	FOR_CHILDREN (child, node) {
		if (child->flags & NODE_ON_PATH) {
			find_unknown(conformer, child);
		} else if (!(child->flags & NODE_DECLARED)) {
			child->origin = UINT32_MAX;
			if (!conformer->options->allow_unknown)
				report_unknown(conformer, child);
		}
	}
}

static void handle_document(void *context, struct tree *tree, struct arena *arena)
{
	struct conformer *conformer = context;
	const struct spec *spec = &conformer->spec;

	conformer->verdict.tree = tree;
	conformer->verdict.arena = arena;
	visit_params(conformer, tree->root, false);
	visit_params(conformer, tree->root, true);
	if (tree->root->flags & NODE_ON_PATH || !(tree->root->flags & NODE_DECLARED))
		find_unknown(conformer, tree->root);
	for (size_t i = 0; i < spec->checks.count; i++)
		verdict_run_check(&conformer->verdict, spec, &spec->checks.at[i]);
	if (conformer->verdict.problems.count) {
		verdict_report(&conformer->verdict);
	} else if (!conformer->options->quiet) {
		conformer->sink.file = tree->file;
		conformer->sink.doc = tree->doc;
		node_sort(tree->root);
		sink_node(&conformer->sink, tree->root);
	}
}

void conform_run(const struct conform_options *options, const char *spec_name, arg_list operands)
{
	struct conformer conformer = {.options = options, .sink.handle = row_write_handler};
	struct error error = {0};

	if (options->quiet)
		diag_set_relay(NULL);
	if (!spec_read_file(&conformer.spec, spec_name, &error))
		diag_die_of(&error);
	rows_require_some(documents_read(
		operands, &(struct document_handler){handle_document, NULL, &conformer}));
	spec_free(&conformer.spec);
	free(conformer.verdict.problems.at);
	buf_free(&conformer.verdict.text);
	buf_free(&conformer.scratch);
	buf_free(&conformer.sink.path);
}
