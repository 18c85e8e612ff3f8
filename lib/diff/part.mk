libconftsv_a_SOURCES += \
	lib/diff/align.c lib/diff/align.h \
	lib/diff/changed_lines.c lib/diff/changed_lines.h \
	lib/diff/compare.c lib/diff/compare.h \
	lib/diff/criteria.c lib/diff/criteria.h \
	lib/diff/item_key.c lib/diff/item_key.h \
	lib/diff/occurrences.c lib/diff/occurrences.h \
	lib/diff/pair_files.c lib/diff/pair_files.h \
	lib/diff/pairing.c lib/diff/pairing.h \
	lib/diff/report.c lib/diff/report.h \
	lib/diff/rows.c lib/diff/rows.h \
	lib/diff/similarity.c lib/diff/similarity.h \
	lib/diff/subsequence.c lib/diff/subsequence.h \
	lib/diff/translate.c lib/diff/translate.h

bin_PROGRAMS += bin/tsvdiff
bin_tsvdiff_SOURCES = filters/tsvdiff.c
dist_man_MANS += man/tsvdiff.1
