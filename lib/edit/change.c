#include "edit/change.h"

static bool apply_some_rows(struct change *change, bool deleting, root_finder *find_root,
			    void *context)
{
	struct intent intent = {&change->arena, dialect_of(change->name), change->options->force,
				change->error};

	for (struct str rest = change->rows; rest.len;) {
		struct node *root;
		struct row row;

		if (!row_parse(&row, str_cut(&rest, '\n'), &change->scratch, change->error))
			return false;
		if ((row.type == TYPE_DEL) != deleting)
			continue;
		root = find_root(context, &row);
		if (!root || !(deleting ? intent_delete : intent_apply)(&intent, root, &row))
			return false;
	}
	return true;
}

bool change_apply_rows(struct change *change, root_finder *find_root, void *context)
{
	return (!change->has_del_rows || apply_some_rows(change, true, find_root, context)) &&
	       apply_some_rows(change, false, find_root, context);
}

bool change_compute(struct change *change)
{
	edits_clear(&change->edits);
	arena_reset(&change->arena);
	return dialect_of(change->name) == DIALECT_TOML ? change_toml(change) : change_yaml(change);
}

void change_free(struct change *change)
{
	edits_free(&change->edits);
	buf_free(&change->new_text);
	arena_free(&change->arena);
	source_free(&change->source);
	buf_free(&change->scratch);
}
