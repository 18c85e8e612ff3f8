libconftsv_a_SOURCES += \
	lib/edit/aliases.c lib/edit/aliases.h \
	lib/edit/assemble.c lib/edit/assemble.h \
	lib/edit/audit.c lib/edit/audit.h \
	lib/edit/draft.c lib/edit/draft.h \
	lib/edit/place_comments.c lib/edit/place_comments.h \
	lib/edit/reorder.c lib/edit/reorder.h \
	lib/edit/reparse.c lib/edit/reparse.h \
	lib/edit/serialize.c lib/edit/serialize.h \
	lib/edit/splice_documents.c lib/edit/splice_documents.h \
	lib/edit/spread.c lib/edit/spread.h \
	lib/edit/unified_diff.c lib/edit/unified_diff.h \
	lib/edit/verify.c lib/edit/verify.h
