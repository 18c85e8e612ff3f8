libconftsv_a_SOURCES += \
	lib/format/json/format.c \
	lib/format/json/spell.c lib/format/json/spell.h \
	lib/cmd/write.c lib/cmd/write.h

bin_PROGRAMS += bin/tsv2yaml
bin_tsv2yaml_SOURCES = filters/tsv2yaml.c
dist_man_MANS += man/tsv2yaml.1
