/* How a JSON file is laid out, so that additions can look the same. */
#ifndef CONFTSV_FORMAT_JSON_INFER_LAYOUT_H
#define CONFTSV_FORMAT_JSON_INFER_LAYOUT_H

#include "format/json/emit.h"
#include "model/source.h"

/*
 * The layout of the document whose root is this item, with an empty margin. The source has spans;
 * if it has no document, `root` is 0. What the document does not show is taken from the start of
 * the file, and failing that is as Python's json module writes it. A file that shows nothing,
 * such as "{}", is indented by two spaces if `may_indent`.
 */
struct json_layout json_infer_layout(const struct source *source, uint32_t root, bool may_indent);

#endif
