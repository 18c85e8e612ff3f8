libconftsv_a_SOURCES += \
	lib/diff/compare.c lib/diff/compare.h \
	lib/diff/human.c lib/diff/human.h \
	lib/cmd/diff.c lib/cmd/diff.h

bin_PROGRAMS += bin/tsvdiff
bin_tsvdiff_SOURCES = filters/tsvdiff.c
dist_man_MANS += man/tsvdiff.1
