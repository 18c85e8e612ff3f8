/* The JSON parser: RFC 8259, with comments, last commas and several values in a row. */
#ifndef CONFTSV_FORMAT_JSON_READ_H
#define CONFTSV_FORMAT_JSON_READ_H

#include "model/source_builder.h"

/* Each value at the top level is a document. A text without any is no error. */
bool json_read(struct builder *builder, struct str text);

/* The type of a text without quotes, or TYPE_STR if it is no value that way. */
enum type json_word_type(struct str word);

#endif
