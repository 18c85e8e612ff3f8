#include "format/format.h"

#include "base/utf8.h"
#include "format/double_quotes.h"
#include "format/toml/numbers_and_dates.h"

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
	return format_syntax(a) == format_syntax(b);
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
	    parallel_parse(source, name, text, format->parse, format->find_document))
		return true;
	return builder_run(source, name, text, format->parse, error);
}

bool format_parse(const struct format *format, struct source *source, struct str name,
		  struct str text, struct error *error)
{
	return format_parse_part(format, source, name, format->front ? format->front(text) : text,
				 error);
}

void format_add_comment(const struct format *format, struct buf *out, struct str text)
{
	struct str mark = str_from(format->comment_mark);
	struct buf printable = {0};

	while (text.len && !format->comments_are_foreign) {
		struct str line;

		printable.len = 0;
		utf8_add_printable(&printable, str_cut(&text, '\n'));
		line = buf_str(&printable);
		/* Quoting also hides Unicode's line breaks, which would end the comment. */
		if (double_quotes_needed(line)) {
			buf_printf(out, "%s ", format->comment_mark);
			double_quotes_add(out, line);
		} else {
			if (!str_starts(line, mark))
				buf_printf(out, line.len ? "%s " : "%s", format->comment_mark);
			buf_add(out, line);
		}
		buf_add_char(out, '\n');
	}
	buf_free(&printable);
}

bool format_is_date(struct str text)
{
	return toml_is_date(text);
}
