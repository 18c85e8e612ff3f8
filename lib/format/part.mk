libconftsv_a_SOURCES += \
	lib/format/brackets.c lib/format/brackets.h \
	lib/format/format.c lib/format/format.h \
	lib/format/intent.c lib/format/intent.h \
	lib/format/lines.c lib/format/lines.h \
	lib/format/load.c lib/format/load.h \
	lib/format/rearrange.c lib/format/rearrange.h

bin_PROGRAMS += bin/conf2tsv
bin_conf2tsv_SOURCES = filters/conf2tsv.c
dist_man_MANS += man/conf2tsv.1
