#include "query/typed_value.h"

#include "format/load_tree.h"
#include "model/number.h"

enum {
	SHORTEST_HASH = 7, /* as git abbreviates a commit's name */
	DATE_LENGTH = sizeof("2030-01-31") - 1,
};

/* What a text keeps from the value that it replaces, if it can. */
enum scalar_kind { KIND_NONE, KIND_STRING, KIND_NUMBER, KIND_BOOLEAN, KIND_DATE };

struct typing {
	struct arena *arena;
	struct value_site site;
	struct str text;
	enum type type; /* the result, with `spelling` */
	struct str spelling;
};

static bool is_number_type(enum type type)
{
	return type == TYPE_INT || type == TYPE_FLOAT;
}

static enum scalar_kind kind_of_bare(struct str text)
{
	enum type old_type = scalar_type_under(TYPE_BARE, text, YAML_1_1);

	if (old_type == TYPE_BOOL)
		return KIND_BOOLEAN;
	if (is_number_type(old_type) || is_number_type(scalar_core_type(text)))
		return KIND_NUMBER;
	/* A day that does not exist would make PyYAML refuse the whole file. */
	text.len = text.len < DATE_LENGTH ? text.len : DATE_LENGTH;
	return format_is_date(text) ? KIND_DATE : KIND_NONE;
}

static enum scalar_kind kind_of(const struct node *node)
{
	switch (node ? node->type : TYPE_NULL) {
	case TYPE_STR:
		return KIND_STRING;
	case TYPE_INT:
	case TYPE_FLOAT:
		return KIND_NUMBER;
	case TYPE_BOOL:
		return KIND_BOOLEAN;
	case TYPE_DATE:
		return KIND_DATE;
	case TYPE_BARE:
		return kind_of_bare(node_value(node));
	default:
		return KIND_NONE;
	}
}

/* The last item, if all are of one kind. A tag may make anything of an item. */
static const struct node *typical_item(const struct node *list)
{
	const struct node *last = list && list->type == TYPE_SEQ ? node_last(list) : NULL;
	enum scalar_kind kind = kind_of(last);

	FOR_CHILDREN (item, kind == KIND_NONE ? NULL : list)
		if (kind_of(item) != kind || node_tag(item).len)
			return NULL;
	return last;
}

/* Whether the format, unlike YAML, has one reading for each text without quotes. */
static bool is_strict(const struct format *format)
{
	return format && !format->bare_values;
}

static enum type word_type(const struct format *format, struct str text)
{
	return format_syntax(format)->word_type(text);
}

static bool read_number(struct str text, struct number *number)
{
	static const char *const words[] = {"inf", "+inf", "-inf", "nan", "+nan", "-nan", NULL};
	static const char *const in_yaml[] = {".inf", ".inf", "-.inf", ".nan", ".nan", ".nan"};
	int word = str_lookup(text, words);

	if (word >= 0)
		text = str_from(in_yaml[word]);
	/* YAML 1.2 has no base 60, so the ports 22:22 do not become 1342. */
	return !str_ends(text, STR("_")) &&
	       (number_read(number, TYPE_INT, text, YAML_1_2) == NUMBER_READ ||
		number_read(number, TYPE_FLOAT, text, YAML_1_2) == NUMBER_READ);
}

/* Without a format, JSON's spellings are kept: whoever writes the file adapts them to it. */
static bool make_number(struct typing *typing)
{
	const struct format *format = typing->site.format ? typing->site.format : &json_format;
	struct buf spelling = {0};
	struct number number;

	if (!read_number(typing->text, &number))
		return false;
	typing->type = number.is_float ? TYPE_FLOAT : TYPE_INT;
	if (is_strict(format) && word_type(format, typing->text) == typing->type &&
	    scalar_fits(typing->type, typing->text))
		return true;
	number_add_yaml(&spelling, &number);
	typing->spelling = arena_take(typing->arena, &spelling);
	return true;
}

static bool make_boolean(struct typing *typing)
{
	if (!scalar_is_boolean_word(typing->text))
		return false;
	typing->type = TYPE_BOOL;
	if (scalar_plain_type(typing->text) != TYPE_BOOL)
		typing->spelling = scalar_is_true(typing->text) ? STR("true") : STR("false");
	return true;
}

/* False if the text cannot be of the model's kind. */
static bool make_like(struct typing *typing, const struct node *model)
{
	enum scalar_kind kind = kind_of(model);
	struct str text = typing->text;

	if (kind == KIND_NONE || kind == KIND_STRING)
		return kind == KIND_STRING;
	if (model->type == TYPE_BARE && scalar_plain_type(text) == TYPE_BARE &&
	    kind_of_bare(text) == kind) {
		typing->type = TYPE_BARE;
		return true;
	}
	if (kind != KIND_DATE)
		return kind == KIND_NUMBER ? make_number(typing) : make_boolean(typing);
	if (model->type == TYPE_DATE && format_is_date(text))
		typing->type = TYPE_DATE;
	return typing->type == TYPE_DATE;
}

/* Such as 1e-4. Only YAML 1.1 takes it for a string, and unlike 1e4 it is no hash. */
static bool has_signed_exponent(struct str text)
{
	return scalar_core_type(text) == TYPE_FLOAT &&
	       (str_has(str_skip(text, 1), '-') || str_has(str_skip(text, 1), '+'));
}

/*
 * For a place with nothing to go by. In JSON, +4930123, 0xbeef and 05.11 would lose characters as
 * numbers and are strings, but .5 loses none.
 */
static void guess_type(struct typing *typing)
{
	const struct format *format = typing->site.format;
	struct str text = typing->text;
	enum type agreed =
		text.len && scalar_is_unambiguous(text) ? scalar_plain_type(text) : TYPE_STR;
	bool is_number = is_number_type(agreed) || has_signed_exponent(text);

	if (is_strict(format))
		is_number = is_number_type(word_type(format, text)) ||
			    (is_number && !char_in(text.ptr[0], "+0") && agreed != TYPE_INT);
	if (agreed == TYPE_BOOL || agreed == TYPE_NULL)
		typing->type = agreed;
	else if (is_number)
		make_number(typing);
}

/* Such as 1.10, which is another version than 1.1 and the same number. */
static bool may_be_version(struct str text)
{
	struct str whole = str_cut(&text, '.');

	return str_is_digits(whole) && str_is_digits(text) && text.len > 1 &&
	       str_ends(text, STR("0"));
}

static bool may_be_hash(struct str text)
{
	size_t length = text.len;
	struct str before = str_cut(&text, 'e');

	return length >= SHORTEST_HASH && str_is_digits(before) && str_is_digits(text);
}

/* The 08 that date(1) prints is 8 to everybody, but 0755 is not 755, and nor is a postcode. */
static bool loses_leading_zero(struct str text)
{
	struct str digits = str_skip(text, char_in(text.ptr[0], "+-"));

	return str_is_digits(digits) && digits.ptr[0] == '0' &&
	       str_count((struct str){digits.ptr, digits.len - 1}, '0') < digits.len - 1;
}

static bool refuse_number(struct str text, const char *other_meaning, struct error *error)
{
	return FAIL(error, STR_NONE, 0,
		    "%.*s may be %s or a number; use :str for the string, or :yaml for the number",
		    STR_ARG(text), other_meaning);
}

/* Refuses a text that would lose what may matter by becoming a number. */
static bool check_number(const struct typing *typing, struct error *error)
{
	const struct node *old = typing->site.old;
	bool over_float = old && old->type == TYPE_FLOAT;
	struct str text = typing->text;

	if (may_be_version(text) && !(over_float && is_strict(typing->site.format)))
		return refuse_number(text, "a version", error);
	if (may_be_hash(text) && !over_float)
		return refuse_number(text, "a hash", error);
	return !loses_leading_zero(text) ||
	       FAIL(error, STR_NONE, 0,
		    "%.*s may be octal, decimal or a string; use :str for the string, and for a "
		    "number leave out the zeros or start with 0o",
		    STR_ARG(text));
}

static bool is_wrapped(struct str text, char first, char last)
{
	return text.len >= 2 && text.ptr[0] == first && text.ptr[text.len - 1] == last;
}

/* With yq, "1.10" in quotes is how one asks for the string 1.10. */
static bool is_quoted_scalar(struct str text)
{
	return text.len > 2 && is_wrapped(text, '"', '"') &&
	       scalar_plain_type((struct str){text.ptr + 1, text.len - 2}) != TYPE_STR;
}

/* Not so for [skip ci], [::1], [a-z][0-9], {name} or {{ template }}. */
static bool resembles_collection(struct str text)
{
	if (is_wrapped(text, '[', ']'))
		return char_in(text.ptr[1], "\"'{") || str_contains(text, STR(", ")) ||
		       (str_count(text, '[') == 1 &&
			(str_has(text, ',') || !(str_has(text, ' ') || str_has(text, ':'))));
	return is_wrapped(text, '{', '}') && !char_in(text.ptr[1], "{%") &&
	       (text.len == 2 || str_contains(text, STR(": ")) || str_contains(text, STR("\":")));
}

/* Refuses what the habits of other tools, or an unset shell variable, would make a string of. */
static bool check_string(const struct typing *typing, const struct node *model, struct error *error)
{
	struct str text = typing->text;

	if (is_quoted_scalar(text) && !(model && is_wrapped(node_value(model), '"', '"')))
		return FAIL(error, STR_NONE, 0,
			    "the quotes of %.*s would be part of the value; use :str to keep them, "
			    "or :yaml for the string between them",
			    STR_ARG(text));
	if (kind_of(model) == KIND_STRING)
		return true;
	if (resembles_collection(text) ||
	    (model && model->type == TYPE_SEQ && is_wrapped(text, '[', ']')))
		return FAIL(error, STR_NONE, 0,
			    "'%.*s' would be a string; use :yaml for a %s, or :str for the string",
			    STR_ARG(text), text.ptr[0] == '[' ? "list" : "mapping");
	if (node_has_text(model) && str_trim(text).len < text.len &&
	    scalar_plain_type(str_trim(text)) == model->type)
		return FAIL(
			error, STR_NONE, 0,
			"the white space in '%.*s' would make it a string; leave that out, or use "
			":str",
			STR_ARG(text));
	if (text.len == 0 && node_has_text(typing->site.old) && model->type != TYPE_BARE)
		return FAIL(error, STR_NONE, 0,
			    "an empty text would replace %.*s; use :str for an empty string",
			    STR_ARG(node_value(model)));
	return true;
}

static bool choose_type(struct typing *typing, struct error *error)
{
	struct value_site site = typing->site;
	const struct node *model = site.old ? site.old : typical_item(site.parent);
	unsigned how = kind_of(model) == KIND_STRING ? TYPED_LIKE_STRING : 0;

	if (node_first(site.old))
		return FAIL(error, STR_NONE, 0,
			    "plain text does not replace a %s; use :yaml for a structure, or :str "
			    "for a string",
			    site.old->type == TYPE_MAP ? "mapping" : "list");
	if (!make_like(typing, model)) {
		guess_type(typing);
		how = typing->type != TYPE_STR && kind_of(model) == KIND_NONE ? TYPED_BY_GUESS : 0;
	}
	if (site.typings)
		*site.typings |= how;
	if (is_number_type(typing->type))
		return check_number(typing, error);
	return typing->type != TYPE_STR || site.is_computed || check_string(typing, model, error);
}

struct node *typed_value(struct arena *arena, struct str text, struct value_site site,
			 struct error *error)
{
	struct typing typing = {arena, site, text, TYPE_STR, text};
	const struct node *old = site.old;
	struct node *value;

	if (old && text.len && str_equal(text, node_value(old))) {
		typing.type = old->type;
		if (site.typings && old->type == TYPE_STR)
			*site.typings |= TYPED_LIKE_STRING;
	} else if (!choose_type(&typing, error)) {
		return NULL;
	}
	value = node_new(arena, STR_NONE, 0);
	node_set(arena, value, typing.type,
		 old && !node_is_collection(old) ? node_tag(old) : STR_NONE, typing.spelling);
	return value;
}

bool typed_value_check_typings(struct str text, unsigned typings, struct error *error)
{
	return typings != (TYPED_LIKE_STRING | TYPED_BY_GUESS) ||
	       FAIL(error, STR_NONE, 0,
		    "%.*s would be a string where there is one, and no string where it is new; use "
		    ":str or :yaml to give it one type",
		    STR_ARG(text));
}

/* YAML reads #fff as a comment, and so as null. */
static bool is_only_comment(struct str text)
{
	bool has_comment = false;

	while (text.len) {
		struct str line = str_trim(str_cut(&text, '\n'));

		if (line.len && line.ptr[0] != '#')
			return false;
		has_comment |= line.len > 0;
	}
	return has_comment;
}

/* They are no lines of the file that the value goes to. */
static void forget_lines(struct node *node)
{
	node->line = 0;
	FOR_CHILDREN (child, node)
		forget_lines(child);
}

static struct node *read_yaml(struct arena *arena, struct str name, struct str text,
			      struct error *error)
{
	struct node *value;

	if (is_only_comment(text)) {
		error_format(
			error, name, 0,
			"'%.*s' is only a comment in YAML; use :str for that text, or write null",
			STR_ARG(text));
		return NULL;
	}
	value = load_yaml_value(arena, name, text, error);
	if (value)
		forget_lines(value);
	return value;
}

struct node *typed_value_by_suffix(struct arena *arena, struct str name, struct str text,
				   struct error *error)
{
	struct node *value;

	if (str_ends(name, STR(":yaml")))
		return read_yaml(arena, name, text, error);
	value = node_new(arena, STR_NONE, 0);
	node_set(arena, value, TYPE_STR, STR_NONE, text);
	return value;
}
