#include "base/file_list.h"

#include <errno.h>

#include "base/file.h"
#include "base/utf8.h"

enum { READ_CHUNK = 64 << 10 };

static struct str unused_bytes(const struct file_list *list)
{
	return str_skip(buf_str(&list->bytes), list->used);
}

/* Reads until a whole name is at hand, or the list has ended. False with errno set. */
static bool fill(struct file_list *list, char separator)
{
	struct str unsearched = unused_bytes(list);

	while (!list->ended && !str_has(unsearched, separator)) {
		size_t kept = list->bytes.len - list->used;
		ssize_t count;

		if (list->used)
			memmove(list->bytes.ptr, list->bytes.ptr + list->used, kept);
		list->bytes.len = kept;
		list->used = 0;
		count = file_read_some(list->fd, &list->bytes, READ_CHUNK);
		if (count < 0)
			return false;
		list->ended = count == 0;
		unsearched = str_skip(buf_str(&list->bytes), kept);
	}
	return true;
}

static struct str trim_line(struct str line)
{
	line.len -= str_ends(line, STR("\r"));
	return utf8_skip_bom(line);
}

static bool give_up(struct file_list *list, const char *file, const char *cause,
		    struct error *error)
{
	list->ended = true;
	list->used = list->bytes.len;
	return FAIL(error, str_from(file), 0, "cannot read the file names: %s", cause);
}

static bool open_list(struct file_list *list, const char *file, struct error *error)
{
	if (list->opened || list->ended)
		return true;
	list->fd = file_open(file, error);
	list->opened = list->fd >= 0;
	return list->opened;
}

bool file_list_next(struct file_list *list, const char *file, bool has_nul, struct buf *name,
		    struct error *error)
{
	char separator = has_nul ? '\0' : '\n';

	for (name->len = 0; name->len == 0;) {
		struct str rest;
		struct str entry;

		if (!open_list(list, file, error) || !fill(list, separator))
			return give_up(list, file, strerror(errno), error);
		rest = unused_bytes(list);
		if (rest.len == 0)
			return false;
		entry = str_cut(&rest, separator);
		list->used = list->bytes.len - rest.len;
		if (str_has(entry, '\0'))
			return give_up(list, file, "they are separated by NUL; give -0", error);
		buf_set(name, has_nul ? entry : trim_line(entry));
	}
	return true;
}

void file_list_free(struct file_list *list)
{
	if (list->opened)
		file_close(list->fd);
	buf_free(&list->bytes);
}
