#include "cli/unmatched_patterns.h"

#include "cli/row_output.h"
#include "format/detect.h"
#include "model/source_to_tree.h"
#include "row/path.h"

/* A hint is not worth a second search of a large input. */
enum { MOST_FILES = 1000, MOST_DOCUMENTS = 10000, MOST_ROWS = 100000 };

enum { MOST_DIRECTORIES_NAMED = 5 };

void unmatched_start(struct unmatched_patterns *unmatched, const test_list *where,
		     bool checks_absence)
{
	*unmatched = (struct unmatched_patterns){where, checks_absence,
						 .mutex = PTHREAD_MUTEX_INITIALIZER};
	unmatched->near_tests = mem_zeroed(where->count, sizeof(struct nearest_path));
	negated_paths_add_tests(&unmatched->negated, where, checks_absence);
}

struct watched_pattern *unmatched_add(struct unmatched_patterns *unmatched,
				      const struct selector *selector)
{
	negated_paths_add(&unmatched->negated, selector, unmatched->checks_absence);
	VEC_PUSH(unmatched->patterns, (struct watched_pattern){selector});
	return &unmatched->patterns.at[unmatched->patterns.count - 1];
}

const struct selector *unmatched_first(const struct unmatched_patterns *unmatched)
{
	for (size_t i = 0; i < unmatched->patterns.count; i++)
		if (!unmatched->patterns.at[i].matches)
			return unmatched->patterns.at[i].selector;
	return NULL;
}

static bool gives_false_matches(const struct unmatched_patterns *unmatched,
				const struct negated_path *path)
{
	for (size_t i = 0; i < unmatched->patterns.count && negated_path_seems_misspelt(path);
	     i++) {
		const struct watched_pattern *pattern = &unmatched->patterns.at[i];

		if (pattern->matches && (!path->owner || path->owner == pattern->selector))
			return true;
	}
	return false;
}

bool unmatched_has_false_matches(const struct unmatched_patterns *unmatched)
{
	for (size_t i = 0; i < unmatched->negated.count; i++)
		if (gives_false_matches(unmatched, &unmatched->negated.at[i]))
			return true;
	return false;
}

static bool wants_documents(const struct unmatched_patterns *unmatched)
{
	return unmatched->documents <= MOST_DOCUMENTS &&
	       (unmatched_first(unmatched) || negated_paths_missing(&unmatched->negated));
}

static void search_document(struct unmatched_patterns *unmatched, const struct tree *tree)
{
	struct error ignored = {0};
	bool passes = match_tests(tree, unmatched->where, &ignored);

	unmatched->some_passed |= ++unmatched->documents > MOST_DOCUMENTS || passes;
	for (size_t i = 0; i < unmatched->patterns.count && passes; i++) {
		struct watched_pattern *pattern = &unmatched->patterns.at[i];

		if (!pattern->matches)
			nearest_path_offer(&pattern->near, tree, pattern->selector);
	}
	for (size_t i = 0; i < unmatched->where->count && !unmatched->some_passed; i++)
		nearest_path_offer(&unmatched->near_tests[i], tree, &unmatched->where->at[i].path);
	negated_paths_find_nearest(&unmatched->negated, tree);
	error_free(&ignored);
}

static void search_config(struct unmatched_patterns *unmatched, const struct config *config)
{
	struct arena arena = {0};

	for (uint32_t doc = config->first_doc; doc < config->end_doc && wants_documents(unmatched);
	     doc++) {
		struct tree tree = source_to_tree(config->source, config->name, doc, &arena);

		search_document(unmatched, &tree);
		arena_reset(&arena);
	}
	arena_free(&arena);
}

/* A file that was skipped unparsed may have the nearest path. Its faults do not count. */
static void search_file(struct unmatched_patterns *unmatched, const char *name)
{
	struct source source = {0};
	struct error ignored = {0};
	struct file file = {0};

	if (stat(name, &file.status) == 0 && S_ISREG(file.status.st_mode) &&
	    file_read(&file, name, &ignored) &&
	    detect_and_parse(&(struct format_hints){.given = input_format()}, &source,
			     str_from(name), buf_str(&file.text), &ignored))
		search_config(
			unmatched,
			&(struct config){str_from(name), .source = &source,
					 .end_doc = (uint32_t)source_count_documents(&source)});
	source_free(&source);
	error_free(&ignored);
	buf_free(&file.text);
}

void unmatched_offer_file(struct unmatched_patterns *unmatched, struct str name)
{
	pthread_mutex_lock(&unmatched->mutex);
	if (unmatched->files.count < MOST_FILES)
		VEC_PUSH(unmatched->files, arena_copy(&unmatched->arena, name).ptr);
	else
		unmatched->some_passed = true;
	pthread_mutex_unlock(&unmatched->mutex);
}

/* A pipe cannot be read a second time, when it has become clear that a pattern matches nowhere. */
void unmatched_offer_config(struct unmatched_patterns *unmatched, const struct config *config)
{
	if (config->is_stream) {
		pthread_mutex_lock(&unmatched->mutex);
		search_config(unmatched, config);
		pthread_mutex_unlock(&unmatched->mutex);
	} else if (config->first_doc == 0) {
		unmatched_offer_file(unmatched, config->name);
	}
}

void unmatched_offer_document(struct unmatched_patterns *unmatched, const struct tree *tree)
{
	pthread_mutex_lock(&unmatched->mutex);
	if (wants_documents(unmatched))
		search_document(unmatched, tree);
	pthread_mutex_unlock(&unmatched->mutex);
}

static void add_to_outline(struct unmatched_patterns *unmatched, struct str path)
{
	struct str segment;

	if (!unmatched->outline)
		unmatched->outline = node_new(&unmatched->arena, STR_NONE, 0);
	for (struct node *node = unmatched->outline; path_next(&path, &segment);) {
		if (node->type != TYPE_MAP)
			node_set(&unmatched->arena, node, TYPE_MAP, STR_NONE, STR_NONE);
		node = node_ensure(&unmatched->arena, node, segment);
	}
}

void unmatched_offer_path(struct unmatched_patterns *unmatched, struct str path)
{
	pthread_mutex_lock(&unmatched->mutex);
	if (unmatched->rows++ < MOST_ROWS)
		add_to_outline(unmatched, path);
	pthread_mutex_unlock(&unmatched->mutex);
}

static int compare_names(const void *left, const void *right)
{
	return strcmp(*(const char *const *)left, *(const char *const *)right);
}

static void search_offers(struct unmatched_patterns *unmatched)
{
	arg_list files = unmatched->files;

	if (unmatched->outline)
		search_document(unmatched, &(struct tree){STR_NONE, .root = unmatched->outline});
	/* The threads have listed them in any order. */
	if (files.count)
		qsort(files.at, files.count, sizeof(*files.at), compare_names);
	for (size_t i = 0; i < files.count && wants_documents(unmatched); i++)
		search_file(unmatched, files.at[i]);
}

static void describe_tests(struct buf *message, const struct unmatched_patterns *unmatched)
{
	buf_add_cstr(message, ": no document passes --where");
	for (size_t i = 0; i < unmatched->where->count; i++) {
		const struct selector_test *test = &unmatched->where->at[i];
		size_t reached = unmatched->near_tests[i].steps;

		if (!test->negated && reached < test->path.steps.count &&
		    test->path.steps.at[test->path.steps.count - 1].kind != STEP_ANY_DEPTH) {
			buf_printf(message, ", as the path '%.*s' exists nowhere",
				   STR_ARG(test->path.text));
			nearest_path_add_hint(&unmatched->near_tests[i], message);
			return;
		}
	}
}

static void describe(struct buf *message, const struct unmatched_patterns *unmatched,
		     const struct watched_pattern *pattern)
{
	buf_printf(message, "'%.*s' matches nothing", STR_ARG(pattern->selector->text));
	if (unmatched->where->count && unmatched->documents && !unmatched->some_passed)
		describe_tests(message, unmatched);
	else if (pattern->selector->steps.count == 0 ||
		 (pattern->near.path.len && pattern->near.steps == pattern->selector->steps.count))
		buf_add(message, buf_str(&pattern->condition));
	else if (str_is(pattern->selector->text, "/"))
		buf_add_cstr(message, "; write the root as .");
	else
		nearest_path_add_hint(&pattern->near, message);
}

/* Leaves the message empty. */
static void report(struct buf *message, bool writes_rows)
{
	diag_note(STR_NONE, 0, "%s", buf_cstr(message));
	diag_raise(STATUS_FINDINGS);
	if (writes_rows)
		row_write_error(STR_NONE, 0, 0, buf_str(message));
	message->len = 0;
}

void unmatched_report(struct unmatched_patterns *unmatched, bool is_optional, bool writes_rows)
{
	struct buf message = {0};

	search_offers(unmatched);
	for (size_t i = 0; i < unmatched->negated.count; i++) {
		if (!gives_false_matches(unmatched, &unmatched->negated.at[i]))
			continue;
		negated_path_describe(&message, &unmatched->negated.at[i]);
		report(&message, writes_rows);
	}
	for (size_t i = 0; i < unmatched->patterns.count && !is_optional; i++) {
		if (unmatched->patterns.at[i].matches)
			continue;
		describe(&message, unmatched, &unmatched->patterns.at[i]);
		report(&message, writes_rows);
	}
	buf_free(&message);
}

void unmatched_name_hidden(arg_list directories)
{
	struct buf list = {0};

	for (size_t i = 0; i < directories.count && i <= MOST_DIRECTORIES_NAMED; i++)
		buf_printf(&list, "%s%s", i ? ", " : "",
			   i < MOST_DIRECTORIES_NAMED ? directories.at[i] : "...");
	if (directories.count)
		diag_note(STR_NONE, 0, "not searched without --hidden: %s", buf_cstr(&list));
	buf_free(&list);
}

void unmatched_free(struct unmatched_patterns *unmatched)
{
	for (size_t i = 0; i < unmatched->patterns.count; i++) {
		buf_free(&unmatched->patterns.at[i].condition);
		buf_free(&unmatched->patterns.at[i].near.path);
	}
	for (size_t i = 0; unmatched->near_tests && i < unmatched->where->count; i++)
		buf_free(&unmatched->near_tests[i].path);
	free(unmatched->near_tests);
	free(unmatched->patterns.at);
	free(unmatched->files.at);
	negated_paths_free(&unmatched->negated);
	arena_free(&unmatched->arena);
}
