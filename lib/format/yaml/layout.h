/* Where things stand in a YAML file, beyond the spans, and how it is indented and quoted. */
#ifndef CONFTSV_FORMAT_YAML_LAYOUT_H
#define CONFTSV_FORMAT_YAML_LAYOUT_H

#include "format/lines.h"
#include "format/yaml/emit.h"

struct layout {
	struct str text;
	const struct source *source;
	struct emit_options options;
	bool saw_sequence_step;
};

/* A value with what leads up to it: one entry of a collection, or a root. */
struct entry {
	uint32_t key; /* NO_ITEM outside a mapping */
	uint32_t item;
	size_t start;      /* of its dash, its ? or its key; else of the value */
	size_t after_lead; /* past the dash or the colon; past a key that has none */
	size_t indent;     /* the column of a block collection's entries */
	enum lead lead;
	bool in_flow;
	bool lacks_colon; /* as in {a, b} */
};

struct properties {
	struct str anchor, tag; /* as written */
	size_t end;
};

struct block_header {
	size_t end;    /* past the indicators */
	size_t indent; /* of the content; 0 if there is none */
	bool keeps, strips, has_digit;
};

/* With the options that make new text look like the document at `root`. */
struct layout layout_of(const struct source *source, uint32_t root);

static inline struct span layout_span(const struct layout *layout, uint32_t item)
{
	return layout->source->spans.at[item];
}

static inline const struct item *layout_item(const struct layout *layout, uint32_t item)
{
	return &layout->source->items.at[item];
}

static inline bool item_is_block_scalar(const struct item *item)
{
	return item->style == STYLE_LITERAL || item->style == STYLE_FOLDED;
}

static inline bool item_is_block_collection(const struct item *item)
{
	return item_is_collection(item) && !(item->flags & ITEM_FLOW);
}

/* A mapping without braces in a flow sequence: [a: 1]. */
bool layout_is_bare_pair(const struct layout *layout, uint32_t item);

struct entry layout_root_entry(const struct layout *layout, uint32_t root);

/* Moves to the collection's next entry. Start with the item NO_ITEM. */
bool layout_next_entry(const struct layout *layout, uint32_t collection, struct entry *entry);

/* Sets after_lead and lacks_colon from the key's end. */
void layout_find_colon(const struct layout *layout, struct entry *entry);

/* The entry that has this value. */
struct entry layout_entry(const struct layout *layout, uint32_t collection, uint32_t value);

/* Moves to another entry of the same collection, which starts at `start`. */
void layout_move_entry(const struct layout *layout, struct entry *entry, uint32_t value,
		       size_t start);

struct properties layout_properties(const struct layout *layout, uint32_t item);
struct block_header layout_block_header(const struct layout *layout, const struct entry *entry);

/* If a sibling's key is quoted although it need not be, new keys get the same quotes. */
void layout_learn_quoting(const struct layout *layout, const struct entry *sibling,
			  struct emit_options *options);

/* Fits the options to new lines that go in at `at`, a line's start, with entries at `indent`. */
void layout_fit_options(const struct layout *layout, size_t at, size_t indent,
			struct emit_options *options);

/* Takes over the indentation that an entry shows. Says whether it showed a sequence's. */
bool layout_learn(const struct layout *layout, const struct entry *entry,
		  struct emit_options *options);

#endif
