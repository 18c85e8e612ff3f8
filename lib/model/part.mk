libconftsv_a_SOURCES += \
	lib/model/anchors.c lib/model/anchors.h \
	lib/model/builder.c lib/model/builder.h \
	lib/model/comments.c lib/model/comments.h \
	lib/model/expand.c lib/model/expand.h \
	lib/model/flatten.c lib/model/flatten.h \
	lib/model/forest.c lib/model/forest.h \
	lib/model/form.c lib/model/form.h \
	lib/model/gather.c lib/model/gather.h \
	lib/model/grow.c lib/model/grow.h \
	lib/model/index.c lib/model/index.h \
	lib/model/keys.c lib/model/keys.h \
	lib/model/lookup.c \
	lib/model/node.h \
	lib/model/number.h lib/model/digits.h \
	lib/model/number_read.c lib/model/number_spell.c lib/model/number_value.c \
	lib/model/request.c lib/model/request.h \
	lib/model/scalar.c lib/model/scalar.h \
	lib/model/sink.c lib/model/sink.h \
	lib/model/source.c lib/model/source.h \
	lib/model/split.c lib/model/split.h \
	lib/model/tree.c lib/model/tree.h \
	lib/model/witness.c lib/model/witness.h
