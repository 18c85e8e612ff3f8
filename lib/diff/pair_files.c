#include "diff/pair_files.h"

#include "base/filename.h"

/* Of the old files that end alike, only so many vote. Longer endings tell the others apart. */
enum { MOST_NAMESAKES = 8 };

/* The end of a name, from after one of its slashes or from its start. */
struct ending {
	struct str text;
	size_t count;
	struct str roots[MOST_NAMESAKES]; /* what stands before it in the old names */
};

struct ballot {
	struct str key;
	struct str old_root, new_root;
	size_t votes;
	size_t directories; /* that those names have below the roots */
};

struct election {
	struct arena arena;
	struct table endings, ballots;
	struct buf key;
	VEC(const struct ballot *) cast;
};

typedef void root_visitor(struct election *election, struct str root, struct str ending);

static void visit_roots(struct election *election, const struct file_set *set, root_visitor *visit)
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

static void enter_old(struct election *election, struct str root, struct str text)
{
	struct ending *ending =
		table_intern(&election->endings, &election->arena, text, sizeof(*ending));

	if (ending->count < MOST_NAMESAKES)
		ending->roots[ending->count++] = root;
}

static void vote(struct election *election, struct str old_root, struct str new_root,
		 struct str ending)
{
	struct ballot *ballot;

	buf_set(&election->key, old_root);
	buf_add_char(&election->key, '\0');
	buf_add(&election->key, new_root);
	ballot = table_intern(&election->ballots, &election->arena, buf_str(&election->key),
			      sizeof(*ballot));
	ballot->old_root = old_root;
	ballot->new_root = new_root;
	ballot->directories += str_count(ending, '/');
	if (ballot->votes++ == 0)
		VEC_PUSH(election->cast, ballot);
}

static void enter_new(struct election *election, struct str root, struct str text)
{
	const struct ending *ending = table_find(&election->endings, text);

	for (size_t i = 0; ending && i < ending->count; i++)
		vote(election, ending->roots[i], root, text);
}

static int compare_counts(size_t a, size_t b)
{
	return (a > b) - (a < b);
}

/* With equal votes, one and the same root wins, and then those below which more agrees. */
static int compare_ballots(const struct ballot *a, const struct ballot *b)
{
	int order = compare_counts(a->votes, b->votes);

	if (order == 0)
		order = str_equal(a->old_root, a->new_root) - str_equal(b->old_root, b->new_root);
	return order ? order : compare_counts(a->directories, b->directories);
}

/* NULL after a tie, since a guess could aim the rows at the wrong file. */
static const struct ballot *find_winner(const struct election *election)
{
	const struct ballot *best = NULL;
	bool is_tied = false;

	for (size_t i = 0; i < election->cast.count; i++) {
		int order = best ? compare_ballots(election->cast.at[i], best) : 1;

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
	struct election election = {0};
	const struct ballot *winner;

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
