libconftsv_a_SOURCES += \
	lib/cmd/choice.c lib/cmd/choice.h \
	lib/cmd/commit.c lib/cmd/commit.h \
	lib/cmd/diag.c lib/cmd/diag.h \
	lib/cmd/documents.c lib/cmd/documents.h \
	lib/cmd/editor.c lib/cmd/editor.h \
	lib/cmd/files.c lib/cmd/files.h \
	lib/cmd/input.c lib/cmd/input.h \
	lib/cmd/job.h \
	lib/cmd/options.c lib/cmd/options.h \
	lib/cmd/out.c lib/cmd/out.h \
	lib/cmd/output.c lib/cmd/output.h \
	lib/cmd/parts.c lib/cmd/parts.h \
	lib/cmd/patch.c lib/cmd/patch.h \
	lib/cmd/progress.c lib/cmd/progress.h \
	lib/cmd/reader.c lib/cmd/reader.h \
	lib/cmd/turns.c lib/cmd/turns.h
