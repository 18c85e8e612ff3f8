/*
 * Parsing a long text on several threads. The text is cut at places that look like the start of a
 * document, or of an entry of one long collection. That is a guess, since only a parser knows. But
 * if a part starts at a true start and its parser ends just at the next cut, that cut is true too.
 */
#ifndef CONFTSV_MODEL_PARALLEL_PARSE_H
#define CONFTSV_MODEL_PARALLEL_PARSE_H

#include "model/source_builder.h"

/* Where the next likely document starts after `from`, or the text's length. */
typedef size_t document_finder(struct str text, size_t from);

/*
 * Fills the source just as one parser would. False if the text is short, has no place to cut, or
 * has a part that fails: the caller then parses it whole, which also gives the right error.
 */
bool parallel_parse(struct source *source, struct str name, struct str text, builder_feeder *parse,
		    document_finder *find);

/* Parts are about this long, so that their items stay in a core's cache until they are appended. */
enum { PARSE_PART_BYTES = 64 << 10 };

struct text_position {
	size_t offset;
	uint32_t line;
};

/*
 * Parses entries of the builder's open collection, from *at until one starts at or after `limit`
 * or the collection is about to close, and moves *at there. False gives the part up.
 */
typedef bool entries_parser(struct builder *builder, struct text_position *at, size_t limit);

/*
 * For a format without anchors. Adds as many entries to the builder's open collection as can be
 * parsed in parts, and moves *at from the first one's start to where the caller goes on. An entry
 * is likely to start wherever the text has the `landmark` bytes, which surround the first's start.
 */
void parallel_parse_entries(struct builder *builder, struct text_position *at, struct str landmark,
			    entries_parser *parse);

#endif
