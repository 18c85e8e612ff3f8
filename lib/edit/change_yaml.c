/* A YAML file's change: its documents, from the rows to the confirmed new text. */
#include "edit/change.h"
#include "edit/confirm.h"
#include "edit/sharing.h"
#include "format/yaml/splice.h"
#include "row/path.h"

struct stream {
	struct change *change;
	struct splicer splicer;
	VEC(struct node *) roots; /* the file's documents, then new ones; NULL for a gap */
	size_t written;           /* documents in the old text */
};

static void load_documents(struct stream *stream)
{
	struct change *change = stream->change;
	const struct source *source = &change->source;
	struct node **homes =
		arena_zeroed(&change->arena, source->items.count * sizeof(struct node *));

	stream->splicer.homes = homes;
	stream->written = source->docs.count;
	for (size_t i = 0; i < source->docs.count; i++)
		VEC_PUSH(stream->roots,
			 load_tree(source, source->docs.at[i].root, &change->arena, homes));
	if (source->docs.count == 0 && !change->creates)
		VEC_PUSH(stream->roots, node_new(&change->arena, STR_NONE, 0));
}

/* A del row for the root says that the whole document is meant, so it may be a new one. */
static struct node *find_root(void *context, const struct row *row)
{
	struct stream *stream = context;
	struct change *change = stream->change;
	bool whole = row->type == TYPE_DEL && row->line == 0 && str_equal(row->path, PATH_ROOT);

	if (row->doc < stream->roots.count && stream->roots.at[row->doc])
		return stream->roots.at[row->doc];
	if (!(whole || change->options->create) || row->doc > stream->written + change->rows.len) {
		error_format(change->error, row->file, row->line, "the file has no document %u%s",
			     row->doc,
			     change->options->create ? "" : "; to add one, give --create");
		return NULL;
	}
	while (stream->roots.count <= row->doc)
		VEC_PUSH(stream->roots, NULL);
	stream->roots.at[row->doc] = node_new(&change->arena, STR_NONE, 0);
	stream->roots.at[row->doc]->flags = NODE_ADDED;
	return stream->roots.at[row->doc];
}

static void remove_document(struct stream *stream, const struct source_doc *doc)
{
	struct str text = stream->change->old_text;
	size_t end = layout_span(&stream->splicer.layout, doc->root).end;
	bool has_end_marker = doc->end >= 3 && str_starts(str_skip(text, doc->end - 3), STR("..."));

	if (has_end_marker)
		end = doc->end;
	if (line_start(text, end) != end || end == doc->start)
		end = line_next(text, end);
	edits_replace(&stream->change->edits, line_start(text, doc->start), end, STR_NONE);
}

static bool splice_document(struct stream *stream, const struct source_doc *doc, struct node *root)
{
	struct change *change = stream->change;
	struct layout *layout = &stream->splicer.layout;
	struct sharing sharing = {
		&change->source, stream->splicer.homes,           &change->arena,
		change->name,    change->options->follow_aliases, .error = change->error};
	struct entry entry;

	manner_set_json(&layout->manner, dialect_of(change->name) == DIALECT_JSON);
	layout_measure(layout, doc->root);
	if (root->flags & NODE_DELETED) {
		remove_document(stream, doc);
		return true;
	}
	if (change->source.has_aliases && !sharing_resolve(&sharing, root))
		return false;
	entry = layout_root_entry(layout, doc->root);
	splice_entry(&stream->splicer, &entry);
	return true;
}

static void append_document(struct stream *stream, const struct node *root, bool is_first)
{
	struct change *change = stream->change;
	struct manner manner = stream->splicer.layout.manner;
	struct buf *lines = &stream->splicer.lines;

	manner_set_json(&manner, dialect_of(change->name) == DIALECT_JSON);
	lines->len = 0;
	if (change->creates && is_first && change->options->comment && !manner.json)
		emit_comment(lines, str_from(change->options->comment));
	if (!is_first || stream->written) {
		buf_add(lines, STR("---"));
		buf_add(lines, manner.newline);
	}
	emit_document(lines, root, &manner);
	edits_replace_lines(&change->edits, change->old_text.len, change->old_text.len,
			    buf_str(lines), manner.newline);
}

/* An empty TOML file reads as an empty mapping, and writing that as {} would break it. */
static bool check_is_yaml(const struct stream *stream, const struct node *root)
{
	const struct change *change = stream->change;

	return change->creates || stream->written || root->type != TYPE_MAP || root->count ||
	       str_ends(change->name, STR(".yaml")) || str_ends(change->name, STR(".yml")) ||
	       dialect_of(change->name) == DIALECT_JSON ||
	       FAIL(change->error, change->name, 0,
		    "cannot tell that this is YAML; only *.toml is edited as TOML");
}

/* Leaves in `roots` the documents that the new text must hold. */
static bool splice_documents(struct stream *stream)
{
	struct change *change = stream->change;
	size_t kept = 0;

	for (size_t i = 0; i < stream->roots.count; i++) {
		struct node *root = stream->roots.at[i];

		if (!root)
			return FAIL(change->error, change->name, 0,
				    "the file has no document %zu, and rows add a later one", i);
		/* A new document that only del rows have named is none. */
		if (root->flags & NODE_ADDED && !(root->flags & NODE_DECIDED))
			root->flags |= NODE_DELETED;
		intent_settle(root);
		if (i < stream->written) {
			if (root->flags & NODE_DIRTY &&
			    !splice_document(stream, &change->source.docs.at[i], root))
				return false;
		} else if (!(root->flags & NODE_DELETED) &&
			   (root->flags & NODE_DIRTY || stream->roots.count > 1)) {
			if (!check_is_yaml(stream, root))
				return false;
			append_document(stream, root, kept == 0);
		}
		if (!(root->flags & NODE_DELETED))
			stream->roots.at[kept++] = root;
	}
	stream->roots.count = kept;
	return kept <= 1 || dialect_of(change->name) != DIALECT_JSON ||
	       change->edits.list.count == 0 ||
	       FAIL(change->error, change->name, 0, "a JSON file holds one document");
}

static bool confirm(struct stream *stream)
{
	struct change *change = stream->change;
	struct error *error = change->error;

	if (!edits_apply(&change->edits, change->old_text, &change->new_text))
		error_format(error, change->name, 0, "two edits would touch the same bytes");
	else if (confirm_yaml(change->name, buf_str(&change->new_text), stream->roots.at,
			      stream->roots.count, error))
		return true;
	return FAIL(error, change->name, 0,
		    "cannot make this change exactly: %.*s; edit the file by hand",
		    STR_ARG(buf_str(&error->message)));
}

bool change_yaml(struct change *change)
{
	struct stream stream = {
		.change = change,
		.splicer = {.layout = {change->old_text, &change->source, MANNER_DEFAULT},
			    .edits = &change->edits},
	};
	bool ok;

	change->source.wants_spans = true;
	if (!source_parse(&change->source, change->name, change->old_text, change->error))
		return false;
	stream.splicer.layout.manner.newline = line_break(change->old_text, 0);
	load_documents(&stream);
	ok = change_apply_rows(change, find_root, &stream) && splice_documents(&stream) &&
	     (change->edits.list.count == 0 || confirm(&stream));
	free(stream.roots.at);
	buf_free(&stream.splicer.head);
	buf_free(&stream.splicer.lines);
	return ok;
}
