/*
 * Trees as new YAML text, which reads the same under YAML 1.1 and 1.2. libyaml's emitter cannot
 * serve: it escapes emoji, and it cannot write a part that fits into an existing file.
 */
#ifndef CONFTSV_FORMAT_YAML_EMIT_H
#define CONFTSV_FORMAT_YAML_EMIT_H

#include "format/neighbours.h"
#include "format/yaml/quote.h"
#include "model/tree.h"

/* How new text is laid out. */
struct emit_options {
	struct str newline;
	size_t step;          /* of a mapping below a key */
	size_t sequence_step; /* of a sequence below a key; may be 0 */
	size_t dash_width;    /* from a dash to its item */
	enum style key_style; /* plain means "quote only where needed" */
	bool no_literals;     /* what follows would run into a block scalar */
	bool no_keeping;      /* blank lines that follow would join a "|+" scalar */

	struct neighbours *neighbours; /* they choose styles and blank lines; may be NULL */

	struct str document; /* its old text; a copy may not bring an anchor that this has */

	/* For a YAML file in JSON's style: the JSON writer writes whatever it can. */
	bool json;
	struct str margin, unit; /* as in struct json_layout; without a unit, all is on one line */
};

#define EMIT_DEFAULTS \
	((struct emit_options){ \
		.newline = STR("\n"), .step = 2, .sequence_step = 2, .dash_width = 2})

static inline void emit_options_set_json(struct emit_options *options, bool json)
{
	options->json = json;
	options->key_style = json ? STYLE_DOUBLE : STYLE_PLAIN;
}

/*
 * The format's `adapt`. A date becomes a string, and a number gets a spelling that needs no tag,
 * because YAML 1.1 and 1.2 disagree on both otherwise. YAML holds any value, so it returns NULL.
 */
const char *emit_adapt(struct row *row, struct arena *arena);

/* What stands before a value in block style. */
enum lead { LEAD_NOTHING, LEAD_COLON, LEAD_DASH };

/* Adds a scalar on the current line, in `style` if that can hold it. No tag is written. */
void emit_scalar(struct buf *out, const struct node *node, enum style style, bool in_flow,
		 const struct wrap *wrap);

/* The quotes that a new string should have. */
enum style emit_quotes(const struct node *node, bool in_flow, const struct emit_options *options);

/* Adds the tag that a node needs, if any, and says whether there was one. */
bool emit_tag(struct buf *out, const struct node *node);

/* Add a node, or a child with its key, in flow style. */
void emit_flow(struct buf *out, const struct node *node, const struct emit_options *options);
void emit_flow_entry(struct buf *out, const struct node *child, const struct emit_options *options);

/*
 * Adds the text of a copied scalar or flow collection, without its tag and its last line break.
 * `indent` is the column of its key or dash. False if it has no text that can stand there.
 */
bool emit_copied_value(struct buf *out, const struct node *node, enum lead lead, size_t indent,
		       const struct emit_options *options);

/* Whether a new collection with children goes in brackets, as its neighbours do. */
bool emit_prefers_flow(const struct node *node, size_t indent, const struct emit_options *options);

/* Adds a whole document, in block style or in JSON's, without a marker. */
void emit_document(struct buf *out, const struct node *root, const struct emit_options *options);

/* The column of a collection's entries, when `indent` is that of its own key or dash. */
size_t emit_child_indent(const struct node *node, enum lead lead, size_t indent,
			 const struct emit_options *options);

/* Adds a collection's lines. The first is not indented if it goes on the current line. */
void emit_entries(struct buf *out, const struct node *node, size_t indent, bool on_this_line,
		  const struct emit_options *options);

/* Adds a child's lines, without the first one's indentation. */
void emit_entry(struct buf *out, const struct node *child, size_t indent,
		const struct emit_options *options);

#endif
