/* URI references, as RFC 3986 resolves them. They only name schemas: nothing is fetched. */
#ifndef CONFTSV_SCHEMA_URI_H
#define CONFTSV_SCHEMA_URI_H

#include "base/arena.h"
#include "base/buf.h"

bool uri_has_scheme(struct str reference);

/* By the grammar of RFC 3986, or with `is_international` by that of RFC 3987. */
bool uri_is_reference(struct str text, bool is_international);
bool uri_is_ipv4(struct str text);
bool uri_is_ipv6(struct str text);

/* `base` has a scheme, and neither has a fragment. The result is in the arena. */
struct str uri_resolve(struct arena *arena, struct str base, struct str reference);

/* Adds the text with each %XX as its byte. */
void uri_decode(struct buf *out, struct str text);

/* Adds the text with %XX for each byte that might have a meaning in a URI. */
void uri_encode(struct buf *out, struct str text);

/* The URI of an absolute file name, and back. The name is empty for other kinds of URI. */
struct str uri_of_file(struct arena *arena, struct str name);
struct str uri_file_name(struct arena *arena, struct str uri);

#endif
