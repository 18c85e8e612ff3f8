libconftsv_a_SOURCES += \
	lib/spec/checks.c lib/spec/checks.h \
	lib/spec/conform.c lib/spec/conform.h \
	lib/spec/describe.c lib/spec/describe.h \
	lib/spec/export.c lib/spec/export.h \
	lib/spec/levels.c lib/spec/levels.h \
	lib/spec/options.c lib/spec/options.h \
	lib/spec/param.c lib/spec/param.h \
	lib/spec/publish.c lib/spec/publish.h \
	lib/spec/publish_param.c lib/spec/publish_param.h \
	lib/spec/setting.c lib/spec/setting.h \
	lib/spec/spec.c lib/spec/spec.h \
	lib/spec/typing.c lib/spec/typing.h

bin_PROGRAMS += bin/confcheck
bin_confcheck_SOURCES = filters/confcheck.c
dist_man_MANS += man/confcheck.1

bin_PROGRAMS += bin/enumq
bin_enumq_SOURCES = filters/enumq.c
dist_man_MANS += man/enumq.1

dist_man_MANS += man/conftsv-spec.5
