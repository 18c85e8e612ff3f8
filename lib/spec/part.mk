libconftsv_a_SOURCES += \
	lib/spec/conform.c lib/spec/conform.h \
	lib/spec/describe.c lib/spec/describe.h \
	lib/spec/export.c lib/spec/export.h \
	lib/spec/options.c lib/spec/options.h \
	lib/spec/param.c lib/spec/param.h \
	lib/spec/query.c lib/spec/query.h \
	lib/spec/spec.c lib/spec/spec.h \
	lib/spec/verdict.c lib/spec/verdict.h

bin_PROGRAMS += bin/confcheck
bin_confcheck_SOURCES = filters/confcheck.c
dist_man_MANS += man/confcheck.1

bin_PROGRAMS += bin/enumq
bin_enumq_SOURCES = filters/enumq.c
dist_man_MANS += man/enumq.1

dist_man_MANS += man/conftsv-spec.5
