libconftsv_a_SOURCES += \
	lib/regex/bigram_filter.h \
	lib/regex/charset.c lib/regex/charset.h \
	lib/regex/counted_loops.c lib/regex/counted_loops.h \
	lib/regex/ecma_dialect.c lib/regex/ecma_dialect.h \
	lib/regex/glob_dialect.c lib/regex/glob_dialect.h \
	lib/regex/go_dialect.c lib/regex/go_dialect.h \
	lib/regex/pattern_tokens.c lib/regex/pattern_tokens.h \
	lib/regex/python_dialect.c lib/regex/python_dialect.h \
	lib/regex/regex.c lib/regex/regex.h \
	lib/regex/substitute.c lib/regex/substitute.h
