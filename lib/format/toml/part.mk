libconftsv_a_SOURCES += \
	lib/format/toml/format.c

bin_PROGRAMS += bin/toml2tsv
bin_toml2tsv_SOURCES = filters/toml2tsv.c
dist_man_MANS += man/toml2tsv.1
