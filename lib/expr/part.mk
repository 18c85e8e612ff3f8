libconftsv_a_SOURCES += \
	lib/expr/datum.c lib/expr/datum.h \
	lib/expr/evaluate.c lib/expr/evaluate.h \
	lib/expr/expr.h \
	lib/expr/lex.c lib/expr/lex.h \
	lib/expr/parse.c \
	lib/expr/print.c
