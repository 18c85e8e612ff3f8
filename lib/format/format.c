#include "format/format.h"

#include "format/toml/word.h"
#include "format/yaml/emit.h"

static const struct format *const formats[] = {&json_format, &toml_format, &yaml_format,
					       &json_lines_format, &markdown_format};

static bool has_suffix(const struct format *format, struct str name)
{
	for (const char *const *suffix = format->suffixes; *suffix; suffix++)
		if (str_ends_folded(name, str_from(*suffix)))
			return true;
	return false;
}

const struct format *format_of_name(struct str name)
{
	for (size_t i = 0; i < COUNT_OF(formats); i++)
		if (has_suffix(formats[i], name))
			return formats[i];
	return NULL;
}

const struct format *format_of_option(struct str argument)
{
	for (size_t i = 0; i < COUNT_OF(formats); i++)
		if (!formats[i]->base && str_equal_folded(argument, str_from(formats[i]->name)))
			return formats[i];
	return NULL;
}

bool format_same_syntax(const struct format *a, const struct format *b)
{
	return (a->base ? a->base : a) == (b->base ? b->base : b);
}

bool format_is_found(const struct format *format, struct str name)
{
	const struct format *own = format_of_name(name);

	return own && !own->only_named && (!format || format_same_syntax(own, format));
}

bool format_parse_part(const struct format *format, struct source *source, struct str name,
		       struct str text, struct error *error)
{
	if (format->find_document &&
	    split_parse(source, name, text, format->parse, format->find_document))
		return true;
	return builder_run(source, name, text, format->parse, error);
}

bool format_parse(const struct format *format, struct source *source, struct str name,
		  struct str text, struct error *error)
{
	return format_parse_part(format, source, name, format->front ? format->front(text) : text,
				 error);
}

/* Nearly any text is one YAML scalar, so that says nothing about a file. */
static bool holds_collection(const struct source *source)
{
	for (size_t i = 0; i < source->docs.count; i++)
		if (item_is_collection(&source->items.at[source->docs.at[i].root]))
			return true;
	return false;
}

/* The parser that came furthest most likely has the right format, and its message is kept. */
static const struct format *guess(struct source *source, struct str name, struct str text,
				  struct error *error)
{
	const struct format *const tried[] = {&json_format, &toml_format, &yaml_format};
	struct error attempt = {0};
	struct buf hint = {0};
	uint32_t furthest = 1;

	for (size_t i = 0; i < COUNT_OF(tried); i++) {
		if (format_parse(tried[i], source, name, text, &attempt) &&
		    holds_collection(source)) {
			buf_free(&hint);
			return tried[i];
		}
		if (attempt.line > furthest) {
			furthest = attempt.line;
			hint.len = 0;
			buf_printf(&hint, " (as %s: %.*s)", tried[i]->name,
				   STR_ARG(buf_str(&attempt.message)));
		}
		error_free(&attempt);
	}
	error_format(error, name, hint.len ? furthest : 0,
		     "the name has no known suffix, and the text is no mapping or list in JSON, "
		     "TOML or YAML%s",
		     buf_cstr(&hint));
	buf_free(&hint);
	return NULL;
}

const struct format *format_read_with(const struct format_hints *hints, struct source *source,
				      struct str name, struct str text, struct error *error)
{
	const struct format *format = format_of_name(name);

	format = format ? format : hints->given ? hints->given : hints->usual;
	if (!format)
		return guess(source, name, text, error);
	return format_parse(format, source, name, text, error) ? format : NULL;
}

const struct format *format_read(const struct format *usual, struct source *source, struct str name,
				 struct str text, struct error *error)
{
	struct format_hints hints = {.usual = usual, .is_stream = str_is(name, "-")};

	return format_read_with(&hints, source, name, text, error);
}

void format_add_comment(const struct format *format, struct buf *out, struct str text)
{
	if (!format->comments_are_foreign)
		emit_comment(out, text);
}

void format_show_inline(struct buf *out, const struct node *node)
{
	emit_flow(out, node, &EMIT_DEFAULTS);
}

void format_show_block(struct buf *out, const struct node *node)
{
	emit_document(out, node, &EMIT_DEFAULTS);
}

bool format_is_date(struct str text)
{
	return toml_is_date(text);
}
