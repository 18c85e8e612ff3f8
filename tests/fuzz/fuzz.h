/* A fuzz target is a function of some text that aborts when a property fails. */
#ifndef CONFTSV_TESTS_FUZZ_H
#define CONFTSV_TESTS_FUZZ_H

#include <stdio.h>
#include <stdlib.h>

#include "edit/splice.h"
#include "patch/apply_rows.h"

#define REQUIRE(condition) \
	((condition) ? (void)0 \
		     : (fprintf(stderr, "%s:%d: failed: %s\n", __FILE__, __LINE__, #condition), \
			abort()))

/* Does what tsvpatch does with the rows, in memory. The source has spans. */
static inline bool patch_source(struct str name, const struct source *source, struct str rows,
				struct spliced_text *result, struct error *error)
{
	struct arena arena = {0};
	struct draft draft = {&(struct draft_options){0},
			      name,
			      format_of_name(name),
			      source,
			      .arena = &arena,
			      .error = error};
	bool ok = apply_rows(&draft, rows, &(struct unchanged){0}, &(struct row_counts){0}) &&
		  splice_draft(&draft, source->text, result);

	draft_free(&draft);
	arena_free(&arena);
	return ok;
}

void fuzz_rows(struct str input);
void fuzz_json(struct str input);
void fuzz_panel(struct str input);
void fuzz_paths(struct str input);
void fuzz_query(struct str input);
void fuzz_expr(struct str input);
void fuzz_regex(struct str input);
void fuzz_rst(struct str input);
void fuzz_schema(struct str input);
void fuzz_spec(struct str input);
void fuzz_splice(struct str input);
void fuzz_toml(struct str input);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

#endif
