/* A fuzz target is a function of some text that aborts when a property fails. */
#ifndef CONFTSV_TESTS_FUZZ_H
#define CONFTSV_TESTS_FUZZ_H

#include <stdio.h>
#include <stdlib.h>

#include "base/str.h"

#define REQUIRE(condition) \
	((condition) ? (void)0 \
		     : (fprintf(stderr, "%s:%d: failed: %s\n", __FILE__, __LINE__, #condition), \
			abort()))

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
