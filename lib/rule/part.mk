libconftsv_a_SOURCES += \
	lib/rule/apply.c lib/rule/apply.h \
	lib/rule/rules.c lib/rule/rules.h

bin_PROGRAMS += bin/ruleapply
bin_ruleapply_SOURCES = filters/ruleapply.c
dist_man_MANS += man/ruleapply.1 man/conftsv-rules.5
