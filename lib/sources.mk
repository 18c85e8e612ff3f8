libconftsv_a_SOURCES = \
	lib/base/arena.c lib/base/arena.h \
	lib/base/buf.c lib/base/buf.h \
	lib/base/bytes.h \
	lib/base/charset.c lib/base/charset.h \
	lib/base/diag.c lib/base/diag.h \
	lib/base/error.c lib/base/error.h \
	lib/base/file.c lib/base/file.h \
	lib/base/filename.c lib/base/filename.h \
	lib/base/limits.h \
	lib/base/mem.c lib/base/mem.h \
	lib/base/nearest.c lib/base/nearest.h \
	lib/base/options.c lib/base/options.h \
	lib/base/out.c lib/base/out.h \
	lib/base/pairs.h \
	lib/base/progress.c lib/base/progress.h \
	lib/base/regex.c lib/base/regex.h \
	lib/base/replace.c lib/base/replace.h \
	lib/base/str.c lib/base/str.h \
	lib/base/table.c lib/base/table.h \
	lib/base/temporary.c lib/base/temporary.h \
	lib/base/translate.c lib/base/translate.h \
	lib/base/turns.c lib/base/turns.h \
	lib/base/utf8.c lib/base/utf8.h \
	lib/base/walk.c lib/base/walk.h \
	lib/base/workers.c lib/base/workers.h \
	lib/row/path.c lib/row/path.h \
	lib/row/pattern.c lib/row/pattern.h \
	lib/row/read.c lib/row/read.h \
	lib/row/row.c lib/row/row.h \
	lib/row/select.c lib/row/select.h \
	lib/row/write.c lib/row/write.h \
	lib/doc/anchors.c lib/doc/anchors.h \
	lib/doc/choice.c lib/doc/choice.h \
	lib/doc/confirm.c lib/doc/confirm.h \
	lib/doc/emit.c lib/doc/emit.h \
	lib/doc/expand.c lib/doc/expand.h \
	lib/doc/flatten.c \
	lib/doc/form.c lib/doc/form.h \
	lib/doc/gather.c lib/doc/gather.h \
	lib/doc/json.c lib/doc/json.h \
	lib/doc/keys.c lib/doc/keys.h \
	lib/doc/load.c lib/doc/load.h \
	lib/doc/marks.c lib/doc/marks.h \
	lib/doc/misread.c lib/doc/misread.h \
	lib/doc/quote.c lib/doc/quote.h \
	lib/doc/reader.c lib/doc/reader.h \
	lib/doc/scalar.c lib/doc/scalar.h \
	lib/doc/source.c lib/doc/source.h \
	lib/doc/tree.c lib/doc/tree.h \
	lib/doc/write.c lib/doc/write.h \
	lib/toml/adapter.cc lib/toml/adapter.h \
	lib/toml/leaves.c lib/toml/leaves.h \
	lib/toml/scan.c lib/toml/scan.h \
	lib/patch/block.c \
	lib/patch/change.c lib/patch/change.h \
	lib/patch/change_toml.c \
	lib/patch/change_yaml.c \
	lib/patch/dialect.c lib/patch/dialect.h \
	lib/patch/edits.c lib/patch/edits.h \
	lib/patch/flow.c \
	lib/patch/intent.c lib/patch/intent.h \
	lib/patch/layout.c lib/patch/layout.h \
	lib/patch/lines.c lib/patch/lines.h \
	lib/patch/patch.c lib/patch/patch.h \
	lib/patch/rewrite.c \
	lib/patch/sharing.c lib/patch/sharing.h \
	lib/patch/splice.c lib/patch/splice.h \
	lib/patch/unified.c lib/patch/unified.h \
	lib/diff/compare.c lib/diff/compare.h \
	lib/diff/diff.c lib/diff/diff.h \
	lib/diff/human.c lib/diff/human.h \
	lib/expr/datum.c lib/expr/datum.h \
	lib/expr/equations.c lib/expr/equations.h \
	lib/expr/evaluate.c lib/expr/evaluate.h \
	lib/expr/expr.h \
	lib/expr/lex.c lib/expr/lex.h \
	lib/expr/lint.c lib/expr/lint.h \
	lib/expr/names.c lib/expr/names.h \
	lib/expr/normalize.c lib/expr/normalize.h \
	lib/expr/parse.c \
	lib/expr/print.c \
	lib/desc/catalog.c lib/desc/catalog.h \
	lib/desc/escape.c lib/desc/escape.h \
	lib/desc/merge.c lib/desc/merge.h \
	lib/desc/panel.c lib/desc/panel.h \
	lib/desc/resolve.c lib/desc/resolve.h \
	lib/desc/roles.c lib/desc/roles.h \
	lib/desc/rst.c lib/desc/rst.h \
	lib/desc/validate.c lib/desc/validate.h \
	lib/rule/apply.c lib/rule/apply.h \
	lib/rule/choose.c lib/rule/choose.h \
	lib/rule/rules.c lib/rule/rules.h \
	lib/spec/conform.c lib/spec/conform.h \
	lib/spec/describe.c lib/spec/describe.h \
	lib/spec/export.c lib/spec/export.h \
	lib/spec/options.c lib/spec/options.h \
	lib/spec/param.c lib/spec/param.h \
	lib/spec/query.c lib/spec/query.h \
	lib/spec/spec.c lib/spec/spec.h \
	lib/spec/verdict.c lib/spec/verdict.h
