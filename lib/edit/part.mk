libconftsv_a_SOURCES += \
	lib/edit/action.c lib/edit/action.h \
	lib/edit/annotate.c lib/edit/annotate.h \
	lib/edit/apply.c lib/edit/apply.h \
	lib/edit/assemble.c lib/edit/assemble.h \
	lib/edit/assign.c lib/edit/assign.h \
	lib/edit/audit.c lib/edit/audit.h \
	lib/edit/change.c lib/edit/change.h \
	lib/edit/confirm.c lib/edit/confirm.h \
	lib/edit/draft.c lib/edit/draft.h \
	lib/edit/judge.c lib/edit/judge.h \
	lib/edit/order.c lib/edit/order.h \
	lib/edit/sharing.c lib/edit/sharing.h \
	lib/edit/sieve.c lib/edit/sieve.h \
	lib/edit/spread.c lib/edit/spread.h \
	lib/edit/stream.c lib/edit/stream.h \
	lib/edit/target.c lib/edit/target.h \
	lib/edit/unified.c lib/edit/unified.h \
	lib/edit/verify.c lib/edit/verify.h

bin_PROGRAMS += bin/tsvpatch
bin_tsvpatch_SOURCES = filters/tsvpatch.c
dist_man_MANS += man/tsvpatch.1
