libconftsv_a_SOURCES += \
	lib/metrics/catalog.c lib/metrics/catalog.h \
	lib/metrics/equations.c lib/metrics/equations.h \
	lib/metrics/escape.c lib/metrics/escape.h \
	lib/metrics/lint.c lib/metrics/lint.h \
	lib/metrics/merge.c lib/metrics/merge.h \
	lib/metrics/names.c lib/metrics/names.h \
	lib/metrics/normalize.c lib/metrics/normalize.h \
	lib/metrics/panel.c lib/metrics/panel.h \
	lib/metrics/resolve.c lib/metrics/resolve.h \
	lib/metrics/roles.c lib/metrics/roles.h \
	lib/metrics/rst.c lib/metrics/rst.h \
	lib/metrics/validate.c lib/metrics/validate.h

bin_PROGRAMS += bin/descmerge
bin_descmerge_SOURCES = filters/descmerge.c
dist_man_MANS += man/descmerge.1

bin_PROGRAMS += bin/eqnorm
bin_eqnorm_SOURCES = filters/eqnorm.c
dist_man_MANS += man/eqnorm.1

dist_man_MANS += man/descsync.1 man/eqfmt.1

dist_pkgdata_DATA += data/sections.yaml
noinst_DATA += share/conftsv/sections.yaml
