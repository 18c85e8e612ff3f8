#include "format/format.h"

static bool parse(struct builder *builder, struct str text)
{
	(void)text;
	return BUILDER_FAIL(builder, 0, "the JSON parser is being replaced");
}

const struct format json_format = {.name = "JSON",
				   .suffixes = (const char *const[]){".json", ".jsonc", NULL},
				   .one_document = true,
				   .comments_are_foreign = true,
				   .comment_mark = "//",
				   .parse = parse};
const struct format json_lines_format = {.name = "JSON",
					 .suffixes =
						 (const char *const[]){".jsonl", ".ndjson", NULL},
					 .comments_are_foreign = true,
					 .comment_mark = "//",
					 .parse = parse};
