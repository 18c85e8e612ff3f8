libconftsv_a_SOURCES += \
	lib/query/apply_script.c lib/query/apply_script.h \
	lib/query/copy_edits.c lib/query/copy_edits.h \
	lib/query/copy_sources.c lib/query/copy_sources.h \
	lib/query/deep_merge.c lib/query/deep_merge.h \
	lib/query/destination.c lib/query/destination.h \
	lib/query/edit_claims.c lib/query/edit_claims.h \
	lib/query/edit_script.h \
	lib/query/edit_verbs.c lib/query/edit_verbs.h \
	lib/query/freed_keys.c lib/query/freed_keys.h \
	lib/query/match.c lib/query/match.h \
	lib/query/match_path.c lib/query/match_path.h \
	lib/query/merge_settings.c lib/query/merge_settings.h \
	lib/query/nearest_path.c lib/query/nearest_path.h \
	lib/query/negated_paths.c lib/query/negated_paths.h \
	lib/query/order_edits.c lib/query/order_edits.h \
	lib/query/parse_script.c lib/query/parse_script.h \
	lib/query/predicate.c lib/query/predicate.h \
	lib/query/prefilter.c lib/query/prefilter.h \
	lib/query/prune.c lib/query/prune.h \
	lib/query/row_selection.c lib/query/row_selection.h \
	lib/query/script_run.h \
	lib/query/selector.c lib/query/selector.h \
	lib/query/sibling_order.c lib/query/sibling_order.h \
	lib/query/sort_keys.c lib/query/sort_keys.h \
	lib/query/sort_siblings.c lib/query/sort_siblings.h \
	lib/query/table_fields.c lib/query/table_fields.h \
	lib/query/typed_value.c lib/query/typed_value.h \
	lib/query/value_edits.c lib/query/value_edits.h

bin_PROGRAMS += bin/tsvget
bin_tsvget_SOURCES = filters/tsvget.c
dist_man_MANS += man/tsvget.1

bin_PROGRAMS += bin/tsvedit
bin_tsvedit_SOURCES = filters/tsvedit.c
dist_man_MANS += man/tsvedit.1

bin_PROGRAMS += bin/tsvmerge
bin_tsvmerge_SOURCES = filters/tsvmerge.c
dist_man_MANS += man/tsvmerge.1
