libconftsv_a_SOURCES += \
	lib/base/arena.c lib/base/arena.h \
	lib/base/atomic_replace.c lib/base/atomic_replace.h \
	lib/base/buf.c lib/base/buf.h \
	lib/base/directory_walk.c lib/base/directory_walk.h \
	lib/base/error.c lib/base/error.h \
	lib/base/file.c lib/base/file.h \
	lib/base/file_list.c lib/base/file_list.h \
	lib/base/filename.c lib/base/filename.h \
	lib/base/git.c lib/base/git.h \
	lib/base/hash.h \
	lib/base/hash_table.c lib/base/hash_table.h \
	lib/base/limits.h \
	lib/base/lock.c lib/base/lock.h \
	lib/base/mem.c lib/base/mem.h \
	lib/base/mounts.c lib/base/mounts.h \
	lib/base/moves.c lib/base/moves.h \
	lib/base/nearest_word.c lib/base/nearest_word.h \
	lib/base/random.c lib/base/random.h \
	lib/base/run_command.c lib/base/run_command.h \
	lib/base/scheduler.c lib/base/scheduler.h \
	lib/base/signals.c lib/base/signals.h \
	lib/base/simd.h \
	lib/base/str.c lib/base/str.h \
	lib/base/tempfile.c lib/base/tempfile.h \
	lib/base/text_edits.c lib/base/text_edits.h \
	lib/base/utf8.c lib/base/utf8.h
