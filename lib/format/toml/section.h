/* The text of one section: edits inside an old one, and the lines of one that moves or is new. */
#ifndef CONFTSV_FORMAT_TOML_SECTION_H
#define CONFTSV_FORMAT_TOML_SECTION_H

#include "format/intended_tree.h"
#include "format/toml/piece.h"
#include "format/toml/spell.h"

enum toml_fate { TOML_GOES, TOML_STAYS, TOML_MOVES };

struct toml_splicer {
	const struct splicing *splicing;
	const struct source *source;
	struct str newline;
	uint8_t *fates; /* enum toml_fate, for each old statement whose piece has been written */
	const struct node *manner_for; /* the latest parent of new tables, and their manner */
	struct toml_manner manner;
};

void toml_edit_section(const struct toml_splicer *splicer, const struct toml_piece *section);

/* For a section that does not stay. Adds whole lines; removing the old ones is up to the caller. */
void toml_add_section(struct toml_splicer *splicer, struct buf *out,
		      const struct toml_piece *section);

#endif
