# Programs are built into bin/ and data into share/, so the build tree works as an install does.

AM_CPPFLAGS = -include config.h -I$(srcdir)/lib -DPKGDATADIR='"$(pkgdatadir)"' \
	$(YAML_CFLAGS) $(PCRE2_CFLAGS)
WARNINGS = -Wall -Wextra -Wshadow -Wformat=2 -Wvla -Wno-missing-field-initializers $(WERROR)
AM_CFLAGS = -std=c11 -pthread $(WARNINGS) -Wstrict-prototypes -Wmissing-prototypes

# Each program takes from the archive what it calls, and links only the libraries that needs:
# loading one costs as much as a small job does.
noinst_LIBRARIES = libconftsv.a
libconftsv_a_SOURCES =
bin_PROGRAMS =
dist_man_MANS = man/conftsv-rows.5 man/conftsv.7 man/conftsv-input.7 man/conftsv-patterns.7
dist_pkgdata_DATA =
noinst_DATA =
LDADD = libconftsv.a $(YAML_LIBS) $(PCRE2_LIBS) -lm
AM_LDFLAGS = -pthread $(AS_NEEDED)

# Each part lists its sources, and the programs, pages and data that belong to it.
include lib/base/part.mk
include lib/regex/part.mk
include lib/row/part.mk
include lib/model/part.mk
include lib/format/part.mk
include lib/format/yaml/part.mk
include lib/format/json/part.mk
include lib/format/toml/part.mk
include lib/diff/part.mk
include lib/edit/part.mk
include lib/patch/part.mk
include lib/merge/part.mk
include lib/expr/part.mk
include lib/query/part.mk
include lib/rule/part.mk
include lib/schema/part.mk
include lib/spec/part.mk
include lib/metrics/part.mk
include lib/cli/part.mk
include lib/cmd/part.mk


bin_SCRIPTS = bin/descsync bin/eqfmt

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

$(noinst_DATA): $(dist_pkgdata_DATA)
	$(AM_V_GEN)$(MKDIR_P) share/conftsv && cp -f $(srcdir)/data/$(@F) $@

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

nobase_dist_doc_DATA = \
	README.md \
	BENCHMARKS.md \
	CHANGELOG.md \
	examples/Makefile \
	examples/analysis_configs/gfx100/cache.yaml \
	examples/analysis_configs/gfx101/cache.yaml \
	examples/docs/metrics.yaml \
	examples/profiler/spec.yaml \
	examples/schemas/service.json \
	examples/services/api.yaml \
	examples/services/worker.yaml \
	examples/tensors/meta.yaml \
	examples/tensors/rules.yaml \
	examples/tokenizer/small.toml \
	examples/tokenizer/spec.yaml \
	examples/tokenizer/wrong.toml \
	examples/web/tsconfig.json

EXTRA_DIST = .pre-commit-hooks.yaml ARCHITECTURE.md LICENSE bootstrap debian scripts

include tests/tests.mk
