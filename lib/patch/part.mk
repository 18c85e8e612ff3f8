libconftsv_a_SOURCES += \
	lib/patch/action_rows.c lib/patch/action_rows.h \
	lib/patch/apply_rows.c lib/patch/apply_rows.h \
	lib/patch/conflicts.c lib/patch/conflicts.h \
	lib/patch/data_rows.c lib/patch/data_rows.h \
	lib/patch/draft_to_rows.c lib/patch/draft_to_rows.h \
	lib/patch/replacement_rows.c lib/patch/replacement_rows.h \
	lib/patch/unchanged_rows.c lib/patch/unchanged_rows.h

bin_PROGRAMS += bin/tsvpatch
bin_tsvpatch_SOURCES = filters/tsvpatch.c
dist_man_MANS += man/tsvpatch.1
