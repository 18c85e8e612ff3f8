/* The style of a new TOML value, going by its neighbours. Without them, the usual one. */
#ifndef CONFTSV_FORMAT_TOML_CHOOSE_STYLE_H
#define CONFTSV_FORMAT_TOML_CHOOSE_STYLE_H

#include "format/neighbours.h"

/* What authors let an inline table or an array grow to, before they give it more lines. */
enum { TOML_WIDE_LINE = 100 };

bool toml_can_be_bare(struct str key);

/* These give the `like` of toml_add_string: for one line, for several, and for the node's key. */
struct str toml_choose_quotes(struct neighbours *neighbours, const struct node *node);
struct str toml_choose_triple_quotes(struct neighbours *neighbours, const struct node *node);
struct str toml_choose_key_quotes(struct neighbours *neighbours, const struct node *node);

enum toml_table_style { TOML_STYLE_HEADERS, TOML_STYLE_INLINE, TOML_STYLE_DOTTED, TOML_STYLE_NONE };

/* For a table's child that can have a header. The answer for one node never changes. */
enum toml_table_style toml_choose_table_style(struct neighbours *neighbours,
					      const struct node *node);

#endif
