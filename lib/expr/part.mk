libconftsv_a_SOURCES += \
	lib/expr/evaluate.c lib/expr/evaluate.h \
	lib/expr/expr.h \
	lib/expr/lex.c lib/expr/lex.h \
	lib/expr/parse.c \
	lib/expr/print.c \
	lib/expr/value.c lib/expr/value.h
