#include "metrics/sibling_cache.h"

#include "row/path.h"

/* When the newer generation has this size, the older one is dropped. */
enum { GENERATION_BYTES = 2 << 20 };

struct recent_metric {
	struct str key; /* document, file and path */
	struct siblings siblings;
};

static struct recent_metric *add_metric(struct sibling_cache *recent, size_t body_bytes)
{
	struct cache_generation *newer = &recent->newer;

	if (newer->bytes > GENERATION_BYTES) {
		arena_free(&recent->older.arena);
		recent->older = *newer;
		*newer = (struct cache_generation){0};
	}
	/* The table, as it grows, takes up to twice as much as its entries. */
	newer->bytes += sizeof(struct recent_metric) * 3 + recent->key.len + body_bytes;
	return table_intern(&newer->metrics, &newer->arena, buf_str(&recent->key),
			    sizeof(struct recent_metric));
}

struct siblings *sibling_cache_get(struct sibling_cache *recent, const struct row *row)
{
	const uint32_t document[] = {row->doc, row->new_doc};
	struct cache_generation *home = &recent->older;
	struct recent_metric *metric;

	buf_set(&recent->key, (struct str){(const char *)document, sizeof(document)});
	buf_add(&recent->key, row->file);
	buf_add_char(&recent->key, '\0');
	buf_add(&recent->key, path_parent(row->path));
	metric = table_find(&home->metrics, buf_str(&recent->key));
	if (!metric) {
		home = &recent->newer;
		metric = table_find(&home->metrics, buf_str(&recent->key));
	}
	if (!metric)
		metric = add_metric(recent, row->value.len);
	metric->siblings.arena = &home->arena;
	return &metric->siblings;
}

void sibling_cache_free(struct sibling_cache *recent)
{
	arena_free(&recent->newer.arena);
	arena_free(&recent->older.arena);
	buf_free(&recent->key);
}
