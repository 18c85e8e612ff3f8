#include "format/json/spell.h"

#include <errno.h>
#include <stdlib.h>

#include "format/yaml/quote.h"
#include "model/scalar.h"
#include "row/path.h"

struct writer {
	struct buf *out;
	struct buf scratch;
	const struct node *culprit;
	const char *fault;
};

static bool refuse(struct writer *writer, const struct node *node, const char *fault)
{
	writer->culprit = node;
	writer->fault = fault;
	return false;
}

static bool add_radix_number(struct writer *writer, const struct node *node, int radix)
{
	unsigned long long number;

	buf_set(&writer->scratch, str_skip(node->value, 2));
	errno = 0;
	number = strtoull(buf_cstr(&writer->scratch), NULL, radix);
	if (errno)
		return refuse(writer, node,
			      "a hexadecimal or octal number past the limit of 64 bits");
	buf_add_number(writer->out, number);
	return true;
}

static struct str take_digits(struct str *text)
{
	struct str digits = {text->ptr, 0};

	while (digits.len < text->len && char_is_digit(text->ptr[digits.len]))
		digits.len++;
	*text = str_skip(*text, digits.len);
	return digits;
}

/* JSON wants no plus, no leading zeros, and digits on both sides of a point. */
static void add_decimal(struct buf *out, struct str text)
{
	struct str digits;

	if (text.ptr[0] == '-')
		buf_add_char(out, '-');
	text = str_skip(text, char_in(text.ptr[0], "+-"));
	digits = segment_canonical(take_digits(&text));
	buf_add(out, digits.len ? digits : STR("0"));
	if (str_starts(text, STR("."))) {
		text = str_skip(text, 1);
		digits = take_digits(&text);
		buf_add_char(out, '.');
		buf_add(out, digits.len ? digits : STR("0"));
	}
	buf_add(out, text);
}

static bool add_number(struct writer *writer, const struct node *node)
{
	struct str text = node->value;

	if (str_starts(text, STR("0x")) || str_starts(text, STR("0o")))
		return add_radix_number(writer, node, text.ptr[1] == 'x' ? 16 : 8);
	if (char_in(text.ptr[text.len - 1], "fFnN"))
		return refuse(writer, node, "an infinity or a NaN");
	add_decimal(writer->out, text);
	return true;
}

/* 200 and "200" are two keys in YAML and would be one in JSON. */
static bool has_string_twin(struct writer *writer, const struct node *child)
{
	struct str key = segment_unmarked(child->key);

	buf_set(&writer->scratch, str_is_digits(key) ? STR("~:") : STR_NONE);
	buf_add(&writer->scratch, key);
	return node_find(child->parent, buf_str(&writer->scratch)) != NULL;
}

static bool add_key(struct writer *writer, const struct node *child)
{
	if (segment_is_typed(child->key) && has_string_twin(writer, child))
		return refuse(writer, child, "this key beside the string of the same text");
	writer->scratch.len = 0;
	segment_decode(&writer->scratch, child->key);
	quote_add_double(writer->out, buf_str(&writer->scratch));
	buf_add_char(writer->out, ':');
	return true;
}

static bool add_value(struct writer *writer, const struct node *node);

static bool add_collection(struct writer *writer, const struct node *node)
{
	bool keyed = node->type == TYPE_MAP;

	buf_add_char(writer->out, keyed ? '{' : '[');
	FOR_CHILDREN (child, node) {
		if ((keyed && !add_key(writer, child)) || !add_value(writer, child))
			return false;
		if (child->next)
			buf_add_char(writer->out, ',');
	}
	buf_add_char(writer->out, keyed ? '}' : ']');
	return true;
}

static bool add_value(struct writer *writer, const struct node *node)
{
	if (node->tag.len)
		return refuse(writer, node,
			      "a tag; remove it from the type field to write the value");
	switch (scalar_settled_type(node->type, node->value)) {
	case TYPE_MAP:
	case TYPE_SEQ:
		return add_collection(writer, node);
	case TYPE_INT:
	case TYPE_FLOAT:
		return add_number(writer, node);
	case TYPE_NULL:
		buf_add(writer->out, STR("null"));
		return true;
	case TYPE_BOOL:
		buf_add(writer->out,
			char_in(node->value.ptr[0], "tT") ? STR("true") : STR("false"));
		return true;
	default:
		quote_add_double(writer->out, node->value);
		return true;
	}
}

bool json_add_document(struct buf *out, const struct tree *tree, struct error *error)
{
	struct writer writer = {.out = out};
	bool ok = add_value(&writer, tree->root);

	buf_add_char(out, '\n');
	if (!ok) {
		writer.scratch.len = 0;
		node_add_path(&writer.scratch, writer.culprit);
		error_format(error, tree->file, writer.culprit->line, "%.*s: JSON cannot hold %s",
			     STR_ARG(path_of(&writer.scratch)), writer.fault);
	}
	buf_free(&writer.scratch);
	return ok;
}
