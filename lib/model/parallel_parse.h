/*
 * Parsing a long stream of documents on several threads. The text is cut at lines that look like a
 * document's start. If every part then parses, each cut really lay between two documents.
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

#endif
