libconftsv_a_SOURCES += \
	lib/base/arena.c lib/base/arena.h \
	lib/base/buf.c lib/base/buf.h \
	lib/base/bytes.h \
	lib/base/chance.c lib/base/chance.h \
	lib/base/edits.c lib/base/edits.h \
	lib/base/error.c lib/base/error.h \
	lib/base/file.c lib/base/file.h \
	lib/base/filename.c lib/base/filename.h \
	lib/base/git.c lib/base/git.h \
	lib/base/hash.h \
	lib/base/limits.h \
	lib/base/lock.c lib/base/lock.h \
	lib/base/mem.c lib/base/mem.h \
	lib/base/mounts.c lib/base/mounts.h \
	lib/base/namelist.c lib/base/namelist.h \
	lib/base/nearest.c lib/base/nearest.h \
	lib/base/pool.c lib/base/pool.h \
	lib/base/replace.c lib/base/replace.h \
	lib/base/signals.c lib/base/signals.h \
	lib/base/str.c lib/base/str.h \
	lib/base/table.c lib/base/table.h \
	lib/base/temporary.c lib/base/temporary.h \
	lib/base/utf8.c lib/base/utf8.h \
	lib/base/walk.c lib/base/walk.h \
	lib/base/workers.c lib/base/workers.h \
	lib/cmd/save.c lib/cmd/save.h
