/* The text of one section: edits inside an old one, and the lines of one that moves or is new. */
#ifndef CONFTSV_FORMAT_TOML_SPLICE_SECTION_H
#define CONFTSV_FORMAT_TOML_SPLICE_SECTION_H

#include "format/intended_tree.h"
#include "format/toml/emit.h"
#include "format/toml/plan_statements.h"

enum toml_fate { TOML_GOES, TOML_STAYS, TOML_MOVES };

struct toml_splicer {
	const struct splicing *splicing;
	const struct source *source;
	struct str newline;
	uint8_t *fates; /* enum toml_fate, for each old statement that has been dealt with */
	const struct node *options_for; /* the latest parent of new tables, and their options */
	struct toml_emit_options options;
};

void toml_edit_section(const struct toml_splicer *splicer, const struct toml_statement *section);

/* For a section that does not stay. Adds whole lines; removing the old ones is up to the caller. */
void toml_add_section(struct toml_splicer *splicer, struct buf *out,
		      const struct toml_statement *section);

#endif
