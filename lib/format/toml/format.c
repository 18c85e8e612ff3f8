#include "format/format.h"

static bool parse(struct builder *builder, struct str text)
{
	(void)text;
	return BUILDER_FAIL(builder, 0, "the TOML parser is being replaced");
}

const struct format toml_format = {.name = "TOML",
				   .suffixes = (const char *const[]){".toml", NULL},
				   .one_document = true,
				   .scatters = true,
				   .comment_mark = "#",
				   .parse = parse};
