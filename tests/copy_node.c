/*
 * Drives the copying of nodes, for copy_node.bats. Paths are those of the first document.
 *
 *	copy_node text FROM PATH
 *	copy_node copy FROM PATH TO PATH	the last segment may be new; "+" is a new document
 *	copy_node random FROM SEED TO ROUNDS	prints each copy that fails, or drops a comment
 */
#include <stdio.h>

#include "base/file.h"
#include "edit/excerpt.h"
#include "edit/splice.h"
#include "format/origin.h"
#include "model/comments.h"

struct config {
	struct file file;
	struct source source;
	struct arena arena;
	struct error error;
	struct draft draft;
	struct spliced_text result;
};

static void start_draft(struct config *config, const char *name)
{
	static const struct draft_options options;

	draft_free(&config->draft);
	arena_free(&config->arena);
	config->draft = (struct draft){
		&options,        str_from(name),          format_of_name(str_from(name)),
		&config->source, .arena = &config->arena, &config->error};
}

static bool open_config(struct config *config, const char *name)
{
	config->source.wants_spans = true;
	start_draft(config, name);
	return file_read(&config->file, name, &config->error) &&
	       format_parse(config->draft.format, &config->source, config->draft.name,
			    buf_str(&config->file.text), &config->error);
}

static void print(struct str text)
{
	fwrite(text.ptr, 1, text.len, stdout);
}

static bool add_excerpt(struct buf *out, struct config *from, const struct node *node)
{
	struct excerpt excerpt = {from->draft.name, from->draft.format, &from->source,
				  intent_of(node)->item, node_key_text(&from->arena, node)};

	return node->parent ? excerpt_add(out, &excerpt, &from->error)
			    : excerpt_add_document(out, &excerpt, 0, &from->error);
}

/* With a segment, the copy is added to `place`, and otherwise it replaces that. */
static bool copy(struct config *from, const struct node *node, struct config *to,
		 struct node *place, struct str segment)
{
	const struct node *model =
		origin_tree(&to->arena, from->draft.format, &from->source, intent_of(node)->item);

	return (segment.len ? draft_add(&to->draft, place, segment, model) != NULL
			    : draft_replace(&to->draft, place, model)) &&
	       splice_draft(&to->draft, buf_str(&to->file.text), &to->result);
}

static struct str new_text(const struct config *config)
{
	return buf_str(config->result.edits.list.count ? &config->result.text : &config->file.text);
}

static bool copy_to_path(struct config *from, const struct node *node, struct config *to,
			 struct str path)
{
	struct node *place = NULL;

	if (str_is(path, "+")) {
		place = draft_new_root(&to->draft,
				       (struct position){(uint32_t)to->source.docs.count}, true);
		path = STR_NONE;
	} else {
		place = node_follow(draft_root(&to->draft, 0), &path);
	}
	if (!copy(from, node, to, place, str_skip(path, path.len > 0)))
		return false;
	print(new_text(to));
	for (size_t i = 0; i < to->draft.lost_comments.count; i++)
		printf("lost: %.*s\n", STR_ARG(to->draft.lost_comments.at[i].text));
	return true;
}

static uint32_t next_random(uint32_t *state)
{
	*state = *state * 1664525U + 1013904223U;
	return *state >> 8;
}

static struct node *random_node(struct config *config, uint32_t *state)
{
	struct node *node = NULL;
	uint32_t root = intent_of(draft_root(&config->draft, 0))->item;

	while (!node)
		node = config->draft.nodes_by_item[next_random(state) %
						   source_next(&config->source, root)];
	return node;
}

static bool is_reported(const struct draft *draft, struct str text)
{
	for (size_t i = 0; i < draft->lost_comments.count; i++)
		if (str_equal(draft->lost_comments.at[i].text, text))
			return true;
	return false;
}

/* Prints the comments within the value that are neither in the text nor reported. */
static void check_comments(const struct source *source, const struct node *node, struct str text,
			   const struct draft *draft, struct str label)
{
	struct span span = source->spans.at[intent_of(node)->item];
	bool is_entry = !draft;
	size_t start = is_entry ? span.entry : comments_line_end(source, span.entry);

	for (size_t i = comments_from(source, start); i < comments_from(source, span.end); i++) {
		struct str comment = comment_text(source, &source->comments.at[i]);
		struct str rest = comment;

		if (!str_contains(text, str_cut(&rest, '\n')) &&
		    !(draft && is_reported(draft, comment)))
			printf("%.*s: dropped %.*s\n", STR_ARG(label), STR_ARG(comment));
	}
}

static void copy_at_random(struct config *from, struct config *to, uint32_t *state)
{
	const struct node *node = random_node(from, state);
	struct node *place = random_node(to, state);
	bool adds = node_is_collection(place) && (!place->parent || next_random(state) % 3);
	struct str segment = !adds                     ? STR_NONE
			     : place->type == TYPE_MAP ? STR("copied")
						       : PATH_APPEND;
	struct buf label = {0};
	struct buf text = {0};

	node_add_path(&label, node);
	buf_add(&label, STR(" to "));
	node_add_path(&label, place);
	buf_printf(&label, adds ? "/%.*s" : "%.*s", STR_ARG(segment));
	if (add_excerpt(&text, from, node))
		check_comments(&from->source, node, buf_str(&text), NULL, buf_str(&label));
	else
		printf("%s: as text: %s\n", buf_cstr(&label), buf_cstr(&from->error.message));
	if (copy(from, node, to, place, segment))
		check_comments(&from->source, node, new_text(to), &to->draft, buf_str(&label));
	else
		printf("%s: %s\n", buf_cstr(&label), buf_cstr(&to->error.message));
	buf_free(&label);
	buf_free(&text);
}

int main(int count, char **words)
{
	static struct config from, to;
	static struct buf text;
	bool ok = count > 3 && open_config(&from, words[2]) &&
		  (count < 6 || open_config(&to, words[4]));

	if (ok && strcmp(words[1], "random") == 0) {
		uint32_t state = (uint32_t)strtoul(words[3], NULL, 10);

		for (unsigned long i = strtoul(words[5], NULL, 10); i; i--) {
			start_draft(&to, words[4]);
			copy_at_random(&from, &to, &state);
		}
	} else if (ok) {
		const struct node *node = node_at(draft_root(&from.draft, 0), str_from(words[3]));

		ok = node && (count < 6 ? add_excerpt(&text, &from, node)
					: copy_to_path(&from, node, &to, str_from(words[5])));
		print(buf_str(&text));
	}
	if (!ok)
		fprintf(stderr, "%s%s\n", buf_cstr(&from.error.message),
			buf_cstr(&to.error.message));
	return !ok;
}
