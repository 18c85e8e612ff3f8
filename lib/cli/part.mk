libconftsv_a_SOURCES += \
	lib/cli/commit.c lib/cli/commit.h \
	lib/cli/diagnostics.c lib/cli/diagnostics.h \
	lib/cli/editor.c lib/cli/editor.h \
	lib/cli/file_filter.c lib/cli/file_filter.h \
	lib/cli/input_documents.c lib/cli/input_documents.h \
	lib/cli/input_files.c lib/cli/input_files.h \
	lib/cli/input_rows.c lib/cli/input_rows.h \
	lib/cli/job.h \
	lib/cli/operands.c lib/cli/operands.h \
	lib/cli/options.c lib/cli/options.h \
	lib/cli/parts.c lib/cli/parts.h \
	lib/cli/pattern_arguments.c lib/cli/pattern_arguments.h \
	lib/cli/progress.c lib/cli/progress.h \
	lib/cli/row_output.c lib/cli/row_output.h \
	lib/cli/save.c lib/cli/save.h \
	lib/cli/stdout.c lib/cli/stdout.h \
	lib/cli/target.c lib/cli/target.h \
	lib/cli/turns.c lib/cli/turns.h
