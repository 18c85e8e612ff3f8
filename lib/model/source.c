#include "model/source.h"

void source_clear(struct source *source)
{
	source->items.count = source->spans.count = source->comments.count = 0;
	source->docs.count = source->pool.len = 0;
	source->alias_rows = source->alias_bytes = 0;
	source->has_aliases = source->scattered = false;
	source->layout = NULL;
	arena_reset(&source->arena);
	buf_reserve(&source->pool, 1);
}

void source_free(struct source *source)
{
	free(source->items.at);
	free(source->spans.at);
	free(source->comments.at);
	free(source->docs.at);
	buf_free(&source->pool);
	arena_free(&source->arena);
	*source = (struct source){.wants_spans = source->wants_spans};
}
