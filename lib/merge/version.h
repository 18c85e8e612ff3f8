/*
 * One version of the file that is merged, and what a merge asks about its values. It asks the
 * source and not a tree, so that the parts which nobody has changed cost next to nothing.
 */
#ifndef CONFTSV_MERGE_VERSION_H
#define CONFTSV_MERGE_VERSION_H

#include "format/format.h"
#include "model/expand_aliases.h"

/* The first three are in the order of git merge-file's operands. */
enum side { OURS, BASE, THEIRS, RESULT, SIDE_COUNT };

static inline enum side side_opposite(enum side side)
{
	return side == OURS ? THEIRS : OURS;
}

/* As an item: the file itself, whose children are its documents. */
#define STREAM_ITEM (NO_ITEM - 1)

struct file_version {
	const struct format *format; /* NULL if the text does not parse */
	struct source source;        /* with spans */
};

struct text_range {
	size_t start, end;
};

typedef VEC(struct child) child_list;

/* Adds the children of a collection or of an alias to one. Each has its `position`. */
void version_list_children(const struct file_version *version, uint32_t value,
			   child_list *children);

/* The item, or the one that an alias stands for. */
static inline const struct item *version_item(const struct file_version *version, uint32_t value)
{
	return &version->source.items.at[source_resolve(&version->source, value)];
}

static inline struct str version_slice(const struct file_version *version, struct text_range range)
{
	return str_slice(version->source.text, range.start, range.end);
}

/* Whether the value ends with its last line: a collection without brackets, or a block scalar. */
bool version_is_block(const struct file_version *version, uint32_t value);

/*
 * The text of an entry's value. In YAML it starts right after the key, or at the dash. It includes
 * a comment on its last line only if the value is a block.
 */
struct text_range version_range(const struct file_version *version, const struct child *child);

/* The columns before an entry, which the later lines of its value are indented from. */
struct str version_margin(const struct file_version *version, uint32_t value, struct arena *arena);

/* The blanks before the first key that starts its line and is indented, or none. */
struct str version_indentation(const struct file_version *version);

/* Adds text from an entry with the first margin, for one with the second. */
void version_add_fitted(struct buf *out, struct str text, struct str old_margin,
			struct str new_margin, struct str newline);

/* Whether an entry's value ends on a later line than the entry starts on, or is a block. */
bool version_has_lines(const struct file_version *version, uint32_t value);

/* The comment that follows a value other than a block, on its line. */
const struct comment *version_end_comment(const struct file_version *version, uint32_t value);

/* Past the value and its comma. */
size_t version_after_value(const struct file_version *version, uint32_t value);

/* An entry of some version. */
struct value_at {
	const struct file_version *version;
	const struct child *child;
};

bool version_same_text(struct value_at a, struct value_at b);

/* The same text and the same data, which behind an alias need not go together. */
bool version_identical(struct value_at a, struct value_at b);

/* The same data, with the keys in any order. */
bool version_same_data(struct value_at a, struct value_at b);

#endif
