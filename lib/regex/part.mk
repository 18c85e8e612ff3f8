libconftsv_a_SOURCES += \
	lib/regex/charset.c lib/regex/charset.h \
	lib/regex/ecma.c lib/regex/ecma.h \
	lib/regex/ecma_escape.c lib/regex/ecma_escape.h \
	lib/regex/pairs.h \
	lib/regex/regex.c lib/regex/regex.h \
	lib/regex/substitute.c lib/regex/substitute.h \
	lib/regex/translate.c lib/regex/translate.h
