libconftsv_a_SOURCES += \
	lib/merge/abridge.c lib/merge/abridge.h \
	lib/merge/carry_text.c lib/merge/carry_text.h \
	lib/merge/conflict_markers.c lib/merge/conflict_markers.h \
	lib/merge/decide.c lib/merge/decide.h \
	lib/merge/edit_nodes.c lib/merge/edit_nodes.h \
	lib/merge/line_merge.c lib/merge/line_merge.h \
	lib/merge/match_entries.c lib/merge/match_entries.h \
	lib/merge/merge_gaps.c lib/merge/merge_gaps.h \
	lib/merge/moved_lines.c lib/merge/moved_lines.h \
	lib/merge/orphaned_aliases.c lib/merge/orphaned_aliases.h \
	lib/merge/plan.c lib/merge/plan.h \
	lib/merge/render.c lib/merge/render.h \
	lib/merge/three_way.c lib/merge/three_way.h \
	lib/merge/version.c lib/merge/version.h

bin_PROGRAMS += bin/confmerge3
bin_confmerge3_SOURCES = filters/confmerge3.c
dist_man_MANS += man/confmerge3.1
