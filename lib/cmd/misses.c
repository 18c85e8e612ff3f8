#include "cmd/misses.h"

#include "base/file.h"
#include "cli/row_output.h"
#include "format/format.h"
#include "model/source_to_tree.h"

/* A hint is not worth a second search of a long stream. */
enum { MOST_DOCUMENTS = 10000 };

void misses_init(struct misses *misses, const struct edit_script *script)
{
	*misses = (struct misses){script,
				  mem_zeroed(script->commands.count, sizeof(*misses->matches)),
				  mem_zeroed(script->commands.count, sizeof(*misses->near))};
}

const struct edit_command *misses_first(const struct misses *misses)
{
	for (size_t i = 0; i < misses->script->commands.count; i++)
		if (!misses->matches[i])
			return &misses->script->commands.at[i];
	return NULL;
}

void misses_offer_document(struct misses *misses, const struct tree *tree)
{
	const struct edit_script *script = misses->script;
	struct error ignored = {0};

	if (misses->documents++ >= MOST_DOCUMENTS) {
		misses->some_passed = true;
	} else if (match_tests(tree, &script->where, &ignored)) {
		misses->some_passed = true;
		for (size_t i = 0; i < script->commands.count; i++)
			if (!misses->matches[i])
				nearest_path_offer(&misses->near[i], tree,
						   &script->commands.at[i].selector,
						   script->commands.at[i].selector.steps.count);
	}
	error_free(&ignored);
}

/* A file that was skipped unparsed may be the one with the nearest path. Its faults do not count.
 */
void misses_offer_file(struct misses *misses, const char *name)
{
	struct source source = {0};
	struct error ignored = {0};
	struct arena arena = {0};
	struct file file = {0};
	bool ok = stat(name, &file.status) == 0 && S_ISREG(file.status.st_mode) &&
		  file_read(&file, name, &ignored) &&
		  format_read(NULL, &source, str_from(name), buf_str(&file.text), &ignored);

	for (uint32_t doc = 0;
	     ok && doc < source_count_documents(&source) && misses->documents <= MOST_DOCUMENTS;
	     doc++) {
		struct tree tree = source_to_tree(&source, str_from(name), doc, &arena);

		misses_offer_document(misses, &tree);
		arena_reset(&arena);
	}
	source_free(&source);
	error_free(&ignored);
	arena_free(&arena);
	buf_free(&file.text);
}

void misses_report(const struct misses *misses, bool writes_rows)
{
	const struct edit_script *script = misses->script;
	struct buf message = {0};

	for (size_t i = 0; i < script->commands.count; i++) {
		struct str near = buf_str(&misses->near[i].path);

		if (misses->matches[i])
			continue;
		message.len = 0;
		buf_printf(&message, "'%.*s' matches nothing",
			   STR_ARG(script->commands.at[i].selector.text));
		if (script->where.count && misses->documents && !misses->some_passed)
			buf_add_cstr(&message, ": no document passes --where");
		else if (near.len && script->commands.at[i].verb == VERB_SUB &&
			 misses->near[i].steps == script->commands.at[i].selector.steps.count)
			buf_printf(&message, " in which '%.*s' is found",
				   STR_ARG(script->commands.at[i].text));
		else if (near.len &&
			 misses->near[i].steps == script->commands.at[i].selector.steps.count)
			buf_printf(&message, " that %.*s can work on",
				   STR_ARG(script->commands.at[i].name));
		else if (near.len)
			buf_printf(&message, "; the nearest is '%.*s'", STR_ARG(near));
		diag_note(STR_NONE, 0, "%s", buf_cstr(&message));
		diag_raise(STATUS_FINDINGS);
		if (writes_rows)
			row_write_error(STR_NONE, 0, 0, buf_str(&message));
	}
	buf_free(&message);
}

void misses_free(struct misses *misses)
{
	for (size_t i = 0; i < misses->script->commands.count; i++)
		buf_free(&misses->near[i].path);
	free(misses->near);
	free(misses->matches);
}
