libconftsv_a_SOURCES += \
	lib/format/toml/choose_style.c lib/format/toml/choose_style.h \
	lib/format/toml/emit.c lib/format/toml/emit.h \
	lib/format/toml/format.c \
	lib/format/toml/layout.c lib/format/toml/layout.h \
	lib/format/toml/lexer.c lib/format/toml/lexer.h \
	lib/format/toml/numbers_and_dates.c lib/format/toml/numbers_and_dates.h \
	lib/format/toml/plan_statements.c lib/format/toml/plan_statements.h \
	lib/format/toml/read.c lib/format/toml/read.h \
	lib/format/toml/splice.c lib/format/toml/splice.h \
	lib/format/toml/splice_pair.c lib/format/toml/splice_pair.h \
	lib/format/toml/splice_section.c lib/format/toml/splice_section.h

bin_PROGRAMS += bin/toml2tsv
bin_toml2tsv_SOURCES = filters/toml2tsv.c
dist_man_MANS += man/toml2tsv.1
