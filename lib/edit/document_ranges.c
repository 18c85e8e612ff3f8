#include "edit/document_ranges.h"

#include "edit/reorder.h"
#include "format/lines.h"

enum { LONG_RANGE_BYTES = 1 << 20 };

static struct position position_of(const struct node *root)
{
	return draft_node_of(root)->extra->position;
}

static int compare_roots(const void *left, const void *right)
{
	return position_compare(position_of(*(struct node *const *)left),
				position_of(*(struct node *const *)right));
}

/* Documents after the last are numbered on, and a gap most likely means a wrong number. */
static bool check_numbers(const struct draft *draft)
{
	size_t next = draft_count_documents(draft);

	for (size_t i = 0; i < draft->new_roots.count; i++) {
		struct position position = position_of(draft->new_roots.at[i]);

		if (position.rank == 0 && position.index != next++)
			return FAIL(draft->error, draft->name, 0,
				    "the file has no document %zu, and rows add a later one",
				    next - 1);
	}
	return true;
}

static bool is_restructured(const struct draft *draft)
{
	for (size_t doc = 0; draft->roots && doc < draft_count_documents(draft); doc++)
		if (intent_has(draft->roots[doc], INTENT_REMOVED | INTENT_MOVED))
			return true;
	return draft->new_roots.count > 0;
}

/* Widens the last range to the documents from `first` up to `last`, or begins another. */
static void cover(struct draft *draft, size_t first, size_t last, bool may_split)
{
	struct document_range *latest;

	if (draft->ranges.count == 0 ||
	    (may_split && first >= draft->ranges.at[draft->ranges.count - 1].last)) {
		VEC_PUSH(draft->ranges, (struct document_range){first, last});
		return;
	}
	latest = &draft->ranges.at[draft->ranges.count - 1];
	latest->first = first < latest->first ? first : latest->first;
	latest->last = last > latest->last ? last : latest->last;
}

static void cover_around(struct draft *draft, size_t doc, size_t count, bool may_split)
{
	doc = doc < count ? doc : count;
	cover(draft, doc - (doc > 0), doc + 2 < count ? doc + 2 : count, may_split);
}

bool document_starts_afresh(const struct format *format, struct str text, size_t at)
{
	if (at == 0 || text.ptr[at - 1] != '\n')
		return false;
	text.len = line_next(text, at);
	return !format->separator || (at < text.len && format->find_document(text, at - 1) == at);
}

/* A comment that is set may be one that stands between the two documents. */
static bool should_cut_before(const struct draft *draft, size_t doc)
{
	const struct source_doc *docs = draft->source->docs.at;
	const struct document_range *latest;

	if (draft->ranges.count == 0 || !draft->format->find_document)
		return false;
	latest = &draft->ranges.at[draft->ranges.count - 1];
	return doc > latest->first &&
	       docs[doc].start - docs[latest->first].start > LONG_RANGE_BYTES &&
	       !intent_has(draft->roots[doc - 1], DRAFT_COMMENTED) &&
	       !intent_has(draft->roots[doc], DRAFT_COMMENTED) &&
	       document_starts_afresh(draft->format, draft->source->text, docs[doc].start);
}

static void cut_before(struct draft *draft, size_t doc)
{
	struct document_range *latest = &draft->ranges.at[draft->ranges.count - 1];
	struct document_range next = {doc, latest->last, .starts_at_cut = true};

	latest->last = doc;
	latest->ends_at_cut = true;
	VEC_PUSH(draft->ranges, next);
}

static void find_ranges(struct draft *draft)
{
	size_t count = draft_count_documents(draft);
	bool may_split = !is_restructured(draft) && !draft->pins_comments;

	/* The comments between two documents may pass from one to the other. */
	if (draft->pins_comments)
		cover(draft, 0, count, false);
	for (size_t doc = 0; draft->roots && doc < count; doc++) {
		if (!draft->roots[doc] ||
		    (may_split && !intent_has(draft->roots[doc], INTENT_DIRTY | DRAFT_COMMENTED)))
			continue;
		cover_around(draft, doc, count, may_split);
		if (may_split && should_cut_before(draft, doc))
			cut_before(draft, doc);
	}
	for (size_t i = 0; i < draft->new_roots.count; i++)
		cover_around(draft, position_of(draft->new_roots.at[i]).index, count, false);
	/* A document may be moved to the end. */
	if (!may_split && draft->has_moves)
		cover_around(draft, count, count, false);
}

/* Only a range that is the file's only one can have new documents. */
static bool fill(struct draft *draft, struct document_range *range)
{
	const struct source *source = draft->source;

	range->start = range->first ? source->docs.at[range->first].start : 0;
	range->end = range->last < source->docs.count ? source->docs.at[range->last].start
						      : source->text.len;
	for (size_t doc = range->first; doc < range->last; doc++)
		VEC_PUSH(range->roots, draft_root(draft, doc));
	for (size_t i = 0; i < draft->new_roots.count; i++)
		VEC_PUSH(range->roots, draft->new_roots.at[i]);
	if (draft->new_roots.count)
		qsort(range->roots.at, range->roots.count, sizeof(struct node *), compare_roots);
	return reorder_siblings(draft, &range->roots);
}

static bool check_count(const struct draft *draft, const struct document_range *range)
{
	size_t old = draft_count_documents(draft);
	size_t new = old - (range->last - range->first) + range->roots.count;

	if (new == 0 && old && !draft->format->separator)
		return FAIL(draft->error, draft->name, 0,
			    "a %s file cannot be left without a document", draft->format->name);
	return new <= 1 || old > 1 || !draft->format->one_document ||
	       FAIL(draft->error, draft->name, 0, "a %s file holds one document",
		    draft->format->name);
}

bool document_ranges_find(struct draft *draft)
{
	if (draft->new_roots.count)
		qsort(draft->new_roots.at, draft->new_roots.count, sizeof(struct node *),
		      compare_roots);
	if (!check_numbers(draft))
		return false;
	find_ranges(draft);
	for (size_t i = 0; i < draft->ranges.count; i++)
		if (!fill(draft, &draft->ranges.at[i]) || !check_count(draft, &draft->ranges.at[i]))
			return false;
	return true;
}
