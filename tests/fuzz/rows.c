/* A row that parses is the same row once written and read. Valid rows make YAML that holds them. */
#include "base/utf8.h"
#include "edit/reparse.h"
#include "format/yaml/emit.h"
#include "fuzz.h"
#include "model/scalar.h"
#include "model/unflatten.h"

static void check_round_trip(const struct row *row)
{
	struct error error = {0};
	struct buf scratch = {0};
	struct buf line = {0};
	struct row again;

	row_format(&line, row);
	REQUIRE(str_count(buf_str(&line), '\n') == 1);
	REQUIRE(row_parse(&again, (struct str){line.ptr, line.len - 1}, &scratch, &error));
	REQUIRE(str_equal(row->file, again.file) && str_equal(row->path, again.path));
	REQUIRE(str_equal(row->tag, again.tag) && str_equal(row->value, again.value));
	REQUIRE(row->doc == again.doc && row->line == again.line && row->type == again.type);
	buf_free(&scratch);
	buf_free(&line);
}

static void check_emitted(const struct tree *tree, struct error *error)
{
	struct source source = {0};
	struct buf text = {0};

	emit_document(&text, tree->root, &EMIT_DEFAULTS);
	REQUIRE(reparse_and_compare(&(struct reparse){&yaml_format, STR("f"), &source, error},
				    buf_str(&text), &tree->root, 1));
	source_free(&source);
	buf_free(&text);
}

static void check_utf8(struct str text)
{
	size_t valid = 0;
	uint32_t code;

	while (valid < text.len && utf8_decode(str_skip(text, valid), &code))
		valid += utf8_decode(str_skip(text, valid), &code);
	REQUIRE(utf8_valid_length(text) == valid);
}

void fuzz_rows(struct str input)
{
	struct arena arena = {0};
	struct error error = {0};
	struct buf scratch = {0};
	struct tree tree = {STR("f")};
	struct unflattener unflattener = {&arena};
	bool consistent = true;
	struct row row;

	check_utf8(input);
	while (input.len) {
		if (!row_parse(&row, str_cut(&input, '\n'), &scratch, &error))
			continue;
		check_round_trip(&row);
		if (row.type < TYPE_DEL && row.type != TYPE_DATE &&
		    scalar_check_row(&row, false, &error))
			consistent = consistent && unflatten_row(&unflattener, &tree, &row, &error);
	}
	if (consistent && tree.root) {
		unflatten_finish(&unflattener, &tree);
		check_emitted(&tree, &error);
	}
	unflatten_free(&unflattener);
	arena_free(&arena);
	error_free(&error);
	buf_free(&scratch);
}
