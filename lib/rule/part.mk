libconftsv_a_SOURCES += \
	lib/rule/apply.c lib/rule/apply.h \
	lib/rule/choose.c lib/rule/choose.h \
	lib/rule/rules.c lib/rule/rules.h \
	lib/cmd/arguments.c lib/cmd/arguments.h \
	lib/cmd/select.c lib/cmd/select.h

bin_PROGRAMS += bin/ruleapply
bin_ruleapply_SOURCES = filters/ruleapply.c
dist_man_MANS += man/ruleapply.1

bin_PROGRAMS += bin/tsvget
bin_tsvget_SOURCES = filters/tsvget.c
dist_man_MANS += man/tsvget.1

dist_man_MANS += man/conftsv-rules.5
