/* The file formats. Each is one struct, and format.c lists them. */
#ifndef CONFTSV_FORMAT_FORMAT_H
#define CONFTSV_FORMAT_FORMAT_H

#include "format/intended_tree.h"
#include "model/parallel_parse.h"

/* How a whole new document is written. */
struct emit_target {
	struct str name; /* of the file that it goes to; may be empty */
	size_t indent;   /* JSON: 0 puts it on one line */
	/* If it joins other documents: their source, with spans, whose habits it takes over. */
	const struct source *model;
	struct neighbours *neighbours; /* in that source, for an intended tree; else NULL */
};

struct format {
	const char *name;            /* "YAML" */
	const char *const *suffixes; /* in lower case; the list ends with NULL */
	bool only_named;             /* such files are not looked for in directories */
	bool one_document;           /* an edit may not give a file a second one */
	bool scatters;               /* the parts of one mapping may stand apart in a file */
	bool comments_are_foreign;   /* only a file that has comments already may get one */
	bool root_is_table;          /* a file is one mapping: never a list, a scalar or a stream */
	bool bare_values;            /* a value may be left for its reader to type, as `yes` is */
	bool typed_keys;             /* a key may be a number, a boolean or null */
	bool takes_indent;           /* `emit` follows target.indent */
	bool one_line;               /* each document is written on one line */
	const char *comment_mark;    /* starts a comment that runs to the end of the line */
	const char *separator;       /* the line that starts a document, or NULL */

	/* Of a variant, such as JSON Lines or front matter: the format of its text. Else NULL. */
	const struct format *base;

	/* The text has been decoded to UTF-8, but not checked. It may start with a BOM. */
	builder_feeder *parse;
	document_finder *find_document; /* NULL: a file is never parsed in parts */

	/* For a format that is only the first part of a file: that part. Otherwise NULL. */
	struct str (*front)(struct str text);

	/*
	 * Gives a row of data the type and the value that it will read back with, such as 3.0 for
	 * the float 3. The row has passed scalar_check_row. Returns why the format cannot hold its
	 * value, or a key on its path, or else NULL.
	 */
	const char *(*adapt)(struct row *row, struct arena *arena);

	/*
	 * The type that the text has without quotes, or TYPE_STR if it needs them. NULL for a
	 * variant, and for a format with bare values, about which its readers disagree.
	 */
	enum type (*word_type)(struct str text);

	/* Adds a document whose values are adapted, with a final line break and no separator. */
	bool (*emit)(struct buf *out, const struct tree *tree, const struct emit_target *target,
		     struct error *error);

	/*
	 * Makes the edits that turn one of the source's documents into the intended tree, whose
	 * root is INTENT_DIRTY and not removed. The caller writes comment rows' comments, and
	 * confirms the result.
	 */
	bool (*splice)(struct splicing *splicing, const struct intent *root);
};

/* For programs whose job is one format. All other code asks a format's members. */
extern const struct format yaml_format, json_format, json_lines_format, toml_format,
	markdown_format, markdown_toml_format;

/* By the argument of --format, one of FORMAT_OPTION_NAMES in any letter case; else NULL. */
#define FORMAT_OPTION_NAMES "yaml, toml or json"
const struct format *format_of_option(struct str argument);

/* The format of a variant's text, as JSON for JSON Lines. Any other format is its own. */
static inline const struct format *format_syntax(const struct format *format)
{
	return format->base ? format->base : format;
}

/* Whether both write their data alike, as JSON and JSON Lines do. */
bool format_same_syntax(const struct format *a, const struct format *b);

/* By the suffix, in any letter case, or NULL. Only its text tells a Markdown file's syntax. */
const struct format *format_of_name(struct str name);

/* Whether a search of a directory takes the file: for one format, or with NULL, for any. */
bool format_is_found(const struct format *format, struct str name);

/* Fills the source, which then refers to the text. */
bool format_parse(const struct format *format, struct source *source, struct str name,
		  struct str text, struct error *error);

/* The same for text that is already cut down to its front, or to some whole documents. */
bool format_parse_part(const struct format *format, struct source *source, struct str name,
		       struct str text, struct error *error);

/* Adds comment lines, if the format has comments. Whatever the text holds, it stays a comment. */
void format_add_comment(const struct format *format, struct buf *out, struct str text);

/* Add a value for people to read, as YAML: on one line, or as whole lines. */
void format_show_inline(struct buf *out, const struct node *node);
void format_show_block(struct buf *out, const struct node *node);

/* Whether the text can be the value of a row of the type date. */
bool format_is_date(struct str text);

#endif
