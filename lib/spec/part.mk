libconftsv_a_SOURCES += \
	lib/spec/checks.c lib/spec/checks.h \
	lib/spec/coerce.c lib/spec/coerce.h \
	lib/spec/list_params.c lib/spec/list_params.h \
	lib/spec/name_trie.c lib/spec/name_trie.h \
	lib/spec/param.c lib/spec/param.h \
	lib/spec/param_options.c lib/spec/param_options.h \
	lib/spec/parse_setting.c lib/spec/parse_setting.h \
	lib/spec/shell_export.c lib/spec/shell_export.h \
	lib/spec/spec.c lib/spec/spec.h \
	lib/spec/to_json_schema.c lib/spec/to_json_schema.h \
	lib/spec/validate_config.c lib/spec/validate_config.h

bin_PROGRAMS += bin/confcheck
bin_confcheck_SOURCES = filters/confcheck.c
dist_man_MANS += man/confcheck.1

bin_PROGRAMS += bin/enumq
bin_enumq_SOURCES = filters/enumq.c
dist_man_MANS += man/enumq.1

dist_man_MANS += man/conftsv-spec.5
