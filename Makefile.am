# Programs are built into bin/ and data into share/, so the build tree works as an install does.

AM_CPPFLAGS = -include config.h -I$(srcdir)/lib -DPKGDATADIR='"$(pkgdatadir)"' \
	$(YAML_CFLAGS) $(PCRE2_CFLAGS)
WARNINGS = -Wall -Wextra -Wshadow -Wformat=2 -Wvla -Wno-missing-field-initializers $(WERROR)
AM_CFLAGS = -std=c11 -pthread $(WARNINGS) -Wstrict-prototypes -Wmissing-prototypes
AM_CXXFLAGS = -std=c++17 $(WARNINGS)

# Each program takes from the archive what it calls, and links only the libraries that needs:
# loading one costs as much as a small job does.
noinst_LIBRARIES = libconftsv.a
include lib/sources.mk

bin_PROGRAMS = \
	bin/confcheck \
	bin/descmerge \
	bin/enumq \
	bin/eqnorm \
	bin/ruleapply \
	bin/toml2tsv \
	bin/tsv2yaml \
	bin/tsvdiff \
	bin/tsvget \
	bin/tsvpatch \
	bin/yaml2tsv

bin_confcheck_SOURCES = filters/confcheck.c
bin_confcheck_LDADD = libconftsv.a $(YAML_LIBS) $(PCRE2_LIBS) -lm
bin_descmerge_SOURCES = filters/descmerge.c
bin_descmerge_LDADD = libconftsv.a $(YAML_LIBS)
bin_enumq_SOURCES = filters/enumq.c
bin_enumq_LDADD = libconftsv.a $(YAML_LIBS) $(PCRE2_LIBS) -lm
bin_eqnorm_SOURCES = filters/eqnorm.c
bin_eqnorm_LDADD = libconftsv.a
bin_ruleapply_SOURCES = filters/ruleapply.c
bin_ruleapply_LDADD = libconftsv.a $(YAML_LIBS) $(PCRE2_LIBS)
bin_toml2tsv_SOURCES = filters/toml2tsv.c
bin_toml2tsv_LDADD = libconftsv.a $(PCRE2_LIBS)
bin_tsv2yaml_SOURCES = filters/tsv2yaml.c
bin_tsv2yaml_LDADD = libconftsv.a $(YAML_LIBS)
bin_tsvdiff_SOURCES = filters/tsvdiff.c
bin_tsvdiff_LDADD = libconftsv.a
bin_tsvget_SOURCES = filters/tsvget.c
bin_tsvget_LDADD = libconftsv.a
bin_tsvpatch_SOURCES = filters/tsvpatch.c
bin_tsvpatch_LDADD = libconftsv.a $(YAML_LIBS)
bin_yaml2tsv_SOURCES = filters/yaml2tsv.c
bin_yaml2tsv_LDADD = libconftsv.a $(YAML_LIBS) $(PCRE2_LIBS)

# These two hold toml++, and a source that is never built makes automake link them as C++.
nodist_EXTRA_bin_toml2tsv_SOURCES = link-as.cc
nodist_EXTRA_bin_tsvpatch_SOURCES = link-as.cc
AM_LDFLAGS = -pthread

bin_SCRIPTS = bin/descsync bin/eqfmt
dist_pkgdata_DATA = data/sections.yaml
noinst_DATA = share/conftsv/sections.yaml

# GNU Make looks for included files where the compiler looks for headers.
nodist_include_HEADERS = include/conftsv.mk
CLEANFILES = $(bin_SCRIPTS) $(noinst_DATA) $(nodist_include_HEADERS)

bin/descsync: scripts/descsync.sh
bin/eqfmt: scripts/eqfmt.sh
$(bin_SCRIPTS): scripts/common.sh Makefile
	$(AM_V_GEN)$(MKDIR_P) bin && \
	$(SED) -e '/^\. scripts\/common\.sh$$/{r $(srcdir)/scripts/common.sh' -e 'd;}' \
		$(srcdir)/scripts/$(@F).sh >$@.joined && \
	$(SED) -e '/^# shellcheck /d' -e 's/[@]VERSION@/$(VERSION)/' $@.joined >$@.new && \
	rm $@.joined && chmod +x $@.new && mv $@.new $@

share/conftsv/sections.yaml: data/sections.yaml
	$(AM_V_GEN)$(MKDIR_P) share/conftsv && cp -f $(srcdir)/data/sections.yaml $@

include/conftsv.mk: scripts/conftsv.mk Makefile
	$(AM_V_GEN)$(MKDIR_P) include && \
	$(SED) 's|[@]bindir@|$(bindir)|' $(srcdir)/scripts/conftsv.mk >$@.new && mv $@.new $@

# bash-completion loads the file that has the command's name.
completiondir = $(datadir)/bash-completion/completions
COMMANDS = $(bin_PROGRAMS) $(bin_SCRIPTS)

install-data-local:
	$(MKDIR_P) "$(DESTDIR)$(completiondir)"
	for command in $(COMMANDS); do \
		$(INSTALL_DATA) $(srcdir)/scripts/completion.bash \
			"$(DESTDIR)$(completiondir)/$${command#bin/}" || exit; \
	done

uninstall-local:
	for command in $(COMMANDS); do rm -f "$(DESTDIR)$(completiondir)/$${command#bin/}"; done

dist_man_MANS = \
	man/confcheck.1 \
	man/conftsv-rows.5 \
	man/conftsv-rules.5 \
	man/conftsv-spec.5 \
	man/conftsv.7 \
	man/descmerge.1 \
	man/descsync.1 \
	man/enumq.1 \
	man/eqfmt.1 \
	man/eqnorm.1 \
	man/ruleapply.1 \
	man/toml2tsv.1 \
	man/tsv2yaml.1 \
	man/tsvdiff.1 \
	man/tsvget.1 \
	man/tsvpatch.1 \
	man/yaml2tsv.1

nobase_dist_doc_DATA = \
	README.md \
	BENCHMARKS.md \
	examples/Makefile \
	examples/analysis_configs/gfx100/cache.yaml \
	examples/analysis_configs/gfx101/cache.yaml \
	examples/docs/metrics.yaml \
	examples/profiler/spec.yaml \
	examples/services/api.yaml \
	examples/services/worker.yaml \
	examples/tensors/meta.yaml \
	examples/tensors/rules.yaml \
	examples/tokenizer/small.toml \
	examples/tokenizer/spec.yaml \
	examples/tokenizer/wrong.toml

EXTRA_DIST = .pre-commit-hooks.yaml ARCHITECTURE.md LICENSE bootstrap debian scripts

include tests/tests.mk
