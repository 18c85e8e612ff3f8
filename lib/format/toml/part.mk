libconftsv_a_SOURCES += \
	lib/format/toml/adapter.cc lib/format/toml/adapter.h \
	lib/format/toml/leaves.c lib/format/toml/leaves.h \
	lib/format/toml/scan.c lib/format/toml/scan.h

bin_PROGRAMS += bin/toml2tsv
bin_toml2tsv_SOURCES = filters/toml2tsv.c
dist_man_MANS += man/toml2tsv.1
nodist_EXTRA_bin_toml2tsv_SOURCES = link-as.cc
