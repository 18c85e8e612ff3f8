#include "metrics/panel.h"

#include "base/filename.h"

const struct node *panel_mapping(const struct node *parent, const char *key)
{
	const struct node *child = node_get(parent, key);

	return child && child->type == TYPE_MAP ? child : NULL;
}

bool panel_id(const struct node *node, uint32_t *id)
{
	return str_to_u32(node_get_text(node, "id"), id);
}

bool panel_is_metric(const struct node *entry)
{
	return !str_is(node_key(entry), "placeholder_range");
}

bool panel_is_experimental(const struct node *panel)
{
	const struct node *flag = node_get(panel, "experimental");

	return flag && flag->type == TYPE_BOOL && str_equal_folded(node_value(flag), STR("true"));
}

bool panel_is_setting(const struct node *entry)
{
	return str_is(node_key(entry), "coll_level") || str_is(node_key(entry), "alias");
}

const struct node *panel_unit(const struct node *metric)
{
	return node_get(metric, node_get_text(metric, "unit").len ? "unit" : "units");
}

bool panel_table_needs_title(const struct node *table)
{
	return !str_is(node_key(table), "raw_csv_table");
}

static bool are_words(struct str text)
{
	for (size_t i = 0; i < text.len; i++)
		if (!char_is_alnum(text.ptr[i]) && !char_in(text.ptr[i], " -_/") &&
		    !(text.ptr[i] & 0x80))
			return false;
	return true;
}

bool panel_unit_is_normalized(struct str unit, struct str *words)
{
	struct str rest = str_trim(unit);
	struct str front = str_cut(&rest, '+');

	if (!str_starts(front, STR("(")) || !str_ends(front, STR(" ")) ||
	    !str_starts(rest, STR(" ")) || !str_is(str_trim(rest), "$normUnit)"))
		return false;
	*words = str_trim(str_skip(front, 1));
	return are_words(*words);
}

struct str panel_architecture(struct str file)
{
	struct str directory = filename_directory(file);

	directory.len -= directory.len > 0;
	return filename_last(directory);
}

bool panel_architecture_covers(struct str family, struct str architecture)
{
	if (family.len != architecture.len)
		return false;
	while (family.len > STR("gfx").len && family.ptr[family.len - 1] == 'x')
		family.len--;
	return str_starts(architecture, family);
}
