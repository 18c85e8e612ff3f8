libconftsv_a_SOURCES += \
	lib/patch/action.c lib/patch/action.h \
	lib/patch/apply_rows.c lib/patch/apply_rows.h \
	lib/patch/assign.c lib/patch/assign.h \
	lib/patch/change.c lib/patch/change.h \
	lib/patch/conflicts.c lib/patch/conflicts.h \
	lib/patch/unchanged_rows.c lib/patch/unchanged_rows.h

bin_PROGRAMS += bin/tsvpatch
bin_tsvpatch_SOURCES = filters/tsvpatch.c
dist_man_MANS += man/tsvpatch.1
