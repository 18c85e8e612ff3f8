libconftsv_a_SOURCES += \
	lib/cmd/conf2tsv.c lib/cmd/conf2tsv.h \
	lib/cmd/confcheck.c lib/cmd/confcheck.h \
	lib/cmd/confcheck_auto.c lib/cmd/confcheck_auto.h \
	lib/cmd/confcheck_options.h \
	lib/cmd/confcheck_report.c lib/cmd/confcheck_report.h \
	lib/cmd/confmerge3.c lib/cmd/confmerge3.h \
	lib/cmd/descmerge.c lib/cmd/descmerge.h \
	lib/cmd/enumq.c lib/cmd/enumq.h \
	lib/cmd/eqnorm.c lib/cmd/eqnorm.h \
	lib/cmd/panelcheck.c lib/cmd/panelcheck.h \
	lib/cmd/ruleapply.c lib/cmd/ruleapply.h \
	lib/cmd/tsv2yaml.c lib/cmd/tsv2yaml.h \
	lib/cmd/tsvdiff.c lib/cmd/tsvdiff.h \
	lib/cmd/tsvdiff_git_driver.c lib/cmd/tsvdiff_git_driver.h \
	lib/cmd/tsvedit.c lib/cmd/tsvedit.h \
	lib/cmd/tsvget.c lib/cmd/tsvget.h \
	lib/cmd/tsvmerge.c lib/cmd/tsvmerge.h \
	lib/cmd/tsvpatch.c lib/cmd/tsvpatch.h
