#include "patch/unchanged_rows.h"

#include "model/flatten.h"
#include "row/stamp.h"

/* After this many fruitless passes over a document, its rows are clearly not in order. */
enum { MOST_PASSES = 8 };

struct row_print {
	uint64_t place, content;
	size_t length; /* of its line in a batch */
	uint32_t stamp;
	uint32_t doc; /* NO_DOC for a row that no reader writes */
};

#define NO_DOC UINT32_MAX

/* A comment has a place of its own, beside that of its entry's value. */
static uint64_t place_of(uint32_t doc, uint64_t path_hash, bool is_comment)
{
	return hash_number(path_hash, (uint64_t)doc * 2 + is_comment) & ~(uint64_t)1;
}

static struct row_print print_of(const struct row *row, uint64_t path_hash, uint64_t hash)
{
	bool is_readers = !row->new_doc && (type_is_data(row->type) || row->type == TYPE_COMMENT);

	return (struct row_print){place_of(row->doc, path_hash, row->type == TYPE_COMMENT), hash,
				  .stamp = stamp_content(row->stamp), .doc = is_readers ? row->doc : NO_DOC};
}

void batch_add(struct batch *batch, const struct row *row)
{
	uint64_t path_hash = stamp_hash_path(row->path);
	struct row_print print = print_of(row, path_hash, stamp_hash_row(path_hash, row));
	size_t start = batch->lines.len;

	row_add(&batch->lines, row);
	print.length = batch->lines.len - start;
	VEC_PUSH(batch->prints, print);
}

void batch_free(struct batch *batch)
{
	buf_free(&batch->lines);
	free(batch->prints.at);
	*batch = (struct batch){0};
}

static void add_print(void *context, const struct row *row)
{
	const struct hashed_row *hashed = (const struct hashed_row *)row;
	struct sieve *sieve = context;

	VEC_PUSH(sieve->prints, print_of(row, hashed->path_hash, hashed->hash));
}

void sieve_start(struct sieve *sieve, const struct source *source)
{
	sieve->source = source;
	sieve->doc = sieve->prints.count = 0;
}

/* It only moves forward, so that each document is read once. */
static bool turn_to(struct sieve *sieve, size_t doc)
{
	if (sieve->prints.count && doc <= sieve->doc)
		return doc == sieve->doc;
	if (doc >= sieve->source->docs.count)
		return false;
	sieve->doc = doc;
	sieve->next = sieve->misses = sieve->prints.count = 0;
	flatten_documents(&(struct flattening){sieve->source, STR_NONE, add_print, sieve,
					       .comments = sieve->source->comments.count > 0},
			  doc, doc + 1);
	return true;
}

static const struct row_print *find(struct sieve *sieve, uint64_t place)
{
	if (sieve->misses > MOST_PASSES * sieve->prints.count)
		return NULL;
	for (size_t i = sieve->next; i < sieve->prints.count; i++) {
		if (sieve->prints.at[i].place == place) {
			sieve->next = i + 1;
			return &sieve->prints.at[i];
		}
	}
	sieve->misses += sieve->prints.count - sieve->next;
	return NULL;
}

static bool is_unchanged(struct sieve *sieve, const struct row_print *print)
{
	const struct row_print *own =
		sieve->source && turn_to(sieve, print->doc) ? find(sieve, print->place) : NULL;

	return own && own->content == print->content &&
	       (!print->stamp || print->stamp == own->stamp);
}

void sieve_sift(struct sieve *sieve, struct batch *batch, struct unchanged *unchanged,
		struct buf *rest)
{
	const char *line = batch->lines.ptr;

	for (size_t i = 0; i < batch->prints.count; line += batch->prints.at[i++].length) {
		const struct row_print *print = &batch->prints.at[i];

		if (!is_unchanged(sieve, print)) {
			buf_add(rest, (struct str){line, print->length});
			continue;
		}
		VEC_PUSH(unchanged->places, print->place | !print->stamp);
		unchanged->has_unstamped |= !print->stamp;
		unchanged->is_sorted = false;
	}
	batch->lines.len = batch->prints.count = 0;
}

void sieve_free(struct sieve *sieve)
{
	free(sieve->prints.at);
}

static int compare_places(const void *left, const void *right)
{
	uint64_t a = *(const uint64_t *)left;
	uint64_t b = *(const uint64_t *)right;

	return (a > b) - (a < b);
}

static bool has_place(const struct unchanged *unchanged, uint64_t place)
{
	return bsearch(&place, unchanged->places.at, unchanged->places.count, sizeof(place),
		       compare_places) != NULL;
}

enum mention unchanged_find(struct unchanged *unchanged, uint32_t doc, struct str path)
{
	uint64_t place = place_of(doc, stamp_hash_path(path), false);

	if (unchanged->places.count == 0)
		return MENTION_NONE;
	if (!unchanged->is_sorted)
		qsort(unchanged->places.at, unchanged->places.count, sizeof(place), compare_places);
	unchanged->is_sorted = true;
	if (unchanged->has_unstamped && has_place(unchanged, place | 1))
		return MENTION_UNSTAMPED;
	return has_place(unchanged, place) ? MENTION_STAMPED : MENTION_NONE;
}
