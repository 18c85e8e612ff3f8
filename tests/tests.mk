# The fuzz targets: with libFuzzer for tests/fuzz/run, and without it to replay the seeds.
FUZZ_TARGETS = tests/fuzz/fuzz.h tests/fuzz/dispatch.c tests/fuzz/expr.c tests/fuzz/paths.c \
	tests/fuzz/regex.c tests/fuzz/rows.c tests/fuzz/rst.c tests/fuzz/spec.c tests/fuzz/splice.c
FUZZ_LIBS = libconftsv.a $(YAML_LIBS) $(PCRE2_LIBS) -lm

check_PROGRAMS = tests/fuzz/replay
tests_fuzz_replay_SOURCES = tests/fuzz/replay.c $(FUZZ_TARGETS)
tests_fuzz_replay_LDADD = $(FUZZ_LIBS)
nodist_EXTRA_tests_fuzz_replay_SOURCES = link-as.cc

EXTRA_PROGRAMS = tests/fuzz/fuzzer
tests_fuzz_fuzzer_SOURCES = $(FUZZ_TARGETS)
tests_fuzz_fuzzer_LDADD = $(FUZZ_LIBS)
tests_fuzz_fuzzer_LDFLAGS = $(AM_LDFLAGS) -fsanitize=fuzzer
nodist_EXTRA_tests_fuzz_fuzzer_SOURCES = link-as.cc
