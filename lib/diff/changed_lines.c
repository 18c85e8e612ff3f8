#include "diff/changed_lines.h"

#include "base/hash.h"
#include "diff/subsequence.h"

struct hashed_lines {
	uint32_t count;
	uint64_t *hashes;
	size_t *starts; /* and after them the text's end */
};

static struct hashed_lines hash_lines(struct str text)
{
	size_t room = str_count(text, '\n') + 2;
	struct hashed_lines lines = {0, mem_zeroed(room, sizeof(uint64_t)),
				     mem_zeroed(room, sizeof(size_t))};

	for (struct str rest = text; rest.len;) {
		const char *start = rest.ptr;

		str_cut(&rest, '\n');
		lines.hashes[lines.count++] =
			hash_finish(
				hash_text(1, str_between(start, text.ptr + text.len - rest.len))) |
			1;
		lines.starts[lines.count] = text.len - rest.len;
	}
	return lines;
}

void changed_lines_find(struct text_edits *edits, struct str old, struct str new)
{
	struct hashed_lines from = hash_lines(old);
	struct hashed_lines to = hash_lines(new);
	uint32_t *partners = mem_zeroed((size_t)to.count + 1, sizeof(*partners));
	uint32_t old_start = 0;
	uint32_t new_start = 0;

	subsequence_common(from.hashes, from.count, to.hashes, to.count, partners);
	partners[to.count] = from.count;
	for (uint32_t line = 0; line <= to.count; line++) {
		if (partners[line] == ENTRY_NONE)
			continue;
		if (old_start < partners[line] || new_start < line)
			text_edits_replace(edits, from.starts[old_start],
					   from.starts[partners[line]],
					   str_slice(new, to.starts[new_start], to.starts[line]));
		old_start = partners[line] + 1;
		new_start = line + 1;
	}
	free(partners);
	free(from.hashes);
	free(from.starts);
	free(to.hashes);
	free(to.starts);
}
