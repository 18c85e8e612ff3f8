#include "diff/pair_files.h"

#include "base/filename.h"

/*
 * Each old and new file whose names have the same ending vote for the roots that stand before it:
 * v1/a/x.yaml and v2/a/x.yaml vote for v1/ and v2/. This many old files at most vote through one
 * ending, which keeps the time linear; the others still have their longer endings.
 */
enum { MOST_NAMESAKES = 8 };

/* The end of a name, from after one of its slashes or from its start. */
struct ending {
	struct str text;
	size_t count;
	struct str roots[MOST_NAMESAKES]; /* what stands before it in the old names */
};

struct root_candidate {
	struct str key;
	struct str old_root, new_root;
	size_t votes;
	size_t directories; /* that those names have below the roots */
};

struct root_vote {
	struct arena arena;
	struct table endings, candidates;
	struct buf key;
	VEC(const struct root_candidate *) cast;
};

typedef void root_visitor(struct root_vote *election, struct str root, struct str ending);

static void visit_roots(struct root_vote *election, const struct file_set *set, root_visitor *visit)
{
	for (size_t i = 0; i < set->documents.files.count; i++) {
		struct str name = set->documents.files.at[i]->name;

		for (size_t length = 0; length < name.len; length++) {
			struct str root = {name.ptr, length};

			if (set->is_directory ? str_equal(root, set->root)
					      : length == 0 || name.ptr[length - 1] == '/')
				visit(election, root, str_skip(name, length));
		}
	}
}

static void enter_old(struct root_vote *election, struct str root, struct str text)
{
	struct ending *ending =
		table_intern(&election->endings, &election->arena, text, sizeof(*ending));

	if (ending->count < MOST_NAMESAKES)
		ending->roots[ending->count++] = root;
}

static void vote(struct root_vote *election, struct str old_root, struct str new_root,
		 struct str ending)
{
	struct root_candidate *candidate;

	buf_set(&election->key, old_root);
	buf_add_char(&election->key, '\0');
	buf_add(&election->key, new_root);
	candidate = table_intern(&election->candidates, &election->arena, buf_str(&election->key),
				 sizeof(*candidate));
	candidate->old_root = old_root;
	candidate->new_root = new_root;
	candidate->directories += str_count(ending, '/');
	if (candidate->votes++ == 0)
		VEC_PUSH(election->cast, candidate);
}

static void enter_new(struct root_vote *election, struct str root, struct str text)
{
	const struct ending *ending = table_find(&election->endings, text);

	for (size_t i = 0; ending && i < ending->count; i++)
		vote(election, ending->roots[i], root, text);
}

static int compare_counts(size_t a, size_t b)
{
	return (a > b) - (a < b);
}

/* Ties go to a root that is the same on both sides, and then to the longer endings. */
static int compare_candidates(const struct root_candidate *a, const struct root_candidate *b)
{
	int order = compare_counts(a->votes, b->votes);

	if (order == 0)
		order = str_equal(a->old_root, a->new_root) - str_equal(b->old_root, b->new_root);
	return order ? order : compare_counts(a->directories, b->directories);
}

/* NULL after a tie, since a guess could aim the rows at the wrong file. */
static const struct root_candidate *find_winner(const struct root_vote *election)
{
	const struct root_candidate *best = NULL;
	bool is_tied = false;

	for (size_t i = 0; i < election->cast.count; i++) {
		int order = best ? compare_candidates(election->cast.at[i], best) : 1;

		best = order > 0 ? election->cast.at[i] : best;
		is_tied = order == 0 || (is_tied && order < 0);
	}
	return is_tied ? NULL : best;
}

static struct str common_directory(const struct document_set *documents)
{
	struct str directory = documents->files.count
				       ? filename_directory(documents->files.at[0]->name)
				       : STR_NONE;

	for (size_t i = 1; i < documents->files.count; i++)
		while (!str_starts(documents->files.at[i]->name, directory))
			directory =
				filename_directory((struct str){directory.ptr, directory.len - 1});
	return directory;
}

void pair_files_choose_roots(struct file_set *old, struct file_set *new)
{
	struct root_vote election = {0};
	const struct root_candidate *winner;

	if (old->is_directory && new->is_directory)
		return;
	visit_roots(&election, old, enter_old);
	visit_roots(&election, new, enter_new);
	winner = find_winner(&election);
	if (!old->is_directory)
		old->root = winner ? winner->old_root : common_directory(&old->documents);
	if (!new->is_directory)
		new->root = winner ? winner->new_root : common_directory(&new->documents);
	free(election.cast.at);
	buf_free(&election.key);
	arena_free(&election.arena);
}

bool pair_files_other_name(struct buf *name, const struct file_set *own,
			   const struct file_set *other, const struct document_file *file)
{
	if (!str_starts(file->name, own->root))
		return false;
	buf_set(name, other->root);
	buf_add(name, str_skip(file->name, own->root.len));
	return true;
}

static const struct document_file *find_below_root(const struct file_set *own,
						   const struct file_set *other,
						   const struct document_file *file)
{
	const struct document_file *partner = NULL;
	struct buf name = {0};

	if (pair_files_other_name(&name, own, other, file))
		partner = table_find(&other->documents.by_name, buf_str(&name));
	buf_free(&name);
	return partner;
}

/* Rows may also hold files outside the roots. Those pair if they have the very same name. */
const struct document_file *pair_files_find_partner(const struct file_set *own,
						    const struct file_set *other,
						    const struct document_file *file)
{
	const struct document_file *partner = find_below_root(own, other, file);

	if (partner || (own->is_directory && other->is_directory))
		return partner;
	partner = table_find(&other->documents.by_name, file->name);
	return partner && !find_below_root(other, own, partner) ? partner : NULL;
}
