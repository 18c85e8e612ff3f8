#include "schema/uri.h"

#include <arpa/inet.h>
#include <netinet/in.h>
#include <sys/socket.h>

#include "base/filename.h"
#include "base/utf8.h"

#define FILE_PREFIX STR("file://")

/* Each part has its delimiters, so that joining them gives the URI. A missing part is empty. */
struct uri_parts {
	struct str scheme, authority, path, query;
};

static struct str take_prefix(struct str *rest, size_t length)
{
	struct str prefix = {rest->ptr, length};

	*rest = str_skip(*rest, length);
	return prefix;
}

static size_t find_any(struct str text, size_t at, const char *set)
{
	while (at < text.len && !char_in(text.ptr[at], set))
		at++;
	return at;
}

static struct uri_parts split(struct str rest)
{
	size_t colon = find_any(rest, 0, ":/?#");
	struct uri_parts parts;

	parts.scheme = take_prefix(&rest, colon && str_at(rest, colon) == ':' ? colon + 1 : 0);
	parts.authority =
		take_prefix(&rest, str_starts(rest, STR("//")) ? find_any(rest, 2, "/?") : 0);
	parts.path = take_prefix(&rest, find_any(rest, 0, "?"));
	parts.query = rest;
	return parts;
}

bool uri_has_scheme(struct str reference)
{
	return split(reference).scheme.len > 0;
}

/* Some systems' inet_pton takes leading zeros, which others read as octal. */
bool uri_is_ipv4(struct str text)
{
	uint32_t number;

	if (str_count(text, '.') != 3)
		return false;
	for (int i = 0; i < 4; i++) {
		struct str part = str_cut(&text, '.');

		if (!str_to_u32(part, &number) || number > UINT8_MAX ||
		    (part.len > 1 && part.ptr[0] == '0'))
			return false;
	}
	return true;
}

bool uri_is_ipv6(struct str text)
{
	char copy[INET6_ADDRSTRLEN] = "";
	struct in6_addr address;

	if (text.len >= sizeof(copy) || str_has(text, '\0') || str_has(text, '%'))
		return false;
	memcpy(copy, text.ptr, text.len);
	return inet_pton(AF_INET6, copy, &address) == 1;
}

static bool is_international_character(uint32_t code)
{
	return code >= 0xa0 && (code & 0xfffe) != 0xfffe && (code < 0xfdd0 || code > 0xfdef);
}

/* Every part may have letters, digits, %XX and some punctuation. `extra` is what this one adds. */
static bool has_only(struct str part, const char *extra, bool is_international)
{
	for (uint32_t code; part.len; part = str_skip(part, utf8_next_character(part, 0))) {
		char c = part.ptr[0];

		if (c == '%' && char_digit_value(str_at(part, 1)) < 16 &&
		    char_digit_value(str_at(part, 2)) < 16)
			continue;
		if (!char_is_alnum(c) && !char_in(c, "-._~!$&'()*+,;=") && !char_in(c, extra) &&
		    !(is_international && utf8_decode(part, &code) &&
		      is_international_character(code)))
			return false;
	}
	return true;
}

static bool is_scheme(struct str scheme)
{
	for (size_t i = 0; i + 1 < scheme.len; i++)
		if (!char_is_alnum(scheme.ptr[i]) && !char_in(scheme.ptr[i], "+-."))
			return false;
	return char_is_letter(scheme.ptr[0]);
}

/* What stands in brackets: IPv6, or a later version such as v7.a:b. */
static bool is_ip_literal(struct str text)
{
	size_t dot = 1;

	if (char_lower(str_at(text, 0)) != 'v')
		return uri_is_ipv6(text);
	while (char_digit_value(str_at(text, dot)) < 16)
		dot++;
	return dot > 1 && str_at(text, dot) == '.' && dot + 1 < text.len && !str_has(text, '%') &&
	       has_only(text, ":", false);
}

static bool is_authority(struct str rest, bool is_international)
{
	if (str_has(rest, '@') && !has_only(str_cut(&rest, '@'), ":", is_international))
		return false;
	if (str_at(rest, 0) == '[' && str_has(rest, ']')) {
		if (!is_ip_literal(str_skip(str_cut(&rest, ']'), 1)) || str_cut(&rest, ':').len)
			return false;
	} else if (!has_only(str_cut(&rest, ':'), "", is_international)) {
		return false;
	}
	return rest.len == 0 || str_is_digits(rest);
}

bool uri_is_reference(struct str text, bool is_international)
{
	struct str fragment = text;
	struct uri_parts parts = split(str_cut(&fragment, '#'));

	return str_at(text, 0) != ':' && (parts.scheme.len == 0 || is_scheme(parts.scheme)) &&
	       (parts.authority.len == 0 ||
		is_authority(str_skip(parts.authority, strlen("//")), is_international)) &&
	       has_only(parts.path, ":@/", is_international) &&
	       has_only(parts.query, ":@/?", is_international) &&
	       has_only(fragment, ":@/?", is_international);
}

static void add_without_dots(struct buf *out, struct str path)
{
	size_t top = out->len + str_starts(path, STR("/"));

	while (path.len) {
		size_t end = find_any(path, 0, "/");
		struct str name = {path.ptr, end};
		struct str step = take_prefix(&path, end + (end < path.len));

		if (str_is(name, "..") && out->len > top) {
			struct str kept = {out->ptr + top, out->len - top - 1};

			out->len = top + filename_directory(kept).len;
		} else if (!str_is(name, ".") && !str_is(name, "..")) {
			buf_add(out, step);
		}
	}
}

/* Gives a reference without scheme and authority the base's directory, or all of its path. */
static void inherit_path(struct buf *path, const struct uri_parts *base, struct uri_parts *parts)
{
	if (parts->path.len == 0) {
		buf_add(path, base->path);
		parts->query = parts->query.len ? parts->query : base->query;
	} else if (parts->path.ptr[0] != '/') {
		buf_add(path, base->authority.len && base->path.len == 0
				      ? STR("/")
				      : filename_directory(base->path));
	}
}

struct str uri_resolve(struct arena *arena, struct str base, struct str reference)
{
	struct uri_parts from = split(base);
	struct uri_parts parts = split(reference);
	struct buf path = {0};
	struct buf uri = {0};

	if (parts.scheme.len == 0 && parts.authority.len == 0) {
		parts.authority = from.authority;
		inherit_path(&path, &from, &parts);
	}
	buf_add(&path, parts.path);
	buf_add(&uri, parts.scheme.len ? parts.scheme : from.scheme);
	buf_add(&uri, parts.authority);
	add_without_dots(&uri, buf_str(&path));
	buf_add(&uri, parts.query);
	buf_free(&path);
	return arena_take(arena, &uri);
}

void uri_decode(struct buf *out, struct str text)
{
	for (size_t at = 0; at < text.len; at++) {
		unsigned high = char_digit_value(str_at(text, at + 1));
		unsigned low = char_digit_value(str_at(text, at + 2));
		bool is_escape = text.ptr[at] == '%' && high < 16 && low < 16;

		buf_add_char(out,
			     (char)(is_escape ? high * 16 + low : (unsigned char)text.ptr[at]));
		at += is_escape ? 2 : 0;
	}
}

static void add_byte(struct buf *out, char c, bool is_escaped)
{
	if (is_escaped)
		buf_printf(out, "%%%02X", (unsigned char)c);
	else
		buf_add_char(out, c);
}

void uri_encode(struct buf *out, struct str text)
{
	for (size_t at = 0; at < text.len; at++)
		add_byte(out, text.ptr[at],
			 !char_is_alnum(text.ptr[at]) && !char_in(text.ptr[at], "-._~"));
}

struct str uri_of_file(struct arena *arena, struct str name)
{
	struct buf uri = {0};

	buf_add(&uri, FILE_PREFIX);
	for (size_t at = 0; at < name.len; at++)
		add_byte(&uri, name.ptr[at], char_in(name.ptr[at], "%#?"));
	return arena_take(arena, &uri);
}

struct str uri_file_name(struct arena *arena, struct str uri)
{
	struct buf name = {0};

	if (str_starts(uri, STR("file:///")))
		uri_decode(&name, str_skip(uri, FILE_PREFIX.len));
	if (str_has(buf_str(&name), '\0'))
		name.len = 0;
	return arena_take(arena, &name);
}
