# `make check SUITE=tsvpatch` runs tests/tsvpatch.bats alone. The files run side by side, one more
# than there are cores because some tests wait on the disk. `make check BATS_FLAGS=` runs them in turn.
SUITE = *
BATS_FLAGS = --jobs $$(($$(getconf _NPROCESSORS_ONLN) + 1)) --no-parallelize-within-files
check-local:
	BUILD='$(abs_builddir)' PYTHON='$(PYTHON)' BUILD_CFLAGS='$(CFLAGS)' \
		bats $(BATS_FLAGS) $(abs_srcdir)/tests/$(SUITE).bats

bench: all
	BUILD='$(abs_builddir)' $(PYTHON) -B $(srcdir)/tests/bench/bench.py $(BENCH)

.PHONY: bench

EXTRA_DIST += tests/bench tests/property tests/fuzz/run tests/fuzz/seeds \
	tests/helpers.bash tests/transcript.awk

dist-hook:
	cp $(srcdir)/tests/*.bats $(distdir)/tests

# A library that makes system calls fail, for LD_PRELOAD. It takes none of the build's own flags,
# because the sanitizers' would not load into other programs, and leaves them their own malloc.
check_DATA = tests/faults.so
EXTRA_DIST += tests/faults.c
CLEANFILES += $(check_DATA)

tests/faults.so: tests/faults.c
	$(AM_V_CC)$(MKDIR_P) tests && \
	case '$(CFLAGS)' in *-fsanitize*) malloc=-DLEAVE_MALLOC ;; *) malloc= ;; esac && \
	$(CC) -D_GNU_SOURCE $$malloc $(AM_CFLAGS) -shared -fPIC -o $@ $(srcdir)/tests/faults.c -ldl

# The fuzz targets: with libFuzzer for tests/fuzz/run, and without it to replay the seeds.
FUZZ_TARGETS = tests/fuzz/fuzz.h tests/fuzz/dispatch.c tests/fuzz/expr.c tests/fuzz/panel.c tests/fuzz/paths.c \
	tests/fuzz/query.c \
	tests/fuzz/regex.c tests/fuzz/rows.c tests/fuzz/rst.c tests/fuzz/spec.c tests/fuzz/splice.c
FUZZ_TARGETS += tests/fuzz/schema.c
FUZZ_TARGETS += tests/fuzz/toml.c
FUZZ_TARGETS += tests/fuzz/json.c
FUZZ_LIBS = libconftsv.a $(YAML_LIBS) $(PCRE2_LIBS) -lm

check_PROGRAMS = tests/fuzz/replay
tests_fuzz_replay_SOURCES = tests/fuzz/replay.c $(FUZZ_TARGETS)
tests_fuzz_replay_LDADD = $(FUZZ_LIBS)

check_PROGRAMS += tests/copy_node
tests_copy_node_SOURCES = tests/copy_node.c
tests_copy_node_LDADD = $(FUZZ_LIBS)

EXTRA_PROGRAMS = tests/fuzz/fuzzer
tests_fuzz_fuzzer_SOURCES = $(FUZZ_TARGETS)
tests_fuzz_fuzzer_LDADD = $(FUZZ_LIBS)
tests_fuzz_fuzzer_LDFLAGS = $(AM_LDFLAGS) -fsanitize=fuzzer
CLEANFILES += $(EXTRA_PROGRAMS)
