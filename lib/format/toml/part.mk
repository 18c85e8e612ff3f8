libconftsv_a_SOURCES += \
	lib/format/toml/format.c \
	lib/format/toml/key.c lib/format/toml/key.h \
	lib/format/toml/layout.c lib/format/toml/layout.h \
	lib/format/toml/lexer.c lib/format/toml/lexer.h \
	lib/format/toml/outline.c lib/format/toml/outline.h \
	lib/format/toml/pair.c lib/format/toml/pair.h \
	lib/format/toml/parse.c lib/format/toml/parse.h \
	lib/format/toml/piece.c lib/format/toml/piece.h \
	lib/format/toml/plan.c lib/format/toml/plan.h \
	lib/format/toml/quote.c lib/format/toml/quote.h \
	lib/format/toml/read.c lib/format/toml/read.h \
	lib/format/toml/section.c lib/format/toml/section.h \
	lib/format/toml/shape.c lib/format/toml/shape.h \
	lib/format/toml/spell.c lib/format/toml/spell.h \
	lib/format/toml/splice.c lib/format/toml/splice.h \
	lib/format/toml/word.c lib/format/toml/word.h

bin_PROGRAMS += bin/toml2tsv
bin_toml2tsv_SOURCES = filters/toml2tsv.c
dist_man_MANS += man/toml2tsv.1
