#include "base/mounts.h"

#include "base/file.h"

/* The kernel writes white space and the backslash as a backslash and three octal digits. */
static void unescape(struct buf *name, struct str field)
{
	name->len = 0;
	for (size_t i = 0; i < field.len; i++) {
		unsigned byte = (unsigned char)field.ptr[i];

		if (byte == '\\') {
			byte = 0;
			for (int digit = 0; digit < 3; digit++)
				byte = byte * 8 + char_digit_value(str_at(field, ++i));
		}
		buf_add_char(name, (char)byte);
	}
}

/* Comparing devices would miss a file that is mounted from the same file system. */
void mounts_list(struct table *names, struct arena *arena)
{
	struct file list = {0};
	struct error error = {0};
	struct buf name = {0};

	file_read_bytes(&list, "/proc/self/mounts", &error);
	for (struct str rest = buf_str(&list.text); rest.len;) {
		struct str fields = str_cut(&rest, '\n');

		str_cut(&fields, ' ');
		unescape(&name, str_cut(&fields, ' '));
		table_add_key(names, arena, buf_str(&name));
	}
	buf_free(&name);
	buf_free(&list.text);
	error_free(&error);
}
