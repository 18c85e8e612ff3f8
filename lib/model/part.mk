libconftsv_a_SOURCES += \
	lib/model/anchors.c lib/model/anchors.h \
	lib/model/change_rows.c lib/model/change_rows.h \
	lib/model/child_index.c lib/model/child_index.h \
	lib/model/comment_lines.c lib/model/comment_lines.h \
	lib/model/comments.c lib/model/comments.h \
	lib/model/document_set.c lib/model/document_set.h \
	lib/model/duplicate_keys.c lib/model/duplicate_keys.h \
	lib/model/equality.c lib/model/equality.h \
	lib/model/expand_aliases.c lib/model/expand_aliases.h \
	lib/model/expect_shape.c lib/model/expect_shape.h \
	lib/model/flatten.c lib/model/flatten.h \
	lib/model/item_identity.c lib/model/item_identity.h \
	lib/model/node.h \
	lib/model/number.h \
	lib/model/number_digits.h \
	lib/model/number_read.c \
	lib/model/number_spell.c \
	lib/model/number_value.c \
	lib/model/outline_tree.c lib/model/outline_tree.h \
	lib/model/parallel_parse.c lib/model/parallel_parse.h \
	lib/model/result_tree.c lib/model/result_tree.h \
	lib/model/row_sink.c lib/model/row_sink.h \
	lib/model/scalar.c lib/model/scalar.h \
	lib/model/source.c lib/model/source.h \
	lib/model/source_builder.c lib/model/source_builder.h \
	lib/model/source_to_tree.c lib/model/source_to_tree.h \
	lib/model/tree.c lib/model/tree.h \
	lib/model/tree_lookup.c \
	lib/model/tree_stamps.c lib/model/tree_stamps.h \
	lib/model/unflatten.c lib/model/unflatten.h
