libconftsv_a_SOURCES += \
	lib/cli/diagnostics.c lib/cli/diagnostics.h \
	lib/cli/document_reader.c lib/cli/document_reader.h \
	lib/cli/github_annotations.c lib/cli/github_annotations.h \
	lib/cli/input.c lib/cli/input.h \
	lib/cli/input_options.c lib/cli/input_options.h \
	lib/cli/match_output.c lib/cli/match_output.h \
	lib/cli/operands.c lib/cli/operands.h \
	lib/cli/options.c lib/cli/options.h \
	lib/cli/pattern_arguments.c lib/cli/pattern_arguments.h \
	lib/cli/row_output.c lib/cli/row_output.h \
	lib/cli/row_reader.c lib/cli/row_reader.h \
	lib/cli/save.c lib/cli/save.h \
	lib/cli/stdout.c lib/cli/stdout.h \
	lib/cli/task_output.c lib/cli/task_output.h \
	lib/cli/transaction.c lib/cli/transaction.h \
	lib/cli/unmatched_patterns.c lib/cli/unmatched_patterns.h
