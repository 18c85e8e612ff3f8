libconftsv_a_SOURCES += \
	lib/format/yaml/choose_style.c lib/format/yaml/choose_style.h \
	lib/format/yaml/copied_merge.c lib/format/yaml/copied_merge.h \
	lib/format/yaml/emit.c lib/format/yaml/emit.h \
	lib/format/yaml/format.c \
	lib/format/yaml/layout.c lib/format/yaml/layout.h \
	lib/format/yaml/libyaml_errors.c lib/format/yaml/libyaml_errors.h \
	lib/format/yaml/libyaml_marks.c lib/format/yaml/libyaml_marks.h \
	lib/format/yaml/old_breaks.c lib/format/yaml/old_breaks.h \
	lib/format/yaml/quote.c lib/format/yaml/quote.h \
	lib/format/yaml/read.c lib/format/yaml/read.h \
	lib/format/yaml/rewrite_value.c lib/format/yaml/rewrite_value.h \
	lib/format/yaml/spans.c lib/format/yaml/spans.h \
	lib/format/yaml/splice.c lib/format/yaml/splice.h \
	lib/format/yaml/splice_block.c lib/format/yaml/splice_block.h \
	lib/format/yaml/splice_flow.c lib/format/yaml/splice_flow.h \
	lib/format/yaml/splicer.h

bin_PROGRAMS += bin/yaml2tsv
bin_yaml2tsv_SOURCES = filters/yaml2tsv.c
dist_man_MANS += man/yaml2tsv.1
