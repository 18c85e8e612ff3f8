libconftsv_a_SOURCES += \
	lib/diff/align.c lib/diff/align.h \
	lib/diff/compare.c lib/diff/compare.h \
	lib/diff/human.c lib/diff/human.h \
	lib/diff/identity.c lib/diff/identity.h \
	lib/diff/pairing.c lib/diff/pairing.h \
	lib/diff/profile.c lib/diff/profile.h \
	lib/diff/roots.c lib/diff/roots.h \
	lib/diff/rows.c lib/diff/rows.h \
	lib/diff/similar.c lib/diff/similar.h \
	lib/diff/subsequence.c lib/diff/subsequence.h \
	lib/diff/tally.c lib/diff/tally.h \
	lib/diff/translate.c lib/diff/translate.h

bin_PROGRAMS += bin/tsvdiff
bin_tsvdiff_SOURCES = filters/tsvdiff.c
dist_man_MANS += man/tsvdiff.1
