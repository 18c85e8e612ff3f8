libconftsv_a_SOURCES += \
	lib/metrics/architecture.c lib/metrics/architecture.h \
	lib/metrics/check_coverage.c lib/metrics/check_coverage.h \
	lib/metrics/compare_architectures.c lib/metrics/compare_architectures.h \
	lib/metrics/counter_budget.c lib/metrics/counter_budget.h \
	lib/metrics/description_catalog.c lib/metrics/description_catalog.h \
	lib/metrics/description_check.c lib/metrics/description_check.h \
	lib/metrics/equation.c lib/metrics/equation.h \
	lib/metrics/equation_lint.c lib/metrics/equation_lint.h \
	lib/metrics/equation_normalize.c lib/metrics/equation_normalize.h \
	lib/metrics/equation_samples.c lib/metrics/equation_samples.h \
	lib/metrics/finding.c lib/metrics/finding.h \
	lib/metrics/finding_baseline.c lib/metrics/finding_baseline.h \
	lib/metrics/guard_check.c lib/metrics/guard_check.h \
	lib/metrics/known_names.c lib/metrics/known_names.h \
	lib/metrics/merge_descriptions.c lib/metrics/merge_descriptions.h \
	lib/metrics/metric_check.c lib/metrics/metric_check.h \
	lib/metrics/metric_sets.c lib/metrics/metric_sets.h \
	lib/metrics/panel.c lib/metrics/panel.h \
	lib/metrics/panel_check.c lib/metrics/panel_check.h \
	lib/metrics/panel_descriptions.c lib/metrics/panel_descriptions.h \
	lib/metrics/panel_template.c lib/metrics/panel_template.h \
	lib/metrics/peak_check.c lib/metrics/peak_check.h \
	lib/metrics/rst.c lib/metrics/rst.h \
	lib/metrics/section_choice.c lib/metrics/section_choice.h \
	lib/metrics/sibling_cache.c lib/metrics/sibling_cache.h \
	lib/metrics/subscript_check.c lib/metrics/subscript_check.h \
	lib/metrics/unit_check.c lib/metrics/unit_check.h \
	lib/metrics/unit_spelling.c lib/metrics/unit_spelling.h

bin_PROGRAMS += bin/descmerge
bin_descmerge_SOURCES = filters/descmerge.c
dist_man_MANS += man/descmerge.1

bin_PROGRAMS += bin/eqnorm
bin_eqnorm_SOURCES = filters/eqnorm.c
dist_man_MANS += man/eqnorm.1

bin_PROGRAMS += bin/panelcheck
bin_panelcheck_SOURCES = filters/panelcheck.c
dist_man_MANS += man/panelcheck.1

dist_man_MANS += man/conftsv-panels.7 man/descsync.1 man/eqfmt.1

dist_pkgdata_DATA += data/names.yaml data/sections.yaml
noinst_DATA += share/conftsv/names.yaml share/conftsv/sections.yaml
