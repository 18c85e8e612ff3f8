#include "patch/unchanged_rows.h"

#include "model/flatten.h"
#include "row/stamp.h"

/* After this many fruitless passes over a document, its rows are clearly not in order. */
enum { MOST_PASSES = 8 };

struct row_digest {
	uint64_t place, content;
	size_t length; /* of its line in a batch */
	uint32_t stamp;
	uint32_t doc; /* NO_DOC for a row that no reader writes */
};

#define NO_DOC UINT32_MAX

/* Each type of comment has a place of its own, beside that of its entry's value. */
static uint64_t place_of(uint32_t doc, uint64_t path_hash, enum type type)
{
	uint64_t kind = type_is_comment(type) ? type : 0;

	return hash_number(path_hash, doc | kind << 32) & ~(uint64_t)1;
}

static struct row_digest digest_of(const struct row *row, uint64_t path_hash, uint64_t hash)
{
	bool is_from_reader = !row->new_doc &&
			      (row->line || (!row->stamp && !type_holds_spacing(row->type))) &&
			      (type_is_data(row->type) || type_is_comment(row->type));

	return (struct row_digest){place_of(row->doc, path_hash, row->type), hash,
				   .stamp = stamp_content(row->stamp),
				   .doc = is_from_reader ? row->doc : NO_DOC};
}

void batch_add(struct batch *batch, struct path_pieces *pieces, const struct row *row)
{
	uint64_t path_hash = stamp_hash_path(row->path);
	struct row_digest digest = digest_of(row, path_hash, row_hash(path_hash, row));
	size_t start = batch->lines.len;

	stored_row_add(&batch->lines, pieces, row);
	digest.length = batch->lines.len - start;
	VEC_PUSH(batch->digests, digest);
}

void batch_free(struct batch *batch)
{
	buf_free(&batch->lines);
	free(batch->digests.at);
	*batch = (struct batch){0};
}

static void add_digest(void *context, const struct row *row)
{
	const struct hashed_row *hashed = (const struct hashed_row *)row;
	struct baseline *baseline = context;

	VEC_PUSH(baseline->digests, digest_of(row, hashed->path_hash, hashed->hash));
}

void baseline_start(struct baseline *baseline, const struct source *source)
{
	baseline->source = source;
	baseline->doc = baseline->digests.count = 0;
}

/* It only moves forward, so that each document is read once. */
static bool load_document(struct baseline *baseline, size_t doc)
{
	if (baseline->digests.count && doc <= baseline->doc)
		return doc == baseline->doc;
	if (doc >= baseline->source->docs.count)
		return false;
	baseline->doc = doc;
	baseline->next = baseline->misses = baseline->digests.count = 0;
	flatten_documents(&(struct flattening){baseline->source, STR_NONE, add_digest, baseline,
					       .comments = baseline->source->comments.count > 0},
			  doc, doc + 1);
	return true;
}

static const struct row_digest *find(struct baseline *baseline, uint64_t place)
{
	if (baseline->misses > MOST_PASSES * baseline->digests.count)
		return NULL;
	for (size_t i = baseline->next; i < baseline->digests.count; i++) {
		if (baseline->digests.at[i].place == place) {
			baseline->next = i + 1;
			return &baseline->digests.at[i];
		}
	}
	baseline->misses += baseline->digests.count - baseline->next;
	return NULL;
}

static bool is_unchanged(struct baseline *baseline, const struct row_digest *digest)
{
	const struct row_digest *own = baseline->source && load_document(baseline, digest->doc)
					       ? find(baseline, digest->place)
					       : NULL;

	return own && own->content == digest->content &&
	       (!digest->stamp || digest->stamp == own->stamp);
}

void baseline_filter(struct baseline *baseline, struct batch *batch, struct unchanged *unchanged,
		     struct buf *rest)
{
	const char *line = batch->lines.ptr;

	for (size_t i = 0; i < batch->digests.count; line += batch->digests.at[i++].length) {
		const struct row_digest *digest = &batch->digests.at[i];

		if (!is_unchanged(baseline, digest)) {
			buf_add(rest, (struct str){line, digest->length});
			continue;
		}
		VEC_PUSH(unchanged->places, digest->place | !digest->stamp);
		unchanged->has_unstamped |= !digest->stamp;
		unchanged->is_sorted = false;
	}
	batch->lines.len = batch->digests.count = 0;
}

void baseline_free(struct baseline *baseline)
{
	free(baseline->digests.at);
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

enum unchanged_kind unchanged_find(struct unchanged *unchanged, uint32_t doc, struct str path)
{
	uint64_t place = place_of(doc, stamp_hash_path(path), TYPE_STR);

	if (unchanged->places.count == 0)
		return UNCHANGED_NONE;
	if (!unchanged->is_sorted)
		qsort(unchanged->places.at, unchanged->places.count, sizeof(place), compare_places);
	unchanged->is_sorted = true;
	if (unchanged->has_unstamped && has_place(unchanged, place | 1))
		return UNCHANGED_UNSTAMPED;
	return has_place(unchanged, place) ? UNCHANGED_STAMPED : UNCHANGED_NONE;
}
