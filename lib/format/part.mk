libconftsv_a_SOURCES += \
	lib/format/blank_lines.c lib/format/blank_lines.h \
	lib/format/bracket_style.c lib/format/bracket_style.h \
	lib/format/bracketed_list.c lib/format/bracketed_list.h \
	lib/format/detect.c lib/format/detect.h \
	lib/format/double_quotes.c lib/format/double_quotes.h \
	lib/format/format.c lib/format/format.h \
	lib/format/front_matter.c lib/format/front_matter.h \
	lib/format/intended_tree.c lib/format/intended_tree.h \
	lib/format/lines.c lib/format/lines.h \
	lib/format/load_tree.c lib/format/load_tree.h \
	lib/format/neighbours.c lib/format/neighbours.h \
	lib/format/origin.c lib/format/origin.h \
	lib/format/other_languages.c lib/format/other_languages.h \
	lib/format/rearrangement.c lib/format/rearrangement.h

bin_PROGRAMS += bin/conf2tsv
bin_conf2tsv_SOURCES = filters/conf2tsv.c
dist_man_MANS += man/conf2tsv.1
