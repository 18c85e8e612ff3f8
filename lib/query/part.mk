libconftsv_a_SOURCES += \
	lib/query/hint.c lib/query/hint.h \
	lib/query/mention.c lib/query/mention.h \
	lib/query/nodes.h \
	lib/query/overlay.c lib/query/overlay.h \
	lib/query/pending.c lib/query/pending.h \
	lib/query/place.c lib/query/place.h \
	lib/query/plan.c lib/query/plan.h \
	lib/query/script.c lib/query/script.h \
	lib/query/search.c lib/query/search.h \
	lib/query/selection.c lib/query/selection.h \
	lib/query/selector.c lib/query/selector.h \
	lib/query/setting.c lib/query/setting.h \
	lib/cmd/arguments.c lib/cmd/arguments.h \
	lib/cmd/layers.c lib/cmd/layers.h \
	lib/cmd/misses.c lib/cmd/misses.h \
	lib/cmd/operands.c lib/cmd/operands.h \
	lib/cmd/revise.c lib/cmd/revise.h \
	lib/cmd/revise_files.c lib/cmd/revise_files.h \
	lib/cmd/select.c lib/cmd/select.h

bin_PROGRAMS += bin/tsvget
bin_tsvget_SOURCES = filters/tsvget.c
dist_man_MANS += man/tsvget.1

bin_PROGRAMS += bin/tsvedit
bin_tsvedit_SOURCES = filters/tsvedit.c
dist_man_MANS += man/tsvedit.1

bin_PROGRAMS += bin/tsvmerge
bin_tsvmerge_SOURCES = filters/tsvmerge.c
dist_man_MANS += man/tsvmerge.1
