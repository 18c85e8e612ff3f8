libconftsv_a_SOURCES += \
	lib/edit/aliases.c lib/edit/aliases.h \
	lib/edit/anchor_order.c lib/edit/anchor_order.h \
	lib/edit/annotation.h \
	lib/edit/assign_comments.c lib/edit/assign_comments.h \
	lib/edit/copy_comments.c lib/edit/copy_comments.h \
	lib/edit/document_ranges.c lib/edit/document_ranges.h \
	lib/edit/draft.c lib/edit/draft.h \
	lib/edit/excerpt.c lib/edit/excerpt.h \
	lib/edit/json_line.c lib/edit/json_line.h \
	lib/edit/place_comment_lines.c lib/edit/place_comment_lines.h \
	lib/edit/place_comments.c lib/edit/place_comments.h \
	lib/edit/reorder.c lib/edit/reorder.h \
	lib/edit/reparse.c lib/edit/reparse.h \
	lib/edit/serialize.c lib/edit/serialize.h \
	lib/edit/settle.c lib/edit/settle.h \
	lib/edit/splice.c lib/edit/splice.h \
	lib/edit/unified_diff.c lib/edit/unified_diff.h \
	lib/edit/verify.c lib/edit/verify.h
