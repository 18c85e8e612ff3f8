#include "diff/roots.h"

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
};

struct election {
	struct arena arena;
	struct table endings, ballots;
	struct buf key;
	const struct ballot *winner;
};

typedef void root_visitor(struct election *election, struct str root, struct str ending);

static void visit_roots(struct election *election, const struct file_set *set, root_visitor *visit)
{
	for (size_t i = 0; i < set->forest.files.count; i++) {
		struct str name = set->forest.files.at[i]->name;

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

/* Of two with equal votes, the shorter roots leave more of the names to agree. */
static bool beats(const struct ballot *ballot, const struct ballot *other)
{
	if (!other || ballot->votes != other->votes)
		return !other || ballot->votes > other->votes;
	return ballot->key.len < other->key.len;
}

static void vote(struct election *election, struct str old_root, struct str new_root)
{
	struct ballot *ballot;

	buf_set(&election->key, old_root);
	buf_add_char(&election->key, '\0');
	buf_add(&election->key, new_root);
	ballot = table_intern(&election->ballots, &election->arena, buf_str(&election->key),
			      sizeof(*ballot));
	ballot->old_root = old_root;
	ballot->new_root = new_root;
	ballot->votes++;
	if (beats(ballot, election->winner))
		election->winner = ballot;
}

static void enter_new(struct election *election, struct str root, struct str text)
{
	const struct ending *ending = table_find(&election->endings, text);

	for (size_t i = 0; ending && i < ending->count; i++)
		vote(election, ending->roots[i], root);
}

static struct str common_directory(const struct forest *forest)
{
	struct str directory =
		forest->files.count ? filename_directory(forest->files.at[0]->name) : STR_NONE;

	for (size_t i = 1; i < forest->files.count; i++)
		while (!str_starts(forest->files.at[i]->name, directory))
			directory =
				filename_directory((struct str){directory.ptr, directory.len - 1});
	return directory;
}

void roots_choose(struct file_set *old, struct file_set *new)
{
	struct election election = {0};

	if (old->is_directory && new->is_directory)
		return;
	visit_roots(&election, old, enter_old);
	visit_roots(&election, new, enter_new);
	if (!old->is_directory)
		old->root = election.winner ? election.winner->old_root
					    : common_directory(&old->forest);
	if (!new->is_directory)
		new->root = election.winner ? election.winner->new_root
					    : common_directory(&new->forest);
	buf_free(&election.key);
	arena_free(&election.arena);
}

bool roots_translate(struct buf *name, const struct file_set *own, const struct file_set *other,
		     const struct forest_file *file)
{
	if (!str_starts(file->name, own->root))
		return false;
	buf_set(name, other->root);
	buf_add(name, str_skip(file->name, own->root.len));
	return true;
}

static const struct forest_file *find_below_root(const struct file_set *own,
						 const struct file_set *other,
						 const struct forest_file *file)
{
	const struct forest_file *partner = NULL;
	struct buf name = {0};

	if (roots_translate(&name, own, other, file))
		partner = table_find(&other->forest.by_name, buf_str(&name));
	buf_free(&name);
	return partner;
}

/* Rows may also hold files outside the roots. Those pair if they have the very same name. */
const struct forest_file *roots_find_partner(const struct file_set *own,
					     const struct file_set *other,
					     const struct forest_file *file)
{
	const struct forest_file *partner = find_below_root(own, other, file);

	if (partner || (own->is_directory && other->is_directory))
		return partner;
	partner = table_find(&other->forest.by_name, file->name);
	return partner && !find_below_root(other, own, partner) ? partner : NULL;
}
