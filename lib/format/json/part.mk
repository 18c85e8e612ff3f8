libconftsv_a_SOURCES += \
	lib/format/json/emit.c lib/format/json/emit.h \
	lib/format/json/format.c \
	lib/format/json/infer_layout.c lib/format/json/infer_layout.h \
	lib/format/json/read.c lib/format/json/read.h \
	lib/format/json/splice.c lib/format/json/splice.h

bin_PROGRAMS += bin/json2tsv bin/tsv2yaml
bin_json2tsv_SOURCES = filters/json2tsv.c
bin_tsv2yaml_SOURCES = filters/tsv2yaml.c
dist_man_MANS += man/json2tsv.1 man/tsv2yaml.1
