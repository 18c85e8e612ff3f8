libconftsv_a_SOURCES += \
	lib/metrics/architecture.c lib/metrics/architecture.h \
	lib/metrics/catalog.c lib/metrics/catalog.h \
	lib/metrics/described.c lib/metrics/described.h \
	lib/metrics/entry.c lib/metrics/entry.h \
	lib/metrics/equation.c lib/metrics/equation.h \
	lib/metrics/escape.c lib/metrics/escape.h \
	lib/metrics/finding.c lib/metrics/finding.h \
	lib/metrics/lint.c lib/metrics/lint.h \
	lib/metrics/metric_check.c lib/metrics/metric_check.h \
	lib/metrics/normalize.c lib/metrics/normalize.h \
	lib/metrics/panel.c lib/metrics/panel.h \
	lib/metrics/panel_check.c lib/metrics/panel_check.h \
	lib/metrics/recent.c lib/metrics/recent.h \
	lib/metrics/resolve.c lib/metrics/resolve.h \
	lib/metrics/roles.c lib/metrics/roles.h \
	lib/metrics/rst.c lib/metrics/rst.h \
	lib/metrics/sample.c lib/metrics/sample.h \
	lib/metrics/sets.c lib/metrics/sets.h \
	lib/metrics/subscripts.c lib/metrics/subscripts.h \
	lib/metrics/template.c lib/metrics/template.h \
	lib/metrics/update.c lib/metrics/update.h \
	lib/metrics/validate.c lib/metrics/validate.h \
	lib/metrics/vocabulary.c lib/metrics/vocabulary.h

bin_PROGRAMS += bin/descmerge
bin_descmerge_SOURCES = filters/descmerge.c
dist_man_MANS += man/descmerge.1

bin_PROGRAMS += bin/eqnorm
bin_eqnorm_SOURCES = filters/eqnorm.c
dist_man_MANS += man/eqnorm.1

bin_PROGRAMS += bin/panelcheck
bin_panelcheck_SOURCES = filters/panelcheck.c
dist_man_MANS += man/panelcheck.1

dist_man_MANS += man/descsync.1 man/eqfmt.1

dist_pkgdata_DATA += data/names.yaml data/sections.yaml
noinst_DATA += share/conftsv/names.yaml share/conftsv/sections.yaml
