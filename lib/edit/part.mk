libconftsv_a_SOURCES += \
	lib/edit/change.c lib/edit/change.h \
	lib/edit/change_toml.c \
	lib/edit/change_yaml.c \
	lib/edit/confirm.c lib/edit/confirm.h \
	lib/edit/dialect.c lib/edit/dialect.h \
	lib/edit/intent.c lib/edit/intent.h \
	lib/edit/sharing.c lib/edit/sharing.h \
	lib/edit/unified.c lib/edit/unified.h

bin_PROGRAMS += bin/tsvpatch
bin_tsvpatch_SOURCES = filters/tsvpatch.c
dist_man_MANS += man/tsvpatch.1
nodist_EXTRA_bin_tsvpatch_SOURCES = link-as.cc
