/* Reading a JSON string. */
#ifndef CONFTSV_FORMAT_JSON_QUOTED_H
#define CONFTSV_FORMAT_JSON_QUOTED_H

#include "base/buf.h"
#include "base/simd.h"

/* From `at` to the next quote, backslash or control character, or to the text's end. */
static inline size_t json_skip_literal(struct str text, size_t at)
{
	for (; at + sizeof(bytes) <= text.len; at += sizeof(bytes)) {
		bytes step = bytes_load(text.ptr + at);
		bytes special = (step == '"') | (step == '\\') | ((step & ~31) == 0);

		if (bytes_any(special))
			return at + bytes_count_leading(~special);
	}
	while (at < text.len && text.ptr[at] != '"' && text.ptr[at] != '\\' &&
	       (unsigned char)text.ptr[at] >= ' ')
		at++;
	return at;
}

/*
 * Sets `decoded` to the string whose contents start at *at, and moves *at to its closing quote.
 * Returns what is wrong with the string, or NULL.
 */
const char *json_decode_string(struct buf *decoded, struct str text, size_t *at);

#endif
