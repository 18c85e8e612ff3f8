#include "format/detect.h"

#include "base/filename.h"
#include "base/utf8.h"
#include "format/front_matter.h"
#include "format/other_languages.h"

struct detection {
	struct source *source;
	struct str name, text;
	bool is_stream;
	struct error *error;
	struct error furthest; /* of the parser that came furthest, which is likely the right one */
};

static const struct format *refuse(struct detection *detection, const char *cause, const char *what)
{
	const struct error *furthest = &detection->furthest;
	struct buf *message = &detection->error->message;

	error_format(detection->error, detection->name, furthest->line,
		     "cannot tell the format: %s%s", cause, what);
	if (error_is_set(furthest))
		buf_printf(message, " (%.*s)", STR_ARG(buf_str(&furthest->message)));
	if (detection->is_stream && front_matter_of(detection->text).len)
		buf_add_cstr(message, "; if it is Markdown, give the file by its name");
	buf_add_cstr(message, "; if it is YAML, TOML or JSON, say which with --format");
	return NULL;
}

/* A failure on a line before `least_line` says nothing: the text is just in another format. */
static bool parses_as(struct detection *detection, const struct format *format, uint32_t least_line)
{
	struct error error = {0};
	bool ok = format_parse(format, detection->source, detection->name, detection->text, &error);

	if (error.line >= least_line && error.line > detection->furthest.line)
		error_format(&detection->furthest, STR_NONE, error.line, "as %s: %s", format->name,
			     buf_cstr(&error.message));
	error_free(&error);
	return ok;
}

static size_t count_roots(const struct source *source, enum type type)
{
	size_t count = 0;

	for (size_t i = 0; i < source->docs.count; i++)
		count += source->items.at[source->docs.at[i].root].type == type;
	return count;
}

/* Nearly any text is one YAML scalar, so that says nothing about a file. */
static size_t count_collections(const struct source *source)
{
	return count_roots(source, TYPE_MAP) + count_roots(source, TYPE_SEQ);
}

/* To YAML, the line `title=Note: this` has the key `title=Note`. */
static bool starts_with_assignment(const struct source *source)
{
	const struct item *root = source->items.at;

	return root->type == TYPE_MAP && root->size && root[1].style == STYLE_PLAIN &&
	       str_has(source_text(source, &root[1]), '=');
}

/* Whether a document is just some words. */
static bool has_prose(const struct source *source)
{
	for (size_t i = 0; i < source->docs.count; i++) {
		const struct item *root = &source->items.at[source->docs.at[i].root];

		if (root->style == STYLE_PLAIN && str_has(source_text(source, root), ' '))
			return true;
	}
	return false;
}

static const struct format *detect_yaml(struct detection *detection)
{
	const struct source *source = detection->source;
	bool parses = parses_as(detection, &yaml_format, 1);
	size_t filled = parses ? source->docs.count - count_roots(source, TYPE_NULL) : 0;

	if (!parses || (filled && count_collections(source) == 0))
		return refuse(detection, "the text is no mapping or list in JSON, TOML or YAML",
			      "");
	error_free(&detection->furthest);
	if (filled == 0)
		return detection->is_stream ? &yaml_format
					    : refuse(detection, "the file holds no data", "");
	if (starts_with_assignment(source))
		return refuse(detection, "the text starts with ", "an assignment, as in key=value");
	if (detection->is_stream ? front_matter_of(detection->text).len && has_prose(source)
				 : count_collections(source) < filled)
		return refuse(detection, "the text looks like ", "prose with --- lines in it");
	return &yaml_format;
}

static bool is_pipfile(struct str name)
{
	return str_is(filename_last(name), "Pipfile");
}

static bool may_be_toml(const struct detection *detection)
{
	return detection->is_stream || str_ends_folded(detection->name, STR(".lock")) ||
	       is_pipfile(detection->name);
}

static bool has_json_comment(struct str text)
{
	return str_at(text, 0) == '/' || str_contains(text, STR(" //")) ||
	       str_contains(text, STR("\t//")) || str_contains(text, STR("\n//")) ||
	       str_contains(text, STR("/* "));
}

/* YAML reads most JSON5 too, and takes its comments for data. But people do pipe in {a: 1}. */
static const struct format *detect_by_content(struct detection *detection)
{
	struct str text = detection->text;
	struct str start = str_trim(utf8_skip_bom(text));
	bool starts_as_json = char_in(str_at(start, 0), "{[") || str_starts(start, STR("//")) ||
			      str_starts(start, STR("/*"));
	const char *other = detection->is_stream ? NULL : other_language_of_name(detection->name);

	if (other)
		return refuse(detection, "the name is that of ", other);
	other = other_language_of_text(text);
	if (other)
		return refuse(detection, "the text looks like ", other);
	if (starts_as_json && parses_as(detection, &json_format, 1) &&
	    count_collections(detection->source))
		return &json_format;
	if (parses_as(detection, &toml_format, 2) && detection->source->items.count > 1) {
		error_free(&detection->furthest);
		return may_be_toml(detection) ? &toml_format
					      : refuse(detection, "the text parses as TOML, ",
						       "but so do many INI and shell files");
	}
	if (starts_as_json && (!detection->is_stream || has_json_comment(start)))
		return refuse(detection, "the text starts like JSON, but is not JSON", "");
	return detect_yaml(detection);
}

static const struct format *read_as(const struct format *format, struct source *source,
				    struct str name, struct str text, struct error *error)
{
	const char *other;

	if (format->front && !front_matter_check(name, text, error))
		return NULL;
	if (format->front && front_matter_is_toml(text))
		format = &markdown_toml_format;
	if (format_parse(format, source, name, text, error))
		return format;
	other = other_language_of_text(text);
	if (other)
		buf_printf(&error->message, "; the text looks like %s", other);
	return NULL;
}

const struct format *detect_and_parse(const struct format_hints *hints, struct source *source,
				      struct str name, struct str text, struct error *error)
{
	const struct format *format = format_of_name(name);

	if (!format)
		format = hints->given ? hints->given : hints->is_stream ? hints->usual : NULL;
	if (!format && hints->is_stream && front_matter_precedes_prose(text))
		format = &markdown_format;
	if (!format) {
		struct detection detection = {source, name, text, hints->is_stream, error};

		format = detect_by_content(&detection);
		error_free(&detection.furthest);
		if (format || !hints->usual)
			return format;
		error_free(error);
		format = hints->usual;
	}
	return read_as(format, source, name, text, error);
}

const struct format *detect_for_new_file(const struct format *given, struct str name,
					 struct error *error)
{
	const struct format *format = format_of_name(name);
	const char *other = other_language_of_name(name);

	if (format || given)
		return format ? format : given;
	if (other)
		return refuse(&(struct detection){.name = name, .error = error},
			      "the name is that of ", other);
	return is_pipfile(name) ? &toml_format : &yaml_format;
}
